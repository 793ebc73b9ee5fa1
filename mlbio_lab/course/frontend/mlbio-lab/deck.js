// The slides on screen. A modal dialog holds them, so nothing in JupyterLab can cover them, take
// their keys or scroll them.

const STEPS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
const ENDS = { Home: -Infinity, End: Infinity };
const CLICKER = { PageDown: 1, PageUp: -1, F5: 0 }; // its "start" button would reload the page
const FRAME = `
  <div class="mlbio-stage" tabindex="-1" autofocus></div>
  <footer>
    <span role="status"></span>
    <button name="previous" aria-label="Previous slide">←</button>
    <output aria-label="Slide"></output>
    <button name="next" aria-label="Next slide">→</button>
    <button name="full">Full screen</button>
    <button name="leave">Leave</button>
  </footer>`;

export class Deck {
  #dialog = Object.assign(document.createElement("dialog"), { innerHTML: FRAME });
  #stage = this.#dialog.firstElementChild;
  #listening = new AbortController();
  #sizes = new ResizeObserver(() => this.#fit());
  #slides;
  #number;
  #tabbed = false; // whether the keyboard, and not the mouse, put the focus where it is
  #dragging = false;

  constructor(slides, first, onLeave) {
    this.#slides = slides;
    this.#dialog.className = "mlbio-deck";
    this.#dialog.ariaLabel = "Slides";
    this.#dialog.dataset.jpSuppressContextMenu = "";
    this.#stage.append(...slides.map(slide => slide.node));
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    slides.forEach(slide => slide.render());
    [this.#stage, ...this.#stage.children].forEach(node => this.#sizes.observe(node));
    this.#listen();
    this.#show(first);
    fillScreen();
    this.closed = new Promise(resolve => this.#dialog.addEventListener("close", resolve));
    this.closed.then(() => {
      this.#dispose();
      onLeave(slides[this.#number]);
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  say(text) {
    this.#dialog.querySelector("footer [role=status]").textContent = text;
  }

  #listen() {
    const options = { capture: true, signal: this.#listening.signal };
    const on = (type, listener) => window.addEventListener(type, listener, options);
    on("keydown", event => this.#press(event));
    on("pointerdown", event => {
      this.#tabbed = false;
      this.#dragging = Boolean(event.target.closest("[type=range], .widget-slider, canvas"));
    });
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => {
        this.#dragging = false;
        requestAnimationFrame(() => this.#fit());
      });
    }
    on("click", event => {
      // Of a concept question's options, one is open at a time.
      const option = event.target.closest(".mlbio-slide summary")?.parentElement;
      for (const other of option?.parentElement.children ?? []) {
        if (other !== option) other.removeAttribute("open");
      }
    });
    const buttons = {
      previous: () => this.#show(this.#number - 1),
      next: () => this.#show(this.#number + 1),
      full: () => (document.fullscreenElement ? document.exitFullscreen() : fillScreen()),
      leave: () => this.#dialog.close(),
    };
    for (const button of this.#dialog.querySelectorAll(":scope > footer button")) {
      button.onclick = buttons[button.name];
    }
  }

  #press(event) {
    if (event.key === "Tab") this.#tabbed = true;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const forControl = this.#tabbed || event.shiftKey;
    const step = (forControl ? CLICKER : { ...STEPS, ...ENDS, ...CLICKER })[event.key];
    if (step === undefined && event.key !== "Escape") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key === "Escape") this.#dialog.close();
    else this.#show(this.#number + step);
  }

  #show(number) {
    this.#number = Math.max(0, Math.min(number, this.#slides.length - 1));
    this.#slides.forEach((slide, i) => (slide.node.inert = i !== this.#number));
    const counter = this.#dialog.querySelector(":scope > footer output");
    counter.value = `${this.#number + 1} / ${this.#slides.length}`;
    this.#tabbed = this.#dragging = false;
    this.#stage.focus();
    this.#fit();
  }

  // As large as fits, but never resized under a hand that is dragging something.
  #fit() {
    if (this.#dragging) return;
    const slide = this.#slides[this.#number].node;
    slide.style.scale = Math.min(
      this.#stage.clientWidth / slide.scrollWidth,
      this.#stage.clientHeight / slide.scrollHeight,
    );
  }

  #dispose() {
    this.#listening.abort();
    this.#sizes.disconnect();
    this.#slides.forEach(slide => slide.dispose());
    this.#dialog.remove();
    if (document.fullscreenElement) document.exitFullscreen();
  }
}

// A browser may refuse, as it does inside a frame. The slides then fill the window.
const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => {});
