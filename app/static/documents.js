// Work lives in named documents. Whatever is opened becomes a new one, and two tabs never write one.

import { newId, pause } from "./dom.js";
import { identify } from "./layout.js";
import { Run } from "./run.js";
import { Shelf } from "./shelf.js";

const FORMAT = 2; // the first was one piece of work in localStorage, under FIRST_FORMAT_KEY and the models
const FIRST_FORMAT_KEY = "layoutflow:";
const TAB_KEY = "layoutflow document"; // in sessionStorage, which a reload keeps
const LONGEST_NAME = 80;
const SAVED_STEPS = 30;
const SAVE_INTERVAL_MS = 250;
const UNSAVED =
  "This browser is not keeping your work: its storage is blocked or full. Export it under Share.";

export class Documents {
  store;
  messages;
  setup;
  shelf = new Shelf();
  saving = null; // while there is something to write
  #stamps = new Map(); // of each document, as this tab last read or wrote it
  #saved = []; // what was last written, part by part
  #waiting = new Map(); // what is to be written, by document

  constructor(store, messages, setup) {
    this.store = store;
    this.messages = messages;
    this.setup = setup;
    store.subscribe(() => this.#noteChange());
    addEventListener("beforeunload", (event) => this.saving && event.preventDefault());
  }

  /** Open this tab's document, or else the latest. Whether there was one. */
  async resume() {
    try {
      await this.#takeOverFirstFormat();
      const ids = [sessionStorage.getItem(TAB_KEY), ...(await this.shelf.entries()).map(({ id }) => id)];
      for (const id of ids) if (id && (await this.open(id))) return true;
    } catch {
      // Storage is blocked, which the first save will say.
    }
    return false;
  }

  async open(id) {
    await this.saving;
    const found = await this.shelf.read(id);
    if (!found) return false;
    const { entry, content } = found;
    const run = (packed) => (packed?.model in this.store.models ? new Run(packed, this.setup) : null);
    const step = (work) => ({ work: this.#onOffer(work), run: null });
    const offer = content.offer && { ...content.offer, runs: content.offer.runs.map(run).filter(Boolean) };
    this.#stamps.set(id, entry.stamp);
    this.store.view = { ...this.store.view, ...content.view };
    this.#show({
      ...content,
      document: { id, name: entry.name, isUntouched: entry.isUntouched, isNamed: entry.isNamed },
      work: this.#onOffer(content.work),
      past: content.past.map(step),
      future: content.future.map(step),
      run: run(content.run),
      offer,
    });
    this.#waiting.delete(id); // looking at it changes nothing
    return true;
  }

  /** An example that nobody has touched is not worth keeping once it is left. */
  create(name, work, { pictures = {}, isUntouched = false } = {}) {
    const model = work.model ?? this.store.work.model;
    const usual = { model, task: "complete", seed: null, sample: 0, outline: null, due: null };
    const settings = this.store.settings ?? this.#usualSettings();
    const document = { id: newId(), name, isUntouched, isNamed: !isUntouched };
    this.#show({ document, work: { ...usual, ...work }, settings, pictures });
  }

  rename(name) {
    this.store.document = {
      ...this.store.document,
      name: name.trim() || "Untitled",
      isUntouched: false,
      isNamed: true,
    };
    this.store.changed();
  }

  /** Until the user names it, a document is called after its heading, once that has changed. */
  followTitle(earlier) {
    const { document, layout } = this.store;
    const title = headingOf(layout);
    if (document.isNamed || !title || title === headingOf(earlier)) return;
    this.store.document = { ...document, name: title.slice(0, LONGEST_NAME) };
    this.store.changed();
  }

  async list() {
    await this.saving;
    return this.shelf.entries().catch(() => []);
  }

  /** Gives a way to bring it back. */
  async remove(id) {
    const { entry, content } = await this.shelf.read(id);
    await this.shelf.remove(id);
    return () => this.shelf.write(entry, content);
  }

  #usualSettings() {
    return { seed: null, steps: null, solver: null, strength: this.setup.strength, raw: false };
  }

  #show(state) {
    const left = this.store.document;
    this.store.open(state);
    if (left?.isUntouched && left.id !== state.document.id) this.#discard(left.id);
  }

  async #discard(id) {
    this.#waiting.delete(id);
    await this.saving;
    const stored = await this.shelf.read(id).catch(() => null);
    if (stored?.entry.isUntouched) await this.shelf.remove(id);
  }

  /** A model that this server does not offer gives way to one that it does. */
  #onOffer(work) {
    const { models } = this.store;
    identify(work.layout);
    return work.model in models ? work : { ...work, model: Object.keys(models)[0] };
  }

  #noteChange() {
    const { document, work, past, future, run, offer, settings, pictures, view } = this.store;
    const parts = [document.id, document.name, work, run, offer, settings, pictures, view];
    if (parts.every((part, index) => part === this.#saved[index])) return;
    this.#saved = parts;
    const works = (steps) => steps.slice(-SAVED_STEPS).map((step) => step.work);
    const history = { past: works(past), future: works(future) };
    const flows = {
      run: run?.packed,
      offer: offer && { ...offer, runs: offer.runs.map((one) => one.packed) },
    };
    this.#waiting.set(document.id, {
      document,
      content: { work, ...history, ...flows, settings, pictures, view },
    });
    this.saving ??= this.#saveAll().finally(() => (this.saving = null));
  }

  async #saveAll() {
    await null; // so that `open` can call it off
    try {
      sessionStorage.setItem(TAB_KEY, this.store.document.id);
      for (const [id, { document, content }] of this.#waiting) {
        this.#waiting.delete(id);
        await this.#save(document, content);
        const isTyping = this.store.work.due === "outline"; // keys are few beside a drag's moves
        if (this.#waiting.size && !isTyping) await pause(SAVE_INTERVAL_MS);
      }
    } catch {
      this.messages.fail(UNSAVED);
    }
  }

  async #save(document, content) {
    const entry = { ...document, format: FORMAT, stamp: newId(), updated: Date.now() };
    if (await this.shelf.write(entry, content, this.#stamps.get(entry.id))) {
      this.#stamps.set(entry.id, entry.stamp);
      return sessionStorage.setItem(TAB_KEY, this.store.document.id);
    }
    const copy = { ...document, id: newId(), name: `${document.name} (copy)`, isNamed: true };
    const newer = this.#waiting.get(document.id)?.content ?? content;
    this.#waiting.delete(document.id);
    if (this.store.document.id === document.id) {
      this.store.document = copy;
      this.store.changed();
    }
    await this.#save(copy, newer);
    this.messages.note(`Another tab has changed “${document.name}”, so this one goes on as a copy.`);
  }

  async #takeOverFirstFormat() {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(FIRST_FORMAT_KEY))) {
      const { work, past, view } = JSON.parse(localStorage.getItem(key));
      const renewed = (old) => ({
        ...old,
        seed: old.seed && String(old.seed),
        sample: 0,
        outline: null,
        due: null,
      });
      const content = { work: renewed(work), past: past.map(renewed), future: [], view };
      const entry = {
        id: newId(),
        name: "Earlier work",
        isNamed: true,
        format: FORMAT,
        stamp: newId(),
        updated: Date.now(),
      };
      await this.shelf.write(entry, { ...content, settings: this.#usualSettings() });
      localStorage.removeItem(key);
    }
  }
}

function headingOf({ elements }) {
  const heading = elements.find(
    ({ role, type, text }) => text && /^(title|heading|toolbar)$/i.test(role ?? type),
  );
  return heading?.text;
}
