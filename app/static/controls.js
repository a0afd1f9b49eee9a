// The controls around the canvas: name, model, canvas size, task and settings. They show the store.

import { fill, make, named, onSubmit, set, write } from "./dom.js";
import { isPinned, sizeOf } from "./layout.js";
import { hintFor } from "./tasks.js";

const OTHER_SIZE = "other";

export class Controls {
  parts;
  buttons;
  store;
  setup;
  tools;
  toggles;
  ownSize = new Option("", "own");

  constructor({ root, parts, buttons, store, setup, documents, popovers, actions }) {
    this.parts = parts;
    this.buttons = buttons;
    this.store = store;
    this.setup = setup;
    this.tools = named(root, "tool");
    this.toggles = named(root, "toggle");
    for (const button of root.querySelectorAll("[data-do]"))
      button.onclick = () => actions[button.dataset.do]();
    for (const [name, button] of Object.entries(this.tools)) button.onclick = () => actions.setTool(name);
    for (const [name, button] of Object.entries(this.toggles)) button.onclick = () => actions.toggle(name);
    parts.name.onchange = () => documents.rename(parts.name.value);
    parts.model.append(...Object.entries(setup.models).map(([name, { title }]) => new Option(title, name)));
    parts.model.onchange = () => actions.pickModel(parts.model.value);
    this.#listTasks(actions);
    this.#listSizes(actions, popovers);
    this.#listSettings(actions, popovers);
  }

  draw() {
    const { store, parts, buttons } = this;
    const { work, settings, model } = store;
    if (document.activeElement !== parts.name) fill(parts.name, store.document.name);
    fill(set(parts.model, { title: model.line }), work.model);
    write(parts.modelLine, `${model.title} (${work.model}). ${model.line}`);
    write(parts.hint, hintFor(work));
    parts.tasks.querySelector(`[value=${work.task}]`).checked = true;
    write(buttons.unlockSeed, `The seed is fixed at ${settings.seed}. Free it`);
    buttons.unlockSeed.hidden = settings.seed === null;
    this.#drawSize();
    this.#drawSettings();
    for (const [name, button] of Object.entries(this.tools))
      set(button, { "aria-pressed": store.tool === name });
    for (const [name, button] of Object.entries(this.toggles))
      set(button, { "aria-pressed": store.view[name] });
    const picked = store.selected.map((index) => store.layout.elements[index]);
    set(buttons.togglePins, {
      "aria-pressed": picked.length > 0 && picked.every((one) => isPinned(one, "position")),
    });
    const usable = {
      undo: store.past.length,
      redo: store.future.length,
      vary: store.complete,
      reroll: picked.length,
      addRule: picked.length > 1,
    };
    for (const [name, enabled] of Object.entries(usable)) buttons[name].disabled = !enabled;
    parts.link.closest("section").querySelector("[data-export='.outline']").disabled = !store.isOutline;
  }

  #listTasks(actions) {
    for (const [task, [title, line]] of Object.entries(this.setup.tasks)) {
      const radio = make("input", { type: "radio", name: "task", value: task });
      radio.onclick = () => actions.pickTask(task);
      this.parts.tasks.append(make("label", { title: line }, radio, title));
    }
  }

  #listSizes(actions, popovers) {
    const { size, customSize } = this.parts;
    const usual = Object.entries(this.setup.canvases).map(
      ([name, sides]) => new Option(`${name} ${sides.join("×")}`, sides),
    );
    size.append(this.ownSize, ...usual, new Option("Another size…", OTHER_SIZE));
    size.onchange = () => {
      if (size.value === OTHER_SIZE) popovers.open("size");
      else actions.resize(...size.value.split(",").map(Number));
      this.#drawSize();
    };
    popovers.onOpen("size", () => {
      const { width, height } = this.store.layout.canvas ?? this.store.model.points;
      [customSize.elements.width.value, customSize.elements.height.value] = [width, height];
    });
    onSubmit(customSize, ({ width, height }) => {
      popovers.close();
      actions.resize(width.valueAsNumber, height.valueAsNumber);
    });
  }

  #drawSize() {
    const { layout } = this.store;
    const sides = sizeOf(layout);
    const isUsual = Object.values(this.setup.canvases).some((usual) => String(usual) === String(sides));
    write(this.ownSize, layout.canvas ? sides.join("×") : "Fractions");
    this.ownSize.hidden = isUsual;
    fill(this.parts.size, isUsual ? sides : this.ownSize.value);
  }

  #listSettings(actions, popovers) {
    const { store, parts, setup } = this;
    const solvers = () => Object.entries(setup.solvers).map(([name, [title]]) => new Option(title, name));
    const [own, other] = [parts.settings.elements, parts.comparing.elements];
    own.solver.append(new Option("The model's own", ""), ...solvers());
    other.solver.append(...solvers());
    other.solver.value = "euler";
    other.solver.onchange = () => this.#drawSettings();
    own.steps.max = other.steps.max = setup.limits.steps;
    parts.settings.addEventListener("change", ({ target }) => {
      if (!target.reportValidity()) return;
      const values = {
        seed: own.seed.value.trim() || null,
        steps: own.steps.valueAsNumber || null,
        solver: own.solver.value || null,
        strength: own.strength.valueAsNumber,
        raw: own.raw.checked,
      };
      store.settings = { ...store.settings, [target.name]: values[target.name] };
      store.changed();
    });
    onSubmit(parts.settings, () => {
      popovers.close();
      actions.generate();
    });
  }

  #drawSettings() {
    const { parts, setup } = this;
    const { settings, model } = this.store;
    const own = parts.settings.elements;
    for (const name of ["seed", "steps", "solver", "strength"])
      if (document.activeElement !== own[name]) fill(own[name], settings[name] ?? "");
    own.raw.checked = settings.raw;
    write(parts.solverLine, setup.solvers[settings.solver ?? model.solver][1]);
    write(parts.otherLine, setup.solvers[parts.comparing.elements.solver.value][1]);
  }
}
