// The one line that reports, near whatever the user is looking at.

import { write } from "./dom.js";

const NOTE_MS = 5000;
const OFFER_MS = 15000;

export class Messages {
  node;
  stage;
  text = "";
  #timer;
  #touched = null; // the section that was last used

  constructor(root, node) {
    this.node = node;
    this.stage = node.parentNode;
    for (const type of ["pointerdown", "keydown"])
      root.addEventListener(type, ({ target }) => (this.#touched = target.closest(".lf > *")), true);
  }

  /** It goes by itself. An `offer` is { label, act }. */
  note(text, offer = null) {
    this.#show(text, false, offer);
    this.#timer = setTimeout(() => this.dismiss(), offer ? OFFER_MS : NOTE_MS);
  }

  fail(text) {
    this.#show(text, true, null);
  }

  /** Any message, or only this one. */
  dismiss(text = this.text) {
    if (text === this.text) this.#show("", false, null);
  }

  #show(text, isError, offer) {
    const [words, button] = this.node.children;
    clearTimeout(this.#timer);
    write(words, (this.text = text));
    write(button, offer?.label ?? "");
    button.hidden = !offer;
    button.onclick = () => {
      this.dismiss();
      offer.act();
    };
    this.node.className = text ? (isError ? "shown error" : "shown") : "";
    // In one column the canvas may be far from the hand.
    const isStacked = this.stage.offsetWidth > 0.8 * this.stage.parentNode.offsetWidth;
    const home = (isStacked && this.#touched) || this.stage;
    if (text && this.node.parentNode !== home) home.append(this.node);
    if (text) this.node.style.marginTop = `${Math.max(0, -home.getBoundingClientRect().top)}px`;
  }
}
