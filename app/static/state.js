// The one store: the open document with its history, the selection and the view.

import { haveSameBoxes, idOf, identify, indexOfId, isPlaced, itemAt } from "./layout.js";

const KEPT_STEPS = 200;

export class Store {
  models;
  document = null; // { id, name, isUntouched, isNamed }
  // Replaced, never changed in place: { model, task, seed, sample, layout, outline }. `outline` is the
  // text, or null for a bag of boxes. While one of the two is newer than the other, `due` names it.
  work = null;
  run = null; // the latest flow; see `flow`
  offer = null; // the variations, and the request that they answer
  settings = null; // { seed, steps, solver, strength, raw }
  pictures = {}; // { href, shape }, by the name that an element's `src` gives
  past = [];
  future = [];
  selection = []; // in the order picked; see `itemAt`
  view = { live: true, wireframe: true, trails: true, arrows: false, ghost: false };
  tool = "select";
  revision = 0; // counts the user's edits, so that a reply to an earlier one can be told
  #listeners = [];
  #gesture = null;

  constructor(models) {
    this.models = models;
  }

  get layout() {
    return this.work.layout;
  }

  get model() {
    return this.models[this.work.model];
  }

  get isOutline() {
    return this.work.outline !== null;
  }

  get complete() {
    const { elements } = this.layout;
    return elements.length > 0 && elements.every((element) => isPlaced(element) && element.type);
  }

  get sketching() {
    return this.work.task === "refine" && !this.isOutline;
  }

  /** The latest flow, for as long as it ends on what the canvas shows. */
  get flow() {
    return this.run && haveSameBoxes(this.run.packed.layout, this.layout) ? this.run : null;
  }

  /** The elements among the selection. */
  get selected() {
    return this.selection.filter((key) => key >= 0);
  }

  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** Put another document in this one's place. */
  open({ document, work, past = [], future = [], run = null, offer = null, settings, pictures = {} }) {
    this.document = document;
    this.past = past;
    this.future = future;
    this.offer = offer;
    this.settings = settings;
    this.pictures = pictures;
    this.selection = [];
    this.tool = "select";
    this.#become({ work, run }, null);
  }

  /** Change a copy of the work. Successive edits of one `gesture` are undone together. */
  edit(change, { gesture = null, run = this.run } = {}) {
    const work = structuredClone(this.work);
    change(work.layout, work);
    if (gesture === null || gesture !== this.#gesture)
      this.past = [...this.past.slice(1 - KEPT_STEPS), { work: this.work, run: this.run }];
    this.future = [];
    this.document.isUntouched = false;
    this.#become({ work, run }, gesture);
  }

  /** Add the server's answer to the latest edit, without making it an edit of its own. */
  amend(change, run = this.run) {
    const work = structuredClone(this.work);
    change(work.layout, work);
    this.#show({ work, run });
  }

  /** Take back a gesture, if it is the latest edit, as though it had not been. */
  revert(gesture) {
    if (gesture === this.#gesture) this.#become(this.past.pop(), null);
  }

  /** The latest edit has turned out to change nothing, so there is nothing to undo. */
  forgetEdit() {
    this.past = this.past.slice(0, -1);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  select(keys) {
    this.selection = keys;
    this.changed();
  }

  changed() {
    for (const listener of this.#listeners) listener();
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push({ work: this.work, run: this.run });
    this.#become(from.pop(), null);
  }

  #become(step, gesture) {
    this.revision++;
    this.#gesture = gesture;
    this.#show(step);
  }

  /** The selection follows its elements to their new indexes. */
  #show({ work, run }) {
    const ids = this.selected.map((index) => idOf(this.layout.elements[index]));
    const regions = this.selection.filter((key) => key < 0 && itemAt(work.layout, key)?.rule === "keep_out");
    identify(work.layout);
    this.work = work;
    this.run = run;
    this.select([...ids.map((id) => indexOfId(work.layout, id)).filter((index) => index >= 0), ...regions]);
  }
}
