// Makes way while a box is dragged. One request is in flight at a time, and the latest wish is always
// the next one sent. Each starts from the drag's first frame, since feeding results back would drift.

import { BOX_FIELDS, boxOf, idOf, indexOfId, isPinned, place } from "./layout.js";

export class Live {
  store;
  transport;
  writer;
  updates = 0; // answers so far
  #wish = null;
  #busy = false;

  constructor({ store, transport, writer }) {
    this.store = store;
    this.transport = transport;
    this.writer = writer;
  }

  get active() {
    return this.store.view.live && !this.store.sketching;
  }

  /** In a bag: the `held` boxes have just been moved, in a `gesture` that began with the work `first`. */
  follow(gesture, held) {
    if (!this.active || !held.length) return;
    const [before, after] = [structuredClone(gesture.first.layout), structuredClone(gesture.first.layout)];
    for (const index of held) {
      place(before.elements[index], boxOf(before.elements[index]));
      after.elements[index] = this.store.layout.elements[index];
    }
    gesture.revision = this.store.revision;
    this.#run(async () => {
      const answer = await this.transport.ask("reflow", { before, layout: after });
      if (answer) this.#makeWay(gesture, after, held, answer.boxes);
    });
  }

  /** Later edits stand. So an answer is too late only if they have moved the held boxes. */
  #makeWay(gesture, sent, held, boxes) {
    const { store } = this;
    const now = (index, layout) => layout.elements[indexOfId(layout, idOf(sent.elements[index]))];
    const isInPlace = (index) =>
      String(boxOf(now(index, store.layout) ?? {})) === String(boxOf(sent.elements[index]));
    if (gesture.revision !== store.revision && !held.every(isInPlace)) return;
    store.amend((layout) => {
      for (const [index, box] of Object.entries(boxes)) {
        const element = now(index, layout);
        if (!element || held.includes(Number(index)) || isPinned(element, "position")) continue;
        BOX_FIELDS.forEach((field, i) => element.pinned.includes(field) || (element[field] = box[i]));
      }
    });
  }

  /** In an outline: the box `id` is being carried, and takes its place in the order at `point`. */
  carry(gesture, id, point) {
    const dropped = (gesture.dropped = { id, point });
    if (!this.store.view.live) return;
    this.#run(async () => {
      const answer = await this.#answerTo(gesture, dropped);
      if (!answer || gesture.isOver || gesture.revision !== this.store.revision) return;
      gesture.shown = answer.faults ? null : dropped;
      if (answer.faults || String(answer.place) === String(gesture.place)) return;
      [gesture.place, gesture.isHome] = [answer.place, answer.isHome];
      const [change, run] = this.writer.read(answer, gesture.first);
      if (answer.isHome) this.store.revert(gesture);
      else this.store.edit(change, { gesture, run });
      gesture.revision = this.store.revision;
    });
  }

  /** In a gesture, each region of the canvas is asked about once, and each place typeset once. */
  async #answerTo(gesture, dropped) {
    const asked = (gesture.asked ??= []);
    const isAround = ({ region }) => dropped.point.every((at, i) => region[i] < at && at < region[i + 2]);
    const known = asked.find(isAround);
    if (known) return known.answer;
    const places = asked.map(({ answer }) => answer.place);
    const reply = await this.writer.ask(gesture.first, dropped, places);
    if (!reply?.place) return reply;
    const answer = asked.find((one) => String(one.answer.place) === String(reply.place))?.answer ?? reply;
    asked.push({ region: reply.region, answer });
    return answer;
  }

  /** If the canvas does not show the last point yet, the drop becomes an edit like any other. */
  drop(gesture) {
    gesture.isOver = true;
    if (gesture.shown === gesture.dropped) {
      if (gesture.isHome) this.writer.explainReturn();
      return this.writer.onWritten(gesture.first);
    }
    const { first, dropped } = gesture;
    const isFirst = !gesture.place || this.store.work === first;
    this.store.edit(
      (_, work) => Object.assign(work, isFirst ? {} : structuredClone(first), { dropped, due: "layout" }),
      { gesture },
    );
  }

  async #run(wish) {
    this.#wish = wish;
    if (this.#busy) return;
    this.#busy = true;
    for (; this.#wish; this.updates++) {
      const next = this.#wish;
      this.#wish = null;
      await next();
    }
    this.#busy = false;
  }
}
