// What each kind of element looks like: an SVG path for a box of w × h pixels.

const line = (x1, y1, x2, y2) => `M${x1} ${y1}L${x2} ${y2}`;
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const each = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");
const radius = (w, h) => Math.min(7, w * 0.35, h * 0.35);

function lines(w, h, leading, start = () => "", indent = 4) {
  const count = Math.max(1, Math.floor(h / leading));
  return each(count, (row) => {
    const y = ((row + 0.5) * h) / count;
    const end = count > 1 && row === count - 1 ? w * 0.6 : w - 4;
    return start(y) + line(Math.min(indent, end), y, end, y);
  });
}

export const GLYPHS = {
  text: (w, h) => lines(w, h, 9),
  heading: (w, h) => lines(w, h, 14),
  list: (w, h) => lines(w, h, 10, (y) => line(5, y, 6, y), 13),
  table(w, h) {
    const [rows, columns] = [Math.max(2, Math.round(h / 14)), Math.max(2, Math.round(w / 60))];
    return (
      each(rows - 1, (i) => line(0, ((i + 1) * h) / rows, w, ((i + 1) * h) / rows)) +
      each(columns - 1, (i) => line(((i + 1) * w) / columns, 0, ((i + 1) * w) / columns, h))
    );
  },
  picture(w, h) {
    const [s, x, y] = [Math.min(w * 0.3, h * 0.36, 40), w / 2, h / 2];
    const hills = `M${x - s} ${y + 0.7 * s}l${0.65 * s} ${-s}l${0.5 * s} ${0.65 * s}l${0.3 * s} ${-0.35 * s}l${0.55 * s} ${0.7 * s}z`;
    return hills + circle(x + 0.5 * s, y - 0.55 * s, 0.18 * s);
  },
  icon(w, h) {
    const r = radius(w, h) * 1.2;
    return `M${w / 2} ${h / 2 - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
  },
  input: (w, h) => line(5, h * 0.82, w - 5, h * 0.82),
  checkbox(w, h) {
    const r = radius(w, h);
    const [x, y] = [Math.min(w / 2, r + 5), h / 2];
    return `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}zM${x - r / 2} ${y}l${r * 0.4} ${r / 2}l${r * 0.6} ${-r}`;
  },
  radio: (w, h) => each(2, (i) => circle(Math.min(w / 2, 12), h / 2, radius(w, h) / (1 + 2 * i))),
  switch(w, h) {
    const r = Math.min(7, w * 0.2, h * 0.35);
    const [x, y] = [Math.max(w / 2, w - 3 * r), h / 2];
    return (
      `M${x - r} ${y - r}h${2 * r}a${r} ${r} 0 0 1 0 ${2 * r}h${-2 * r}a${r} ${r} 0 0 1 0 ${-2 * r}` +
      circle(x + r, y, r / 2)
    );
  },
  slider: (w, h) => line(5, h / 2, w - 5, h / 2) + circle(w * 0.6, h / 2, radius(w, h)),
  dots: (w, h) => each(3, (i) => circle(w / 2 + (i - 1) * Math.min(10, w / 4), h / 2, 1.5)),
  tabs: (w, h) =>
    line(3, h - 3, w / 3, h - 3) +
    each(2, (i) => line(((i + 1) * w) / 3, h * 0.3, ((i + 1) * w) / 3, h * 0.7)),
};

/** Where a kind carries words: [x, anchor], or null if its glyph says enough. */
export function captionPlace(look, w) {
  if (look === "button") return [w / 2, "middle"];
  if (look === "input") return [7, "start"];
  if (look === "checkbox" || look === "radio") return [24, "start"];
  return null;
}
