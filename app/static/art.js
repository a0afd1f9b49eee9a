// How the elements of the layout on the canvas look. The server draws them, as it does every export.

const PAUSE_MS = 300; // between drawings, so that a drag leaves the processor to its re-flow

export class Art {
  store;
  transport;
  redraw;
  drawing = null; // { kinds, pieces, run }: the latest that the server sent
  #drawn = null; // what that was asked for with
  busy = false;

  constructor(store, transport, redraw) {
    this.store = store;
    this.transport = transport;
    this.redraw = redraw;
    store.subscribe(() => this.#refresh());
  }

  /** An older drawing serves, stretched, for as long as it has the same elements. */
  get pieces() {
    const kinds = kindsOf(this.store.layout);
    const { run } = this.store;
    if (run && run !== this.drawing?.run && kinds === kindsOf(run.packed.layout)) return run.packed.pieces;
    return kinds === this.drawing?.kinds ? this.drawing.pieces : [];
  }

  async #refresh() {
    const { layout, run } = this.store;
    const wanted = JSON.stringify([this.store.work.model, layout]);
    if (this.busy || wanted === this.#drawn) return;
    this.busy = true;
    const answer = await this.transport.ask("draw", { layout }, { quiet: true });
    this.#drawn = wanted;
    if (answer) this.drawing = { kinds: kindsOf(layout), pieces: answer.pieces, run };
    this.redraw();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    this.busy = false;
    this.#refresh();
  }
}

const kindsOf = (layout) => layout.elements.map((element) => element.type).join("\n");
