// What is tucked away: sheets that open under the header, and tabs. Neither uses the window's size,
// which means nothing in a frame that grows with its content.

import { named, set } from "./dom.js";

export class Popovers {
  sheets;
  openers;
  current = null;
  #hooks = {};
  #cameFrom = null;

  constructor(root) {
    this.sheets = named(root, "popover");
    this.openers = named(root, "opens");
    for (const [name, button] of Object.entries(this.openers)) {
      set(button, { "aria-haspopup": "dialog", "aria-expanded": false });
      button.onclick = () => (this.current === name ? this.close() : this.open(name));
    }
    for (const type of ["pointerdown", "focusin"]) {
      root.addEventListener(type, ({ target }) => {
        if (!target.closest("[data-popover], [data-opens], [data-part=message]")) this.#hide();
      });
    }
  }

  onOpen(name, hook) {
    this.#hooks[name] = hook;
  }

  open(name) {
    this.#hide();
    this.#cameFrom = document.activeElement;
    this.current = name;
    this.#hooks[name]?.();
    if (this.openers[name]) this.openers[name].ariaExpanded = true;
    set(this.sheets[name], { tabindex: -1 }).hidden = false;
    (this.sheets[name].querySelector("form input") ?? this.sheets[name]).focus();
  }

  /** Whether one was open. */
  close() {
    if (!this.current) return false;
    this.#hide();
    this.#cameFrom?.focus();
    return true;
  }

  #hide() {
    if (!this.current) return;
    this.sheets[this.current].hidden = true;
    if (this.openers[this.current]) this.openers[this.current].ariaExpanded = false;
    this.current = null;
  }
}

export class Tabs {
  tabs;
  panels;
  onChange;

  constructor(root, onChange) {
    this.tabs = named(root, "tab");
    this.panels = named(root, "panel");
    this.onChange = onChange;
    for (const [name, tab] of Object.entries(this.tabs)) {
      tab.onclick = () => this.show(name);
      tab.onkeydown = (event) => {
        const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[event.key];
        if (!next) return;
        event.stopPropagation();
        this.show(next.dataset.tab);
        next.focus();
      };
      if (!tab.previousElementSibling) this.show(name);
    }
  }

  isShown(name) {
    return !this.panels[name].hidden;
  }

  show(name) {
    for (const tab of this.tabs[name].parentNode.children) {
      const isChosen = tab.dataset.tab === name;
      set(tab, { "aria-selected": isChosen, tabindex: isChosen ? 0 : -1 });
      this.panels[tab.dataset.tab].hidden = !isChosen;
    }
    this.onChange();
  }
}
