// Requests to the server, and the line that reports on them.

import { write } from "./dom.js";

const NOTE_MS = 4000;

export class Transport {
  server;
  store;
  messageNode;
  timer;
  pending = 0;

  constructor(server, store, messageNode) {
    this.server = server;
    this.store = store;
    this.messageNode = messageNode;
  }

  /** The answer, or null once the reason has been shown. Nobody asked for a `quiet` one. */
  async ask(action, fields, { quiet = false } = {}) {
    const request = { action, model: this.store.work?.model, ...fields };
    this.pending++;
    const answer = await this.server.ask(request).catch(() => null);
    this.pending--;
    if (answer?.error || !answer || !Object.keys(answer).length) {
      if (!quiet) this.fail(answer?.error ?? "The server did not answer, or the request was too large.");
      return null;
    }
    return answer;
  }

  note(text) {
    this.#show(text, false);
    this.timer = setTimeout(() => this.#show("", false), NOTE_MS);
  }

  fail(text) {
    this.#show(text, true);
  }

  dismiss() {
    this.#show("", false);
  }

  #show(text, isError) {
    clearTimeout(this.timer);
    write(this.messageNode, text);
    this.messageNode.classList.toggle("error", isError);
  }
}
