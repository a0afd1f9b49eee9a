// The pointer on the canvas: select, draw, move and resize. Boxes here are in the layout's units.

import { BOX_FIELDS, boxOf, isPinned, isPlaced, place, sizeOf, toFractions, unitOf } from "./layout.js";
import { snap } from "./snapping.js";

const DRAG_PIXELS = 3;
const SNAP_PIXELS = 5;
const HANDLES = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
  [0.5, 0],
  [0.5, 1],
  [0, 0.5],
  [1, 0.5],
];
const CURSORS = ["nwse", "nesw", "nesw", "nwse", "ns", "ns", "ew", "ew"];

const spanning = ([x1, y1], [x2, y2]) => [
  Math.min(x1, x2),
  Math.min(y1, y2),
  Math.abs(x2 - x1),
  Math.abs(y2 - y1),
];
const pointOn = (box, shares) => shares.map((share, axis) => box[axis] + share * box[axis + 2]);
const holds = (box, point) =>
  point.every((value, axis) => value >= box[axis] && value <= box[axis] + box[axis + 2]);

export class Editor {
  store;
  stage;
  player;
  live;
  actions;
  redraw;
  gesture = null;

  constructor({ store, stage, player, live, actions, redraw }) {
    this.store = store;
    this.stage = stage;
    this.player = player;
    this.live = live;
    this.actions = actions;
    this.redraw = redraw;
    const { svg } = stage;
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => (this.gesture ? this.#drag(event) : this.#hover(event)));
    svg.addEventListener("pointerup", (event) => this.#release(event));
    svg.addEventListener("pointercancel", () => this.cancel());
  }

  /** The boxes in the user's hand. */
  get held() {
    return this.gesture?.indexes ?? [];
  }

  marks() {
    const { layout } = this.store;
    const { outline, guides = [] } = this.gesture ?? {};
    const handles = this.#handles().map((point) => ({
      kind: "handle",
      points: [toFractions(point, layout)],
    }));
    return [
      ...guides,
      ...handles,
      ...(outline ? [{ kind: "marquee", box: toFractions(outline, layout) }] : []),
    ];
  }

  cancel() {
    this.gesture = null;
    this.redraw();
  }

  #point(event) {
    return this.stage.toFractions(event).map((share, axis) => share * sizeOf(this.store.layout)[axis]);
  }

  #pixels(count) {
    return sizeOf(this.store.layout).map((side, axis) => (count * side) / this.stage.scale[axis]);
  }

  #handles() {
    const { selection, layout } = this.store;
    const element = selection.length === 1 && layout.elements[selection[0]];
    return element && isPlaced(element) ? HANDLES.map((shares) => pointOn(boxOf(element), shares)) : [];
  }

  #handleAt(event) {
    const [point, reach] = [this.#point(event), this.#pixels(event.pointerType === "touch" ? 14 : 6)];
    const handles = this.#handles();
    const near = handles.findIndex((handle) =>
      handle.every((value, axis) => Math.abs(value - point[axis]) <= reach[axis]),
    );
    if (near < 0) return -1;
    // The middle of a small box is within reach of its handles too, and must still move it.
    const [x, y, width, height] = spanning(handles[0], handles[3]);
    return holds([x + width / 4, y + height / 4, width / 2, height / 2], point) ? -1 : near;
  }

  /** The drawn boxes under the pointer, smallest first. */
  #under(event) {
    const point = this.stage.toFractions(event);
    const upright = ({ box }) => spanning(pointOn(box, [0, 0]), pointOn(box, [1, 1]));
    const area = ({ box }) => Math.abs(box[2] * box[3]);
    const hits = this.stage.scene.items.filter((item) => holds(upright(item), point));
    return hits.sort((a, b) => area(a) - area(b)).map((item) => item.index);
  }

  #hover(event) {
    if (!this.stage.scale) return;
    const handle = this.store.tool === "select" ? this.#handleAt(event) : -1;
    const moves = this.store.tool === "select" && this.#under(event).length;
    this.stage.svg.style.cursor = handle >= 0 ? `${CURSORS[handle]}-resize` : moves ? "move" : "crosshair";
  }

  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const { store, player } = this;
    document.activeElement?.blur(); // a value being typed belongs to the old selection
    this.stage.svg.setPointerCapture(event.pointerId);
    if (player.midFlow && !player.playing && store.tool === "select" && this.#under(event).length) {
      return store.select(this.#under(event).slice(0, 1)); // to chart it, with the flow paused
    }
    if (player.midFlow) this.actions.settle();
    const [start, under, handle] = [this.#point(event), this.#under(event), this.#handleAt(event)];
    const gesture = { start, under, screen: [event.clientX, event.clientY], kind: store.tool };
    if (store.tool !== "select") {
      // The tool decides.
    } else if (handle >= 0 && !event.shiftKey) {
      Object.assign(gesture, {
        kind: "change",
        sides: HANDLES[handle].map((share) => (share === 0.5 ? null : share)),
      });
    } else if (under.length && !event.shiftKey) {
      gesture.again = under.some((index) => store.selection.includes(index));
      if (!gesture.again) store.select([under[0]]);
      Object.assign(gesture, { kind: "change", sides: [0.5, 0.5] });
    } else {
      gesture.kind = event.shiftKey || !holds([0, 0, ...sizeOf(store.layout)], start) ? "marquee" : "draw";
    }
    this.gesture = Object.assign(gesture, { revision: store.revision });
  }

  #drag(event) {
    const { gesture } = this;
    if (!event.isPrimary) return;
    if (gesture.revision !== this.store.revision) return this.cancel(); // a key has edited meanwhile
    gesture.moved ||=
      Math.hypot(event.clientX - gesture.screen[0], event.clientY - gesture.screen[1]) > DRAG_PIXELS;
    if (!gesture.moved) return;
    const point = this.#point(event);
    const reach = this.#pixels(event.altKey ? 0 : SNAP_PIXELS);
    if (gesture.kind === "change")
      return this.#change(
        point.map((value, axis) => value - gesture.start[axis]),
        reach,
      );
    const size = sizeOf(this.store.layout);
    const ends = [gesture.start, point].map((end) => {
      if (gesture.kind === "marquee") return end;
      const onPage = end.map((value, axis) => Math.min(size[axis], Math.max(0, value)));
      const { delta, guides } = snap(
        [0, 0, 0, 0],
        onPage,
        [0, 0],
        this.#anchors([], false),
        this.store.layout,
        reach,
      );
      gesture.guides = guides;
      return delta;
    });
    gesture.outline = spanning(...ends);
    this.redraw();
  }

  #change(wanted, reach) {
    const { gesture, store } = this;
    const first = (gesture.first ??= store.layout);
    const indexes = (gesture.indexes ??= store.selection.filter((index) => isPlaced(first.elements[index])));
    const lead = boxOf(first.elements[gesture.under.find((index) => indexes.includes(index)) ?? indexes[0]]);
    const size = sizeOf(first);
    // Some of the box stays on the page, so that it can be picked up again.
    const kept = wanted.map((value, axis) => {
      const grip = lead[axis] + (gesture.sides[axis] ?? 0) * lead[axis + 2];
      return Math.min(Math.max(size[axis] - grip, 0), Math.max(Math.min(-grip, 0), value));
    });
    const { delta, guides } = snap(
      lead,
      kept,
      gesture.sides,
      this.#anchors(indexes, this.live.active),
      first,
      reach,
    );
    gesture.guides = guides;
    store.edit(
      (layout) => {
        for (const index of indexes) {
          const box = changed(boxOf(first.elements[index]), gesture.sides, delta, unitOf(first));
          place(layout.elements[index], box, store.sketching);
        }
      },
      { gesture },
    );
    gesture.revision = store.revision;
    this.live.follow(first, indexes);
  }

  /** Boxes to snap to. Those that are about to make way are no use. */
  #anchors(except, onlyPinned) {
    const stays = (element, index) =>
      isPlaced(element) && !except.includes(index) && (!onlyPinned || isPinned(element, "position"));
    return this.store.layout.elements.filter(stays).map(boxOf);
  }

  #release(event) {
    const { gesture, store, actions } = this;
    if (!gesture || !event.isPrimary) return;
    this.cancel();
    if (!gesture.moved) return this.#click(gesture, event.shiftKey);
    if (gesture.kind === "marquee") {
      const within = (element) =>
        isPlaced(element) && holds(gesture.outline, pointOn(boxOf(element), [0.5, 0.5]));
      const caught = store.layout.elements.flatMap((element, index) => (within(element) ? index : []));
      store.select([...new Set([...(event.shiftKey ? store.selection : []), ...caught])]);
    } else if (gesture.outline?.[2] > 0 && gesture.outline[3] > 0) {
      store.tool = "select";
      const region = Object.fromEntries(BOX_FIELDS.map((field, i) => [field, gesture.outline[i]]));
      if (gesture.kind === "draw") actions.draw(gesture.outline);
      else store.edit((layout) => layout.rules.push({ rule: "keep_out", ...region }));
    }
  }

  #click({ under, again }, extend) {
    const { store } = this;
    const { selection } = store;
    if (extend && under.length) {
      store.select(
        selection.includes(under[0])
          ? selection.filter((index) => index !== under[0])
          : [...selection, under[0]],
      );
    } else if (again) {
      const current = selection.length === 1 ? under.indexOf(selection[0]) : -1;
      store.select([under[(current + 1) % under.length]]);
    } else if (!under.length) {
      store.select([]);
    }
  }
}

/** The box after a drag; `sides` as in `snap`. An edge dragged past its opposite flips the box. */
export function changed(box, sides, delta, least) {
  const corner = (end) =>
    sides.map(
      (side, axis) => box[axis] + end * box[axis + 2] + (side === 0.5 || side === end ? delta[axis] : 0),
    );
  return spanning(corner(0), corner(1)).map((value, i) => (i < 2 ? value : Math.max(value, least)));
}
