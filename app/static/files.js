// In and out: files, pasted text and links. The server reads and writes every format.

import { make } from "./dom.js";

async function toBase64(blob) {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob);
  });
  return reader.result?.split("base64,")[1] ?? "";
}

export class Files {
  generation;
  parts;
  store;
  transport;
  uploadLimit;

  constructor({ root, parts, store, transport, generation, uploadLimit }) {
    this.generation = generation;
    this.parts = parts;
    this.store = store;
    this.transport = transport;
    this.uploadLimit = uploadLimit;
    parts.file.addEventListener("change", async () => {
      if (parts.file.files.length) await this.open(parts.file.files[0]);
      parts.file.value = "";
    });
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.open(event.dataTransfer.files[0]);
    });
    document.addEventListener("paste", (event) => {
      if (!event.target.closest?.("input, textarea")) this.openText(event.clipboardData.getData("text"));
    });
    for (const button of root.querySelectorAll("[data-export]"))
      button.onclick = () => this.export(button.dataset.export);
  }

  show() {
    const { model, task, seed, layout } = this.store.work;
    const fields = new URLSearchParams({ model, task, seed: seed ?? "", layout: JSON.stringify(layout) });
    this.parts.link.value = `${location.href.split("#")[0]}#${fields}`;
    this.parts.files.showModal();
  }

  copyLink() {
    this.parts.link.select();
    navigator.clipboard?.writeText(this.parts.link.value).catch(() => {}); // it stays selected, to copy by hand
  }

  openText(text, name = "the pasted text", settings = {}) {
    return this.open(new File([text], name), settings);
  }

  /** Whether it worked. If not, the canvas is as it was. */
  async open(file, settings = {}) {
    const { store, transport } = this;
    this.parts.files.close();
    if (file.size > this.uploadLimit) {
      transport.fail(
        `${file.name}: it is larger than ${this.uploadLimit.toLocaleString("en")} bytes; use the command line for it.`,
      );
      return false;
    }
    const [model, { revision }] = [settings.model ?? store.work.model, store];
    const answer = await transport.ask("open", { model, name: file.name, content: await toBase64(file) });
    if (!answer) return false;
    if (revision !== store.revision) {
      transport.fail(`The layout changed while ${file.name} was being read; open it again.`);
      return false;
    }
    this.generation.forget();
    store.selection = [];
    store.edit((_, work) => Object.assign(work, { model, seed: null, ...settings, layout: answer.layout }), {
      run: null,
    });
    const opened = answer.more ? "Opened the first of several layouts." : `Opened ${file.name}.`;
    transport.note([opened, ...answer.notes].join(" It "));
    return true;
  }

  async export(name) {
    this.parts.files.close();
    const content = name === ".gif" ? { trajectory: this.store.run?.bare } : { layout: this.store.layout };
    const answer = await this.transport.ask("export", { name, style: this.store.view.wireframe ? "mockup" : "boxes", ...content });
    if (answer)
      make("a", {
        href: `data:application/octet-stream;base64,${answer.content}`,
        download: answer.name,
      }).click();
  }
}
