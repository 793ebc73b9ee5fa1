// The browser's side of link.py. A move whose frame is already here is shown without asking.
const MOST_HELD = 10_000_000; // bytes; a little more than ahead.py holds
const MOST_DECODED = 8;
const PATIENCE = 4000; // ms without an answer, after which a message may have been lost
const TAP = 60; // ms from reaching a control, within which a move may follow
const PACE = 200; // ms between reports of moves that are already on screen
const WORDS = {
  working: "Working…",
  silent: "No answer from the kernel yet. If it is not busy, run this cell again.",
  lost: "The connection to the kernel is lost. This will carry on when it is back.",
  dead: "The kernel has stopped or restarted. Run the cells again, down to this one.",
};

// The frames of one epoch, by the positions of the controls. Only a few are kept decoded.
function frameStore() {
  const held = new Map(), decoded = new Map();
  let bytes = 0;
  function make({ html, disabled }, png) {
    const blob = new Blob([png], { type: "image/png" });
    function image() {
      const promise = decoded.get(blob) ?? createImageBitmap(blob);
      decoded.delete(blob);
      decoded.set(blob, promise);
      if (decoded.size > MOST_DECODED) decoded.delete(decoded.keys().next().value);
      return promise;
    }
    return { html, disabled, image, size: blob.size };
  }
  function drop(key) {
    bytes -= held.get(key)?.size ?? 0;
    held.delete(key);
  }
  function keep(at, frame) {
    drop(`${at}`);
    held.set(`${at}`, frame);
    bytes += frame.size;
    while (bytes > MOST_HELD) drop(held.keys().next().value);
  }
  return { make, keep, get: (at) => held.get(`${at}`), clear: () => [...held.keys()].forEach(drop) };
}

// One for each explorer, however many views of it are open.
function connect(model, signal) {
  const panels = new Set(), frames = frameStore(), me = Math.random().toString(36).slice(2);
  let now = {}; // the kernel's last word
  let own, sharp; // the frame that goes with that, and the same with twice the pixels
  let latest, sharpening; // the newest frame of any place, and the one that is to be made sharp
  let flying = [], waiting = []; // messages: not yet answered; not yet sent
  let near = null, trouble = null, silent = false, notice = "", count = 0, points, saving;
  let watchdog, resting, fading, arriving, pacing, lastSent = 0;
  const controls = () => model.get("controls");

  // Where the controls stand: where the kernel last had them, but for our moves since.
  function unanswered() {
    return Object.assign({}, ...[...flying, ...waiting].map((message) => message.to));
  }
  function place() {
    const moved = unanswered();
    return controls().map(({ name }, i) => moved[name] ?? now.at[i]);
  }

  function refresh() {
    const at = place(), arrived = `${at}` === `${now.at}`;
    const ready = (arrived && sharp) || frames.get(at) || (arrived && own);
    const frame = ready || latest;
    const editing = [...flying, ...waiting].some(({ kind }) => kind !== "set" && kind !== "hello");
    const texts = controls().map(({ texts }, i) => (at[i] === now.at[i] ? now.texts[i] : texts[at[i]]));
    const disabled = trouble ? controls().map(({ name }) => name) : (frame?.disabled ?? []);
    for (const panel of panels) {
      panel.setControls(at, texts, disabled);
      if (frame) panel.show(frame);
      if (trouble) panel.setState("off", WORDS[trouble]);
      else if (!ready || editing) panel.setState("waiting", silent ? WORDS.silent : WORDS.working);
      else panel.setState("ready", notice);
    }
    latest = frame;
    if (near !== null) for (const by of [1, -1]) frames.get(at.with(near, at[near] + by))?.image();
    sharpenAtRest(ready && !sharp && !trouble && !flying.length && panels.size ? frame : null);
  }

  function sharpenAtRest(frame) {
    if (frame === sharpening) return;
    sharpening = frame;
    clearTimeout(resting);
    const stretched = ({ canvas }) =>
      canvas.getBoundingClientRect().width * devicePixelRatio > 1.2 * model.get("about").width;
    const sharpen = () => [...panels].some(stretched) && tell({ kind: "sharpen" });
    if (frame) resting = setTimeout(sharpen, 350);
  }

  // One message is in flight at a time, and a newer move replaces a waiting one: no backlog.
  function ask(message) {
    if (trouble) return;
    notice = "";
    if (waiting.at(-1)?.kind === message.kind && /set|move|hover/.test(message.kind)) {
      const older = waiting.pop();
      if (message.to) message.to = { ...older.to, ...message.to };
    }
    waiting.push(message);
    refresh();
    sendWhenFree();
  }

  // A move that is already on screen is in no hurry, and each message costs JupyterLab a repaint.
  function sendWhenFree() {
    clearTimeout(pacing);
    if (flying.length) return;
    const shown = waiting.length === 1 && waiting[0].kind === "set" && frames.get(place());
    const pause = shown ? lastSent + PACE - performance.now() : 0;
    if (pause > 0) pacing = setTimeout(sendWhenFree, pause);
    else sendNext();
  }

  function sendNext(patience = PATIENCE) {
    const at = place(), message = waiting.shift();
    if (!message) return;
    message.id = `${me} ${++count}`;
    if (message.kind === "save") saving = message.id;
    if (message.kind === "set" && frames.get(at)) message.has = [now.epoch, ...at];
    flying.push(message);
    lastSent = performance.now();
    if (message.kind !== "hello") clearTimeout(arriving);
    tell(message);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      silent = true;
      greet(2 * patience);
    }, patience);
  }

  function tell(message) {
    if (!trouble) model.send({ ...message, near: controls()[near]?.name ?? null });
  }

  // Asks how things stand. Moves of controls are safe to repeat; clicks are not.
  function greet(patience) {
    if (trouble) return;
    waiting.unshift({ kind: "hello", to: Object.assign({}, ...flying.map(({ to }) => to)) });
    sendNext(patience);
    refresh();
  }

  function hear() {
    const before = now;
    now = model.get("now");
    if (now.epoch !== before.epoch) frames.clear();
    if (now.png || `${now.at}` !== `${before.at}`) sharp = undefined;
    if (now.png) {
      own = latest = frames.make(now, now.png);
      if (now.fine) frames.keep(now.at, own);
    } else own = frames.get(now.at) ?? own;
    const answered = flying.findIndex(({ id }) => id === now.answered);
    if (answered >= 0) {
      flying = flying.slice(answered + 1);
      silent = false;
      notice = now.notice;
      clearTimeout(fading);
      if (notice) fading = setTimeout(() => ((notice = ""), refresh()), 8000);
      if (!flying.length) clearTimeout(watchdog);
    }
    sendWhenFree();
    refresh();
  }

  function receive(message, [png]) {
    const current = message.epoch === now.epoch;
    if (message.kind === "ahead") {
      if (current) frames.keep(message.at, frames.make(message, png));
      if (message.number % 4 === 0) tell({ kind: "got", number: message.number });
    } else if (message.kind === "sharp" && current && `${message.at}` === `${now.at}`) {
      sharp = frames.make(own, png);
    } else if (message.kind === "save" && message.id === saving) {
      const href = URL.createObjectURL(new Blob([png], { type: "image/png" }));
      const download = `${model.get("about").name}.png`;
      Object.assign(document.createElement("a"), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 10_000);
    }
    refresh();
  }

  watchKernel(model, signal, (news) => {
    if (trouble === "dead" || news === trouble) return;
    trouble = news;
    clearTimeout(watchdog);
    if (news === "dead") {
      flying = [];
      waiting = [];
      frames.clear();
    }
    greet();
    refresh();
  });
  model.on("change:now", hear);
  model.on("change:reach", () => (points = undefined));
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () =>
    [watchdog, resting, fading, arriving, pacing].forEach(clearTimeout));
  hear();
  if (!now.png) greet(); // the page was reloaded

  return {
    attach(panel) {
      panels.add(panel);
      sharpening = null; // this view may be larger
      refresh();
    },
    detach: (panel) => panels.delete(panel),
    ask,
    // Before a cell can be run, so that it finds the controls as they are on screen.
    flush() {
      while (waiting.length && !trouble) sendNext();
    },
    near(i) {
      if (i === near) return;
      near = i;
      // A tap's move follows hard on its arrival, says the same, and should find the way clear.
      clearTimeout(arriving);
      arriving = setTimeout(() => tell({ kind: "near" }), i === null ? 0 : TAP);
      refresh();
    },
    hovering: () => now.hovering,
    point(kind, x, y) {
      near = null;
      ask({ kind, x, y });
    },
    points() {
      const view = model.get("reach"), pair = (i) => [0, 2].map((j) => view.getInt16(4 * i + j, true));
      return (points ??= Array.from({ length: (view?.byteLength ?? 0) / 4 }, (_, i) => pair(i)));
    },
  };
}

// Reports "lost", "dead", or null when all is well again. Only Jupyter's own front ends tell.
function watchKernel(model, signal, report) {
  const kernel = model.widget_manager?.kernel;
  if (!kernel?.statusChanged) return;
  function look() {
    if (kernel.isDisposed || /restarting|dead|terminating/.test(kernel.status)) report("dead");
    else report(kernel.connectionStatus === "connected" ? null : "lost");
  }
  for (const news of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    news.connect(look);
    signal.addEventListener("abort", () => news.disconnect(look));
  }
  look();
}

export default () => {
  let link;
  return {
    initialize({ model, signal }) {
      link = connect(model, signal);
    },
    render({ model, el, signal }) {
      const about = model.get("about"), nameOf = (i) => model.get("controls")[i].name;
      const on = {
        move: (i, position) => link.ask({ kind: "set", to: { [nameOf(i)]: position } }),
        type: (i, text) => link.ask({ kind: "type", name: nameOf(i), text }),
        near: link.near,
        buttons: {
          Reset: () => link.ask({ kind: "reset" }),
          "Save picture": () => link.ask({ kind: "save" }),
        },
      };
      let panel;
      function build() {
        link.detach(panel);
        el.replaceChildren();
        panel = buildPanel(el, about, model.get("controls"), on, signal);
        if (about.pointing) watchPointer(panel.canvas, about, link);
        link.attach(panel);
      }
      build();
      model.on("change:controls", build);
      const leaving = ({ type, key, target }) =>
        (type === "keydown" ? key === "Enter" : !el.contains(target)) && link.flush();
      for (const type of ["keydown", "pointerdown"]) {
        window.addEventListener(type, leaving, { capture: true, signal });
      }
      signal.addEventListener("abort", () => {
        link.detach(panel);
        link.near(null);
      });
    },
  };
};
