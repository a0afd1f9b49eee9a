// One trajectory from the server, ready to be read at any point between its steps.

import { mix } from "./dom.js";

export class Run {
  constructor(packed, typeCount, scale) {
    const bytes = Uint8Array.from(atob(packed.numbers), (character) => character.charCodeAt(0));
    const numbers = Float32Array.from(new Int16Array(bytes.buffer), (value) => value / scale);
    const [count, width] = [packed.layout.elements.length, 8 + typeCount];
    Object.assign(this, { packed, times: packed.times, last: packed.times.length - 1 });
    this.steps = packed.times.map((_, step) =>
      packed.layout.elements.map((_, element) => {
        const row = numbers.subarray((step * count + element) * width).subarray(0, width);
        const sure = Math.max(...row.subarray(8));
        return {
          box: [...row.subarray(0, 4)],
          predicted: [...row.subarray(4, 8)],
          sure,
          type: row.subarray(8).indexOf(sure),
        };
      }),
    );
    // What must be in view at a step: the page, and every box from then on. So it only zooms in.
    let [left, top, right, bottom] = [0, 0, 1, 1];
    this.views = this.steps
      .toReversed()
      .map((elements) => {
        for (const {
          box: [x, y, across, down],
        } of elements) {
          [left, right] = [Math.min(left, x, x + across), Math.max(right, x, x + across)];
          [top, bottom] = [Math.min(top, y, y + down), Math.max(bottom, y, y + down)];
        }
        return [left, top, right, bottom];
      })
      .reverse();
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
        velocity: next.box.map((value, i) => (value - now.box[i]) / (span || 1)),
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

  positionOf(time) {
    const step = this.times.findLastIndex((start) => start <= time);
    if (step < 0 || step === this.last) return Math.max(step, 0);
    return step + (time - this.times[step]) / (this.times[step + 1] - this.times[step]);
  }
}
