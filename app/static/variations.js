// The thumbnails of the variations.

import { set, sync, write } from "./dom.js";
import { idOf, indexOfId } from "./layout.js";
import { layoutScene } from "./scenes.js";
import { thumbnail } from "./stage.js";

export class Variations {
  parts;
  store;
  generation;
  #drawn = [];

  constructor({ parts, store, generation }) {
    this.parts = parts;
    this.store = store;
    this.generation = generation;
  }

  draw() {
    const { store, parts, generation } = this;
    const offer = this.#offerOfUse();
    const age = generation.isCurrent ? "" : " · from before your last edit";
    write(parts.seed, offer ? `Seed ${offer.seed}${age}` : "Press Generate for eight variations.");
    parts.variations.classList.toggle("stale", Boolean(offer && age));
    const shown = [offer?.runs, store.view.wireframe];
    if (shown.some((part, index) => part !== this.#drawn[index])) setTimeout(() => this.#drawThumbnails()); // after the canvas
    this.#drawn = shown;
    this.#markChosen();
  }

  /** None, once all that they are variations of is gone. */
  #offerOfUse() {
    const { offer, layout } = this.store;
    const ids = offer?.layout.elements.map(idOf) ?? [];
    const remains = ids.length ? ids.some((id) => indexOfId(layout, id) >= 0) : layout.elements.length;
    return offer && remains ? offer : null;
  }

  #drawThumbnails() {
    const { store, parts } = this;
    const offer = this.#offerOfUse();
    sync(parts.variations, offer?.runs ?? [], thumbnail, (button, { packed }, index) => {
      const label = `Variation ${index + 1}: sample ${packed.sample} of seed ${offer.seed}`;
      set(button, { "aria-label": label, title: label }).onclick = () => this.generation.choose(index);
      button.stage.draw({
        ...layoutScene(packed.layout, store, packed.pieces),
        wireframe: store.view.wireframe,
      });
    });
    this.#markChosen();
  }

  #markChosen() {
    const { offer, flow } = this.store;
    [...this.parts.variations.children].forEach((button, index) => {
      set(button, { "aria-pressed": Boolean(flow) && offer?.runs[index]?.key === flow.key });
    });
  }
}
