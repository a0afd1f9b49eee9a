// The pointer on the canvas: select, draw, move and resize. Boxes here are in the layout's units.

import { boxOf, centreOf, changed, idOf, isPinned, isPlaced, itemAt, sizeOf, toFractions } from "./layout.js";
import { snap } from "./snapping.js";

const DRAG_PIXELS = 3;
const SNAP_PIXELS = 5;
const SMALLEST_PIXELS = 8; // that a box is drawn or resized to
const HANDLE_PIXELS = { touch: 14, other: 4 };
const HANDLES = [[0, 0], [1, 0], [0, 1], [1, 1], [0.5, 0], [0.5, 1], [0, 0.5], [1, 0.5]]; // prettier-ignore
const CURSORS = ["nwse", "nesw", "nesw", "nwse", "ns", "ns", "ew", "ew"];
const WHOLE = [0.5, 0.5];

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
  writer;
  actions;
  redraw;
  gesture = null;

  constructor({ store, stage, player, live, writer, actions, redraw }) {
    this.store = store;
    this.stage = stage;
    this.player = player;
    this.live = live;
    this.writer = writer;
    this.actions = actions;
    this.redraw = redraw;
    const { svg } = stage;
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => (this.gesture ? this.#drag(event) : this.#hover(event)));
    svg.addEventListener("pointerup", (event) => this.#release(event));
    svg.addEventListener("pointercancel", () => this.cancel());
    svg.addEventListener("dblclick", (event) => actions.editWords(this.under(event)[0]));
    // A finger scrolls the page, unless it is on the selection or has a tool.
    svg.addEventListener("touchmove", (event) => this.gesture?.grabs && event.preventDefault(), {
      passive: false,
    });
  }

  /** The ids of the boxes in the user's hand. */
  get held() {
    return this.gesture?.ids ?? [];
  }

  /** A box of an outline that is on its way to a new place: { id, box }, in fractions. */
  get carried() {
    return this.gesture?.carried;
  }

  marks() {
    const { layout } = this.store;
    const { outline, guides = [], carried } = this.gesture ?? {};
    const handles = carried
      ? []
      : this.#handles().map((point) => ({ kind: "handle", points: [toFractions(point, layout)] }));
    return [
      ...guides,
      ...handles,
      ...(outline ? [{ kind: "marquee", box: toFractions(outline, layout) }] : []),
    ];
  }

  /** Put back whatever is being dragged. Whether anything was. */
  cancel() {
    const { gesture } = this;
    if (!gesture) return false;
    [gesture.isOver, this.gesture] = [true, null];
    this.store.revert(gesture);
    this.redraw();
    return true;
  }

  /** The keys of what is drawn under the pointer, smallest first. */
  under(event) {
    const { items, regions = [] } = this.stage.scene;
    const point = this.stage.toFractions(event);
    const upright = ({ box }) => spanning(pointOn(box, [0, 0]), pointOn(box, [1, 1]));
    const area = ({ box }) => Math.abs(box[2] * box[3]);
    const hits = [...items, ...regions].filter((item) => holds(upright(item), point));
    return hits.sort((a, b) => area(a) - area(b)).map((item) => item.index);
  }

  #point(event) {
    return this.stage.toFractions(event).map((share, axis) => share * sizeOf(this.store.layout)[axis]);
  }

  #pixels(count) {
    return sizeOf(this.store.layout).map((side, axis) => (count * side) / this.stage.scale[axis]);
  }

  #handles() {
    const { selection, layout } = this.store;
    const item = selection.length === 1 && itemAt(layout, selection[0]);
    return item && isPlaced(item) ? HANDLES.map((shares) => pointOn(boxOf(item), shares)) : [];
  }

  #handleAt(event) {
    const [point, handles] = [this.#point(event), this.#handles()];
    const reach = this.#pixels(HANDLE_PIXELS[event.pointerType] ?? HANDLE_PIXELS.other);
    const isNear = (handle) => handle.every((value, axis) => Math.abs(value - point[axis]) <= reach[axis]);
    const near = handles.findIndex(isNear);
    if (near < 0) return -1;
    // The middle of a small box is within reach of its handles too, and must still move it.
    const [x, y, width, height] = spanning(handles[0], handles[3]);
    return holds([x + width / 4, y + height / 4, width / 2, height / 2], point) ? -1 : near;
  }

  #hover(event) {
    if (!this.stage.scale) return;
    const handle = this.store.tool === "select" ? this.#handleAt(event) : -1;
    const moves = this.store.tool === "select" && this.under(event).length;
    this.stage.svg.style.cursor = handle >= 0 ? `${CURSORS[handle]}-resize` : moves ? "move" : "crosshair";
  }

  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const { store, player } = this;
    const isFinger = event.pointerType === "touch";
    document.activeElement?.blur(); // a value being typed belongs to the old selection
    this.stage.svg.setPointerCapture(event.pointerId);
    if (
      player.midFlow &&
      !player.playing &&
      store.tool === "select" &&
      (isFinger || this.under(event).length)
    ) {
      return store.select(this.under(event).slice(0, 1)); // to chart it, with the flow paused
    }
    if (player.midFlow) this.actions.settle();
    const [start, under, handle] = [this.#point(event), this.under(event), this.#handleAt(event)];
    const again = under.some((key) => store.selection.includes(key));
    const gesture = { start, under, again, screen: [event.clientX, event.clientY], kind: store.tool };
    gesture.grabs = !isFinger || store.tool !== "select" || again || handle >= 0;
    if (store.tool !== "select" || !gesture.grabs) {
      // The tool decides, or the finger may be about to scroll.
    } else if (handle >= 0 && !event.shiftKey) {
      Object.assign(gesture, {
        kind: "change",
        sides: HANDLES[handle].map((share) => (share === 0.5 ? null : share)),
      });
    } else if (under.length && !event.shiftKey) {
      if (!again) store.select([under[0]]);
      Object.assign(gesture, { kind: "change", sides: WHOLE });
    } else {
      gesture.kind = event.shiftKey || !holds([0, 0, ...sizeOf(store.layout)], start) ? "marquee" : "draw";
    }
    this.gesture = Object.assign(gesture, { revision: store.revision });
  }

  #drag(event) {
    const { gesture } = this;
    if (!event.isPrimary) return;
    if (gesture.revision !== this.store.revision) return void (this.gesture = null); // a key has edited meanwhile
    gesture.moved ||=
      Math.hypot(event.clientX - gesture.screen[0], event.clientY - gesture.screen[1]) > DRAG_PIXELS;
    if (!gesture.moved || !gesture.grabs) return;
    const [point, reach] = [this.#point(event), this.#pixels(event.altKey ? 0 : SNAP_PIXELS)];
    if (gesture.kind === "change")
      this.#change(
        point.map((value, axis) => value - gesture.start[axis]),
        reach,
      );
    else gesture.outline = spanning(...[gesture.start, point].map((end) => this.#corner(end, reach)));
    this.redraw();
  }

  /** Of a box that is being drawn: on the page, and snapped. */
  #corner(point, reach) {
    const { gesture, store } = this;
    if (gesture.kind === "marquee") return point;
    const onPage = point.map((value, axis) => Math.min(sizeOf(store.layout)[axis], Math.max(0, value)));
    const { delta, guides } = snap(
      [0, 0, 0, 0],
      onPage,
      [0, 0],
      this.#anchors([], false),
      store.layout,
      reach,
    );
    gesture.guides = guides;
    return delta;
  }

  #change(wanted, reach) {
    const { gesture, store } = this;
    if (!gesture.first && !this.#takeHold()) return;
    const { first, keys, lead, sides } = gesture;
    const least = this.#pixels(SMALLEST_PIXELS)[0];
    if (gesture.reorders) {
      const box = toFractions(changed(boxOf(lead), sides, wanted, first.layout, least), first.layout);
      const point = toFractions(
        gesture.start.map((value, axis) => value + wanted[axis]),
        first.layout,
      );
      gesture.carried = { id: idOf(lead), box };
      return this.live.carry(gesture, idOf(lead), point);
    }
    const anchors = this.#anchors(keys, this.live.active && !store.isOutline);
    const { delta, guides } = snap(boxOf(lead), wanted, sides, anchors, first.layout, reach);
    gesture.guides = guides;
    this.actions.move(gesture, sides, delta, least);
  }

  /** Whether the drag may begin. */
  #takeHold() {
    const { gesture, store } = this;
    if (!this.writer.permits()) return void (this.gesture = null);
    const keys = store.selection.filter((key) => isPlaced(itemAt(store.layout, key)));
    const lead = itemAt(store.layout, gesture.under.find((key) => keys.includes(key)) ?? keys[0]);
    const reorders = store.isOutline && gesture.sides === WHOLE && !lead.rule && !isPinned(lead, "position");
    const ids = keys.filter((key) => key >= 0).map((key) => idOf(store.layout.elements[key]));
    return Object.assign(gesture, { first: store.work, keys, lead, reorders, ids });
  }

  /** Boxes to snap to. Those that are about to make way are no use. */
  #anchors(except, onlyPinned) {
    const stays = (element, index) =>
      isPlaced(element) && !except.includes(index) && (!onlyPinned || isPinned(element, "position"));
    return this.store.layout.elements.filter(stays).map(boxOf);
  }

  #release(event) {
    const { gesture, store } = this;
    if (!gesture || !event.isPrimary) return;
    this.gesture = null;
    this.redraw();
    if (!gesture.moved) return this.#click(gesture, event.shiftKey);
    if (gesture.reorders) return this.live.drop(gesture);
    if (gesture.kind === "marquee") {
      const within = (element) => isPlaced(element) && holds(gesture.outline, centreOf(boxOf(element)));
      const caught = store.layout.elements.flatMap((element, index) => (within(element) ? index : []));
      store.select([...new Set([...(event.shiftKey ? store.selection : []), ...caught])]);
    } else if (gesture.outline?.[2] > 0 && gesture.outline[3] > 0) {
      this.actions.draw(gesture.outline);
    }
  }

  #click({ under, again, grabs }, extend) {
    const { store } = this;
    const { selection } = store;
    if (extend && under.length) {
      store.select(
        selection.includes(under[0]) ? selection.filter((key) => key !== under[0]) : [...selection, under[0]],
      );
    } else if (again) {
      const current = selection.length === 1 ? under.indexOf(selection[0]) : -1;
      store.select([under[(current + 1) % under.length]]);
    } else if (!under.length || !grabs) {
      store.select(under.slice(0, 1));
    }
  }
}
