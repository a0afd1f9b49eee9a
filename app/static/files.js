// In and out: files, pasted text and links. The server reads and writes every format.

import { make } from "./dom.js";
import { bare, isPlaced } from "./layout.js";
import { linkTo, workInLink } from "./links.js";

const PASTED = "the pasted text";
const MOST_EXPORTED = 1_800_000; // characters of pictures, within the server's limit on a request

async function toBase64(blob) {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob);
  });
  return reader.result?.split("base64,")[1] ?? "";
}

export class Files {
  parts;
  store;
  transport;
  messages;
  documents;
  generation;
  popovers;
  setup;

  /** `putPicture` takes a file, and the event of its drop if there is one. */
  constructor(
    { root, parts, store, transport, messages, documents, generation, popovers, setup },
    putPicture,
  ) {
    this.parts = parts;
    this.store = store;
    this.transport = transport;
    this.messages = messages;
    this.documents = documents;
    this.generation = generation;
    this.popovers = popovers;
    this.setup = setup;
    const take = (file, event) =>
      file.type.startsWith("image/") ? putPicture(file, event) : this.open(file);
    for (const input of [parts.file, parts.picture]) {
      input.addEventListener("change", async () => {
        if (input.files.length) await take(input.files[0]);
        input.value = "";
      });
    }
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      take(event.dataTransfer.files[0], event);
    });
    document.addEventListener("paste", (event) => {
      const [[file], text] = [event.clipboardData.files, event.clipboardData.getData("text")];
      const isTyping = event.target.closest?.("textarea, input:not([type=file], [type=range], [type=radio])");
      if (isTyping && event.target !== parts.pasted) return;
      if (text.trim()) this.openText(text);
      else if (file) take(file);
    });
    for (const button of root.querySelectorAll("[data-export]"))
      button.onclick = () => this.export(button.dataset.export);
    popovers.onOpen("share", async () => (parts.link.value = await linkTo(store)));
  }

  copyLink() {
    this.parts.link.select();
    // If the browser refuses, it stays selected, to copy by hand.
    navigator.clipboard?.writeText(this.parts.link.value).then(
      () => this.messages.note("The link is copied."),
      () => {},
    );
  }

  /** Whether there was one that could be opened. */
  async followLink() {
    const linked = await workInLink(this.setup.limits.upload).catch(() =>
      this.messages.fail("This link is damaged or cut short."),
    );
    if (!linked) return false;
    const { name, model, task, seed, sample, outline, layout } = linked;
    const work = {
      task: Object.hasOwn(this.setup.tasks, task) ? task : "complete",
      seed: /^\d{1,18}$/.test(seed) ? String(seed) : null,
      sample: Number.isInteger(sample) ? sample : 0,
      ...(typeof outline === "string" && { outline }),
    };
    const options = { name: typeof name === "string" ? name.slice(0, 80) : "From a link", work };
    return this.open(new File([layout], "the link"), {
      ...options,
      ...(Object.hasOwn(this.store.models, model) && { model }),
    });
  }

  openText(text) {
    return this.open(new File([text], PASTED), { name: "Pasted" });
  }

  /** As a new document. Whether it worked. */
  async open(file, { name = file.name.replace(/\.[^.]*$/, ""), position = 0, model, work = {} } = {}) {
    const { store, messages } = this;
    const { upload } = this.setup.limits;
    this.popovers.close();
    if (file.size > upload)
      return void messages.fail(
        `${file.name}: it is larger than ${upload.toLocaleString("en")} bytes; use the command line for it.`,
      );
    const fields = { name: file.name, content: await toBase64(file), position, ...(model && { model }) };
    const answer = await this.transport.ask("open", fields);
    if (!answer) return false;
    const { layout, pictures } = answer;
    const outline = work.outline ?? answer.outline;
    const isUnset = outline !== null && !layout.elements.every(isPlaced);
    const opened = {
      model: answer.model,
      ...work,
      layout,
      outline,
      themed: /^\s*theme\s*:/im.test(outline),
      due: isUnset ? "outline" : null,
    };
    this.parts.pasted.value = "";
    this.documents.create(position ? `${name} ${position + 1}` : name, opened, { pictures });
    if (outline === null && !store.complete && layout.elements.length) await this.generation.generate();
    const next = { label: "Open the next", act: () => this.open(file, { name, position: position + 1 }) };
    const what = answer.more || position ? `layout ${position + 1} of ${file.name}` : file.name;
    if (!messages.text)
      messages.note(
        [`Opened ${what} as a new document.`, ...answer.notes].join(" It "),
        answer.more ? next : null,
      );
    return true;
  }

  async export(extension) {
    const { store, messages } = this;
    const { layout, flow, work } = store;
    this.popovers.close();
    if (extension === ".outline") return this.#download(new Blob([work.outline]), extension);
    if (extension === ".gif" && !flow)
      return messages.fail("The canvas has changed since its flow. Generate for a new one.");
    const used = layout.elements.map(({ src }) => src).filter((name) => Object.hasOwn(store.pictures, name));
    const embedded = Object.fromEntries(used.map((name) => [name, store.pictures[name].href]));
    if (Object.values(embedded).join("").length > MOST_EXPORTED)
      return messages.fail(
        "Its pictures are too large to export together. Take some out, or use the command line.",
      );
    const content =
      extension === ".gif"
        ? { model: flow.packed.model, trajectory: { ...flow.bare, layout: bare(layout) } }
        : { layout };
    const style = store.view.wireframe ? "mockup" : "boxes";
    const answer = await this.transport.ask("export", { name: extension, style, embedded, ...content });
    if (answer)
      this.#download(
        new Blob([Uint8Array.from(atob(answer.content), (one) => one.charCodeAt(0))]),
        extension,
      );
  }

  #download(blob, extension) {
    const href = URL.createObjectURL(blob);
    make("a", { href, download: this.store.document.name + extension }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
