// The lists beside the canvas: elements with their numbers and pins, the selection, and rules.

import { make, set, sync, write } from "./dom.js";
import { PINS, boxOf, brief, describeRule, isPinned, membersOf, setPinned, titleOf } from "./layout.js";
import { typeOf } from "./scenes.js";

const RULES = [
  "above",
  "below",
  "left_of",
  "right_of",
  "inside",
  "apart",
  "same_width",
  "same_height",
  "rows",
  ...["left", "right", "top", "bottom", "center_x", "center_y"].map((edge) => `align ${edge}`),
];

export class Panel {
  parts;
  store;
  fields;
  typing;
  model;

  constructor(parts, store, actions) {
    this.parts = parts;
    this.store = store;
    this.fields = [...parts.inspector.querySelectorAll("[data-field]")];
    parts.newRule.append(
      ...RULES.map((rule) => new Option(rule.replace("_", " ").replace("rows", "like rows"), rule)),
    );
    for (const input of this.fields) {
      input.addEventListener("input", () => (this.typing = input));
      input.addEventListener("change", () => {
        this.typing = null;
        const value = input.type === "number" ? input.valueAsNumber : input.value;
        actions.setField(input.dataset.field, input.value.trim() === "" ? null : value);
      });
    }
  }

  draw() {
    const { parts, store } = this;
    if (store.model !== this.model) this.#listTypes();
    sync(
      parts.elements,
      store.layout.elements,
      (index) => this.#elementRow(index),
      (row, element, index) => {
        const [name, numbers, ...pins] = row.children;
        const { colour } = typeOf(element.type, store.model);
        set(name, {
          "aria-pressed": store.selection.includes(index),
          style: `--colour:${colour}`,
          title: element.type ?? "",
        });
        write(name, `${index} ${titleOf(element)}`);
        const [x, y, width, height] = boxOf(element).map(brief);
        write(numbers, `${x}, ${y} · ${width}×${height}`);
        for (const button of pins) {
          const { pin } = button.dataset;
          set(button, { "aria-pressed": isPinned(element, pin) });
          button.disabled = !isPinned(element, pin) && PINS[pin].every((field) => element[field] == null);
        }
      },
    );
    sync(
      parts.rules,
      store.layout.rules,
      (index) => this.#ruleRow(index),
      (row, rule, index) => {
        const unmet = Boolean(store.layout.unmet?.includes(index));
        row.classList.toggle("unmet", unmet);
        write(row.firstChild, (unmet ? "unmet: " : "") + describeRule(rule, store.layout));
      },
    );
    this.#drawInspector();
  }

  #listTypes() {
    this.model = this.store.model;
    for (const select of [this.parts.newType, this.fields.find((input) => input.dataset.field === "type")]) {
      select.replaceChildren(
        new Option("any type", ""),
        ...this.model.types.map(({ name }) => new Option(name, name)),
      );
    }
    this.parts.newType.value = this.model.types.find(({ look }) => look === "picture")?.name ?? "";
  }

  #elementRow(index) {
    const { store } = this;
    const name = make("button", { class: "name" });
    name.onclick = (event) => {
      const rest =
        event.shiftKey || event.ctrlKey || event.metaKey || event.pointerType === "touch"
          ? store.selection
          : [];
      store.select(rest.includes(index) ? rest.filter((other) => other !== index) : [...rest, index]);
    };
    const pins = Object.keys(PINS).map((pin) => {
      const label = `Pin the ${pin} of element ${index}`;
      const button = make(
        "button",
        { "data-pin": pin, "aria-label": label, title: label },
        pin[0].toUpperCase(),
      );
      button.onclick = () =>
        store.edit(({ elements }) => setPinned(elements[index], pin, !isPinned(elements[index], pin)));
      return button;
    });
    return make("li", {}, name, make("small"), ...pins);
  }

  #ruleRow(index) {
    const { store } = this;
    const [name, remove] = [make("button"), make("button", { "aria-label": `Remove rule ${index}` }, "×")];
    name.onclick = () => store.select(membersOf(store.layout.rules[index]));
    remove.onclick = () =>
      store.edit((layout) => {
        layout.rules.splice(index, 1);
        delete layout.unmet;
      });
    return make("li", {}, name, remove);
  }

  #drawInspector() {
    const { selection, layout } = this.store;
    this.parts.inspector.disabled = !selection.length;
    for (const input of this.fields) {
      const values = new Set(selection.map((index) => layout.elements[index][input.dataset.field] ?? ""));
      const text = values.size === 1 ? String([...values][0]) : "";
      const isTyping = input === this.typing && input === document.activeElement;
      if (!isTyping && input.value !== text) input.value = text; // writing it would move the caret
    }
  }
}
