// Puts the right scene on the canvas, at most once a frame.

import { make, mix, stillPreferred, sync, write } from "./dom.js";
import { boxOf, idOf, indexOfId, isPlaced, toFractions } from "./layout.js";
import { withContents } from "./rules.js";
import { flowScene, layoutScene } from "./scenes.js";
import { Stage } from "./stage.js";

const EASING_MS = 60;

export class View {
  parts;
  store;
  stage;
  art;
  shown = []; // where each box is drawn, on its way to where it is
  #byId = new Map(); // the same, for the frame after

  constructor({ parts, store }, art) {
    this.art = art;
    this.parts = parts;
    this.store = store;
    this.stage = new Stage(parts.canvas);
  }

  /** Whether something is still moving, and so needs another frame. */
  draw(player, editor, elapsed) {
    const { store, parts } = this;
    const moving = this.#ease(elapsed, editor.held);
    const lifted = editor.carried ? this.#carry(editor.carried) : [];
    const scene =
      player.midFlow && !player.comparison
        ? flowScene(player.run, player.position, store, store.view, this.art.pieces)
        : layoutScene(store.layout, store, this.art.pieces, this.shown);
    for (const item of [...scene.items, ...(scene.regions ?? [])]) {
      item.lifted = lifted.includes(item.index);
      if (store.selection.includes(item.index)) scene.marks.push({ kind: "selected", box: item.box });
    }
    if (!player.midFlow) scene.marks.push(...editor.marks());
    this.stage.draw({ ...scene, wireframe: store.view.wireframe });
    parts.comparison.hidden = !player.comparison;
    if (player.comparison) this.#drawComparison(player);
    return moving;
  }

  #ease(elapsed, held) {
    const { layout } = this.store;
    const share = stillPreferred() ? 1 : 1 - Math.exp(-elapsed / EASING_MS);
    let moving = false;
    this.shown = layout.elements.map((element) => {
      if (!isPlaced(element)) return null;
      const [from, to] = [this.#byId.get(idOf(element)), toFractions(boxOf(element), layout)];
      const arrived =
        !from || held.includes(idOf(element)) || to.every((value, i) => Math.abs(value - from[i]) < 5e-4);
      moving ||= !arrived;
      return arrived ? to : mix(from, to, share);
    });
    this.#byId = new Map(layout.elements.map((element, index) => [idOf(element), this.shown[index]]));
    return moving;
  }

  /** Show a box of an outline under the pointer, with what it holds. Gives their indexes. */
  #carry({ id, box }) {
    const { layout } = this.store;
    const lead = indexOfId(layout, id);
    const [home, indexes] = [toFractions(boxOf(layout.elements[lead]), layout), withContents(layout, [lead])];
    for (const index of indexes) {
      const own = toFractions(boxOf(layout.elements[index]), layout);
      this.shown[index] = own.map((value, i) => (i < 2 ? value + box[i] - home[i] : value));
      this.#byId.set(idOf(layout.elements[index]), this.shown[index]);
    }
    return indexes;
  }

  #drawComparison({ comparison, time }) {
    const { view } = this.store;
    const scenes = comparison.map((run) => flowScene(run, run.positionOf(time), this.store, view));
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
        `${run.title}, ${run.last} steps\n${run.origin}\npath length ${run.packed.pathLength.toFixed(2)}`,
      );
    });
  }
}
