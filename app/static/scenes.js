// What a stage should draw: a layout at rest, or a moment of a flow.

import { PINS, boxOf, centreOf, isPinned, isPlaced, regionKey, toFractions } from "./layout.js";
import { membersOf } from "./rules.js";

const UNTYPED = { name: "any type", colour: "#64748b" };
const ARROW_TIME = 0.25; // an arrow shows where its box would be this much later
const REVEAL = 0.88; // the share of a flow's steps after which its boxes turn into the mock-up

/** In whichever model has it, since work keeps its types when the model changes. */
export function typeOf(name, models) {
  const found = Object.values(models).map(({ types }) => types.find((type) => type.name === name));
  return found.find(Boolean) ?? UNTYPED;
}

function pageOf(layout, { model, pictures }) {
  const { width, height } = layout.canvas ?? model.page;
  return { aspect: width / height, pictures };
}

function itemOf(element, index, box, type, piece, sure = 1) {
  const pinned = element.pinned ? Object.keys(PINS).filter((pin) => isPinned(element, pin)) : [];
  return {
    index,
    box,
    sure,
    colour: type.colour,
    piece,
    label: element.name ?? type.name,
    pins: pinned.map((pin) => pin[0].toUpperCase()).join(""),
    given: pinned.includes("position"),
  };
}

/** `shown` may hold boxes that are still easing towards the layout's own. */
export function layoutScene(layout, store, pieces, shown = []) {
  const items = layout.elements.flatMap((element, index) => {
    if (!isPlaced(element)) return [];
    return itemOf(
      element,
      index,
      shown[index] ?? toFractions(boxOf(element), layout),
      typeOf(element.type, store.models),
      pieces[index],
    );
  });
  const marks = (layout.rules ?? []).flatMap((rule, index) => {
    const broken = layout.unmet?.includes(index);
    if (rule.rule === "keep_out")
      return { kind: broken ? "region unmet" : "region", box: toFractions(boxOf(rule), layout) };
    return broken
      ? items
          .filter((item) => membersOf(rule).includes(item.index))
          .map(({ box }) => ({ kind: "unmet", box }))
      : [];
  });
  const regions = (layout.rules ?? []).flatMap((rule, index) =>
    rule.rule === "keep_out" ? { index: regionKey(index), box: toFractions(boxOf(rule), layout) } : [],
  );
  return { ...pageOf(layout, store), items, regions, marks };
}

export function flowScene(run, position, store, { trails, arrows, ghost } = {}, pieces = run.packed.pieces) {
  const { step, elements, view } = run.at(position);
  const { layout } = run.packed;
  const reveal = Math.max(0, (position / run.last - REVEAL) / (1 - REVEAL));
  const items = [];
  const marks = [];
  elements.forEach(({ box, predicted, velocity, type, sure }, index) => {
    const { colour } = run.types[type];
    items.push(itemOf(layout.elements[index], index, box, run.types[type], pieces[index], sure));
    if (ghost) marks.push({ kind: "ghost", colour, box: predicted });
    if (trails) {
      const earlier = run.steps.slice(0, step + 1).map((boxes) => centreOf(boxes[index].box));
      marks.push({ kind: "trail", colour, points: [...earlier, centreOf(box)] });
    }
    if (arrows) {
      const later = box.map((value, i) => value + ARROW_TIME * velocity[i]);
      marks.push({ kind: "arrow", colour, points: [centreOf(box), centreOf(later)] });
    }
  });
  return { ...pageOf(layout, store), items, marks, view, reveal };
}
