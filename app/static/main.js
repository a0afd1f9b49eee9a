// Wires the canvas's parts together, and offers `window.layoutflow` to Gradio's controls.

import { editingActions } from "./actions.js";
import { Art } from "./art.js";
import { Charts } from "./charts.js";
import { make, set, sync, write } from "./dom.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { Generation } from "./generation.js";
import { bindKeys } from "./keys.js";
import { Live } from "./live.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { Store } from "./state.js";
import { Transport } from "./transport.js";
import { View } from "./view.js";

const LIST_INTERVAL_MS = 200;

class Studio {
  root;
  parts;
  store;
  transport;
  player;
  setup;
  trigger;
  buttons;
  tools;
  toggles;
  generation;
  files;
  view;
  editor;
  panel;
  charts;
  frame;
  seenRevision;
  choice;
  stale;
  drawnAt;
  listedAt;
  seedText = ""; // what the Seed field holds

  constructor(root, setup, trigger, server) {
    const all = (attribute) =>
      Object.fromEntries(
        [...root.querySelectorAll(`[data-${attribute}]`)].map((node) => [node.dataset[attribute], node]),
      );
    const [parts, buttons, store] = [all("part"), all("do"), new Store(setup.models)];
    const redraw = () => this.redraw();
    const transport = new Transport(server, store, parts.message);
    const player = new Player(parts, buttons.togglePlay, store, redraw);
    const shared = { root, parts, store, transport, player, redraw, live: new Live(store, transport) };
    this.root = root;
    this.parts = parts;
    this.store = store;
    this.transport = transport;
    this.player = player;
    this.setup = setup;
    this.trigger = trigger;
    this.buttons = buttons;
    this.tools = all("tool");
    this.toggles = all("toggle");
    this.generation = new Generation({ ...shared, scale: setup.scale });
    this.files = new Files({ ...shared, generation: this.generation, uploadLimit: setup.uploadLimit });
    this.view = new View(parts, store, new Art(store, transport, redraw));
    const actions = { ...editingActions(shared), ...this.#otherActions() };
    this.editor = new Editor({ ...shared, actions, stage: this.view.stage });
    this.panel = new Panel(parts, store, actions);
    this.charts = new Charts(store, player, trigger);

    bindKeys(actions, parts.shortcuts);
    for (const [name, button] of Object.entries(buttons)) button.onclick = () => actions[name]();
    for (const [name, button] of Object.entries(this.tools)) button.onclick = () => actions.setTool(name);
    for (const [name, button] of Object.entries(this.toggles)) button.onclick = () => actions.toggle(name);
    store.subscribe(() => this.#storeChanged());
    addEventListener("hashchange", () => this.#followLink());
  }

  async start() {
    const returning = this.store.restore();
    if (returning) this.store.changed();
    else this.#load(Object.keys(this.setup.models)[0], (example) => example.task === "types");
    if (!(await this.#followLink()) && !returning) this.generation.generate();
  }

  // What Gradio's controls call.

  settings() {
    return [this.store.work.model, this.store.work.task, this.seedText];
  }

  configure(seed, steps, solver, strength, raw) {
    this.seedText = seed ?? "";
    this.generation.settings = {
      seed: seed?.trim() || null,
      steps: steps?.trim() || null,
      solver: solver || null,
      strength,
      raw,
    };
  }

  generate(...settings) {
    this.configure(...settings);
    this.generation.generate();
  }

  pickModel(model) {
    if (model !== this.store.work.model)
      this.#show(model, (example) => example.task === this.store.work.task);
  }

  pickTask(task) {
    if (task !== this.store.work.task) this.#show(this.store.work.model, (example) => example.task === task);
  }

  compareWithDiffusion() {
    this.generation.compareWithDiffusion();
  }

  compareWith(solver, steps) {
    this.generation.compareWith(solver, steps);
  }

  showCharts(open) {
    this.charts.open = open;
    this.charts.run = undefined;
    this.redraw();
  }

  moveCursors() {
    setTimeout(() => this.redraw(), 300); // Plotly draws a new figure a little after it arrives
  }

  redraw() {
    this.frame ??= requestAnimationFrame((now) => this.#draw(now));
  }

  #otherActions() {
    const { store, player, generation, files, parts } = this;
    const endComparison = () => {
      player.comparison = null;
      player.seek(1);
    };
    return {
      endComparison,
      generate: () => generation.generate(),
      vary: () => store.complete && generation.vary(),
      reroll: () => generation.reroll(),
      choose: (index) => generation.choose(index),
      togglePlay: () => player.toggle(),
      hasSelection: () => store.selection.length > 0,
      showHelp: () => parts.help.showModal(),
      showFiles: () => files.show(),
      copyLink: () => files.copyLink(),
      openPasted: () => files.openText(parts.pasted.value),
      settle: () => {
        player.seek(1);
        this.view.draw(player, this.editor, Infinity); // now, since the pointer is mapped through it
      },
      setTool: (tool) => {
        store.tool = tool;
        store.changed();
      },
      toggle: (name) => {
        store.view[name] = !store.view[name];
        const showsFlow = !["live", "wireframe"].includes(name);
        if (showsFlow && store.view[name] && !player.midFlow && !player.comparison) player.seek(0.3);
        store.changed();
      },
      escape: () => {
        endComparison();
        this.editor.cancel();
        this.transport.dismiss();
        store.tool = "select";
        store.select([]);
      },
    };
  }

  #load(model, wanted) {
    const { task, layout } = this.setup.models[model].examples.find(wanted);
    this.generation.forget();
    this.store.selection = [];
    this.store.edit(
      (_, work) => Object.assign(work, { model, task, seed: null, layout: structuredClone(layout) }),
      { run: null },
    );
  }

  /** A sketch is shown as it is, to be refined; any other example flows at once. */
  #show(model, wanted) {
    this.#load(model, wanted);
    if (this.store.work.task === "refine") this.transport.note("A rough sketch. Press Generate to tidy it.");
    else this.generation.generate();
  }

  async #followLink() {
    const fields = new URLSearchParams(location.hash.slice(1));
    if (!fields.has("layout")) return false;
    const task = Object.hasOwn(this.setup.hints, fields.get("task")) ? fields.get("task") : "complete";
    const seed = fields.get("seed") || null;
    // From here on the work is saved in the browser, and a reload should not undo later edits.
    history.replaceState(null, "", location.href.split("#")[0]);
    if (
      await this.files.openText(fields.get("layout"), "the link", {
        model: fields.get("model") ?? this.store.work.model,
        task,
        seed,
      })
    ) {
      this.seedText = seed ?? "";
      this.trigger("synced");
    }
    return true;
  }

  #storeChanged() {
    const { store, player } = this;
    if (store.revision !== this.seenRevision) {
      this.seenRevision = store.revision;
      player.comparison = null;
      player.seek(1);
      this.transport.dismiss();
    }
    const choice = `${store.work.model} ${store.work.task}`;
    if (choice !== this.choice) this.trigger("synced");
    this.choice = choice;
    this.stale = true;
    this.redraw();
  }

  #draw(now) {
    const { player } = this;
    this.frame = null;
    player.tick(now);
    const easing = this.view.draw(player, this.editor, Math.min(now - (this.drawnAt ?? 0), 20));
    this.drawnAt = now;
    player.draw();
    this.charts.draw();
    this.buttons.endComparison.hidden = !player.comparison;
    // In a drag the lists can lag a little, which leaves the processor to the re-flow.
    const listsDue = !this.editor.gesture || now - (this.listedAt ?? 0) > LIST_INTERVAL_MS;
    if (this.stale && listsDue) this.#drawControls(now);
    if (easing || player.playing || this.stale) this.redraw();
  }

  #drawControls(now) {
    const { store, buttons, parts } = this;
    const { model, task } = store.work;
    this.stale = false;
    this.listedAt = now;
    this.panel.draw();
    write(parts.hint, this.setup.hints[task]);
    const examples = store.model.examples.filter((example) => example.task === task);
    sync(
      parts.examples,
      examples,
      () => make("button"),
      (button, example) => {
        write(button, example.name);
        button.onclick = () => this.#show(model, (other) => other === example);
      },
    );
    for (const [name, button] of Object.entries(this.tools))
      set(button, { "aria-pressed": store.tool === name });
    for (const [name, button] of Object.entries(this.toggles))
      set(button, { "aria-pressed": store.view[name] });
    const usable = {
      undo: store.past.length,
      redo: store.future.length,
      vary: store.complete,
      reroll: store.selection.length,
      addRule: store.selection.length > 1,
    };
    for (const [name, enabled] of Object.entries(usable)) buttons[name].disabled = !enabled;
  }
}

export async function mount({ element, setup, trigger, server }) {
  // Linked here, since Gradio rewrites the selectors of style sheets that it is given.
  const style = make("link", { rel: "stylesheet", href: new URL("studio.css", import.meta.url) });
  await new Promise((resolve) => (document.head.appendChild(style).onload = resolve));
  for (const [weight, file] of Object.entries(setup.fonts))
    document.fonts.add(new FontFace("FiraGO", `url("${new URL(file, window.gradio_config.root + "/")}")`, { weight }));
  const root = Object.assign(element.querySelector(".lf"), { hidden: false });
  // A plain copy: Gradio hands over reactive proxies, which cannot be cloned.
  window.layoutflow = new Studio(root, JSON.parse(JSON.stringify(setup)), trigger, server);
  return window.layoutflow.start();
}
