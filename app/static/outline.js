// The outline editor: a plain text area over a mirror that numbers and marks its lines.

import { fill, make, sync, write } from "./dom.js";

const SNIPPETS = {
  heading: "heading: Welcome",
  text: "text: A few words",
  picture: "picture",
  field: "field: Email",
  button: "button: Continue",
  switch: "switch: Remind me",
  card: "card\n  subheading: A title\n  text: A few words",
  list: "item (x3)\n  avatar\n  text: A name\n  caption: A detail",
  toolbar: "toolbar\n  icon: arrow-left | title: A title",
  navigation: "navigation: Home, Search, Profile",
};
const INDENT = "  ";
const BURST_MS = 1000; // typing with no longer pause is undone together
const FAULT_DELAY_MS = 500; // a line is seldom right halfway through

const indentOf = (line) => line.match(/^\s*/)[0];

export class OutlineEditor {
  parts;
  area;
  store;
  writer;
  redraw;
  #burst = { at: -Infinity };

  constructor({ parts, store, writer, redraw }) {
    this.parts = parts;
    this.area = parts.outline;
    this.store = store;
    this.writer = writer;
    this.redraw = redraw;
    this.area.addEventListener("input", () => this.#typed());
    this.area.addEventListener("keydown", (event) => this.#key(event));
    for (const type of ["click", "keyup"]) this.area.addEventListener(type, () => this.#selectAtCaret());
    for (const [name, text] of Object.entries(SNIPPETS)) {
      const button = make("button", { title: text, "aria-label": `Insert ${name}` }, name);
      button.onclick = () => this.insert(text);
      parts.snippets.append(button);
    }
  }

  draw() {
    const { store, parts, area } = this;
    const { outline, due, faults } = store.work;
    const isBag = outline === null && store.layout.elements.length > 0;
    parts.bag.hidden = !isBag;
    parts.sheet.hidden = parts.snippets.hidden = parts.syntax.hidden = isBag;
    area.readOnly = due === "layout"; // it is about to be renewed
    if (area.value !== (outline ?? "")) {
      const caret = area.selectionStart;
      fill(area, outline ?? "");
      area.setSelectionRange(caret, caret);
    }
    const shown = performance.now() - this.#burst.at >= FAULT_DELAY_MS ? (faults ?? []) : [];
    this.#listFaults(shown);
    const picked = store.selected.map((index) => store.layout.elements[index].$page.line);
    sync(
      parts.mirror,
      area.value.split("\n"),
      () => make("div"),
      (row, line, index) => {
        write(row, line);
        row.classList.toggle(
          "wrong",
          shown.some((fault) => fault.line === index + 1),
        );
        row.classList.toggle("picked", !due && picked.includes(index + 1));
      },
    );
  }

  /** After the block that the selection is in; or else last, but before what stands at the foot. */
  insert(snippet) {
    const lines = this.#lines();
    const picked = this.store.layout.elements[this.store.selected.at(-1)]?.$page.line;
    const foot = lines.findIndex((line) => /^(navigation|\S[^:]*\(.*bottom)/.test(line));
    const [indent, usual] = [picked ? indentOf(lines[picked - 1] ?? "") : "", foot < 0 ? lines.length : foot];
    const head = lines.findIndex((line) => !/^\s*(#|canvas|theme|$)/.test(line));
    const at =
      snippet.startsWith("toolbar") && head >= 0 ? head : picked ? endOfBlock(lines, picked - 1) : usual;
    const added = snippet.split("\n").map((line) => indent + line);
    this.writer.type(`${lines.toSpliced(at, 0, ...added).join("\n")}\n`);
    this.selectWords(
      at +
        Math.max(
          0,
          added.findIndex((line) => line.includes(": ")),
        ),
    );
  }

  /** The lines of the selected element, and of all that it holds. */
  duplicate() {
    const [lines, line] = [this.#lines(), this.store.layout.elements[this.store.selected[0]]?.$page.line];
    if (!line || !this.writer.permits()) return;
    const end = endOfBlock(lines, line - 1);
    this.writer.type(`${lines.toSpliced(end, 0, ...lines.slice(line - 1, end)).join("\n")}\n`);
  }

  /** So that typing replaces them: these words of a line, or else its last. */
  selectWords(row, words = "") {
    this.draw();
    const lines = this.area.value.split("\n");
    if (lines[row] === undefined || matchMedia("(pointer: coarse)").matches) return;
    const last = lines[row].split(": ").slice(1).at(-1) ?? "";
    const chosen = words && lines[row].includes(words) ? words : last;
    if (!chosen && !words) return;
    const start = lines.slice(0, row).join("\n").length + Math.sign(row) + lines[row].lastIndexOf(chosen);
    this.area.focus();
    this.area.setSelectionRange(start, start + chosen.length);
  }

  #listFaults(faults) {
    const row = () => make("p", {}, make("span"), make("button", { class: "link" }));
    sync(this.parts.fault, faults, row, ({ children: [words, mender] }, { line, cause, mend }) => {
      write(words, `${line ? `Line ${line}: ` : ""}${cause} `);
      write(mender, mend ? `Make it “${mend.trim().split(":")[0]}”` : "");
      mender.hidden = !mend;
      mender.onclick = () =>
        this.writer.type(
          this.area.value
            .split("\n")
            .with(line - 1, mend)
            .join("\n"),
        );
    });
  }

  #lines() {
    const text = (this.store.work.outline ?? "").trimEnd();
    return text ? text.split("\n") : [];
  }

  #typed() {
    const now = performance.now();
    this.#burst = Object.assign(now - this.#burst.at < BURST_MS ? this.#burst : {}, { at: now });
    this.writer.type(this.area.value, { gesture: this.#burst });
    setTimeout(this.redraw, FAULT_DELAY_MS + 20);
  }

  #selectAtCaret() {
    const { store, area } = this;
    if (store.work.due || !store.isOutline) return;
    const line = area.value.slice(0, area.selectionStart).split("\n").length;
    const first = store.layout.elements.findIndex((element) => element.$page.line === line);
    store.select(first < 0 ? [] : [first]);
  }

  /** Enter keeps the indent, and Tab changes it. */
  #key(event) {
    const { area } = this;
    if (area.readOnly || event.ctrlKey || event.metaKey || event.isComposing) return;
    const [from, to] = [area.selectionStart, area.selectionEnd];
    const start = area.value.lastIndexOf("\n", from - 1) + 1;
    if (event.key === "Enter") {
      area.setRangeText(`\n${indentOf(area.value.slice(start, from))}`, from, to, "end");
    } else if (event.key === "Tab") {
      const end = `${area.value}\n`.indexOf("\n", to);
      const before = area.value.slice(start, end);
      const after = event.shiftKey ? before.replace(/^ {1,2}/gm, "") : before.replace(/^/gm, INDENT);
      area.setRangeText(after, start, end);
      const caret = Math.max(start, to + after.length - before.length);
      area.setSelectionRange(from === to ? caret : start, caret);
    } else {
      return;
    }
    event.preventDefault();
    this.#typed();
  }
}

function endOfBlock(lines, start) {
  const depth = indentOf(lines[start] ?? "").length;
  const end = lines.findIndex((line, at) => at > start && line.trim() && indentOf(line).length <= depth);
  return end < 0 ? lines.length : end;
}
