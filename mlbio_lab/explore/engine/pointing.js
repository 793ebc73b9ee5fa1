// Presses, drags and hovering on the picture, by pointer or by keyboard. Places are in the
// picture's own pixels, counted up from the bottom left, as matplotlib counts them.
const REACH = 14; // as in pointer.py
const MARKER = 18; // the width of the patch that is carried with the pointer
const STRIDE = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = "N, P: next or previous point. Arrows: move. Shift + arrows: drag. Enter: click.";

// `link` has points(), hovering() and point(kind, x, y).
function watchPointer(canvas, { width, height }, link) {
  const picture = canvas.parentElement;
  const ring = add(picture, "canvas", { className: "mlbio-ring", hidden: true, ariaHidden: "true" });
  Object.assign(ring, { width: 2 * MARKER, height: 2 * MARKER });
  ring.style.width = `${(100 * MARKER) / width}%`;
  add(picture, "p", { className: "mlbio-keys", textContent: KEYS });
  Object.assign(canvas, { tabIndex: 0, role: "application", ariaDescription: KEYS });
  canvas.classList.add("mlbio-pointing");
  let place = [width / 4, height / 2], pressed = false;

  const distance = ([x, y]) => Math.hypot(x - place[0], y - place[1]);
  const underPointer = () =>
    link.points().filter((p) => distance(p) <= REACH).sort((a, b) => distance(a) - distance(b))[0];

  function goTo([x, y]) {
    place = [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
    ring.style.left = `${(100 * place[0]) / width}%`;
    ring.style.top = `${100 - (100 * place[1]) / height}%`;
    if (pressed) link.point("move", ...place);
    else if (link.hovering()) link.point("hover", ...place);
  }

  // The marker is cut out of the picture, so it follows at once and the boundary catches up.
  function press() {
    const point = link.hovering() ? undefined : underPointer();
    if (point) {
      const scale = canvas.width / width, side = MARKER * scale;
      const corner = [point[0] * scale - side / 2, (height - point[1]) * scale - side / 2];
      ring.getContext("2d").drawImage(canvas, ...corner, side, side, 0, 0, ring.width, ring.height);
      ring.hidden = false;
    }
    pressed = true;
    link.point("down", ...place);
  }

  function release() {
    if (pressed) link.point("up", ...place);
    pressed = false;
    ring.getContext("2d").clearRect(0, 0, ring.width, ring.height);
  }

  function placeOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return [((clientX - box.left) / box.width) * width, ((box.bottom - clientY) / box.height) * height];
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    goTo(placeOf(event));
    press();
  };
  canvas.onpointermove = (event) => {
    goTo(placeOf(event));
    if (pressed) return;
    ring.hidden = true;
    canvas.classList.toggle("mlbio-can-grab", !link.hovering() && Boolean(underPointer()));
  };
  canvas.onpointerup = canvas.onpointercancel = canvas.onblur = () => {
    release();
    ring.hidden = true;
  };
  // A click leaves the focus where it was, so that the arrow keys still turn the slides.
  canvas.onmousedown = (event) => event.preventDefault();

  function stepToPoint(direction) {
    const order = (a, b) => direction * (a[0] - b[0] || a[1] - b[1]);
    const points = link.points().toSorted(order);
    const next = points.find((point) => order(point, place) > 0) ?? points[0];
    goTo(next ?? place);
  }

  canvas.onkeydown = (event) => {
    const { key, shiftKey } = event, arrow = ARROWS[key];
    if (!canvas.hasAttribute("data-lm-suppress-shortcuts")) return; // not one of our keys
    event.preventDefault();
    if (!(arrow && shiftKey)) release();
    else if (!pressed) press();
    if (arrow) goTo(place.map((value, i) => value + STRIDE * arrow[i]));
    else if (/^[np]$/i.test(key)) stepToPoint(/n/i.test(key) ? 1 : -1);
    else {
      goTo(place);
      press();
      release();
    }
    ring.hidden = false;
  };
  canvas.onkeyup = ({ key }) => key === "Shift" && release();
}
