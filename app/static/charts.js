// The charts are drawn by the server. Here they are kept current, and their cursors moved.

export class Charts {
  store;
  player;
  trigger;
  run;
  element;
  open = false;

  constructor(store, player, trigger) {
    this.store = store;
    this.player = player;
    this.trigger = trigger;
  }

  draw() {
    if (!this.open) return;
    const { run, time } = this.player;
    const element = this.store.selection[0] ?? 0;
    if (run !== this.run || element !== this.element) {
      this.run = run;
      this.element = element;
      this.trigger("charted", { model: this.store.work.model, trajectory: run?.bare, element });
    }
    for (const chart of document.querySelectorAll("#charts .js-plotly-plot")) {
      const cursor = chart.layout?.shapes?.[0];
      if (cursor && cursor.x0 !== time)
        window.Plotly.relayout(chart, { "shapes[0].x0": time, "shapes[0].x1": time });
    }
  }
}
