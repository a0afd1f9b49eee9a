// While dragging, edges and centres catch on those of the page and of boxes that stay put.

import { sizeOf, unitOf } from "./layout.js";

const linesOf = (box, axis) => [0, 0.5, 1].map((share) => box[axis] + share * box[axis + 2]);

/**
 * Adjust a drag's `delta`. On each axis, `sides` says what of `box` moves: 0 its start, 1 its end,
 * 0.5 all of it, null nothing. Returns the new delta, and guides in canvas fractions.
 */
export function snap(box, delta, sides, others, layout, reach) {
  const [size, unit] = [sizeOf(layout), unitOf(layout)];
  const guides = [];
  const snapped = sides.map((side, axis) => {
    if (side === null) return 0;
    const moving = side === 0.5 ? linesOf(box, axis) : [box[axis] + side * box[axis + 2]];
    let best = { miss: reach[axis], delta: Math.round((moving[0] + delta[axis]) / unit) * unit - moving[0] };
    for (const target of [[0, 0, ...size], ...others].flatMap((other) => linesOf(other, axis))) {
      for (const line of moving) {
        const miss = Math.abs(line + delta[axis] - target);
        if (miss < best.miss) best = { miss, delta: target - line, at: target / size[axis] };
      }
    }
    if ("at" in best)
      guides.push({ kind: "guide", points: [0, 1].map((end) => (axis ? [end, best.at] : [best.at, end])) });
    return best.delta;
  });
  return { delta: snapped, guides };
}
