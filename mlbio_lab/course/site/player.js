// Plays a recorded explorer on the panel of panel.js. A frame is fetched when a hand comes near it.
const AHEAD = 6; // frames that are fetched on each side of a control's position
const BEAT = 700; // ms for each picture, while the front page plays by itself

function play(el) {
  const { about, controls, frames, plays } = JSON.parse(el.querySelector("script").textContent);
  for (const frame of frames) {
    let loading;
    frame.image = () =>
      (loading ??= new Promise((resolve, reject) => {
        const image = Object.assign(new Image(), { src: frame.file });
        image.onload = () => resolve(image);
        image.onerror = () => reject((loading = undefined));
      }));
  }
  let wanted = frames[0], near = null, tour;
  const differences = (frame, but) =>
    controls.map((_, i) => i).filter((i) => i !== but && frame.at[i] !== wanted.at[i]);
  const line = (i) =>
    frames.filter((frame) => !differences(frame, i).length).sort((a, b) => a.at[i] - b.at[i]);
  const least = (items, cost) => items.reduce((a, b) => (cost(b) < cost(a) ? b : a));

  async function go(frame, note = "") {
    wanted = frame;
    panel.setControls(frame.at, frame.texts, frame.disabled);
    panel.setState("waiting", "Loading…");
    remark.textContent = note;
    const failed = await panel.show(frame).then(() => false, () => true);
    if (frame !== wanted) return;
    if (failed) panel.setState("waiting", "This picture could not be loaded. Are you offline?");
    else panel.setState("ready");
    fetchAhead();
  }

  function fetchAhead() {
    if (near === null) return;
    const others = line(near), here = others.indexOf(wanted);
    for (const frame of others.slice(Math.max(0, here - AHEAD), here + AHEAD + 1)) {
      frame.image().catch(() => {});
    }
  }

  // Goes to the nearest position that was recorded, and disturbs as few other controls as it can.
  function move(i, position, byKey) {
    stop();
    const way = Math.sign(position - wanted.at[i]);
    const onward = frames.filter(({ at }) => Math.sign(at[i] - wanted.at[i]) === way);
    const choices = byKey && onward.length ? onward : frames;
    const stopAt = least(choices, ({ at }) => Math.abs(at[i] - position)).at[i];
    const upset = (frame) =>
      differences(frame, i)
        .map((j) => [j, Math.abs(frame.at[j] - wanted.at[j]) / controls[j].texts.length])
        .reduce((sum, [j, far]) => sum + (controls[j].kind === "slider" ? 1 : 3) + far, 0);
    const frame = least(frames.filter(({ at }) => at[i] === stopAt), upset);
    const moved = differences(frame, i).map((j) => `${controls[j].label} = ${frame.texts[j]}`);
    const note = `This page has that only with ${moved.join(" and ")}. The notebook has every combination.`;
    go(frame, moved.length ? note : remark.dataset.cause === `${i}` ? remark.textContent : "");
    remark.dataset.cause = i;
  }

  // There and back along the first slider, in steps that lengthen.
  function start() {
    const all = line(0), picks = new Set([all.length - 1]);
    for (let n = 1; n <= all.length; n *= 1.6) picks.add(Math.round(n) - 1);
    const there = [...picks].sort((a, b) => a - b).map((n) => all[n]);
    const round = [...there, ...there.slice(1, -1).reverse()];
    let beat = 0;
    tour = setInterval(() => go(round[++beat % round.length]), BEAT);
    announce("Pause", "off");
  }
  function stop() {
    clearInterval(tour);
    tour = undefined;
    if (plays) announce("Play", "polite");
  }
  function announce(button, live) {
    panel.root.querySelector("button").textContent = button;
    panel.root.querySelector(".mlbio-readout").ariaLive = live;
  }

  const panel = buildPanel(el, about, controls, {
    move,
    near(i) {
      near = i;
      if (i !== null) stop();
      fetchAhead();
    },
    buttons: plays ? { Play: () => (tour ? stop() : start()) } : { Reset: () => go(frames[0]) },
  });
  const remark = add(panel.root, "p", { className: "mlbio-remark", role: "status" });
  go(frames[0]);
  if (plays && !matchMedia("(prefers-reduced-motion)").matches) start();
}

document.querySelectorAll(".mlbio-player").forEach(play);

// On a phone, a tap enlarges a picture, which then scrolls sideways under its controls.
document.addEventListener("click", ({ target }) => {
  target.closest(".mlbio-still, .mlbio-picture")?.classList.toggle("mlbio-enlarged");
});
