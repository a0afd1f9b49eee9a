// One trajectory from the server, ready to be read at any point between its steps.

import { mix, newId } from "./dom.js";

export class Run {
  packed;
  types;
  scale;
  times;
  last;
  #steps;
  #views;

  constructor(packed, { models, scale }) {
    this.packed = { key: newId(), ...packed };
    this.types = models[packed.model].types;
    this.scale = scale;
    this.times = packed.times;
    this.last = packed.times.length - 1;
  }

  /** It tells this flow from others, also after a reload. */
  get key() {
    return this.packed.key;
  }

  get origin() {
    return `Sample ${this.packed.sample} of seed ${this.packed.seed}`;
  }

  /** As the server needs it back. */
  get bare() {
    return { ...this.packed, pieces: undefined };
  }

  /** Decoded on first use, since most variations are never played. */
  get steps() {
    return (this.#steps ??= this.#decode());
  }

  get views() {
    return (this.#views ??= this.#frame());
  }

  #decode() {
    const { numbers: encoded, layout } = this.packed;
    const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    const numbers = Float32Array.from(new Int16Array(bytes.buffer), (value) => value / this.scale);
    const [count, width] = [layout.elements.length, 8 + this.types.length];
    return this.times.map((_, step) =>
      layout.elements.map((_, element) => {
        const row = [...numbers.subarray((step * count + element) * width).subarray(0, width)];
        const sure = Math.max(...row.slice(8));
        return { box: row.slice(0, 4), predicted: row.slice(4, 8), sure, type: row.indexOf(sure, 8) - 8 };
      }),
    );
  }

  /** What must be in view at each step: the page, and every box from then on. So it only zooms in. */
  #frame() {
    let [left, top, right, bottom] = [0, 0, 1, 1];
    const backwards = this.steps.toReversed().map((elements) => {
      for (const [x, y, across, down] of elements.map(({ box }) => box)) {
        [left, right] = [Math.min(left, x, x + across), Math.max(right, x, x + across)];
        [top, bottom] = [Math.min(top, y, y + down), Math.max(bottom, y, y + down)];
      }
      return [left, top, right, bottom];
    });
    return backwards.reverse();
  }

  /** `position` counts steps, and may lie between two. */
  at(position) {
    const step = Math.min(Math.floor(position), this.last - 1);
    const [share, span] = [position - step, this.times[step + 1] - this.times[step]];
    const elements = this.steps[step].map((now, index) => {
      const next = this.steps[step + 1][index];
      return {
        box: mix(now.box, next.box, share),
        predicted: mix(now.predicted, next.predicted, share),
        velocity: this.#velocity(Math.max(0, Math.min(step, this.last - 2)), index),
        type: (share < 0.5 ? now : next).type,
        sure: now.sure + (next.sure - now.sure) * share,
      };
    });
    return {
      step,
      elements,
      time: this.times[step] + span * share,
      view: mix(this.views[step], this.views[step + 1], share),
    };
  }

  /** The last step also has the clean-up's move, which is no velocity, so it is never asked for. */
  #velocity(step, index) {
    const [now, next] = [this.steps[step][index].box, this.steps[step + 1][index].box];
    return next.map((value, i) => (value - now[i]) / (this.times[step + 1] - this.times[step] || 1));
  }

  positionOf(time) {
    const step = this.times.findLastIndex((start) => start <= time);
    if (step < 0 || step === this.last) return Math.max(step, 0);
    return step + (time - this.times[step]) / (this.times[step + 1] - this.times[step]);
  }
}
