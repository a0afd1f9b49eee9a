// The examples, beside the work. Each opens as a document of its own.

import { set, sync, write } from "./dom.js";
import { layoutScene } from "./scenes.js";
import { thumbnail } from "./stage.js";

export class Gallery {
  parts;
  store;
  transport;
  documents;
  generation;
  setup;
  #isAsked = false;

  constructor({ parts, store, transport, documents, generation, setup }) {
    this.parts = parts;
    this.store = store;
    this.transport = transport;
    this.documents = documents;
    this.generation = generation;
    this.setup = setup;
  }

  /** A sketch is shown as it is, to be refined; an outline flows once it is written; the rest at once. */
  open(model, { name, task, layout, outline }) {
    const empty = { canvas: this.store.models[model].points, elements: [], rules: [] };
    const work = outline ? { outline, due: "outline", layout: empty } : { layout: structuredClone(layout) };
    this.documents.create(name, { model, task, ...work }, { isUntouched: true });
    return outline || task === "refine" ? null : this.generation.generate();
  }

  async draw() {
    if (this.#isAsked || !this.parts.examples.offsetParent) return;
    this.#isAsked = true;
    this.#list({});
    const answer = await this.transport.ask("examples", {});
    if (answer) this.#list(answer.examples);
    else this.#isAsked = false;
  }

  #list(previews) {
    const { models } = this.store;
    const all = Object.keys(models).flatMap((model) =>
      models[model].examples.map((example, index) => ({ model, example, preview: previews[model]?.[index] })),
    );
    sync(this.parts.examples, all, thumbnail, (button, { model, example, preview }) => {
      const kind = example.outline ? "Outline" : this.setup.tasks[example.task][0];
      const label = `${example.name} (${kind}, ${models[model].title})`;
      set(button, { "aria-label": label, title: label }).onclick = () => this.open(model, example);
      write(button.lastChild, `${example.name}\n${kind}`);
      if (preview)
        button.stage.draw({ ...layoutScene(preview.layout, this.store, preview.pieces), wireframe: true });
    });
  }
}
