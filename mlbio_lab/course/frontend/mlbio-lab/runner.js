// Runs a notebook for its deck, unless this kernel has run it already.

const ATTEMPTS = 3;

export class Runner {
  #actions;
  #ran = new WeakMap(); // notebook -> (cell's model -> the code that its present kernel ran)

  constructor(NotebookActions) {
    this.#actions = NotebookActions;
    NotebookActions.executed.connect((_, { notebook, cell, success }) => {
      if (success && notebook.parent?.sessionContext) this.#note(notebook.parent, cell);
    });
  }

  // Bring the explorers to life, and tell the deck if their kernel is lost.
  async keepAlive(panel, lastCell, deck) {
    const session = panel.sessionContext;
    const lost = () => deck.say("The kernel has stopped. Press Esc, then Alt+P.");
    const watch = (_, status) => isGone(status) && lost();
    session.statusChanged.connect(watch);
    deck.closed.then(() => session.statusChanged.disconnect(watch));

    // On a slow server the kernel may still be on its way, so a first failure is not final.
    for (let attempt = 0; attempt < ATTEMPTS && deck.isOpen; attempt++) {
      deck.say("Running the lesson…");
      try {
        await session.ready;
        // A kernel on its way out would swallow a request, and never answer.
        await until(deck, () => !session.isRestarting);
        if (attempt) await until(deck, () => session.session?.kernel?.status === "idle");
        if (!deck.isOpen) return;
        if (!session.session?.kernel) await session.startKernel();
        await session.session.kernel.requestKernelInfo(); // answered after any cells now running
        await this.#run(panel, lastCell, deck);
        return deck.say("");
      } catch (error) {
        console.error(error);
      }
    }
    lost();
  }

  async #run(panel, lastCell, deck) {
    const cells = panel.content.widgets.slice(0, lastCell + 1);
    const code = cells.filter(cell => cell.model.type === "code" && textOf(cell).trim());
    const ran = this.#record(panel);
    if (code.every(cell => ran.get(cell.model) === textOf(cell))) return;
    // One at a time, so that an exercise that fails does not cancel the slides after it.
    for (const cell of code) {
      if (!deck.isOpen) return;
      await this.#actions.runCells(panel.content, [cell], panel.sessionContext);
      if (this.#ran.get(panel) !== ran) throw new Error("The kernel was lost.");
      this.#note(panel, cell);
    }
  }

  #note(panel, cell) {
    this.#record(panel).set(cell.model, textOf(cell));
  }

  #record(panel) {
    if (!this.#ran.has(panel)) {
      const forget = () => this.#ran.set(panel, new WeakMap());
      panel.sessionContext.kernelChanged.connect(forget);
      panel.sessionContext.statusChanged.connect((_, status) => isGone(status) && forget());
      forget();
    }
    return this.#ran.get(panel);
  }
}

const textOf = cell => cell.model.sharedModel.getSource();
const isGone = status => ["restarting", "autorestarting", "dead"].includes(status);

async function until(deck, isSo) {
  while (deck.isOpen && !isSo()) {
    await new Promise(resolve => setTimeout(resolve, 200));
  }
}
