// A picture that is put on a box stays in this browser. The layout has only its name and its shape.

import { idOf, indexOfId, setType } from "./layout.js";

const LONGEST_SIDE = 1024;
const LARGEST_PNG = 150_000; // characters; a larger picture is kept as a JPEG, on white
const MOST = 64; // in one document

async function shrunk(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(scale * side)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.drawImage(bitmap, 0, 0, width, height);
  const png = canvas.toDataURL("image/png");
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "#fff" });
  context.fillRect(0, 0, width, height);
  const href = png.length <= LARGEST_PNG ? png : canvas.toDataURL("image/jpeg", 0.82);
  return { href, shape: Math.min(100, Math.max(0.01, width / height)) };
}

/** One that an outline's line can hold, and that no other picture has. */
function nameFor(file, { href }, pictures) {
  const [, stem, extension = ".png"] = file.name.replace(/[|\\\s]+/g, "-").match(/^(.*?)(\.[a-z]\w{1,3})?$/i);
  const isFree = (name) => !Object.hasOwn(pictures, name) || pictures[name].href === href;
  for (let number = 1; ; number++) {
    const name = `${stem || "picture"}${number > 1 ? `-${number}` : ""}${extension}`;
    if (isFree(name)) return name;
  }
}

/** On the first box under the `drop`, or in the selection, that can show one. With none, it gets a box of its own. */
export async function putPicture(file, drop, { store, writer, messages, actions, editor, stage }) {
  const [under, centre] = drop ? [editor.under(drop), stage.toFractions(drop)] : [store.selection];
  const looks = (index) => lookOf(store.layout.elements[index], store.models);
  const target = under.find((key) => key >= 0 && ["picture", "icon", "box"].includes(looks(key)));
  const id = target === undefined ? null : idOf(store.layout.elements[target]);
  const picture = await shrunk(file).catch(() => null);
  if (!picture) return messages.fail(`${file.name}: this browser cannot read it as a picture.`);
  if (Object.keys(store.pictures).length >= MOST)
    return messages.fail(`A document holds at most ${MOST} pictures.`);
  const name = nameFor(file, picture, store.pictures);
  store.pictures = { ...store.pictures, [name]: picture };
  const type = store.model.types.find(({ look }) => look === "picture")?.name;
  const show = (element) => {
    if (lookOf(element, store.models) !== "picture" && type) setType(element, type, store.model);
    element.src = name;
  };
  if (id === null || indexOfId(store.layout, id) < 0) return actions.newBox(show, centre);
  writer.edit((layout) => {
    show(layout.elements[indexOfId(layout, id)]);
    if (!store.isOutline) layout.order ??= "any"; // a picture alone would make it an outline
  });
}

function lookOf(element, models) {
  const types = Object.values(models).flatMap((model) => model.types);
  return types.find(({ name }) => name === element.type)?.look ?? "box";
}
