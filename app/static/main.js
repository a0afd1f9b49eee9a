// Wires the page's parts together, and draws them at most once a frame.

import { editingActions } from "./actions.js";
import { Art } from "./art.js";
import { Charts } from "./charts.js";
import { Comparison } from "./comparison.js";
import { Controls } from "./controls.js";
import { Documents } from "./documents.js";
import { make, named } from "./dom.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { Gallery } from "./gallery.js";
import { Generation } from "./generation.js";
import { bindKeys } from "./keys.js";
import { isPlaced } from "./layout.js";
import { Live } from "./live.js";
import { Messages } from "./messages.js";
import { OutlineEditor } from "./outline.js";
import { Panel } from "./panel.js";
import { putPicture } from "./pictures.js";
import { Player } from "./player.js";
import { Popovers, Tabs } from "./popovers.js";
import { Recent } from "./recent.js";
import { Store } from "./state.js";
import { Tour } from "./tour.js";
import { Transport } from "./transport.js";
import { Variations } from "./variations.js";
import { View } from "./view.js";
import { Words } from "./words.js";
import { Writer } from "./writer.js";

const LIST_INTERVAL_MS = 200;
const FLOW_AIDS = ["trails", "arrows", "ghost"];

/** Each part is given the studio, and takes from it those that it needs. */
class Studio {
  frame = null;
  #stale = true; // the lists and controls are behind the store
  #seen = {};
  #drawnAt = 0;
  #listedAt = 0;

  constructor(root, setup, server) {
    this.root = root;
    this.setup = setup;
    this.server = server;
    this.parts = named(root, "part");
    this.buttons = named(root, "do");
    this.redraw = () => (this.frame ??= requestAnimationFrame((now) => this.#draw(now)));
    this.refresh = () => {
      this.#stale = true;
      this.redraw();
    };
    this.store = new Store(setup.models);
    this.store.subscribe(() => this.#storeChanged());
    this.messages = new Messages(root, this.parts.message);
    this.popovers = new Popovers(root);
    this.tabs = new Tabs(root, this.refresh);
    this.transport = new Transport(this);
    this.documents = new Documents(this.store, this.messages, setup);
    this.player = new Player(this);
    this.writer = new Writer(this);
    this.live = new Live(this);
    this.generation = new Generation(this);
    this.view = new View(this, new Art(this.store, this.transport, this.redraw));
    this.stage = this.view.stage;
    this.outlineEditor = new OutlineEditor({ ...this, redraw: this.refresh });
    this.actions = { ...editingActions(this), ...this.#otherActions() };
    this.editor = new Editor(this);
    this.words = new Words(this);
    this.files = new Files(this, (file, drop) => putPicture(file, drop, this));
    this.gallery = new Gallery(this);
    this.comparison = new Comparison(this);
    this.tour = new Tour(this);
    this.charts = new Charts(this);
    this.recent = new Recent(this);
    this.lists = [
      new Controls(this),
      new Panel(this),
      new Variations(this),
      this.outlineEditor,
      this.comparison,
      this.gallery,
    ];
    this.writer.onWritten = (asked) => this.#written(asked);
    bindKeys(this.actions, this.parts.shortcuts);
    addEventListener("hashchange", () => this.files.followLink());
  }

  async start() {
    const [model, { examples }] = Object.entries(this.setup.models)[0];
    if (!(await this.documents.resume())) this.gallery.open(model, examples[0]);
    await this.files.followLink();
  }

  #otherActions() {
    const { store, player, generation, documents, popovers } = this;
    const create = (outline) => {
      popovers.close();
      const layout = { canvas: store.model.points, elements: [], rules: [] };
      documents.create(
        "Untitled",
        { task: outline === null ? "complete" : "types", outline, layout },
        { isUntouched: true },
      );
    };
    return {
      generate: () => generation.generate(),
      vary: () => generation.vary(),
      reroll: () => generation.reroll(),
      choose: (index) => generation.choose(index),
      togglePlay: () => player.toggle(),
      hasSelection: () => store.selection.length > 0,
      leaveField: () => this.parts.canvas.focus(),
      showHelp: () => popovers.open("help"),
      copyLink: () => this.files.copyLink(),
      openPasted: () => this.files.openText(this.parts.pasted.value),
      pickPicture: () => this.parts.picture.click(),
      editWords: (index = store.selected[0]) => this.#editWords(index),
      endComparison: () => this.comparison.end(),
      startTour: () => this.tour.start(() => this.#openExampleOfAFlow()),
      tourBack: () => this.tour.go(this.tour.place - 1),
      tourNext: () => this.tour.go(this.tour.place + 1),
      endTour: () => this.tour.end(),
      newCanvas: () => create(null),
      newOutline: () => {
        create("");
        this.tabs.show("outline");
        this.outlineEditor.draw();
        this.parts.outline.focus();
      },
      compareWithDiffusion: () => {
        this.tour.end();
        this.tabs.show("compare");
        this.comparison.withDiffusion();
      },
      unlockSeed: () => {
        store.settings = { ...store.settings, seed: null };
        store.changed();
      },
      settle: () => {
        player.seek(1);
        this.view.draw(player, this.editor, Infinity); // now, since the pointer is mapped through it
      },
      setTool: (tool) => {
        store.tool = tool;
        store.changed();
      },
      toggle: (name) => {
        store.view = { ...store.view, [name]: !store.view[name] };
        if (FLOW_AIDS.includes(name) && store.view[name] && !player.midFlow && !player.comparison)
          player.seek(0.3);
        store.changed();
      },
      escape: () => {
        if (this.editor.cancel() || popovers.close()) return;
        this.comparison.end();
        this.tour.end();
        this.messages.dismiss();
        store.tool = "select";
        store.select([]);
      },
    };
  }

  /** While the text is ahead of the canvas, the words are changed there. */
  #editWords(index) {
    const element = this.store.layout.elements[index];
    if (!element || this.store.work.due !== "outline") return this.words.open(index);
    this.tabs.show("outline");
    this.outlineEditor.selectWords(element.$page.line - 1, String(element.text ?? " "));
  }

  #openExampleOfAFlow() {
    const { model } = this.store.work;
    return this.gallery.open(
      model,
      this.store.model.examples.find(({ layout, task }) => layout && task === "types"),
    );
  }

  /** An outline that has just been opened flows from noise. */
  #written(asked) {
    const isNew = !this.store.past.length && !asked.layout.elements.some(isPlaced);
    if (isNew) this.player.autoplay();
    else this.documents.followTitle(asked.layout);
    this.generation.renew(isNew ? 0 : undefined);
  }

  #storeChanged() {
    const { store, player, tabs } = this;
    if (store.revision !== this.#seen.revision) {
      player.comparison = null;
      player.seek(1);
      if (!this.transport.isDown) this.messages.dismiss();
    }
    if (store.document.id !== this.#seen.id && !tabs.isShown("examples"))
      tabs.show(store.isOutline ? "outline" : "elements");
    this.#seen = { revision: store.revision, id: store.document.id };
    this.refresh();
  }

  #draw(now) {
    const { player, store } = this;
    this.frame = null;
    if (!store.work) return;
    player.tick(now);
    const easing = this.view.draw(player, this.editor, Math.min(now - this.#drawnAt, 20));
    this.#drawnAt = now;
    player.draw();
    this.charts.draw();
    this.buttons.endComparison.hidden = !player.comparison;
    this.root.classList.toggle("comparing", Boolean(player.comparison));
    // In a drag the lists can lag a little, which leaves the processor to the re-flow.
    if (this.#stale && (!this.editor.gesture || now - this.#listedAt > LIST_INTERVAL_MS)) {
      [this.#stale, this.#listedAt] = [false, now];
      for (const list of this.lists) list.draw();
    }
    if (easing || player.playing || this.#stale) this.redraw();
  }
}

export async function mount({ element, setup: given, server }) {
  // A plain copy: Gradio hands over reactive proxies, which cannot be cloned.
  const setup = JSON.parse(JSON.stringify(given));
  const addressOf = (file) => new URL(file, `${window.gradio_config.root}/`);
  setup.plotly = addressOf(setup.plotly);
  // Linked here, since Gradio rewrites the selectors of style sheets that it is given.
  const sheets = ["studio.css", "stage.css"].map((name) =>
    make("link", { rel: "stylesheet", href: new URL(name, import.meta.url) }),
  );
  await Promise.all(
    sheets.map((sheet) => new Promise((resolve) => (document.head.appendChild(sheet).onload = resolve))),
  );
  for (const [weight, file] of Object.entries(setup.fonts))
    document.fonts.add(new FontFace("FiraGO", `url("${addressOf(file)}")`, { weight }));
  const root = Object.assign(element.querySelector(".lf"), { hidden: false });
  root.classList.toggle("framed", window.self !== window.top);
  window.layoutflow = new Studio(root, setup, server);
  return window.layoutflow.start();
}
