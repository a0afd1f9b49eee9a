// Requests to the server, and what the page says while they are slow or fail.

import { pause } from "./dom.js";
import { bare } from "./layout.js";

const BUSY_MS = 150;
const SLOW_MS = 3000;
const RETRY_MS = 2000;
const SLOW = "Still waiting for the server…";
const UNREACHABLE = "The server does not answer. Your work is safe in this browser.";

export class Transport {
  server;
  store;
  root;
  messages;
  pending = 0;
  recovered = Promise.resolve(); // settles once the server answers again
  #awaited = 0; // requests that the user has been waiting for
  #isDown = false;

  constructor({ server, store, root, messages }) {
    this.server = server;
    this.store = store;
    this.root = root;
    this.messages = messages;
  }

  /** The answer, or null once the reason has been shown. Nobody is waiting for a `quiet` one. */
  async ask(action, fields, { quiet = false } = {}) {
    const stopWaiting = quiet ? null : this.#showWaiting();
    this.pending++;
    const answer = await this.#send(this.#request(action, fields));
    this.pending--;
    stopWaiting?.();
    if (!answer) this.#awaitRecovery();
    else if (answer.error && !quiet) this.messages.fail(answer.error);
    return answer?.error ? null : answer;
  }

  get isDown() {
    return this.#isDown;
  }

  #request(action, { layout, before, ...fields }) {
    const shapes = Object.entries(this.store.pictures).map(([name, { shape }]) => [name, shape]);
    const layouts = { layout: layout && bare(layout), before: before && bare(before) };
    return {
      action,
      model: this.store.work?.model,
      pictures: Object.fromEntries(shapes),
      ...layouts,
      ...fields,
    };
  }

  async #send(request) {
    const answer = await this.server.ask(request).catch(() => null);
    return answer && Object.keys(answer).length ? answer : null;
  }

  #showWaiting() {
    let counts = false;
    const busy = setTimeout(() => (counts = this.root.ariaBusy = ++this.#awaited > 0), BUSY_MS);
    const slow = setTimeout(() => this.messages.fail(SLOW), SLOW_MS);
    return () => {
      [busy, slow].forEach(clearTimeout);
      if (counts) this.root.ariaBusy = --this.#awaited > 0;
      if (!this.#awaited) this.messages.dismiss(SLOW);
    };
  }

  #awaitRecovery() {
    this.messages.fail(UNREACHABLE);
    if (this.#isDown) return;
    this.#isDown = true;
    this.recovered = (async () => {
      do await pause(RETRY_MS);
      while (!(await this.#send({ action: "draw", layout: { elements: [] } })));
      this.#isDown = false;
      this.messages.dismiss(UNREACHABLE);
    })();
  }
}
