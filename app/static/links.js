// A link holds a copy of the work after its #, so no server sees it.

import { bare } from "./layout.js";

const through = (data, stream) => new Blob([data]).stream().pipeThrough(stream);

export async function linkTo({ document, work }) {
  const { model, task, seed, sample, outline, layout } = work;
  const json = JSON.stringify({
    name: document.name,
    model,
    task,
    seed,
    sample,
    outline,
    layout: bare(layout),
  });
  const bytes = await new Response(through(json, new CompressionStream("deflate-raw"))).arrayBuffer();
  const packed = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return `${location.href.split("#")[0]}#work=${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** What the address holds, with its `layout` as text; null if nothing. The first links were not packed. */
export async function workInLink(mostBytes) {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("work") && !fields.has("layout")) return null;
  // From here on it is a document, and a reload should not open it again.
  history.replaceState(null, "", location.href.split("#")[0]);
  if (!fields.has("work")) return Object.fromEntries(fields);
  const packed = atob(fields.get("work").replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
  let size = 0;
  const limited = new TransformStream({
    transform: (chunk, out) => ((size += chunk.length) > mostBytes ? out.error() : out.enqueue(chunk)),
  });
  const work = await new Response(
    through(bytes, new DecompressionStream("deflate-raw")).pipeThrough(limited),
  ).json();
  return { ...work, layout: JSON.stringify(work.layout) };
}
