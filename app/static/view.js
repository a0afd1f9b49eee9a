// Puts the right scene on the canvas, at most once a frame.

import { make, mix, stillPreferred, sync, write } from "./dom.js";
import { boxOf, isPlaced, toFractions } from "./layout.js";
import { flowScene, layoutScene } from "./scenes.js";
import { Stage } from "./stage.js";

const EASING_MS = 60;

export class View {
  parts;
  store;
  stage;
  art;
  model;
  shown = []; // where each box is drawn, on its way to where it is

  constructor(parts, store, art) {
    this.art = art;
    this.parts = parts;
    this.store = store;
    this.stage = new Stage(parts.canvas);
  }

  /** Whether something is still moving, and so needs another frame. */
  draw(player, editor, elapsed) {
    const { store, parts } = this;
    const moving = this.#ease(elapsed, editor.held);
    const scene =
      player.midFlow && store.run && !player.comparison
        ? flowScene(store.run, player.position, store.model, store.view)
        : layoutScene(store.layout, store.model, this.art.pieces, this.shown);
    for (const { index, box } of scene.items) {
      if (store.selection.includes(index)) scene.marks.push({ kind: "selected", box });
    }
    if (!player.midFlow) scene.marks.push(...editor.marks());
    this.stage.draw({ ...scene, wireframe: store.view.wireframe });
    parts.comparison.hidden = !player.comparison;
    if (player.comparison) this.#drawComparison(player);
    return moving;
  }

  #ease(elapsed, held) {
    const { layout, work } = this.store;
    const share =
      stillPreferred() || layout.elements.length !== this.shown.length
        ? 1
        : 1 - Math.exp(-elapsed / EASING_MS);
    let moving = false;
    this.shown = layout.elements.map((element, index) => {
      if (!isPlaced(element)) return null;
      const [from, to] = [this.shown[index], toFractions(boxOf(element), layout)];
      const arrived =
        !from ||
        held.includes(index) ||
        work.model !== this.model ||
        to.every((value, i) => Math.abs(value - from[i]) < 5e-4);
      moving ||= !arrived;
      return arrived ? to : mix(from, to, share);
    });
    this.model = work.model;
    return moving;
  }

  #drawComparison({ comparison, time }) {
    const { model, view } = this.store;
    const scenes = comparison.map((run) => flowScene(run, run.positionOf(time), model, view));
    // One zoom for all, so that the paths' lengths can be compared by eye.
    const common = [0, 1, 2, 3].map((i) =>
      (i < 2 ? Math.min : Math.max)(...scenes.map((scene) => scene.view[i])),
    );
    const create = () => {
      const figure = make("figure", {}, make("svg"), make("figcaption"));
      return Object.assign(figure, { stage: new Stage(figure.firstChild) });
    };
    sync(this.parts.comparison, comparison, create, (figure, run, index) => {
      figure.stage.draw({ ...scenes[index], view: common, wireframe: view.wireframe });
      write(
        figure.lastChild,
        `${run.title}, ${run.last} steps\npath length ${run.packed.pathLength.toFixed(2)}`,
      );
    });
  }
}
