// Reading and editing a layout, in the library's own format. Every element lists its pins, and
// rules name elements by index. A box is [x, y, width, height] in the layout's units.
// `element.$page` is ours alone: its `id`, its `line` in the outline, and whether it was `drawn` by hand.

import { newId } from "./dom.js";

export const BOX_FIELDS = ["x", "y", "width", "height"];
export const PINS = { type: ["type"], size: ["width", "height"], position: ["x", "y"] };
const STYLING = ["font_size", "text_align", "surface"];

export const sizeOf = (layout) => [layout.canvas?.width ?? 1, layout.canvas?.height ?? 1];
export const isPlaced = (element) => BOX_FIELDS.every((field) => element[field] != null);
export const boxOf = (item) => BOX_FIELDS.map((field) => item[field]);
export const centreOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];
export const toFractions = (box, layout) => box.map((value, i) => value / sizeOf(layout)[i % 2]);
export const idOf = (element) => element.$page.id;
export const indexOfId = (layout, id) => layout.elements.findIndex((element) => idOf(element) === id);
export const titleOf = (element) => element.name ?? element.role ?? element.type ?? "any type";

// A selection lists elements by their indexes, and keep-out regions by −1 less that of their rule.
export const regionKey = (index) => -1 - index;
export const itemAt = (layout, key) => (key < 0 ? layout.rules[regionKey(key)] : layout.elements[key]);

/** Give an id to each element that has none yet. */
export function identify(layout) {
  for (const element of layout.elements)
    element.$page ??= { id: newId(), drawn: isPinned(element, "position") };
  return layout;
}

/** As the library and other people get it. */
export function bare(layout) {
  return { ...layout, elements: layout.elements.map((element) => ({ ...element, $page: undefined })) };
}

/** What generating would be given: equal for layouts that differ only in what was generated. */
export function briefOf({ canvas, rules, elements }) {
  const given = (element) => [
    idOf(element),
    element.text,
    element.src,
    element.pinned.toSorted().map((field) => [field, element[field]]),
  ];
  return JSON.stringify([canvas, rules, elements.map(given)]);
}

export function haveSameBoxes(one, other) {
  const boxes = ({ elements }) => String(elements.map((one) => [one.type?.toLowerCase(), boxOf(one)]));
  return boxes(one) === boxes(other);
}

/** The smallest useful move: a pixel, or a thousandth of a canvas that has few units. */
export function unitOf(layout) {
  const side = Math.min(...sizeOf(layout));
  return side >= 100 ? 1 : 10 ** Math.floor(Math.log10(side) - 3);
}

export function isPinned(element, pin) {
  const centres = pin === "position" ? ["cx", "cy"] : [];
  return [...PINS[pin], ...centres].some((field) => element.pinned.includes(field));
}

export function setPinned(element, pin, on) {
  const fields = pin === "position" ? [...PINS[pin], "cx", "cy"] : PINS[pin];
  element.pinned = element.pinned.filter((field) => !fields.includes(field));
  if (on) element.pinned.push(...PINS[pin].filter((field) => element[field] != null));
}

export function pinAll(element, on = true) {
  for (const pin in PINS) setPinned(element, pin, on);
}

/** Set one field of a box, or its type, and pin it; null leaves it to the model. */
export function setField(item, field, value) {
  if (item.rule) return void (item[field] = value ?? item[field]);
  const centre = { x: "cx", y: "cy" }[field];
  item.pinned = item.pinned.filter((pinned) => pinned !== field && pinned !== centre);
  if (centre) delete item[centre];
  // A type that is null, not absent, keeps an own key such as `label` from being read as the type.
  if (value === null && field !== "type") delete item[field];
  else item[field] = value;
  if (value !== null) item.pinned.push(field);
}

/** By one of the model's names, or an everyday one. */
export function setType(element, name, model) {
  const standsFor = Object.hasOwn(model.everyday, name) ? model.everyday[name] : null;
  setField(element, "type", standsFor ?? name);
  if (standsFor) element.role = name;
  else delete element.role;
}

/** What the user places by hand is meant, and so pinned, unless it is a `sketch` to be refined. */
export function place(item, box, sketch = false) {
  const { pinned } = item;
  BOX_FIELDS.forEach((field, i) => setField(item, field, Number(box[i].toPrecision(9))));
  if (item.rule) return;
  if (sketch) item.pinned = pinned;
  else pinAll(item);
  item.$page = { id: newId(), ...item.$page, drawn: true };
}

/** Take over what a result generated for this element. What is pinned by now stays. */
export function adopt(element, fresh) {
  for (const field of ["type", ...BOX_FIELDS])
    if (!element.pinned.includes(field)) element[field] = fresh[field];
  for (const key of STYLING) {
    if (key in fresh) element[key] = fresh[key];
    else delete element[key];
  }
  for (const centre of ["cx", "cy"]) if (!element.pinned.includes(centre)) delete element[centre];
  element.$page.drawn &&= isPinned(element, "position");
}

/** Stretch everything to a canvas of another size. */
export function resize(layout, width, height) {
  const [across, down] = [width / sizeOf(layout)[0], height / sizeOf(layout)[1]];
  const factors = { x: across, width: across, cx: across, y: down, height: down, cy: down };
  for (const item of [...layout.elements, ...layout.rules.filter(({ rule }) => rule === "keep_out")]) {
    for (const [field, factor] of Object.entries(factors))
      if (item[field] != null) item[field] = Number((item[field] * factor).toPrecision(7));
  }
  layout.canvas = { ...layout.canvas, width, height };
}

/** The box after a drag; `sides` as in `snap`. It stays on the page, and at least `least` large. */
export function changed(box, sides, delta, layout, least) {
  const [ends, size] = [[], sizeOf(layout)];
  sides.forEach((side, axis) => {
    let [low, high] = [box[axis], box[axis] + box[axis + 2]];
    const [first, last] = [Math.min(0, low), Math.max(size[axis], high)]; // it may have begun outside
    const within = (value, from, to) => Math.max(from, Math.min(to, value));
    const smallest = Math.min(least, high - low);
    if (side === 0.5) {
      const step = within(delta[axis], first - low, last - high);
      [low, high] = [low + step, high + step];
    }
    if (side === 0) low = within(low + delta[axis], first, high - smallest);
    if (side === 1) high = within(high + delta[axis], low + smallest, last);
    [ends[axis], ends[axis + 2]] = [low, high - low];
  });
  return ends;
}

export const brief = (value) =>
  value == null ? "–" : Math.abs(value) >= 10 ? Math.round(value) : +value.toFixed(2);
