// Controls, picture and readout. It shows the frames that it is given, and draws nothing itself.
// In a notebook live.js feeds it from the kernel; on the website, player.js from a recording.

const NOTICED = 700; // ms of waiting

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// `on` has move(i, position, byKey), near(i or null), the `buttons` by name, and perhaps
// type(i, text). A frame has `html` and image(), a promise of something that a canvas can draw.
function buildPanel(el, about, controls, on, signal) {
  const root = add(el, "div", { className: "mlbio-explorer tex2jax_ignore mathjax_ignore" });
  root.style.maxWidth = `${about.width}px`;
  const grid = add(root, "div", { className: "mlbio-controls" });
  grid.style.setProperty("--cells", Math.max(2, controls.length + 1));
  const rows = controls.map((control, i) => buildControl(grid, control, i, on));
  const buttons = add(grid, "div", { className: "mlbio-buttons" });
  for (const [textContent, onclick] of Object.entries(on.buttons)) {
    add(buttons, "button", { type: "button", textContent, onclick });
  }
  const picture = add(root, "div", { className: "mlbio-picture" });
  const { width, height } = about;
  const canvas = add(picture, "canvas", { width, height, role: "img", ariaLabel: about.alt });
  const notice = add(picture, "p", { className: "mlbio-notice", role: "status" });
  const readout = add(root, "div", { className: "mlbio-readout", ariaLive: "polite" });
  watchArrivals(rows, on.near);
  keepKeys(root, signal);

  let wanted, turns = 0, painted = 0;
  async function show(frame) {
    if (frame === wanted) return;
    wanted = frame;
    const turn = ++turns;
    const image = await frame.image(); // decoded before the swap, so there is never a blank
    if (turn < painted) return;
    painted = turn;
    if (canvas.width !== image.width) {
      Object.assign(canvas, { width: image.width, height: image.height });
    }
    canvas.getContext("2d").drawImage(image, 0, 0);
    readout.innerHTML = frame.html;
    canvas.dataset.frame = turn;
    if (/waiting|late/.test(root.dataset.state)) { // in a drag, each new picture starts a new wait
      setState("ready");
      setState("waiting", excuse);
    }
  }

  // "ready"; "waiting", which turns "late" and fades the picture; or "off", which greys it all out.
  let lateness, excuse;
  function setState(state, words = "") {
    if (state !== "waiting") lateness = clearTimeout(lateness);
    else if (root.dataset.state === "late") state = "late";
    else {
      [excuse, words] = [words, ""]; // a short wait changes nothing on screen
      lateness ??= setTimeout(() => setState("late", excuse), NOTICED);
    }
    if (root.dataset.state !== state) root.dataset.state = state;
    if (notice.textContent !== words) notice.textContent = words;
    for (const button of buttons.children) button.disabled = state === "off";
  }

  return {
    root,
    canvas,
    show: (frame) => show(frame).catch((error) => {
      if (wanted === frame) wanted = undefined;
      throw error;
    }),
    setControls(at, texts, disabled) {
      rows.forEach((row, i) => row.set(at[i], texts[i], disabled.includes(controls[i].name)));
    },
    setState,
  };
}

function buildControl(grid, { name, label, kind, texts }, i, on) {
  const row = add(grid, "div", { className: `mlbio-control mlbio-${kind}` });
  row.dataset.name = name;
  const caption = add(row, "label", { textContent: label, title: label });
  let input, box, text, typing = false, byKey = false;
  if (kind === "menu") {
    input = add(row, "select");
    texts.forEach((textContent, value) => add(input, "option", { textContent, value }));
  } else if (kind === "checkbox") {
    input = add(row, "input", { type: "checkbox" });
  } else {
    input = add(row, "input", { type: "range", min: 0, max: texts.length - 1 });
    box = add(row, "input", { type: "text", ariaLabel: `value of ${label}`, readOnly: !on.type });
    box.style.width = `${Math.max(4, ...texts.map((text) => text.length)) + 0.5}ch`;
    if (!on.type) box.tabIndex = -1;
    box.oninput = () => (typing = true);
    box.onblur = box.onkeydown = ({ type, key }) => {
      if (!typing || (type === "keydown" && key !== "Enter" && key !== "Escape")) return;
      const typed = box.value.trim();
      typing = false;
      box.value = text; // the new value appears with its picture
      if (key === "Escape") return;
      if (texts.includes(typed)) on.move(i, texts.indexOf(typed), false);
      else on.type(i, typed);
    };
  }
  caption.htmlFor = input.id = `mlbio-${Math.random().toString(36).slice(2)}`;
  input.onkeydown = input.onpointerdown = (event) => void (byKey = event.type === "keydown");
  input.oninput = () => on.move(i, Number(kind === "checkbox" ? input.checked : input.value), byKey);

  function set(position, newText, disabled) {
    text = newText;
    if (kind === "checkbox") input.checked = position === 1;
    else input.value = Math.round(position);
    input.disabled = disabled;
    row.classList.toggle("mlbio-disabled", disabled);
    if (!box) return;
    input.ariaValueText = text;
    box.disabled = disabled;
    if (!typing) box.value = text;
    if (text.length > parseFloat(box.style.width)) box.style.width = `${text.length + 0.5}ch`;
  }
  return { row, kind, set };
}

// Tells which control the pointer or the focus has reached: whichever of them came last.
function watchArrivals(rows, near) {
  let hovered = null, focused = null, dwell;
  rows.forEach(({ row, kind }, i) => {
    // A menu's frames cost more, so a pointer that only crosses it does not count.
    const arrive = () => near((hovered = i));
    row.onpointerenter = () => (dwell = setTimeout(arrive, kind === "slider" ? 0 : 150));
    row.onpointerleave = () => {
      clearTimeout(dwell);
      hovered = null;
      near(focused);
    };
    row.addEventListener("focusin", () => near((focused = i)));
    row.addEventListener("keydown", () => near(i));
    row.addEventListener("focusout", () => {
      focused = null;
      near(hovered);
    });
  });
}

// JupyterLab would take a control's keys: down moves to the next cell, and x cuts this one.
// Page Up and Page Down are a clicker's keys, and are left to the slides.
function keepKeys(root, signal) {
  const arrows = "Arrow.*|Home|End";
  const keysOf = {
    select: `${arrows}|.|Enter`,
    "[type=range]": arrows,
    "[type=text]": `${arrows}|.|Enter|Escape`,
    "[type=checkbox]": " ",
    button: " |Enter",
    canvas: "Arrow.*|[ nNpP]|Enter",
  };
  function claim({ target, key, shiftKey, ctrlKey, metaKey, altKey }) {
    if (!root.contains(target)) return;
    const keys = Object.entries(keysOf).find(([kind]) => target.matches(kind))?.[1];
    const runsCell = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
    const ours = Boolean(keys) && !runsCell && new RegExp(`^(${keys})$`).test(key);
    target.toggleAttribute("data-lm-suppress-shortcuts", ours);
  }
  function stayPut(event) {
    const paging = event.key === "PageUp" || event.key === "PageDown";
    const control = root.contains(event.target) && event.target.matches("select, [type=range]");
    if (paging && control) event.preventDefault();
  }
  window.addEventListener("keydown", claim, { capture: true, signal });
  window.addEventListener("keydown", stayPut, { signal });
}
