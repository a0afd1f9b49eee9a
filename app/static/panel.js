// The lists beside the canvas: elements with their numbers and pins, the selection, and rules.

import { fill, make, onSubmit, set, sync, write } from "./dom.js";
import { PINS, boxOf, brief, isPinned, itemAt, regionKey, titleOf, unitOf } from "./layout.js";
import { describeRule, isStructure, membersOf } from "./rules.js";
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
  actions;
  fields;
  #typing = null;
  #listed = null; // the types on offer
  #ruleCount = 0;

  constructor({ parts, store, actions }) {
    this.parts = parts;
    this.store = store;
    this.actions = actions;
    this.fields = [...parts.inspector.querySelectorAll("[data-field]")];
    const wordsFor = (rule) => rule.replace("_", " ").replace("rows", "like rows");
    parts.newRule.append(...RULES.map((rule) => new Option(wordsFor(rule), rule)));
    onSubmit(parts.adding, () => actions.add(parts.newCount.valueAsNumber));
    for (const input of this.fields) {
      input.addEventListener("input", () => (this.#typing = input));
      input.addEventListener("change", () => {
        this.#typing = null;
        const value = input.type === "number" ? input.valueAsNumber : input.value;
        actions.setField(input.dataset.field, input.value.trim() === "" ? null : value);
      });
    }
  }

  draw() {
    this.#listTypes();
    this.#drawElements();
    this.#drawRules();
    this.#drawInspector();
  }

  /** An outline has the everyday names too. A type from another model stays on offer while it is used. */
  #listTypes() {
    const { model, layout, isOutline } = this.store;
    const own = model.types.map(({ name }) => name);
    const used = layout.elements.flatMap((element) => kindOf(element) || []);
    const names = [...new Set([...(isOutline ? Object.keys(model.everyday) : [""]), ...own, ...used])];
    if (String(names) === this.#listed) return;
    this.#listed = String(names);
    const [{ newType }, usual] = [
      this.parts,
      model.types.find(({ look }) => look === (isOutline ? "text" : "picture")),
    ];
    const chosen = names.includes(newType.value) && newType.value ? newType.value : (usual?.name ?? "");
    for (const select of [newType, this.fields.find((input) => input.dataset.field === "type")])
      select.replaceChildren(...names.map((name) => new Option(name || "any type", name)));
    newType.value = chosen;
  }

  #drawElements() {
    const { store } = this;
    sync(
      this.parts.elements,
      store.layout.elements,
      (index) => this.#elementRow(index),
      (row, element, index) => {
        const [name, numbers, ...pins] = row.children;
        const style = `--colour:${typeOf(element.type, store.models).colour}`;
        set(name, {
          "aria-pressed": store.selection.includes(index),
          style,
          title: element.text ?? element.type ?? "",
        });
        write(name, `${index} ${titleOf(element)}`);
        const [x, y, width, height] = boxOf(element).map(brief);
        write(numbers, `${x}, ${y} · ${width}×${height}`);
        for (const button of pins) {
          const { pin } = button.dataset;
          const isUnset = !isPinned(element, pin) && PINS[pin].every((field) => element[field] == null);
          set(button, { "aria-pressed": isPinned(element, pin) }).disabled =
            isUnset || (pin === "type" && store.isOutline);
        }
      },
    );
  }

  #elementRow(index) {
    const { store } = this;
    const name = make("button", { class: "name" });
    name.onclick = (event) => {
      const adds = event.shiftKey || event.ctrlKey || event.metaKey || event.pointerType === "touch";
      const rest = adds ? store.selection : [];
      store.select(rest.includes(index) ? rest.filter((other) => other !== index) : [...rest, index]);
    };
    const pins = Object.keys(PINS).map((pin) => {
      const label = `Pin the ${pin} of element ${index}`;
      const button = make(
        "button",
        { "data-pin": pin, "aria-label": label, title: label },
        pin[0].toUpperCase(),
      );
      button.onclick = () => this.actions.togglePin(index, pin);
      return button;
    });
    return make("li", {}, name, make("small"), ...pins);
  }

  /** Unmet ones first, then the newest. An outline's own structure is in its text. */
  #drawRules() {
    const { store, parts } = this;
    const { rules, unmet = [] } = store.layout;
    const listed = [...rules.keys()].filter(
      (index) => unmet.includes(index) || !(store.isOutline && isStructure(rules[index])),
    );
    const order = listed.toSorted((a, b) => unmet.includes(b) - unmet.includes(a) || b - a);
    sync(
      parts.rules,
      order,
      () => make("li", {}, make("button"), make("button", {}, "×")),
      (row, index) => {
        const [[name, remover], rule] = [row.children, rules[index]];
        row.classList.toggle("unmet", unmet.includes(index));
        write(name, (unmet.includes(index) ? "unmet: " : "") + describeRule(rule, store.layout));
        name.onclick = () => store.select(rule.rule === "keep_out" ? [regionKey(index)] : membersOf(rule));
        set(remover, { "aria-label": `Remove rule ${index}` }).onclick = () => this.actions.removeRule(index);
      },
    );
    if (rules.length !== this.#ruleCount) parts.rules.scrollTop = 0;
    this.#ruleCount = rules.length;
  }

  #drawInspector() {
    const { selection, selected, layout } = this.store;
    const items = selection.map((key) => itemAt(layout, key));
    this.parts.inspector.disabled = !items.length;
    for (const input of this.fields) {
      const { field } = input.dataset;
      const shown = (item) =>
        field === "type"
          ? kindOf(item)
          : typeof item[field] === "number"
            ? +item[field].toFixed(1 - Math.round(Math.log10(unitOf(layout))))
            : (item[field] ?? "");
      const values = new Set(items.map(shown));
      input.disabled =
        input.type !== "number" && (field === "text" ? selected.length !== 1 : !selected.length);
      if (input !== this.#typing || input !== document.activeElement)
        fill(input, values.size === 1 ? [...values][0] : "");
    }
  }
}

const kindOf = (element) => (typeof element.role === "string" ? element.role : (element.type ?? ""));
