// The step slider, its clock and its filmstrip. Playing asks nothing of the server.

import { set, stillPreferred, sync, write } from "./dom.js";
import { flowScene } from "./scenes.js";
import { thumbnail } from "./stage.js";

const DURATION_MS = 1800;
const FILM_FRAMES = 9;
const FILM_DELAY_MS = 200; // neither a first frame nor a drag need wait for the filmstrip

export class Player {
  parts;
  button;
  store;
  redraw;
  lastTick;
  filmed;
  #filming;
  share = 1; // of the way through the steps; at 1 the canvas shows the layout, to be edited
  playing = false;
  goal = 1; // the share at which playing stops
  comparison = null; // runs shown side by side; the slider follows the first

  constructor({ parts, buttons, store, redraw }) {
    this.parts = parts;
    this.button = buttons.togglePlay;
    this.store = store;
    this.redraw = redraw;
    parts.slider.addEventListener("input", () => this.seek(parts.slider.value / this.run.last));
    parts.slider.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      this.seek((Math.round(this.position) + direction) / this.run.last);
    });
  }

  get run() {
    return this.comparison?.[0] ?? this.store.flow;
  }

  get position() {
    return this.share * this.run.last;
  }

  get time() {
    return this.run ? this.run.at(this.position).time : 1;
  }

  get midFlow() {
    return Boolean(this.run) && this.share < 1;
  }

  seek(share) {
    this.share = Math.min(1, Math.max(0, share));
    this.playing = false;
    this.redraw();
  }

  /** For a flow that the user did not ask to watch. */
  autoplay() {
    this.seek(1);
    if (!stillPreferred()) this.toggle();
  }

  /** Play up to this share, or jump back to it. */
  glide(share) {
    if (share <= this.share || stillPreferred()) return this.seek(share);
    this.playing = false;
    this.toggle(share);
  }

  toggle(goal = 1) {
    this.goal = goal;
    this.playing = Boolean(this.run) && !this.playing;
    if (this.playing && this.share === 1) this.share = 0;
    this.lastTick = null;
    this.redraw();
  }

  tick(now) {
    if (!this.playing) return;
    this.share = Math.min(this.goal, this.share + (now - (this.lastTick ?? now)) / DURATION_MS);
    this.playing = this.share < this.goal;
    this.lastTick = now;
  }

  draw() {
    const { run, parts } = this;
    this.button.disabled = parts.slider.disabled = !run;
    set(this.button, { "aria-label": this.playing ? "Pause" : "Play" });
    set(parts.slider, { max: run?.last ?? 1 }).value = run ? this.position : 1;
    const clock = run && `step ${Math.floor(this.position + 1e-6)}/${run.last}, t = ${this.time.toFixed(2)}`;
    write(parts.clock, clock ?? (this.store.run ? "edited since its flow" : "no flow yet"));
    if (run !== this.filmed) {
      this.filmed = run;
      clearTimeout(this.#filming);
      this.#filming = setTimeout(() => this.#drawFilmstrip(), FILM_DELAY_MS);
    }
  }

  #drawFilmstrip() {
    const { run } = this;
    const count = run ? Math.min(FILM_FRAMES, run.last + 1) : 0;
    const steps = Array.from({ length: count }, (_, frame) => Math.round((frame * run.last) / (count - 1)));
    sync(this.parts.filmstrip, steps, thumbnail, (button, step) => {
      set(button, { "aria-label": `Step ${step}`, title: `Step ${step}` }).onclick = () =>
        this.seek(step / run.last);
      button.stage.draw(flowScene(run, step, this.store));
    });
  }
}
