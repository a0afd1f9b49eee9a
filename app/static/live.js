// Keeps the server's view of an edit current: re-flow during a drag, and which rules are unmet.
// One request is in flight at a time, and the latest wish is always the next one sent.

import { adopt, boxOf, place } from "./layout.js";

export class Live {
  store;
  transport;
  checking;
  latest;
  answered;
  #wish = null;
  #busy = false;

  constructor(store, transport) {
    this.store = store;
    this.transport = transport;
    store.subscribe(() => {
      clearTimeout(this.checking);
      if (store.revision !== this.answered) this.checking = setTimeout(() => this.#checkRules(), 150);
    });
  }

  get active() {
    return this.store.view.live && this.store.complete && !this.store.sketching;
  }

  /** The `held` boxes have just been moved, in a gesture that began with the layout `first`. */
  follow(first, held) {
    if (!this.active) return;
    // Always from the first frame: feeding each result into the next would drift.
    const [before, after] = [structuredClone(first), structuredClone(first)];
    for (const index of held) {
      place(before.elements[index], boxOf(first.elements[index]));
      after.elements[index] = this.store.layout.elements[index];
    }
    this.latest = this.#wish = { first, before, after, held, revision: this.store.revision };
    this.#send();
  }

  async #send() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.#wish) {
      const wish = this.#wish;
      this.#wish = null;
      const answer = await this.transport.ask("reflow", { before: wish.before, layout: wish.after });
      // Still wanted only if nothing but this same drag has edited the layout since.
      if (answer && this.latest.first === wish.first && this.latest.revision === this.store.revision) {
        this.answered = wish.revision;
        this.store.amend((layout) => adopt(layout, answer.layout, wish.held));
      }
    }
    this.#busy = false;
  }

  async #checkRules() {
    const { layout, revision, complete } = this.store;
    if (this.#busy || !complete || !layout.rules.length) return;
    const answer = await this.transport.ask("reflow", { before: layout, layout });
    if (!answer || revision !== this.store.revision) return;
    this.answered = revision;
    this.store.amend((current) => (current.unmet = answer.layout.unmet));
  }
}
