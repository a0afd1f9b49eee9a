"""COCO: an image for each layout, an annotation for each element, in pixels.

What COCO has no field for is kept under a `layoutflow` key, which other tools ignore.
"""

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import IO, Any

from ..drawing.sheet import picture_size
from ..errors import LayoutFlowError
from ..layout import BOX_FIELDS, Canvas, Layout, Provenance
from ..layout.renaming import tidy
from ..layout.values import to_number
from ..system.files import numbered_names
from .categories import Categories
from .record import Record

OWN_KEY = "layoutflow"
_INFO = {"description": "Layouts written by LayoutFlow"}


def is_coco(value: Any) -> bool:
    if not isinstance(value, dict) or "elements" in value:
        return False
    return "annotations" in value and ("images" in value or "categories" in value)


def without_outline(item: dict[str, Any]) -> dict[str, Any]:
    """Drops an annotation's polygons as it is parsed: they are most of a large file."""
    if "image_id" in item and "bbox" in item and "type" not in item:
        item.pop("segmentation", None)
    return item


def read_coco(coco: dict[str, Any], origin: str) -> Iterator[Record]:
    where = origin
    try:
        names = {str(category["id"]): category["name"] for category in coco["categories"]}
        found: dict[str, list[Any]] = {str(image["id"]): [] for image in coco["images"]}
        if len(found) < len(coco["images"]):
            raise LayoutFlowError("two images have the same id", origin)
        faults: dict[str, LayoutFlowError] = {}  # the first of each image
        for index, annotation in enumerate(coco["annotations"]):
            where = f"{origin}, annotation {index}"
            image_id = str(annotation["image_id"])
            try:
                found[image_id].append(_read_annotation(annotation, names))
            except KeyError as error:
                faults.setdefault(
                    image_id, LayoutFlowError(f"the COCO key or id {error} is missing", where)
                )
            except (TypeError, ValueError):
                faults.setdefault(
                    image_id, LayoutFlowError("its bbox should be four numbers", where)
                )
        for image in coco["images"]:
            where, elements = f"{origin}, image {image['id']}", found.pop(str(image["id"]))
            if str(image["id"]) not in faults:
                provenance = Provenance(
                    where,
                    categories=coco["categories"],
                    image_id=image["id"],
                    image_name=image.get("file_name"),
                )
                yield _read_image(image, elements, provenance)
        for fault in faults.values():
            yield Record(None, Provenance(origin), collected=True, fault=fault)
    except KeyError as error:
        raise LayoutFlowError(f"the COCO key or id {error} is missing", where) from None
    except LayoutFlowError:
        raise
    except (AttributeError, TypeError, ValueError, ZeroDivisionError):
        message = "COCO needs lists of images, categories and annotations, each bbox four numbers"
        raise LayoutFlowError(message, where) from None


def _read_annotation(annotation: Any, names: dict[str, str]) -> dict[str, Any]:
    box = dict(zip(BOX_FIELDS, annotation["bbox"], strict=True))
    return {"type": names[str(annotation["category_id"])], **box} | annotation.get(OWN_KEY, {})


def _read_image(image: Any, elements: list[Any], provenance: Provenance) -> Record:
    picture = {"width": image.get("width"), "height": image.get("height")}
    named = {"file_name": image["file_name"]} if "file_name" in image else {}
    layout = image.get(OWN_KEY, {"canvas": picture, **named})
    kept = [e for e in elements if e["width"] not in (0, "0") and e["height"] not in (0, "0")]
    canvas = layout.get("canvas", {"width": 1, "height": 1})
    if any(canvas[side] != picture[side] for side in picture):  # we scaled it to its picture
        scales = [canvas[side] / float(picture[side]) for side in picture] * 2
        for element in kept:
            for field, scale in zip(BOX_FIELDS, scales, strict=True):
                element[field] = tidy((to_number(element[field]) or 0) * scale)
        provenance = provenance._replace(page=Canvas(**picture))
    return Record(layout | {"elements": kept}, provenance, True, len(elements) - len(kept))


def write_coco(layouts: Iterable[Layout], out: IO[str], stem: str, types: Sequence[str]) -> None:
    """Images keep their ids and names, unless some have none or share one, as samples do. Then
    they are numbered, and named and sized as the pictures that `stem`.png would get."""
    categories = Categories(types)
    ids: list[Any] = []
    names: list[str | None] = []
    with tempfile.TemporaryFile("w+") as spool:  # ids are known only after the last layout
        for layout in layouts:
            categories.add(layout)
            name = layout.provenance.image_name or layout.own.get("file_name")
            ids.append(layout.provenance.image_id)
            names.append(name if isinstance(name, str) else None)
            boxes = [element.box_values() for element in layout.elements]
            spool.write(json.dumps([layout.to_dict(), boxes, layout.size, picture_size(layout)]))
            spool.write("\n")
        keeps_names = _distinct(names) or (_distinct(ids) and None not in names)
        ids = ids if _distinct(ids) else list(range(1, len(ids) + 1))
        names = names if keeps_names else [*numbered_names(f"{stem}.png", len(ids))]
        listed = categories.settle()

        spool.seek(0)
        entries, numbers = [], count(1)
        out.write('{"annotations": [')
        for line, image_id, name in zip(spool, ids, names, strict=True):
            own, boxes, canvas, drawn = json.loads(line)
            # A name of its own is that of a picture that exists already, at the canvas's size.
            size = canvas if "canvas" in own and name == own.get("file_name") else drawn
            for element, box in zip(own.pop("elements"), boxes, strict=True):
                if size != canvas:
                    box = [n * size[i % 2] / canvas[i % 2] for i, n in enumerate(box)]
                number = next(numbers)
                entry = {"id": number, "image_id": image_id} | _annotation(element, box, categories)
                out.write((",\n" if number > 1 else "\n") + json.dumps(entry))
            image = {"id": image_id, "file_name": name, "width": size[0], "height": size[1]}
            entries.append(json.dumps(image | {OWN_KEY: own}))
    rest = json.dumps({"categories": listed, "info": _INFO, "licenses": []})
    out.write('\n], "images": [\n' + ",\n".join(entries) + f"\n], {rest[1:]}\n")


def _distinct(values: Sequence[Any]) -> bool:
    return None not in values and len(set(map(str, values))) == len(values)


def _annotation(
    element: dict[str, Any], box: list[float], categories: Categories
) -> dict[str, Any]:
    category = categories[element["type"]]
    said = ("type", *BOX_FIELDS) if category["name"] == element["type"] else BOX_FIELDS
    left, top, width, height = box
    right, bottom = tidy(left + width), tidy(top + height)
    return {
        "category_id": category["id"],
        "bbox": box,
        "area": width * height,
        "iscrowd": 0,
        OWN_KEY: {key: value for key, value in element.items() if key not in said},
        "segmentation": [[left, top, right, top, right, bottom, left, bottom]],
    }
