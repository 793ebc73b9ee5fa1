// Shows the kernel's frames, and sends it the pointer. It draws nothing of its own.
function render({ model, el }) {
  el.classList.add("mlbio-screen", "tex2jax_ignore", "mathjax_ignore");
  const canvas = el.appendChild(document.createElement("canvas"));
  const readout = el.appendChild(document.createElement("div"));
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("alt"));
  canvas.style.width = `${model.get("width")}px`;
  readout.className = "mlbio-readout";
  readout.setAttribute("aria-live", "polite");

  let asked = 0, shown = 0, idle;
  async function show() {
    const turn = ++asked, html = model.get("html");
    // Decode first and swap afterwards, so that there is never a blank frame.
    const image = await createImageBitmap(new Blob([model.get("png")], { type: "image/png" }));
    if (turn > shown) {
      shown = turn;
      if (canvas.width !== image.width || canvas.height !== image.height) {
        canvas.width = image.width;
        canvas.height = image.height;
      }
      canvas.getContext("2d").drawImage(image, 0, 0);
      readout.innerHTML = html;
      canvas.dataset.frame = turn;
      // Once the hand rests, a dense screen gets the same picture with twice the pixels.
      clearTimeout(idle);
      if (image.width === model.get("width") && devicePixelRatio > 1.2) {
        idle = setTimeout(() => model.send({ kind: "sharpen" }), 350);
      }
    }
    image.close();
  }

  // One event is in flight at a time, and a newer move replaces a waiting one: no backlog.
  const waiting = [];
  let busy = false, pressed = false;
  function sendNext() {
    busy = waiting.length > 0;
    if (busy) model.send(waiting.shift());
  }
  function report(kind, event) {
    const box = canvas.getBoundingClientRect();
    if (kind === "move" && waiting.at(-1)?.kind === "move") waiting.pop();
    waiting.push({
      kind,
      x: (event.clientX - box.left) / box.width,
      y: (box.bottom - event.clientY) / box.height,
    });
    if (!busy) sendNext();
  }
  if (model.get("pointing")) {
    canvas.classList.add("mlbio-pointing");
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      pressed = true;
      canvas.setPointerCapture(event.pointerId);
      report("down", event);
    };
    canvas.onpointermove = (event) => pressed && report("move", event);
    canvas.onpointerup = canvas.onpointercancel = () => (pressed = false);
  }

  function receive(message, buffers) {
    if (message.kind === "ready") sendNext();
    if (message.kind === "download" && el.closest(".mlbio-explorer")?.matches(":hover, :focus-within")) {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([buffers[0]], { type: "image/png" }));
      link.download = "explorer.png";
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 10000);
    }
  }

  // JupyterLab would take a menu's keys: down moves to the next cell, and x cuts this one.
  function keepKey({ target, key, shiftKey, ctrlKey, metaKey, altKey }) {
    if (!el.closest(".mlbio-explorer")?.contains(target)) return;
    const chooses = target.matches("select") && /^(.|ArrowUp|ArrowDown|Home|End)$/.test(key);
    const presses = target.matches("select, button") && key === "Enter" && !shiftKey;
    const ours = (chooses || presses) && !(ctrlKey || metaKey || altKey);
    target.toggleAttribute("data-lm-suppress-shortcuts", ours);
  }

  window.addEventListener("keydown", keepKey, true);
  model.on("change:frame", show);
  model.on("msg:custom", receive);
  show();
  return () => {
    clearTimeout(idle);
    window.removeEventListener("keydown", keepKey, true);
    model.off("change:frame", show);
    model.off("msg:custom", receive);
  };
}

export default { render };
