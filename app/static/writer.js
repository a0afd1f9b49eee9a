// Keeps an outline's text and its layout in step: whichever was edited, the server renews the other.

import { newId } from "./dom.js";
import { indexOfId, isPlaced } from "./layout.js";
import { Run } from "./run.js";

export class Writer {
  store;
  transport;
  messages;
  setup;
  busy = false;
  onWritten = () => {};
  #tried = null; // the revision that was last sent

  constructor({ store, transport, messages, setup }) {
    this.store = store;
    this.transport = transport;
    this.messages = messages;
    this.setup = setup;
    store.subscribe(() => this.#catchUp());
  }

  /** Whether the canvas may be edited. Text that it does not show yet would be lost. */
  permits() {
    const { due, faults } = this.store.work;
    const fault = faults?.[0];
    if (due !== "outline") return true;
    const place = fault?.line ? `line ${fault.line} of the outline` : "the outline";
    this.messages.fail(
      fault ? `Mend ${place} first, or undo it.` : "The canvas is still following your typing.",
    );
    return false;
  }

  /** An edit to the layout that an outline's text must follow. Whether it was made. */
  edit(change, options) {
    if (!this.permits()) return false;
    this.store.edit((layout, work) => {
      change(layout, work);
      if (work.outline !== null) work.due = "layout";
    }, options);
    return true;
  }

  explainReturn() {
    this.messages.note("It keeps its place in the order. To put it anywhere, pin it first.");
  }

  type(text, options) {
    this.store.edit((_, work) => Object.assign(work, { outline: text, due: "outline" }), options);
  }

  /** What the server makes of this work. `dropped` is { id, point }, of a box on its way to a new place. */
  ask(work, dropped = work.dropped, known = []) {
    const { layout, outline, due, model, seed, sample } = work;
    const { solver, steps, raw } = this.store.settings;
    const index = dropped && layout.elements.every(isPlaced) ? indexOfId(layout, dropped.id) : -1;
    const drop = index < 0 ? null : { index, point: dropped.point, known };
    const sampling = { model, seed, sample, raw, samplers: [{ solver, steps }] };
    return this.transport.ask("write", {
      layout,
      outline,
      edited: due ?? "layout",
      dropped: drop,
      ...sampling,
    });
  }

  /** The flow of an answer, and the change that it makes to the work that it was asked for with. */
  read(answer, asked) {
    const change = (_, work) => {
      const hasMore = asked.due === "outline" && work.outline !== asked.outline;
      const isBehind = hasMore || (answer.faults && asked.due === "outline");
      Object.assign(work, { faults: answer.faults, due: isBehind ? "outline" : null, dropped: null });
      if (!hasMore) work.outline = answer.outline;
      if (!answer.layout) return;
      work.layout = { rules: [], ...structuredClone(answer.layout) };
      work.layout.elements.forEach((element, index) => {
        const earlier = asked.layout.elements[answer.origins[index]]?.$page;
        element.$page = { id: newId(), ...earlier, line: answer.lines[index] };
      });
      Object.assign(work, {
        themed: answer.themed,
        seed: answer.seed ?? work.seed,
        sample: answer.run?.sample ?? 0,
      });
    };
    return [change, answer.run ? new Run(answer.run, this.setup) : this.store.run];
  }

  async #catchUp() {
    const { store, transport } = this;
    const { work, revision, document } = store;
    if (this.busy || !work.due || revision === this.#tried) return;
    [this.busy, this.#tried] = [true, revision];
    const answer = await this.ask(work);
    if (!answer && transport.isDown) {
      await transport.recovered;
      this.#tried = null;
    }
    this.busy = false;
    const hasOnlyTyped =
      [work, store.work].every(({ due }) => due === "outline") &&
      document.id === store.document.id &&
      JSON.stringify(work.layout.elements) === JSON.stringify(store.layout.elements);
    if (answer && (revision === store.revision || hasOnlyTyped)) {
      const isUnmoved = answer.isHome && !answer.layout && !answer.faults;
      if (isUnmoved) store.forgetEdit();
      store.amend(...this.read(answer, work));
      if (isUnmoved) this.explainReturn();
      this.onWritten(work);
    }
    this.#catchUp();
  }
}
