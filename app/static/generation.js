// Asks for variations, and puts the chosen one on the canvas.

import { counted, newId } from "./dom.js";
import { adopt, briefOf, idOf, indexOfId, isPinned, isPlaced, pinAll, setPinned } from "./layout.js";
import { describeRule, removeElements } from "./rules.js";
import { Run } from "./run.js";

const REST_MS = 700; // after an outline was last edited, its variations are renewed

export class Generation {
  store;
  transport;
  messages;
  documents;
  writer;
  player;
  setup;
  resting = null;
  #latest = 0;
  #renewal = null; // the ticket of variations that are on their way unasked

  constructor({ store, transport, messages, documents, writer, player, setup }) {
    this.store = store;
    this.transport = transport;
    this.messages = messages;
    this.documents = documents;
    this.writer = writer;
    this.player = player;
    this.setup = setup;
    store.subscribe(() => store.work.due && this.#stopResting());
  }

  /** Whether the variations were made from what the canvas gives now. */
  get isCurrent() {
    const { offer, layout, work } = this.store;
    return (
      Boolean(offer) && offer.model === work.model && [offer.given, ...offer.chosen].includes(briefOf(layout))
    );
  }

  /** The request that the flow on view answers, if it is one of the variations. */
  get source() {
    const { offer, flow } = this.store;
    return flow && this.isCurrent && offer.runs.some((run) => run.key === flow.key) ? offer : null;
  }

  generate() {
    const { store } = this;
    const { task, model, layout } = store.work;
    const { elements, canvas } = layout;
    if (task === "unconditional" && store.isOutline) {
      const free = elements.map(() => ({ pinned: [] }));
      this.documents.create(
        "Unconditional",
        { model, task, layout: { canvas, elements: free, rules: [] } },
        { isUntouched: true },
      );
      return this.generate();
    }
    const isKept = (element) => element.pinned.length >= 5;
    if (elements.length && elements.every(isKept))
      return this.messages.note(
        "Every box is pinned, so there is nothing to generate. Unpin some, or pick another task.",
      );
    if (task !== "refine" || !elements.some(isPlaced)) return this.#request("generate", this.#freed(layout));
    // Again from the sketch: refining a result over and over would drift.
    return this.#request("refine", this.source?.action === "refine" ? this.source.layout : layout);
  }

  vary() {
    if (this.store.complete) this.#request("vary", this.store.layout);
  }

  reroll() {
    const { store } = this;
    const chosen = store.selected;
    const free = (element) => ["size", "position"].forEach((pin) => setPinned(element, pin, false));
    const isBound = chosen.some((index) =>
      ["size", "position"].some((pin) => isPinned(store.layout.elements[index], pin)),
    );
    if (isBound) store.edit(({ elements }) => chosen.forEach((index) => free(elements[index])));
    const layout = structuredClone(store.layout);
    layout.elements.forEach((element, index) => chosen.includes(index) || pinAll(element));
    return this.#request("generate", layout);
  }

  /** Once an outline has rested, and leaving the canvas as it is. */
  renew(delay = REST_MS) {
    const { store } = this;
    this.#stopResting();
    this.resting = setTimeout(async () => {
      const isWanted = store.isOutline && store.complete && !store.work.faults && !this.isCurrent;
      const ticket = (this.#renewal = newId());
      if (isWanted) await this.#fetch("generate", this.#freed(store.layout), store.work.seed, ticket);
      if (ticket === this.#renewal) this.resting = this.#renewal = null;
    }, delay);
  }

  /** It changes only what was generated: edits made since stay. */
  choose(index) {
    const { store } = this;
    const [offer, wasCurrent] = [store.offer, this.isCurrent];
    const run = offer?.runs[index];
    if (!run || !this.writer.permits()) return;
    const change = (layout, work) => {
      takeOver(layout, run.packed.layout, offer);
      Object.assign(work, { seed: offer.seed, sample: run.packed.sample });
      if (!wasCurrent && work.outline !== null) work.due = "outline"; // to fit the newer words
    };
    if (store.document.isUntouched && !store.run) store.amend(change, run);
    else store.edit(change, { run });
    if (wasCurrent) store.offer = { ...offer, chosen: [...offer.chosen.slice(-7), briefOf(store.layout)] };
    store.changed();
  }

  /** Variations of older words would only take the processor from the key that has just been typed. */
  #stopResting() {
    clearTimeout(this.resting);
    if (this.#renewal) this.transport.ask("call off", { ticket: this.#renewal }, { quiet: true });
    this.resting = this.#renewal = null;
  }

  /** A theme that a variation brought is not the user's choice for the next. */
  #freed(layout) {
    return this.store.isOutline && !this.store.work.themed ? { ...layout, theme: undefined } : layout;
  }

  /** Whether there are new variations. There are none if a later request has taken this one's place.
   * Nobody is waiting for those that have a `ticket`. */
  async #fetch(action, layout, seed, ticket = null) {
    const { store } = this;
    const [turn, { document }, { model }] = [ticket ? this.#latest : ++this.#latest, store, store.work];
    const [{ raw, strength, solver, steps }, given] = [store.settings, briefOf(store.layout)];
    const answer = await this.transport.ask(
      action,
      { layout, seed, raw, strength, ticket, samplers: [{ solver, steps }] },
      { quiet: Boolean(ticket) },
    );
    if (!answer || turn !== this.#latest || document.id !== store.document.id) return false;
    const runs = answer.runs.map((packed) => new Run(packed, this.setup));
    store.offer = { id: newId(), action, model, layout, given, chosen: [], seed: answer.seed, runs };
    store.changed();
    return true;
  }

  async #request(action, layout) {
    const { store, messages } = this;
    if (!this.writer.permits()) return;
    const { revision } = store;
    this.#stopResting();
    messages.dismiss();
    if (!(await this.#fetch(action, layout, store.settings.seed))) return;
    if (revision !== store.revision)
      return messages.note("You edited meanwhile, so the new variations were not applied.");
    if (store.selection.length > 1) store.selection = []; // or the next drag would move and pin them all
    this.choose(0);
    this.player.autoplay();
    const { unmet = [], rules } = store.layout;
    const more = unmet.length > 1 ? `, and ${counted(unmet.length - 1, "other")}` : "";
    if (unmet.length)
      messages.note(`This rule cannot be met: ${describeRule(rules[unmet[0]], store.layout)}${more}.`);
  }
}

/** Elements are found by their ids. Those generated for an empty canvas have ids from their `offer`. */
function takeOver(layout, result, offer) {
  const asked = offer.layout.elements.map(idOf);
  const ids = asked.length ? asked : result.elements.map((_, index) => `${offer.id} ${index}`);
  const isLeftOver = (element) =>
    idOf(element).startsWith(offer.id) && !ids.includes(idOf(element)) && !element.pinned.length;
  removeElements(
    layout,
    layout.elements.flatMap((element, index) => (isLeftOver(element) ? index : [])),
  );
  ids.forEach((id, index) => {
    if (!asked.length && indexOfId(layout, id) < 0) layout.elements.push({ pinned: [], $page: { id } });
    const element = layout.elements[indexOfId(layout, id)];
    if (element) adopt(element, result.elements[index]);
  });
  for (const key of ["order", "theme"]) if (key in result) layout[key] = result[key];
  const hasSameRules = JSON.stringify(layout.rules) === JSON.stringify(offer.layout.rules);
  layout.unmet = hasSameRules ? (result.unmet ?? []) : [];
}
