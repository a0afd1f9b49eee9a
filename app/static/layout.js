// Reading and editing a layout, in the library's own format. Every element lists its pins, and
// rules name elements by index. A box is [x, y, width, height] in the layout's units.

export const BOX_FIELDS = ["x", "y", "width", "height"];
export const PINS = { type: ["type"], size: ["width", "height"], position: ["x", "y"] };

export const sizeOf = (layout) => [layout.canvas?.width ?? 1, layout.canvas?.height ?? 1];
export const isPlaced = (element) => BOX_FIELDS.every((field) => element[field] != null);
export const boxOf = (item) => BOX_FIELDS.map((field) => item[field]);
export const toFractions = (box, layout) => box.map((value, i) => value / sizeOf(layout)[i % 2]);
export const titleOf = (element) => element.name ?? element.type ?? "any type";
const namedBy = (rule) =>
  ({ rows: rule.rows, group: rule.parts, keep_out: [] })[rule.rule] ?? [rule.a, rule.b];
export const membersOf = (rule) => namedBy(rule).flat().filter(Number.isInteger);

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

/** Set one field and pin it; null leaves it to the model. */
export function setField(element, field, value) {
  const centre = { x: "cx", y: "cy" }[field];
  element.pinned = element.pinned.filter((pinned) => pinned !== field && pinned !== centre);
  if (centre) delete element[centre];
  // A type that is null, not absent, keeps an own key such as `label` from being read as the type.
  if (value === null && field !== "type") delete element[field];
  else element[field] = value;
  if (value !== null && field !== "name") element.pinned.push(field);
}

/** What the user places by hand is meant, and so pinned, unless it is a `sketch` to be refined. */
export function place(element, box, sketch = false) {
  const { pinned } = element;
  BOX_FIELDS.forEach((field, i) => setField(element, field, Number(box[i].toPrecision(9))));
  if (sketch) element.pinned = pinned;
  else pinAll(element);
}

/** Take over a result's types, boxes and styling, and nothing else. */
export function adopt(layout, result, except = []) {
  result.elements.forEach((fresh, index) => {
    if (except.includes(index)) return;
    const element = (layout.elements[index] ??= { pinned: [] });
    for (const field of ["type", ...BOX_FIELDS]) element[field] = fresh[field];
    for (const key of ["font_size", "text_align", "surface"]) if (key in fresh) element[key] = fresh[key];
    delete element.cx; // a pinned centre now follows from the box
    delete element.cy;
  });
  for (const key of ["order", "theme"]) if (key in result) layout[key] = result[key];
  layout.unmet = result.unmet ?? [];
}

export function removeElements(layout, indexes) {
  const kept = (index) => !indexes.includes(index);
  const renumber = (index) =>
    index === "canvas" ? index : index - indexes.filter((gone) => gone < index).length;
  layout.elements = layout.elements.filter((_, index) => kept(index));
  layout.rules = layout.rules.flatMap((rule) => {
    if (rule.rule === "keep_out") return [rule];
    if (rule.rule === "rows") {
      const rows = rule.rows.filter((row) => row.every(kept)).map((row) => row.map(renumber));
      return rows.length > 1 ? [{ ...rule, rows }] : [];
    }
    if (rule.rule === "group") {
      const parts = rule.parts.map((part) => part.filter(kept).map(renumber)).filter((part) => part.length);
      return parts.length ? [{ ...rule, parts }] : [];
    }
    return membersOf(rule).every(kept) ? [{ ...rule, a: renumber(rule.a), b: renumber(rule.b) }] : [];
  });
  delete layout.unmet;
}

export function describeRule(rule, layout) {
  const name = (index) => (index === "canvas" ? "the canvas" : `${index} ${titleOf(layout.elements[index])}`);
  if (rule.rule === "keep_out") return `keep out of ${boxOf(rule).map(brief).join(", ")}`;
  if (rule.rule === "rows") return `like rows: ${rule.rows.map((row) => name(row[0])).join(", ")}`;
  if (rule.rule === "group") return `${rule.arrange ?? "group"}: ${membersOf(rule).map(name).join(", ")}`;
  const relation = rule.rule === "align" ? `align ${rule.edge}` : rule.rule;
  return `${name(rule.a)} · ${relation.replaceAll("_", " ")} · ${name(rule.b)}`;
}

export const brief = (value) =>
  value == null ? "–" : Math.abs(value) >= 10 ? Math.round(value) : +value.toFixed(2);
