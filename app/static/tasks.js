// A task is a way to pin the work. It moves nothing, and the hint is read off the pins.

import { counted } from "./dom.js";
import { isPinned, isPlaced, setPinned } from "./layout.js";

const KEPT = { types: ["type"], sizes: ["type", "size"], unconditional: [], refine: ["type"] };

/** Completion keeps the boxes that were placed or pinned by hand, and those `selected`. */
export function pinFor(task, work, selected) {
  work.task = task;
  if (task === "unconditional" && work.outline !== null) return; // it generates a new document
  work.layout.elements.forEach((element, index) => {
    element.$page.drawn ||= isPinned(element, "position"); // so that Completion brings its pins back
    const isMine = element.$page.drawn || selected.includes(index);
    const hadType = isPinned(element, "type") ? ["type"] : [];
    const kept = KEPT[task] ?? (isMine ? ["type", "size", "position"] : hadType);
    for (const pin of ["type", "size", "position"]) setPinned(element, pin, kept.includes(pin));
  });
}

export function hintFor({ task, outline, layout: { elements } }) {
  if (!elements.length)
    return outline === null
      ? "Drag on the canvas to draw a box, or press Generate for a whole layout."
      : "Write what the screen says, one thing a line.";
  if (task === "unconditional" && outline !== null)
    return `Generate makes ${counted(elements.length, "free box", "free boxes")} in a new document. This outline stays.`;
  const count = (pin) => elements.filter((element) => isPinned(element, pin)).length;
  const kept = [
    outline === null ? count("type") && counted(count("type"), "type") : "your words and their order",
    count("size") && counted(count("size"), "size"),
    count("position") && counted(count("position"), "place"),
  ].filter(Boolean);
  const keeps = `Generate keeps ${new Intl.ListFormat("en").format(kept) || "only the number of boxes"}`;
  if (task === "refine" && elements.some(isPlaced)) return `${keeps}, and tidies the rest where it lies.`;
  const advice = task === "complete" && !count("position") ? " Pin a box to keep it whole." : "";
  return `${keeps}, and the rest flows into place.${advice}`;
}
