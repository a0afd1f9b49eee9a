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
