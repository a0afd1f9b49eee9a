// How the elements on the canvas look, and which rules they break. The server says both.

import { pause } from "./dom.js";
import { idOf } from "./layout.js";

const PAUSE_MS = 300; // between drawings, so that a drag leaves the processor to its re-flow

export class Art {
  store;
  transport;
  redraw;
  busy = false;
  #pieces = new Map(); // by element id; an older one serves, stretched, until the new one comes
  #drawn = null; // the layout that they show
  #run = null;

  constructor(store, transport, redraw) {
    this.store = store;
    this.transport = transport;
    this.redraw = redraw;
    store.subscribe(() => {
      this.#takeFromFlow();
      this.#refresh();
    });
  }

  get pieces() {
    return this.store.layout.elements.map((element) => this.#pieces.get(idOf(element)));
  }

  #take(layout, pieces) {
    this.#pieces = new Map(layout.elements.map((element, index) => [idOf(element), pieces[index]]));
    this.#drawn = signatureOf(layout);
  }

  /** A new flow brings its own, unless the words have changed since it was asked for. */
  #takeFromFlow() {
    const { flow, layout } = this.store;
    if (!flow || flow === this.#run) return;
    this.#run = flow;
    this.#take(layout, flow.packed.pieces);
    this.#drawn = signatureOf(flow.packed.layout);
  }

  async #refresh() {
    const { store } = this;
    const { layout } = store;
    if (this.busy || signatureOf(layout) === this.#drawn) return;
    this.busy = true;
    const [run, answer] = [this.#run, await this.transport.ask("draw", { layout }, { quiet: true })];
    if (!answer) {
      await this.transport.recovered;
      if (!this.transport.isDown) this.#drawn = signatureOf(layout);
    } else if (run === this.#run) {
      this.#take(layout, answer.pieces);
      const hasSameRules = JSON.stringify(layout.rules) === JSON.stringify(store.layout.rules);
      if (hasSameRules && String(answer.unmet) !== String(store.layout.unmet ?? []))
        store.amend((current) => (current.unmet = answer.unmet));
    }
    this.redraw();
    await pause(PAUSE_MS);
    this.busy = false;
    this.#refresh();
  }
}

/** Equal for layouts that look the same. */
function signatureOf({ canvas, theme, rules = [], elements }) {
  const looks = (element) => Object.entries(element).filter(([key]) => key !== "$page" && key !== "pinned");
  return JSON.stringify([canvas, theme, rules, elements.map((element) => looks(element).toSorted())]);
}
