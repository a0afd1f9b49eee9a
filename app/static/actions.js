// The edits that buttons and keys can ask for.

import { changed } from "./editor.js";
import {
  PINS,
  boxOf,
  isPinned,
  isPlaced,
  pinAll,
  place,
  removeElements,
  setField,
  sizeOf,
  unitOf,
} from "./layout.js";

export function editingActions({ store, parts, transport, live }) {
  const selected = (layout = store.layout) => store.selection.map((index) => layout.elements[index]);
  const fresh = () =>
    parts.newType.value ? { type: parts.newType.value, pinned: ["type"] } : { pinned: [] };
  let nudging = null;

  function append(count, create) {
    const [before, { limit }] = [store.layout.elements.length, store.model];
    if (!Number.isInteger(count) || count < 1)
      return transport.fail("The number to add should be a whole number from 1.");
    if (before + count > limit)
      return transport.fail(`That makes ${before + count} elements; a layout holds at most ${limit}.`);
    const added = Array.from({ length: count }, (_, index) => create(index));
    store.edit((layout) => layout.elements.push(...added));
    store.select(added.map((_, index) => before + index));
    if (!added.every(isPlaced)) transport.note("Added to the list. Generate to place them.");
  }

  function draw(box) {
    const element = fresh();
    place(element, box, store.sketching);
    append(1, () => element);
  }

  return {
    draw,
    undo: () => store.undo(),
    redo: () => store.redo(),
    add: () => append(Number(parts.newCount.value), fresh),
    newBox: () => draw([0.3, 0.45, 0.4, 0.1].map((share, i) => share * sizeOf(store.layout)[i % 2])),
    clear: () => store.edit((layout) => Object.assign(layout, { elements: [], rules: [], unmet: [] })),
    selectAll: () => store.select([...store.layout.elements.keys()]),

    selectNext(direction) {
      const count = store.layout.elements.length;
      const from = store.selection.at(-1) ?? (direction > 0 ? -1 : 0);
      if (count) store.select([(from + direction + count) % count]);
    },

    remove() {
      const doomed = store.selection;
      if (!doomed.length) return;
      store.selection = [];
      store.edit((layout) => removeElements(layout, doomed));
    },

    duplicate() {
      const copies = structuredClone(selected());
      const offset = sizeOf(store.layout).map((side) => 0.03 * side);
      for (const copy of copies) {
        if (copy.name) copy.name += " copy";
        if (isPlaced(copy)) place(copy, changed(boxOf(copy), [0.5, 0.5], offset, 0), store.sketching);
      }
      if (copies.length) append(copies.length, (index) => copies[index]);
    },

    togglePins() {
      const on = !selected().every((element) => Object.keys(PINS).every((pin) => isPinned(element, pin)));
      if (store.selection.length)
        store.edit((layout) => selected(layout).forEach((element) => pinAll(element, on)));
    },

    /** A run of nudges is one gesture, as a drag is. */
    nudge(direction, distance, resize) {
      const held = store.selection.filter((index) => isPlaced(store.layout.elements[index]));
      if (!held.length) return;
      if (nudging?.revision !== store.revision || nudging.held !== String(held))
        nudging = { first: store.layout, held: String(held) };
      const unit = unitOf(store.layout);
      const [sides, delta] = [resize ? [1, 1] : [0.5, 0.5], direction.map((sign) => sign * distance * unit)];
      store.edit(
        (layout) => {
          for (const element of held.map((index) => layout.elements[index])) {
            place(element, changed(boxOf(element), sides, delta, unit), store.sketching);
          }
        },
        { gesture: nudging },
      );
      nudging.revision = store.revision;
      live.follow(nudging.first, held);
    },

    setField(field, value) {
      if (value !== null && (field === "width" || field === "height") && !(value > 0)) {
        store.changed(); // puts the old value back in its field
        return transport.fail(
          `Element ${store.selection[0]}, ${field}: should be greater than 0, not ${value}.`,
        );
      }
      store.edit((layout) => selected(layout).forEach((element) => setField(element, field, value)));
    },

    /** Each selected element, in the order picked, is related to the next. */
    addRule() {
      const [rule, edge] = parts.newRule.value.split(" ");
      const { selection } = store;
      if (selection.length < 2) return;
      const rules =
        rule === "rows"
          ? [{ rule, rows: selection.map((index) => [index]) }]
          : selection.slice(1).map((b, i) => ({ rule, a: selection[i], b, ...(edge && { edge }) }));
      store.edit((layout) => layout.rules.push(...rules));
    },
  };
}
