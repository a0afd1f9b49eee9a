// Draws a page, its boxes and marks over them into one <svg>. It is given canvas fractions.

import { make, newId, set, sync, write } from "./dom.js";

const WHOLE_PAGE = [0, 0, 1, 1];
const CHARACTER_WIDTH = 6.2;

export class Stage {
  svg;
  small;
  room;
  scene;
  scale;
  origin;
  paper = make("rect", { class: "paper" });
  boxes = make("g");
  marks = make("g", { class: "marks" });

  /** A `small` one is a thumbnail, with no labels. */
  constructor(svg, { small = false } = {}) {
    this.svg = svg;
    this.small = small;
    svg.append(this.paper, this.boxes, this.marks);
    // Drawn again when resized, since everything is in pixels to keep lines and words sharp.
    new ResizeObserver(([entry]) => {
      this.room = entry.contentRect;
      if (this.scene) this.draw(this.scene);
    }).observe(svg);
  }

  /** Marks are { kind, colour } with a `box` or with `points`. */
  draw(scene) {
    this.scene = scene;
    if (!this.room?.width) return;
    const { aspect, items, marks = [], view = WHOLE_PAGE, wireframe = false, reveal = 1 } = scene;
    this.#frame(aspect, view);
    const shown = wireframe && items.some(({ piece }) => piece) ? reveal : 0;
    set(this.svg, { class: this.small ? "small" : "", style: `--shown:${shown}` });
    set(this.paper, this.#rectangle(WHOLE_PAGE));
    const area = ({ box }) => Math.abs(box[2] * box[3]);
    const create = () =>
      make("g", {}, make("g", { class: "art" }), make("rect"), make("text"), make("text", { class: "pins" }));
    sync(
      this.boxes,
      items.toSorted(
        (a, b) =>
          (a.lifted ?? 0) - (b.lifted ?? 0) ||
          (a.piece && b.piece ? a.piece.depth - b.piece.depth : area(b) - area(a)),
      ),
      create,
      (node, item) => this.#drawBox(node, item, shown),
    );
    sync(
      this.marks,
      marks,
      () => make("path"),
      (node, mark) => {
        set(node, {
          class: mark.kind,
          d: this.#outline(mark),
          style: mark.colour ? `stroke:${mark.colour}` : "",
        });
      },
    );
  }

  toPixels([x, y]) {
    return [this.origin[0] + x * this.scale[0], this.origin[1] + y * this.scale[1]];
  }

  toFractions(event) {
    const { left, top } = this.svg.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map(
      (value, i) => (value - this.origin[i]) / this.scale[i],
    );
  }

  #frame(aspect, [left, top, right, bottom]) {
    const { width, height } = this.room;
    const margin = this.small ? 6 : 24;
    const down = Math.min((width - margin) / aspect / (right - left), (height - margin) / (bottom - top));
    this.scale = [down * aspect, down];
    this.origin = [(width - (left + right) * down * aspect) / 2, (height - (top + bottom) * down) / 2];
  }

  /** Noise can make a size negative. */
  #rectangle([left, top, across, down]) {
    const [x, y] = this.toPixels([left + Math.min(across, 0), top + Math.min(down, 0)]);
    return { x, y, width: Math.abs(across * this.scale[0]), height: Math.abs(down * this.scale[1]) };
  }

  #drawBox(node, item, shown) {
    const { x, y, width, height } = this.#rectangle(item.box);
    const [art, rect, label, pins] = node.children;
    const colour =
      item.sure < 1
        ? `color-mix(in srgb, ${item.colour} ${Math.round(100 * item.sure ** 2)}%, #94a3b8)`
        : item.colour;
    const piece = shown ? item.piece : null;
    set(node, {
      class: `box ${item.given ? "given" : "generated"} ${piece ? "drawn" : ""} ${item.lifted ? "lifted" : ""}`,
      transform: `translate(${x} ${y})`,
      style: `--colour:${colour}`,
      "data-index": item.index,
    });
    set(rect, { width, height });
    if (art.markup !== piece?.markup) this.#paint(art, piece?.markup);
    if (piece) set(art, { transform: `scale(${width / piece.width} ${height / piece.height})` });
    if (this.small) return;
    const fits = Math.max(0, Math.floor((width - 4) / CHARACTER_WIDTH));
    write(set(label, { x: 4, y: Math.min(12, height - 1) }), height < 9 ? "" : item.label.slice(0, fits));
    write(set(pins, { x: width - 2, y: 3 }), item.pins);
  }

  /** The server has escaped every word in it, and names the pictures that this browser keeps. */
  #paint(art, markup) {
    art.innerHTML = (art.markup = markup) ?? "";
    for (const image of art.querySelectorAll('image[href^="#picture-"]')) {
      const name = decodeURIComponent(image.getAttribute("href").slice("#picture-".length));
      image.setAttribute("href", this.scene.pictures[name]?.href ?? "");
      const clip = image.previousSibling; // one in a hidden tab must not serve the canvas
      image.setAttribute("clip-path", `url(#${(clip.id = newId())})`);
    }
  }

  #outline({ kind, box, points }) {
    if (box) {
      const { x, y, width, height } = this.#rectangle(box);
      return `M${x} ${y}h${width}v${height}h${-width}z`;
    }
    const pixels = points.map((point) => this.toPixels(point));
    if (kind === "handle") return `M${pixels[0]}m-3.5 -3.5h7v7h-7z`;
    if (kind !== "arrow") return `M${pixels.join("L")}`;
    const [[x1, y1], [x2, y2]] = pixels;
    const angle = Math.atan2(y1 - y2, x1 - x2);
    const barb = (turn) => `M${x2} ${y2}l${7 * Math.cos(angle + turn)} ${7 * Math.sin(angle + turn)}`;
    return Math.hypot(x2 - x1, y2 - y1) < 3 ? "" : `M${pixels.join("L")}${barb(0.5)}${barb(-0.5)}`;
  }
}

export function thumbnail() {
  const button = make("button", {}, make("svg"), make("small"));
  button.stage = new Stage(button.firstChild, { small: true });
  return button;
}
