"""Ready examples: outlines, and boxes for each task."""

from typing import Any

import numpy as np

from layoutflow import Layout, LayoutFlow
from layoutflow.editing.text import read
from layoutflow.layout import BOX_FIELDS
from layoutflow.layout.tasks import apply_task

from .translating import knows
from .wire import editable

PHONE, PAGE = {"width": 360, "height": 640}, {"width": 612, "height": 792}


def _box(kind: str, *numbers: float, **more: Any) -> dict[str, Any]:
    """A type, with its width and height, or with its x, y, width and height."""
    return {"type": kind, **dict(zip(BOX_FIELDS[4 - len(numbers) :], numbers, strict=True)), **more}


def _sketch(*boxes: dict[str, Any]) -> list[dict[str, Any]]:
    return [box | {"pinned": ["type"]} for box in boxes]


_SCREENS = {
    "Sign up": """\
# Type, and the mock-up follows
logo
heading: Create your account
text: Plan trips with the people you travel with.
field: Email
password: Password
checkbox: Send me travel ideas
button: Sign up
link: I already have an account
""",
    "Shop": """\
toolbar
  title: Shop | icon: search
tabs: New, Home, Gifts
grid (2 columns)
  card (x4)
    picture
    text: Linen shirt
    price: $49
navigation: Home, Saved, Cart, Profile
""",
    "Settings": """\
toolbar
  icon: arrow-left | title: Settings
item
  avatar
  text: Your name
  caption: Account and billing
  icon: chevron-right
subheading: Connections
switch: Wi-Fi
switch: Bluetooth
switch (off): Location
button (bottom): Sign out
""",
    "Music": """\
toolbar
  icon: arrow-left | title: Now playing
picture (1:1)
heading: Harbour Lights
text: Evening mix
slider
caption: 1:12 | caption: 4:03
icon: skip-back | icon: play | icon: skip-forward
""",
    "Dashboard": """\
canvas: 1280x800
toolbar
  logo | title: Orders | search: Search | avatar
row
  column
    link: Overview
    link: Orders
    link: Products
  column
    heading: This week | button: New order
    row
      card
        caption: Revenue
        heading: $24,300
      card
        caption: Orders
        heading: 1,204
    card
      subheading: Last 30 days
      chart
""",
}
_PAGES = {
    "Notice": """\
heading: The night market is back
picture
paragraph: Every June the old town fills with stalls, lanterns and the smell of grilled corn.
subheading: What to eat
paragraph: Start at the bridge, where the queues are shortest before seven.
list: Grilled corn with lime\\nDumplings, steamed or fried\\nCold noodles
subheading: Getting there
paragraph: There is no parking inside the walls. Bicycles can be left behind the library.
""",
}
FIRST_PAGE = {
    "elements": [
        _box("title", 54, 84, 504, 44, name="title"),
        *(_box(kind) for kind in ("text", "text", "text", "title", "text", "text", "text")),
    ],
}

_PHONE_EXAMPLES = [
    ("types", "Six boxes", {"elements": [
        _box(kind) for kind in ("Image", "Text", "Input", "Input", "Text Button", "Text Button")
    ]}),
    ("sizes", "Product", {"elements": [
        _box("Toolbar", 360, 49), _box("Icon", 49, 49), _box("Image", 360, 220),
        _box("Text", 220, 28), _box("Text", 332, 72), _box("Text Button", 332, 44, name="buy"),
    ]}),
    ("complete", "Around a picture", {"elements": [
        _box("Toolbar", 0, 21, 360, 49), _box("Image", 110, 110, 140, 140), *[{}] * 6,
    ]}),
    ("refine", "Rough sign-up", {"elements": _sketch(
        _box("Toolbar", 4, 27, 349, 44), _box("Icon", 9, 16, 42, 53), _box("Text", 72, 39, 127, 20),
        _box("Image", 117, 104, 116, 121), _box("Input", 24, 262, 301, 44),
        _box("Input", 36, 312, 305, 37), _box("Input", 27, 374, 298, 45),
        _box("Text Button", 33, 452, 302, 41, name="sign up"), _box("Text", 88, 521, 171, 22),
    )}),
]  # fmt: skip
_PAGE_EXAMPLES = [
    ("types", "Results page", {"elements": [
        _box(kind) for kind in ("figure", "text", "table", "text", "title", "text", "text")
    ]}),
    ("sizes", "Two columns", {"elements": [
        _box("figure", 500, 200), _box("text", 500, 22), _box("title", 110, 12),
        *(_box("text", 244, height) for height in (150, 220, 120, 110, 130)),
    ]}),
    ("complete", "First page", FIRST_PAGE),
    ("complete", "Around a figure", {"elements": [_box("figure", 315, 280, 244, 170), *[{}] * 8]}),
    ("refine", "Rough article", {"elements": _sketch(
        _box("figure", 60, 66, 489, 214), _box("text", 47, 298, 515, 27), _box("title", 58, 349, 118, 14),
        _box("text", 46, 366, 254, 172), _box("text", 60, 533, 236, 190),
        _box("text", 321, 341, 232, 141), _box("list", 326, 497, 238, 93), _box("text", 309, 601, 253, 128),
    )}),
]  # fmt: skip


def examples_for(pipeline: LayoutFlow) -> list[dict[str, Any]]:
    """The written ones for a model that knows their types; for any other, its own samples."""
    kinds = (PHONE, _PHONE_EXAMPLES, _SCREENS), (PAGE, _PAGE_EXAMPLES, _PAGES)
    for canvas, boxes, written in kinds:
        outlines = written
        found = [
            (task, name, Layout.from_dict({"canvas": canvas, **data})) for task, name, data in boxes
        ]
        if all(knows(pipeline.config, e.type) for *_, layout in found for e in layout.elements):
            break
    else:
        found, outlines = _from_samples(pipeline), {}
    blank = Layout.from_dict({"canvas": found[0][2].canvas, "elements": [{}] * 9})
    found.append(("unconditional", "Nine elements", blank))
    readable = {
        name: text
        for name, text in outlines.items()
        if all(knows(pipeline.config, e.type) for e in read(text).elements)
    }
    return [
        *({"task": "types", "name": name, "outline": text} for name, text in readable.items()),
        *(
            {"task": task, "name": name, "layout": editable(one, pipeline)}
            for task, name, one in found
        ),
    ]


def _from_samples(pipeline: LayoutFlow) -> list[tuple[str, str, Layout]]:
    count = int(np.argmax(pipeline.config.count_histogram)) + 1
    sample = pipeline.generate(
        {"canvas": pipeline.config.canvas}, elements=count, seed=0, best_of=4
    )[0]
    first, *rest = boxes = sample.to_dict()["elements"]
    shifts = np.random.default_rng(0).normal(0, 0.012, (count, 2)) * sample.size
    rough = [
        box | {"x": round(box["x"] + dx, 2), "y": round(box["y"] + dy, 2)}
        for box, (dx, dy) in zip(boxes, shifts.tolist(), strict=True)
    ]
    partial = {"complete": [first, *[{}] * len(rest)], "refine": _sketch(*rough)}
    layouts = {task: apply_task(sample, task) for task in ("types", "sizes")}
    layouts |= {
        t: Layout.from_dict({"canvas": sample.canvas, "elements": e}) for t, e in partial.items()
    }
    return [(task, f"Example: {task}", layout) for task, layout in layouts.items()]
