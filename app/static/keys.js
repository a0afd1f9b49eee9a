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
    [["N"], "A new box, or region, in the middle", () => actions.newBox()],
    [["Enter"], "Change the words", () => actions.editWords()],
    [["[", "]"], "Select the previous or next box", (key) => actions.selectNext(key === "]" ? 1 : -1)],
    [["Ctrl+A"], "Select all", actions.selectAll],
    [["P"], "Pin or unpin", actions.togglePins],
    [["Ctrl+D"], "Duplicate", actions.duplicate],
    [["Delete", "Backspace"], "Delete", actions.remove],
    [["Ctrl+Z"], "Undo", actions.undo],
    [["Ctrl+Shift+Z", "Ctrl+Y"], "Redo", actions.redo],
    [["L", "W"], "Make way, mock-up", (key) => actions.toggle(key === "L" ? "live" : "wireframe")],
    [["Escape"], "Cancel, close or deselect", actions.escape],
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
    const isTyping = within("textarea, select, input:not([type=range], [type=radio], [type=checkbox])");
    if (event.key === "Escape" && isTyping && !within("[data-popover]")) return actions.leaveField();
    // In the outline, undoing is the document's, since the canvas edits that text too.
    const isShared =
      control && (event.key === "Enter" || (within("[data-part=outline]") && /^[zy]$/i.test(event.key)));
    if ((isTyping || within("[data-popover]")) && !isShared && event.key !== "Escape") return;
    if (event.key === "Enter" && !control && !within("[data-part=canvas]")) return;
    if (event.key in ARROWS) {
      if (within("input") || !actions.hasSelection()) return;
      event.preventDefault();
      return actions.nudge(ARROWS[event.key], event.shiftKey ? 10 : 1, event.altKey);
    }
    if (event.key === " " && within("button, input:not([type=range]), a, summary")) return;
    const key = event.key === " " ? "Space" : event.key?.length === 1 ? event.key.toUpperCase() : event.key;
    const name = (control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "") + key;
    if (name.length === 1 && within("[data-part=examples]")) return; // it was meant for the outline
    const shortcut = shortcuts.find(([keys]) => keys.includes(name));
    if (!shortcut) return;
    event.preventDefault();
    shortcut[2](name);
  });
}
