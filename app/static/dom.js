// Small helpers for the DOM. Users' text only ever reaches it as textContent or a value.

const SVG_TAGS = new Set(["svg", "g", "rect", "path", "text"]);

export function make(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.append(...children);
  return set(node, attributes);
}

export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Give `parent` one child for each item. Children are reused, so keyboard focus survives. */
export function sync(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, index) =>
    update(parent.children[index] ?? parent.appendChild(create(index)), item, index),
  );
}

export const stillPreferred = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const mix = (from, to, share) => from.map((value, i) => value + (to[i] - value) * share);
export const newId = () => Math.random().toString(36).slice(2, 11);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** The nodes under `root` that have `data-${attribute}`, by its value. */
export function named(root, attribute) {
  const nodes = [...root.querySelectorAll(`[data-${attribute}]`)];
  return Object.fromEntries(nodes.map((node) => [node.dataset[attribute], node]));
}

/** A form that is only a way to press Enter. The browser checks its fields first. */
export function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(form.elements);
  });
}

/** Write a field's value, unless that would only move the caret. */
export function fill(input, value) {
  if (input.value !== String(value)) input.value = value;
}
