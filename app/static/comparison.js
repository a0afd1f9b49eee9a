// The variation on view, played in several ways from the same noise, and what that shows.

import { onSubmit, write } from "./dom.js";
import { Run } from "./run.js";

const DIFFUSION_STEPS = 50;
const PATH_LENGTH = "Path length is how far a box travels on average, in canvases.";
const ONE_MODEL =
  "One flow-trained network drives all three here. Flow and DDIM then follow the same path up to scale and " +
  "timing, so either may be the shorter; only DDPM, which adds noise at each step, is always far longer.\n\n" +
  "The paper compares with a separately trained diffusion model, which this server does not offer.";
const TWO_MODELS =
  "The diffusion samplers run a separately trained diffusion model, as in the paper. One sample proves little: try others.";
const TWO_SOLVERS =
  "Both follow the same velocities. Fewer or plainer steps cut corners, so they may end on another layout.";

export class Comparison {
  parts;
  store;
  transport;
  messages;
  generation;
  player;
  setup;

  constructor({ parts, store, transport, messages, generation, player, setup }) {
    this.parts = parts;
    this.store = store;
    this.transport = transport;
    this.messages = messages;
    this.generation = generation;
    this.player = player;
    this.setup = setup;
    onSubmit(parts.comparing, ({ solver, steps }) => {
      const own = { solver: store.settings.solver, steps: store.settings.steps };
      this.#play([own, { solver: solver.value, steps: steps.valueAsNumber }], TWO_SOLVERS);
    });
  }

  withDiffusion() {
    const { models, model, work } = this.store;
    const typesOf = ({ types }) => String(types.map(({ name }) => name));
    const trained = (diffusion) =>
      [work.model, ...Object.keys(models)].find(
        (name) => models[name].diffusion === diffusion && typesOf(models[name]) === typesOf(model),
      );
    const [flow, diffusion] = [trained(false) ?? work.model, trained(true) ?? work.model];
    const samplers = [
      { model: flow, solver: "corrected" },
      ...["ddim", "ddpm"].map((solver) => ({ model: diffusion, solver })),
    ];
    return this.#play(
      samplers.map((one) => ({ ...one, steps: DIFFUSION_STEPS })),
      flow === diffusion ? ONE_MODEL : TWO_MODELS,
    );
  }

  end() {
    this.player.comparison = null;
    this.player.seek(1);
    this.store.changed();
  }

  draw() {
    const runs = this.player.comparison;
    write(this.parts.finding, runs ? `${PATH_LENGTH}\n\n${runs.meaning}` : "");
  }

  async #play(samplers, meaning) {
    const { store, player } = this;
    const { revision, work, settings } = store;
    const { source } = this.generation;
    const start = source?.action ?? (store.sketching && store.complete ? "refine" : "generate");
    const layout = { ...(source?.layout ?? work.layout), theme: work.layout.theme };
    const fields = {
      layout,
      start,
      seed: work.seed,
      sample: work.sample,
      raw: settings.raw,
      strength: settings.strength,
    };
    this.messages.dismiss();
    const answer = await this.transport.ask("compare", { ...fields, samplers });
    if (!answer || revision !== store.revision) return;
    const runs = answer.runs.map((packed) => new Run(packed, this.setup));
    for (const run of runs) run.title = this.setup.solvers[run.packed.solver][0];
    player.comparison = Object.assign(runs, { meaning });
    player.autoplay();
    store.changed();
  }
}
