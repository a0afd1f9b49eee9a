// A few cards that say what flow matching is, each posing the live canvas to show it.

import { write } from "./dom.js";

const AIDS = ["trails", "arrows", "ghost"];

export class Tour {
  parts;
  buttons;
  store;
  player;
  cards;
  place = 0;
  #viewBefore = null;

  constructor({ parts, buttons, store, player }) {
    this.parts = parts;
    this.buttons = buttons;
    this.store = store;
    this.player = player;
    this.cards = [...parts.tour.querySelectorAll("[data-share]")];
  }

  /** It needs a flow from noise. If the work has none, it is shown on an example. */
  async start(openExample) {
    const { store } = this;
    if (store.flow?.times[0] !== 0) await openExample();
    this.#viewBefore ??= store.view;
    this.parts.tour.hidden = false;
    this.go(0);
    this.buttons.tourNext.focus({ preventScroll: true });
  }

  go(place) {
    const { store, cards, buttons } = this;
    if (place >= cards.length) return this.end();
    const { share, shows } = cards[(this.place = place)].dataset;
    cards.forEach((card, index) => (card.hidden = index !== place));
    write(this.parts.tourPlace, `${place + 1} of ${cards.length}`);
    write(buttons.tourNext, place + 1 < cards.length ? "Next" : "Done");
    buttons.tourBack.disabled = !place;
    store.view = { ...store.view, ...Object.fromEntries(AIDS.map((aid) => [aid, aid === shows])) };
    this.player.comparison = null;
    this.player.glide(Number(share));
    store.changed();
  }

  end() {
    if (!this.#viewBefore) return;
    const { store } = this;
    store.view = { ...store.view, ...Object.fromEntries(AIDS.map((aid) => [aid, this.#viewBefore[aid]])) };
    [this.#viewBefore, this.parts.tour.hidden] = [null, true];
    this.player.seek(1);
    store.changed();
  }
}
