// The edits that buttons, keys and the pointer can ask for. In an outline, its text follows each.

import { newId } from "./dom.js";
import {
  BOX_FIELDS,
  PINS,
  boxOf,
  centreOf,
  changed,
  idOf,
  isPinned,
  isPlaced,
  itemAt,
  pinAll,
  place,
  regionKey,
  resize,
  setField,
  setPinned,
  setType,
  sizeOf,
  toFractions,
  unitOf,
} from "./layout.js";
import { removeElements, withContents } from "./rules.js";
import { pinFor } from "./tasks.js";

const WHOLE = [0.5, 0.5];
const NEW_BOX = [0.4, 0.1]; // of the canvas

export function editingActions({ store, parts, messages, live, writer, outlineEditor }) {
  const selected = (layout = store.layout) => store.selected.map((index) => layout.elements[index]);
  let nudging = null;

  function fresh() {
    const element = { pinned: [], $page: { id: newId() } };
    const name = parts.newType.value || (store.isOutline ? "text" : null);
    if (name) setType(element, name, store.model);
    return element;
  }

  /** A box placed by hand is to be kept, which is what Completion means. */
  function byHand(item, box, work) {
    place(item, box, store.sketching);
    if (!item.rule && !store.sketching) work.task = "complete";
  }

  function append(added, change = () => {}) {
    const [before, { limit }] = [store.layout.elements.length, store.model];
    if (before + added.length > limit)
      return messages.fail(`That makes ${before + added.length} elements; a layout holds at most ${limit}.`);
    const isAdded = writer.edit((layout, work) => {
      layout.elements.push(...added);
      change(work);
    });
    if (isAdded) store.select([before + added.length - 1]);
  }

  /** `dress` may add to a new element. */
  function draw(box, dress = () => {}) {
    const { tool, layout } = store;
    store.tool = "select";
    if (tool === "keepOut") {
      const region = {
        rule: "keep_out",
        ...Object.fromEntries(BOX_FIELDS.map((field, i) => [field, box[i]])),
      };
      if (writer.edit(({ rules }) => rules.push(region))) store.select([regionKey(layout.rules.length)]);
      return;
    }
    const element = fresh();
    dress(element);
    append([element], (work) => {
      if (element.src && !store.isOutline) work.layout.order ??= "any";
      if (!store.isOutline) return byHand(element, box, work);
      BOX_FIELDS.forEach((field, i) => (element[field] = box[i]));
      work.dropped = { id: idOf(element), point: toFractions(centreOf(box), layout) };
    });
  }

  /** Move or resize what a gesture holds: { first, keys }. In an outline, resizing pins only the size. */
  function move(gesture, sides, delta, least) {
    const { first, keys } = gesture;
    const change = (layout, work) => {
      for (const key of keys) {
        const [item, was] = [itemAt(layout, key), boxOf(itemAt(first.layout, key))];
        const box = changed(was, sides, delta, layout, least);
        if (!store.isOutline || item.rule || isPinned(item, "position")) byHand(item, box, work);
        else
          PINS.size.forEach(
            (field, axis) => box[axis + 2] === was[axis + 2] || setField(item, field, box[axis + 2]),
          );
      }
    };
    if (!writer.edit(change, { gesture })) return;
    gesture.revision = store.revision;
    if (!store.isOutline)
      live.follow(
        gesture,
        keys.filter((key) => key >= 0),
      );
  }

  /** In an outline: past the next thing in this direction. */
  function stepInOrder(element, direction) {
    const { layout } = store;
    const axis = direction[0] ? 0 : 1;
    const [sign, own] = [direction[axis], boxOf(element)];
    const edge = (box, end) => sign * (box[axis] + (sign > 0 === Boolean(end)) * box[axis + 2]);
    const faces = (box) =>
      box[1 - axis] < own[1 - axis] + own[3 - axis] && own[1 - axis] < box[1 - axis] + box[3 - axis];
    const ahead = layout.elements
      .map(boxOf)
      .filter((box) => edge(box, 0) >= edge(own, 1) - unitOf(layout) && (axis || faces(box)));
    const [next] = ahead.toSorted((a, b) => edge(a, 0) - edge(b, 0) || edge(b, 1) - edge(a, 1));
    if (!next) return;
    const point = centreOf(own).with(axis, sign * (edge(next, 1) + (axis ? 2 : -1) * unitOf(layout)));
    writer.edit((_, work) => (work.dropped = { id: idOf(element), point: toFractions(point, layout) }));
  }

  function setWords(index, text) {
    writer.edit((layout) => {
      if (text.trim()) layout.elements[index].text = text.trim();
      else delete layout.elements[index].text;
      if (!store.isOutline) layout.order ??= "any"; // words alone would make it an outline
    });
  }

  return {
    draw,
    move,
    setWords,
    undo: () => store.undo(),
    redo: () => store.redo(),
    /** Its `centre` is in canvas fractions. */
    newBox(dress, centre = WHOLE) {
      const corner = centre.map((share, axis) =>
        Math.min(1 - NEW_BOX[axis], Math.max(0, share - NEW_BOX[axis] / 2)),
      );
      const box = [...corner, ...NEW_BOX].map((share, i) => share * sizeOf(store.layout)[i % 2]);
      draw(box, dress);
    },
    selectAll: () => store.select([...store.layout.elements.keys()]),
    pickModel: (model) => store.edit((_, work) => (work.model = model)),
    pickTask: (task) => store.edit((_, work) => pinFor(task, work, store.selected)),
    resize: (width, height) => writer.edit((layout) => resize(layout, width, height)),

    clear() {
      const layout = { canvas: store.layout.canvas, elements: [], rules: [] };
      store.edit((_, work) => Object.assign(work, { layout, outline: null, due: null, faults: null }), {
        run: null,
      });
    },

    add(count) {
      if (store.isOutline)
        return outlineEditor.insert(
          `${(parts.newType.value || "text").toLowerCase()}${count > 1 ? ` (x${count})` : ""}`,
        );
      append(Array.from({ length: Math.min(count, 1000) }, fresh));
      if (!store.complete && !messages.text) messages.note("Added to the list. Generate to place them.");
    },

    /** In reading order, with whatever words they have. */
    makeOutline() {
      store.edit((layout, work) => {
        const place = (element) => (isPlaced(element) ? element.y + element.x / 100 : Infinity);
        if (!layout.rules.length) layout.elements.sort((a, b) => place(a) - place(b) || 0);
        for (const element of layout.elements) element.pinned = element.type ? ["type"] : [];
        Object.assign(work, { outline: "", due: "layout", task: "types" });
      });
    },

    selectNext(direction) {
      const { elements, rules } = store.layout;
      const regions = rules.flatMap(({ rule }, index) => (rule === "keep_out" ? regionKey(index) : []));
      const keys = [...elements.keys(), ...regions];
      const from = keys.indexOf(store.selection.at(-1));
      if (keys.length)
        store.select([keys.at((from < 0 && direction < 0 ? -1 : from + direction) % keys.length)]);
    },

    remove() {
      const { selection, isOutline } = store;
      if (!selection.length) return;
      const doomed = isOutline ? withContents(store.layout, store.selected) : store.selected;
      const isRemoved = writer.edit((layout) => {
        layout.rules = layout.rules.filter((_, index) => !selection.includes(regionKey(index)));
        removeElements(layout, doomed);
      });
      if (isRemoved) store.select([]);
    },

    removeRule(index) {
      store.edit((layout) => {
        layout.rules.splice(index, 1);
        delete layout.unmet;
      });
    },

    duplicate() {
      if (store.isOutline) return outlineEditor.duplicate();
      const copies = structuredClone(selected());
      const offset = sizeOf(store.layout).map((side) => 0.03 * side);
      for (const copy of copies) {
        copy.$page = { id: newId() };
        if (copy.name) copy.name += " copy";
      }
      if (!copies.length) return;
      append(copies, (work) => {
        for (const copy of copies.filter(isPlaced))
          byHand(copy, changed(boxOf(copy), WHOLE, offset, work.layout, 0), work);
      });
      store.select(
        copies
          .map((copy) => store.layout.elements.findIndex((one) => idOf(one) === idOf(copy)))
          .filter((index) => index >= 0),
      );
    },

    togglePin(index, pin) {
      store.edit(({ elements }) => setPinned(elements[index], pin, !isPinned(elements[index], pin)));
    },

    togglePins() {
      const on = !selected().every((element) => isPinned(element, "position"));
      if (!store.selected.length) return;
      store.edit((layout, work) => {
        for (const element of selected(layout)) {
          pinAll(element, on);
          if (store.isOutline) setPinned(element, "type", true);
        }
        if (on && !store.sketching) work.task = "complete";
      });
    },

    /** A run of nudges is one gesture, as a drag is. */
    nudge(direction, distance, resizes) {
      const keys = store.selection.filter((key) => isPlaced(itemAt(store.layout, key)));
      const lead = keys.length && itemAt(store.layout, keys[0]);
      if (!lead) return;
      if (store.isOutline && !resizes && !lead.rule && !isPinned(lead, "position"))
        return stepInOrder(lead, direction);
      const isSame =
        nudging?.revision === store.revision &&
        String([nudging.keys, nudging.resizes]) === String([keys, resizes]);
      nudging = isSame ? nudging : { first: store.work, keys, resizes, delta: [0, 0] };
      const unit = unitOf(store.layout);
      nudging.delta = nudging.delta.map((value, axis) => value + direction[axis] * distance * unit);
      move(nudging, resizes ? [1, 1] : WHOLE, nudging.delta, unit);
    },

    setField(field, value) {
      if (value !== null && PINS.size.includes(field) && !(value > 0)) {
        store.changed(); // puts the old value back in its field
        return messages.fail(`The ${field} should be greater than 0, not ${value}.`);
      }
      if (field === "text") return setWords(store.selected[0], value ?? "");
      writer.edit((layout) => {
        for (const item of store.selection.map((key) => itemAt(layout, key))) {
          if (BOX_FIELDS.includes(field)) setField(item, field, value);
          else if (item.rule) continue;
          else if (field === "type") setType(item, value, store.model);
          else item[field] = value ?? undefined;
        }
      });
    },

    /** Each selected element, in the order picked, is related to the next. */
    addRule() {
      const [[rule, edge], picked] = [parts.newRule.value.split(" "), store.selected];
      if (picked.length < 2) return;
      const rules =
        rule === "rows"
          ? [{ rule, rows: picked.map((index) => [index]) }]
          : picked.slice(1).map((b, i) => ({ rule, a: picked[i], b, ...(edge && { edge }) }));
      writer.edit((layout) => layout.rules.push(...rules));
    },
  };
}
