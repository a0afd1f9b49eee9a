// A field over a box, to change its words where they stand.

import { boxOf, idOf, indexOfId, isPlaced, toFractions } from "./layout.js";

const NARROWEST = 160;

export class Words {
  field;
  store;
  stage;
  actions;
  #id = null; // of the element being edited

  constructor({ parts, store, stage, actions }) {
    this.field = parts.words;
    this.store = store;
    this.stage = stage;
    this.actions = actions;
    this.field.addEventListener("blur", () => this.#close(true));
    this.field.addEventListener("keydown", (event) => {
      const isDone = event.key === "Enter" && !event.shiftKey && !event.isComposing;
      if (!isDone && event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      this.#close(isDone);
      stage.svg.focus();
    });
  }

  open(index) {
    const { store, stage, field } = this;
    const element = store.layout.elements[index];
    if (!element || !isPlaced(element)) return;
    store.select([index]);
    const [x, y, across, down] = toFractions(boxOf(element), store.layout);
    const [[left, top], [width, height]] = [
      stage.toPixels([x, y]),
      [across * stage.scale[0], down * stage.scale[1]],
    ];
    const wide = Math.max(NARROWEST, width);
    const start = Math.max(0, Math.min(stage.room.width - wide, left + (width - wide) / 2));
    const rows = Math.min(4, Math.ceil(String(element.text ?? " ").length / (wide / 7)));
    Object.assign(field.style, { left: `${start}px`, top: `${top + height / 2}px`, width: `${wide}px` });
    Object.assign(field, { hidden: false, rows: rows || 1, value: element.text ?? "" });
    field.placeholder = element.type === "Icon" ? "An icon's name, such as heart" : "Its words";
    this.#id = idOf(element);
    field.focus();
    field.select();
  }

  #close(keeps) {
    const { store, field } = this;
    const index = this.#id === null ? -1 : indexOfId(store.layout, this.#id);
    this.#id = null;
    field.hidden = true;
    const isChanged = index >= 0 && field.value !== String(store.layout.elements[index].text ?? "");
    if (keeps && isChanged) this.actions.setWords(index, field.value);
  }
}
