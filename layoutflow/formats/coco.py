"""COCO: an image for each layout, an annotation for each element, in pixels.

What COCO has no field for is kept under a `layoutflow` key, which other tools ignore.
"""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any

from ..errors import LayoutFlowError
from ..layout import BOX_FIELDS, Layout
from .appearance import picture_size
from .record import Record

OWN_KEY = "layoutflow"


def is_coco(value: Any) -> bool:
    return isinstance(value, dict) and "annotations" in value and "elements" not in value


def without_outline(item: dict[str, Any]) -> dict[str, Any]:
    """Drops an annotation's polygons as it is parsed: they are most of a large file."""
    if "image_id" in item and "bbox" in item:
        item.pop("segmentation", None)
    return item


def read_coco(coco: dict[str, Any], origin: str) -> Iterator[Record]:
    where = origin
    try:
        names = {str(category["id"]): category["name"] for category in coco["categories"]}
        found: dict[str, list[Any]] = {str(image["id"]): [] for image in coco["images"]}
        if len(found) < len(coco["images"]):
            raise LayoutFlowError("two images have the same id", origin)
        for index, annotation in enumerate(coco["annotations"]):
            where = f"{origin}, annotation {index}"
            found[str(annotation["image_id"])].append(annotation)
        for image in coco["images"]:
            where = f"{origin}, image {image['id']}"
            yield _read_image(image, found.pop(str(image["id"])), names, where)
    except KeyError as error:
        raise LayoutFlowError(f"the COCO key or id {error} is missing", where) from None
    except LayoutFlowError:
        raise
    except (AttributeError, TypeError, ValueError, ZeroDivisionError):
        message = "COCO needs lists of images, categories and annotations, each bbox four numbers"
        raise LayoutFlowError(message, where) from None


def _read_image(image: Any, annotations: list[Any], names: dict[str, str], where: str) -> Record:
    canvas = {"width": image["width"], "height": image["height"]}
    named = {"file_name": image["file_name"]} if "file_name" in image else {}
    layout = image.get(OWN_KEY, {"canvas": canvas, **named})
    elements = []
    for annotation in annotations:
        box = [float(n) if isinstance(n, str) else n for n in annotation["bbox"]]
        if "canvas" not in layout:
            box = [round(n / side, 12) for n, side in zip(box, [*canvas.values()] * 2, strict=True)]
        element = dict(
            zip(BOX_FIELDS, box, strict=True), type=names[str(annotation["category_id"])]
        )
        if element["width"] and element["height"]:
            elements.append(element | annotation.get(OWN_KEY, {}))
    return Record(layout | {"elements": elements}, where, len(annotations) - len(elements))


def write_coco(layouts: Iterable[Layout], out: IO[str]) -> None:
    categories: dict[str, int] = {}
    images, count = [], 0
    out.write('{"annotations": [')
    for image_id, layout in enumerate(layouts, 1):
        layout.boxes()  # refuses a layout with gaps
        size = layout.size if layout.canvas else picture_size(layout)
        scale = (1, 1) if layout.canvas else size
        own = layout.to_dict()
        for element, rest in zip(layout.elements, own.pop("elements"), strict=True):
            if element.type is None:
                raise LayoutFlowError("COCO needs a type for every element", layout.origin)
            box = [element.value(field) * scale[i % 2] for i, field in enumerate(BOX_FIELDS)]
            count += 1
            annotation = {
                "id": count,
                "image_id": image_id,
                "category_id": categories.setdefault(element.type, len(categories) + 1),
                "bbox": box,
                "area": box[2] * box[3],
                "iscrowd": 0,
                OWN_KEY: {k: v for k, v in rest.items() if k not in ("type", *BOX_FIELDS)},
            }
            out.write((",\n" if count > 1 else "\n") + json.dumps(annotation))
        image = {"id": image_id, "file_name": own.get("file_name", f"layout-{image_id}.png")}
        images.append(json.dumps(image | {"width": size[0], "height": size[1], OWN_KEY: own}))
    listed = json.dumps([{"id": number, "name": name} for name, number in categories.items()])
    out.write('\n], "images": [\n' + ",\n".join(images) + f'\n], "categories": {listed}}}\n')
