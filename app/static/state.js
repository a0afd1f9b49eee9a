// The one store: the work, its history, the selection and the view. It survives a reload.

import { isPlaced } from "./layout.js";

const KEPT_STEPS = 200;
const SAVED_STEPS = 20;

export class Store {
  models;
  storageKey;
  saving;
  work = null; // { model, task, seed, layout }; replaced, never changed in place
  run = null; // the flow that led to the work, if its elements are still the same ones
  past = [];
  future = [];
  selection = []; // element indexes, in the order that they were picked
  view = { live: true, wireframe: true, trails: true, arrows: false, ghost: false };
  tool = "select";
  revision = 0; // a reply to an earlier revision must not overwrite this one
  #listeners = [];
  #gesture = null;

  constructor(models) {
    this.models = models;
    this.storageKey = `layoutflow:${Object.keys(models)}`;
    addEventListener("pagehide", () => this.saving && this.#save()); // an idle tab must not overwrite another
  }

  get layout() {
    return this.work.layout;
  }

  get model() {
    return this.models[this.work.model];
  }

  get complete() {
    const { elements } = this.layout;
    return elements.length > 0 && elements.every((element) => isPlaced(element) && element.type);
  }

  get sketching() {
    return this.work.task === "refine";
  }

  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** Change a copy of the work. Successive edits of one `gesture` are undone together. */
  edit(change, { gesture = null, run } = {}) {
    const work = structuredClone(this.work ?? {});
    change(work.layout, work);
    if (this.work && (gesture === null || gesture !== this.#gesture)) {
      this.past = [...this.past.slice(1 - KEPT_STEPS), { work: this.work, run: this.run }];
    }
    const sameElements = work.layout.elements.length === this.work?.layout.elements.length;
    this.future = [];
    this.#become({ work, run: run !== undefined ? run : sameElements ? this.run : null }, gesture);
  }

  /** Add the server's answer to the latest edit, without making it an edit of its own. */
  amend(change) {
    this.work = structuredClone(this.work);
    change(this.layout);
    this.changed();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  select(indexes) {
    this.selection = indexes;
    this.changed();
  }

  changed() {
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.#save(), 300);
    for (const listener of this.#listeners) listener();
  }

  /** Whether there was saved work. */
  restore() {
    try {
      const { work, past, view } = JSON.parse(localStorage.getItem(this.storageKey));
      this.work = work;
      this.past = past.map((earlier) => ({ work: earlier, run: null }));
      this.view = view;
      return true;
    } catch {
      return false; // a first visit, or a browser that blocks storage
    }
  }

  #save() {
    this.saving = null;
    const past = this.past.slice(-SAVED_STEPS).map((step) => step.work);
    try {
      localStorage.setItem(this.storageKey, JSON.stringify({ work: this.work, past, view: this.view }));
    } catch {
      // With storage blocked or full, the page still works until it is closed.
    }
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push({ work: this.work, run: this.run });
    this.#become(from.pop(), null);
  }

  #become({ work, run }, gesture) {
    this.work = work;
    this.run = run;
    this.revision = this.revision + 1;
    this.#gesture = gesture;
    this.select(this.selection.filter((index) => index < work.layout.elements.length));
  }
}
