// Asks for layouts, and shows the variations that come back.

import { set, sync, write } from "./dom.js";
import { adopt, isPlaced, pinAll, setPinned } from "./layout.js";
import { thumbnail } from "./player.js";
import { Run } from "./run.js";
import { layoutScene } from "./scenes.js";

const SOLVER_TITLES = { corrected: "Flow", ddim: "DDIM", ddpm: "DDPM" };
const DIFFUSION_STEPS = 50;

export class Generation {
  root;
  parts;
  store;
  transport;
  player;
  scale;
  settings = { seed: null, steps: null, solver: null, raw: false };
  offer = null; // { work, seed, runs }: the variations, and the work that they were made from
  #latest = 0;

  constructor({ root, parts, store, transport, player, scale }) {
    this.root = root;
    this.parts = parts;
    this.store = store;
    this.transport = transport;
    this.player = player;
    this.scale = scale;
    store.subscribe(() => this.#markChosen());
  }

  generate() {
    const { sketching, layout } = this.store;
    return this.#request(sketching && layout.elements.some(isPlaced) ? "refine" : "generate", layout);
  }

  vary() {
    return this.#request("vary", this.store.layout);
  }

  reroll() {
    const [layout, work] = [structuredClone(this.store.layout), structuredClone(this.store.work)];
    layout.elements.forEach((element, index) => {
      if (!this.store.selection.includes(index)) return pinAll(element);
      for (const pin of ["size", "position"]) {
        setPinned(element, pin, false);
        setPinned(work.layout.elements[index], pin, false);
      }
    });
    return this.#request("generate", layout, work);
  }

  compareWithDiffusion() {
    return this.#compare(Object.keys(SOLVER_TITLES).map((solver) => ({ solver, steps: DIFFUSION_STEPS })));
  }

  compareWith(solver, steps) {
    return this.#compare([this.#sampler, { solver: solver || null, steps }]);
  }

  choose(index) {
    const run = this.offer?.runs[index];
    if (!run) return;
    this.store.edit(
      (_, work) => {
        Object.assign(work, structuredClone(this.offer.work), { seed: this.offer.seed });
        adopt(work.layout, run.packed.layout);
      },
      { run },
    );
  }

  forget() {
    this.#latest++;
    this.offer = null;
    this.root.ariaBusy = false;
    this.#drawVariations();
  }

  get #sampler() {
    return { solver: this.settings.solver, steps: this.settings.steps };
  }

  /** The runs, or null if it failed or a later request has taken its place. */
  async #ask(action, layout, samplers) {
    const [ticket, { seed, raw, strength }, { types }] = [++this.#latest, this.settings, this.store.model];
    this.transport.dismiss();
    this.root.ariaBusy = true;
    const answer = await this.transport.ask(action, { layout, seed, raw, strength, samplers });
    if (ticket !== this.#latest) return null;
    this.root.ariaBusy = false;
    return (
      answer && {
        seed: answer.seed,
        runs: answer.runs.map((packed) => new Run(packed, types.length, this.scale)),
      }
    );
  }

  async #request(action, layout, work = this.store.work) {
    const { revision } = this.store;
    const answer = await this.#ask(action, layout, [this.#sampler]);
    if (!answer) return;
    this.offer = { work, ...answer };
    if (revision === this.store.revision) {
      this.choose(0);
      this.player.autoplay();
      const unmet = this.store.layout.unmet?.length;
      if (unmet)
        this.transport.note(
          `${unmet === 1 ? "One rule is" : `${unmet} rules are`} unmet: see the list of rules.`,
        );
    } else {
      this.transport.note("You edited meanwhile, so the new variations were not applied.");
    }
    requestAnimationFrame(() => setTimeout(() => this.#drawVariations())); // after the first frame
  }

  async #compare(samplers) {
    const { revision } = this.store;
    const answer = await this.#ask("compare", this.store.layout, samplers);
    if (!answer || revision !== this.store.revision) return;
    for (const run of answer.runs) run.title = SOLVER_TITLES[run.packed.solver] ?? run.packed.solver;
    this.player.comparison = answer.runs;
    this.player.autoplay();
  }

  #drawVariations() {
    const { offer, parts, store } = this;
    write(parts.seed, offer ? `seed ${offer.seed}` : "");
    sync(parts.variations, offer?.runs ?? [], thumbnail, (button, run, index) => {
      const { sample, layout } = run.packed;
      const label = `Variation ${index + 1}: sample ${sample} of seed ${offer.seed}`;
      set(button, { "aria-label": label, title: label }).onclick = () => this.choose(index);
      write(button.lastChild, `#${sample}`);
      const scene = layoutScene(layout, store.models[offer.work.model], run.packed.pieces);
      button.stage.draw({ ...scene, wireframe: store.view.wireframe });
    });
    this.#markChosen();
  }

  #markChosen() {
    [...this.parts.variations.children].forEach((button, index) => {
      set(button, { "aria-pressed": this.offer?.runs[index] === this.store.run });
    });
  }
}
