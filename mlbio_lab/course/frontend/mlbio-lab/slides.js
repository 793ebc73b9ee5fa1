// A notebook's cells as slides. Each is a second view of its cells: the notebook is left as it is.

const STARTS = ["slide", "subslide"];
const HIDDEN = ["notes", "skip"];

export function slidesOf(notebook, Widget) {
  const cells = notebook.widgets;
  const typeOf = cell => cell.model.getMetadata("slideshow")?.slide_type;
  const isTyped = cell => STARTS.includes(typeOf(cell));
  const isHeading = cell => cell.model.type === "markdown" && textOf(cell).startsWith("#");
  const starts = cells.some(isTyped) ? isTyped : isHeading;

  const slides = [];
  cells.forEach((cell, number) => {
    if (HIDDEN.includes(typeOf(cell)) || cell.model.type === "raw") return;
    if (starts(cell) || !slides.length) slides.push(new Slide(number, Widget));
    slides.at(-1).cells.push(cell);
    slides.at(-1).lastCell = number;
  });
  return slides;
}

const textOf = cell => cell.model.sharedModel.getSource();

class Slide {
  node = Object.assign(document.createElement("section"), { className: "mlbio-slide" });
  cells = [];
  #views = [];
  #Widget;

  constructor(firstCell, Widget) {
    this.firstCell = firstCell;
    this.#Widget = Widget;
  }

  // The node must be in the page by now: formulas and widgets measure themselves.
  render() {
    for (const cell of this.cells) {
      const host = this.node.appendChild(document.createElement("div"));
      if (cell.model.type === "markdown") {
        this.#addMarkdown(textOf(cell), cell, host);
        continue;
      }
      if (!cell.model.getMetadata("jupyter")?.source_hidden) {
        this.#addMarkdown(`~~~~python\n${textOf(cell)}\n~~~~`, cell, host).addClass("mlbio-code");
      }
      this.#add(cell.cloneOutputArea(), host);
    }
  }

  dispose() {
    this.#views.forEach(view => view.dispose());
  }

  #addMarkdown(text, cell, host) {
    // A Markdown cell's own registry also finds the pictures pasted into that cell.
    const rendermime = cell._rendermime ?? cell.parent.rendermime;
    const view = this.#add(rendermime.createRenderer("text/markdown"), host);
    view.renderModel(rendermime.createModel({ data: { "text/markdown": text } }));
    return view;
  }

  #add(view, host) {
    this.#Widget.attach(view, host);
    this.#views.push(view);
    return view;
  }
}
