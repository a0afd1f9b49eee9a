// A layout's rules: what they name, how they read, and what becomes of them when elements go.

import { boxOf, brief, titleOf } from "./layout.js";

const OPPOSITES = { above: "below", below: "above", left_of: "right_of", right_of: "left_of" };
const STRUCTURE = ["inside", "group", "rows"];

const namedBy = (rule) =>
  ({ rows: rule.rows, group: rule.parts, keep_out: [] })[rule.rule] ?? [rule.a, rule.b];
export const membersOf = (rule) => namedBy(rule).flat().filter(Number.isInteger);
export const isStructure = (rule) => STRUCTURE.includes(rule.rule);

/** These elements, and all that rules put inside them. */
export function withContents(layout, indexes) {
  const found = new Set(indexes);
  for (const holder of found)
    for (const { rule, a, b } of layout.rules) if (rule === "inside" && b === holder) found.add(a);
  return [...found];
}

/** What was above an element stays above what was below it, and likewise across. */
function bridges(rules, gone) {
  const orders = rules.filter((rule) => rule.rule in OPPOSITES);
  const both = [...orders, ...orders.map(({ rule, a, b }) => ({ rule: OPPOSITES[rule], a: b, b: a }))];
  const forward = both.filter(({ rule }) => rule === "above" || rule === "left_of");
  const has = (wanted) => both.some((one) => ["rule", "a", "b"].every((key) => one[key] === wanted[key]));
  return forward
    .filter(({ b }) => b === gone)
    .flatMap(({ rule, a }) =>
      forward.filter((next) => next.rule === rule && next.a === gone).map(({ b }) => ({ rule, a, b })),
    )
    .filter((rule) => rule.a !== rule.b && !has(rule));
}

export function removeElements(layout, indexes) {
  for (const index of indexes) layout.rules.push(...bridges(layout.rules, index));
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
