// What a stage should draw: a layout at rest, or a moment of a flow.

import { PINS, boxOf, isPinned, isPlaced, membersOf, toFractions } from "./layout.js";

const UNTYPED = { name: "any type", colour: "#64748b", look: "box" };
const ARROW_TIME = 0.25; // an arrow shows where its box would be this much later

export const typeOf = (name, model) => model.types.find((type) => type.name === name) ?? UNTYPED;
const centreOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];

function aspectOf(layout, model) {
  const { width, height } = layout.canvas ?? model.page;
  return width / height;
}

function itemOf(element, index, box, type, sure = 1) {
  const pinned = element.pinned ? Object.keys(PINS).filter((pin) => isPinned(element, pin)) : [];
  return {
    index,
    box,
    sure,
    colour: type.colour,
    look: type.look,
    label: element.name ?? type.name,
    text: element.text == null ? null : String(element.text),
    pins: pinned.map((pin) => pin[0].toUpperCase()).join(""),
    given: pinned.includes("position"),
  };
}

/** A holder's own name would be written over what it holds. */
function markHolders(items) {
  for (const item of items) {
    const [x, y, width, height] = item.box;
    item.holds = items.some((other) => {
      const [cx, cy] = centreOf(other.box);
      return (
        other.box[2] * other.box[3] < width * height && cx > x && cx < x + width && cy > y && cy < y + height
      );
    });
  }
  return items;
}

/** `shown` may hold boxes that are still easing towards the layout's own. */
export function layoutScene(layout, model, shown = []) {
  const items = layout.elements.flatMap((element, index) => {
    if (!isPlaced(element)) return [];
    return itemOf(
      element,
      index,
      shown[index] ?? toFractions(boxOf(element), layout),
      typeOf(element.type, model),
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
  return { aspect: aspectOf(layout, model), items: markHolders(items), marks };
}

export function flowScene(run, position, model, { trails, arrows, ghost } = {}) {
  const { step, elements, view } = run.at(position);
  const { layout } = run.packed;
  const items = [];
  const marks = [];
  elements.forEach(({ box, predicted, velocity, type, sure }, index) => {
    const { colour } = model.types[type];
    items.push(itemOf(layout.elements[index], index, box, model.types[type], sure));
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
  return { aspect: aspectOf(layout, model), items: markHolders(items), marks, view };
}
