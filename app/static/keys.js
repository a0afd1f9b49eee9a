// Keyboard shortcuts. The help sheet is written from the same table.

import { make } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function bindKeys(actions, helpList) {
  const shortcuts = [
    [["G", "Ctrl+Enter"], "Generate", actions.generate],
    [["M"], "More like this", actions.vary],
    [[..."12345678"], "Adopt a variation", (key) => actions.choose(key - 1)],
    [["Space"], "Play or pause", actions.togglePlay],
    [
      ["V", "R", "K"],
      "Select, draw, keep out",
      (key) => actions.setTool({ V: "select", R: "draw", K: "keepOut" }[key]),
    ],
    [["N"], "A new box in the middle", actions.newBox],
    [["[", "]"], "Select the previous or next box", (key) => actions.selectNext(key === "]" ? 1 : -1)],
    [["Ctrl+A"], "Select all", actions.selectAll],
    [["P"], "Pin or unpin", actions.togglePins],
    [["Ctrl+D"], "Duplicate", actions.duplicate],
    [["Delete", "Backspace"], "Delete", actions.remove],
    [["Ctrl+Z"], "Undo", actions.undo],
    [["Ctrl+Shift+Z", "Ctrl+Y"], "Redo", actions.redo],
    [["L", "W"], "Live re-flow, mock-up", (key) => actions.toggle(key === "L" ? "live" : "wireframe")],
    [["Escape"], "Deselect", actions.escape],
    [["?"], "This sheet", actions.showHelp],
  ];
  for (const [keys, meaning] of shortcuts) {
    helpList.append(
      make("dt", {}, keys.length > 3 ? `${keys[0]} to ${keys.at(-1)}` : keys.join(", ")),
      make("dd", {}, meaning),
    );
  }

  document.addEventListener("keydown", (event) => {
    const within = (selector) => event.target.closest?.(selector);
    const control = event.ctrlKey || event.metaKey;
    if (within("dialog, textarea, input:not([type=range], [type=radio], [type=checkbox])")) return;
    if (within("select") && !control) return;
    if (event.key in ARROWS) {
      if (within("input") || !actions.hasSelection()) return;
      event.preventDefault();
      return actions.nudge(ARROWS[event.key], event.shiftKey ? 10 : 1, event.altKey);
    }
    if (event.key === " " && within("button, input:not([type=range]), a")) return;
    const key = event.key === " " ? "Space" : event.key?.length === 1 ? event.key.toUpperCase() : event.key;
    const name = (control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "") + key;
    const shortcut = shortcuts.find(([keys]) => keys.includes(name));
    if (!shortcut) return;
    event.preventDefault();
    shortcut[2](name);
  });
}
