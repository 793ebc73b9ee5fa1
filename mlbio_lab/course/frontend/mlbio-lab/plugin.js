// What the course adds to JupyterLab: the Present button, and solutions that stay folded.

export async function plugins(fromJupyterLab, address) {
  const [{ Deck }, { slidesOf }, { Runner }, notebooks, { CommandToolbarButton }, { Widget }] =
    await Promise.all([
      ...["deck.js", "slides.js", "runner.js"].map(name => import(address(name))),
      ...["@jupyterlab/notebook", "@jupyterlab/ui-components", "@lumino/widgets"].map(
        fromJupyterLab,
      ),
    ]);

  function addPresenting(app, tracker) {
    const style = { rel: "stylesheet", href: address("deck.css") };
    document.head.append(Object.assign(document.createElement("link"), style));
    const runner = new Runner(notebooks.NotebookActions);

    async function present({ here }) {
      const panel = tracker.currentWidget;
      await panel.context.ready;
      const notebook = panel.content;
      const slides = slidesOf(notebook, Widget);
      if (!slides.length || document.querySelector(".mlbio-deck")) return;
      const active = slides.findLastIndex(slide => slide.firstCell <= notebook.activeCellIndex);
      const deck = new Deck(slides, here ? Math.max(active, 0) : 0, slide => {
        notebook.activeCellIndex = slide.firstCell;
        notebook.scrollToItem(slide.firstCell, "start");
        notebook.activate();
      });
      await runner.keepAlive(panel, slides.at(-1).lastCell, deck);
    }

    app.commands.addCommand("mlbio-lab:present", {
      label: "Present",
      caption: "Run the lesson and show its slides (Alt+P starts at the selected cell)",
      execute: present,
    });
    app.commands.addKeyBinding({
      command: "mlbio-lab:present",
      args: { here: true },
      keys: ["Alt P"],
      selector: ".jp-NotebookPanel",
    });
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        const button = new CommandToolbarButton({ commands: app.commands, id: "mlbio-lab:present" });
        panel.toolbar.insertItem(10, "mlbio-present", button);
        return button;
      },
    });
  }

  return [
    {
      id: "mlbio-lab:deck",
      autoStart: true,
      requires: [notebooks.INotebookTracker],
      activate: addPresenting,
    },
    { id: "mlbio-lab:folds", autoStart: true, activate: keepSolutionsFolded },
  ];
}

// A double-click or Enter opens a cell's markup. On a hint, that would give the solution away.
function keepSolutionsFolded() {
  const guard = (type, applies, act) =>
    window.addEventListener(
      type,
      event => {
        const inFold = event.target.closest?.(".jp-RenderedHTMLCommon details");
        if (inFold && applies(event)) act(event);
      },
      { capture: true },
    );
  const keepFromJupyter = event => event.stopPropagation();
  guard("dblclick", () => true, keepFromJupyter);
  guard("keydown", event => event.key === "Enter" && !event.shiftKey, keepFromJupyter);
  // The second click of a double-click would shut what the first has opened.
  guard("click", event => event.detail > 1, event => event.preventDefault());
}
