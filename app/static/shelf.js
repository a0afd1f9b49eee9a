// The browser's database of documents. Each has a small `entry`, to list, and its `content`.

const STORES = ["entries", "contents"];

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Shelf {
  #database = null;

  /** The latest first. */
  async entries() {
    const all = await this.#with("readonly", (entries) => resultOf(entries.getAll()));
    return all.toSorted((one, other) => other.updated - one.updated);
  }

  /** Null if there is none. */
  read(id) {
    return this.#with("readonly", async (...stores) => {
      const [entry, content] = await Promise.all(stores.map((store) => resultOf(store.get(id))));
      return entry ? { entry, content } : null;
    });
  }

  /** Whether it was written: it is not if another tab has written it since it had the stamp `known`. */
  write(entry, content, known) {
    return this.#with("readwrite", async (entries, contents) => {
      const stored = await resultOf(entries.get(entry.id));
      if (stored && stored.stamp !== known) return false;
      entries.put(entry, entry.id);
      contents.put(content, entry.id);
      return true;
    });
  }

  remove(id) {
    return this.#with("readwrite", (...stores) => stores.forEach((store) => store.delete(id)));
  }

  /** What `act` gives, once the transaction has lasted. */
  async #with(mode, act) {
    this.#database ??= await this.#open();
    const transaction = this.#database.transaction(STORES, mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([act(...STORES.map((name) => transaction.objectStore(name))), done]);
    return result;
  }

  #open() {
    const request = indexedDB.open("layoutflow", 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    return resultOf(request);
  }
}
