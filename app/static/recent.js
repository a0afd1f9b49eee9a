// The list of documents.

import { make, set, sync, write } from "./dom.js";

export class Recent {
  list;
  store;
  documents;
  messages;
  popovers;

  constructor({ parts, store, documents, messages, popovers }) {
    this.list = parts.documents;
    this.store = store;
    this.documents = documents;
    this.messages = messages;
    this.popovers = popovers;
    popovers.onOpen("documents", () => {
      this.list.replaceChildren(); // or an old row could change under the pointer
      this.#draw();
    });
  }

  async #draw() {
    const row = () => make("li", {}, make("button"), make("small"), make("button", {}, "×"));
    sync(this.list, await this.documents.list(), row, (node, { id, name, updated }) => {
      const [opener, time, remover] = node.children;
      const isOpen = id === this.store.document.id;
      write(set(opener, { "aria-pressed": isOpen }), name);
      write(time, new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }));
      set(remover, { "aria-label": `Delete ${name}`, title: "Delete" }).disabled = isOpen;
      opener.onclick = () => {
        this.popovers.close();
        this.documents.open(id);
      };
      remover.onclick = () => this.#remove(id, name);
    });
  }

  async #remove(id, name) {
    const restore = await this.documents.remove(id);
    this.messages.note(`Deleted “${name}”.`, {
      label: "Bring it back",
      act: () => restore().then(() => this.#draw()),
    });
    this.#draw();
  }
}
