// Charts of the flow on view. The server makes them; here they are shown, and their cursors moved.

import { make, sync, write } from "./dom.js";
import { titleOf } from "./layout.js";

export class Charts {
  parts;
  store;
  player;
  transport;
  address;
  #asked = [];
  #plotly = null;

  constructor({ parts, store, player, transport, setup }) {
    this.parts = parts;
    this.store = store;
    this.player = player;
    this.transport = transport;
    this.address = setup.plotly;
  }

  draw() {
    const { parts, store } = this;
    if (!parts.charted.offsetParent) return;
    const { run, time } = this.player;
    const element = Math.min(store.selected[0] ?? 0, (run?.packed.layout.elements.length ?? 1) - 1);
    parts.charts.hidden = !run;
    write(
      parts.charted,
      run
        ? describe(run, element)
        : store.run
          ? "Out of date: the canvas has changed since its flow. Generate for a new one."
          : "There is no flow yet. Press Generate.",
    );
    if (run && (run !== this.#asked[0] || element !== this.#asked[1]))
      this.#fetch((this.#asked = [run, element]));
    for (const chart of parts.charts.querySelectorAll(".js-plotly-plot")) {
      if (chart.layout.shapes[0].x0 !== time)
        window.Plotly.relayout(chart, { "shapes[0].x0": time, "shapes[0].x1": time });
    }
  }

  async #fetch(wanted) {
    const [run, position] = wanted;
    this.#plotly ??= new Promise(
      (resolve) => (document.head.appendChild(make("script", { src: this.address })).onload = resolve),
    );
    this.parts.charts.classList.add("stale");
    const asking = this.transport.ask("chart", { model: run.packed.model, trajectory: run.bare, position });
    const [answer] = await Promise.all([asking, this.#plotly]);
    if (!answer || wanted !== this.#asked) return;
    const create = () => make("figure", {}, make("h2"), make("small"), make("div"));
    sync(this.parts.charts, answer.charts, create, (node, { title, line, figure }) => {
      write(node.children[0], title);
      write(node.children[1], line);
      window.Plotly.react(node.lastChild, figure.data, figure.layout, {
        displayModeBar: false,
        responsive: true,
      });
    });
    this.parts.charts.classList.remove("stale");
    this.draw();
  }
}

function describe({ title, origin, packed }, index) {
  return `${title ? `${title}. ` : ""}${origin}, box ${index} (${titleOf(packed.layout.elements[index])}). Select another to chart it.`;
}
