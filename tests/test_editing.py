"""An outline's text and its layout say the same, whichever of them is edited."""

import asyncio
import random

import numpy as np
import pytest
from conftest import OUTLINES

from app.catalogue import Catalogue
from app.lanes import Lanes
from app.service import Service
from benchmarks.mockup_flaws import flaws
from layoutflow import Layout, Rule
from layoutflow.editing import text
from layoutflow.editing.dropping import dropped
from layoutflow.editing.matching import carried_over, match
from layoutflow.layout.tree import tree_of

CARD = "heading: Plans\ncard\n  subheading: Basic\n  text: Two seats\nfield: Code\nbutton (bottom): Pay\n"
FILES = sorted(OUTLINES.glob("*.outline"))


@pytest.fixture(scope="module")
def write():
    service = Service(Catalogue(["rico", "publaynet"], "cpu"), Lanes())

    def ask(outline, layout=None, **more):
        request = {"action": "write", "outline": outline, "layout": layout or {"elements": []}}
        return asyncio.run(service.ask(request | {"seed": 0} | more))

    return ask


def said(layout, outline=""):
    return text.rewritten(outline, layout, tree_of(layout), layout.canvas)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_an_outline_that_is_written_anew_reads_the_same(file):
    layout = text.read(file.read_text())
    assert text.read(said(layout, file.read_text())) == layout == text.read(said(layout))


@pytest.mark.parametrize(
    "outline",
    [
        "# Top\n\nheading: Hi\n# Before the button\nbutton (primary): Go\n# Foot\n",
        "item (x3)\n  avatar\n  text: A name\n",
        "toolbar\n  icon: menu | title: Home\nnavigation: Home, Search (checked)\n",
        "canvas: 820x1180\ntheme: forest\ngrid (2 columns)\n  picture (x4, 3:2)\n",
        "text: One \\| two\\nthree\n",
    ],
)
def test_an_outline_keeps_its_spelling_and_its_comments(outline):
    assert said(text.read(outline), outline) == outline


def test_elements_are_recognised_after_an_edit():
    earlier = text.read("heading: A\ntext: B\nfield: C\nbutton: D").elements
    later = text.read("button: D\nheading: A\ntext: Bb\nlogo\nswitch: C").elements
    assert match(earlier, later) == [3, 0, 1, None, 2]


def test_what_text_cannot_say_outlives_an_edit():
    earlier = text.read("heading: A\nbutton: B\nfield: C")
    earlier.elements[1] = earlier.elements[1].changed(width=0.5, name="go", ticket=7)
    earlier = earlier.changed(rules=[Rule(rule="same_width", a="go", b=2)])
    later = carried_over(text.read("button: Bb\nfield: C"), earlier, [1, 2])
    button = later.elements[0]
    assert (button.width, button.name, button.own["ticket"], button.own["text"]) == (
        0.5,
        "go",
        7,
        "Bb",
    )
    assert [(rule.rule, *later.members(rule)) for rule in later.rules] == [("same_width", 0, 1)]


@pytest.mark.parametrize(
    ("carried", "onto", "down", "expected"),
    [
        (4, 0, 0.1, "field: Code\nheading: Plans\ncard\n  subheading: Basic\n  text: Two seats\n"),
        (
            4,
            3,
            0.1,
            "heading: Plans\ncard\n  subheading: Basic\n  field: Code\n  text: Two seats\n",
        ),
        (3, 4, 0.9, "heading: Plans\ncard\n  subheading: Basic\nfield: Code\ntext: Two seats\n"),
        (1, 4, 0.9, "heading: Plans\nfield: Code\ncard\n  subheading: Basic\n  text: Two seats\n"),
    ],
)
def test_a_drop_takes_its_place_in_the_tree(carried, onto, down, expected):
    layout = text.read(CARD)
    for element, (y, height) in zip(
        layout.elements,
        [(0, 0.1), (0.1, 0.4), (0.15, 0.1), (0.3, 0.1), (0.6, 0.1), (0.9, 0.1)],
        strict=True,
    ):
        element.x, element.y, element.width, element.height = 0.1, y, 0.8, height
    target = layout.elements[onto]
    drop = dropped(layout, carried, (0.5, target.y + down * target.height))
    assert text.rewritten(CARD, layout, drop.tree, None) == expected + "button (bottom): Pay\n"


@pytest.mark.parametrize("name", ["signup", "shop", "music", "settings"])
def test_a_random_drop_loses_nothing_and_leaves_no_flaw(write, name):
    first, chance = write((OUTLINES / f"{name}.outline").read_text()), random.Random(0)
    count, fitted = len(first["layout"]["elements"]), 0
    for _ in range(8):
        drop = {"index": chance.randrange(count), "point": [chance.random(), chance.random()]}
        answer = write(first["outline"], first["layout"], edited="layout", dropped=drop)
        if "layout" in answer:
            fitted += 1
            assert sorted(answer["origins"]) == list(range(count))
            assert flaws(Layout.from_dict(answer["layout"])) == []
    assert fitted >= 4


def test_every_fault_has_its_line_and_the_rest_is_drawn(write):
    answer = write(
        "heading: Hi\n\n- icon | buton (left): Go\ntext (wat)\nWater it every week\nzzz: No"
    )
    assert [(fault["line"], fault["mend"]) for fault in answer["faults"]] == [
        (3, "- icon | button (left): Go"),
        (4, None),
        (5, "text: Water it every week"),
        (6, None),
    ]
    assert answer["lines"] == [1, 3, 3, 5]
    assert "64" in write("text (x40)\nicon (x40)")["faults"][0]["cause"]


def test_a_slip_does_not_cost_an_element_its_pins(write):
    layout = write("heading: Hi\nfield: Name")["layout"]
    layout["elements"][1]["pinned"] += ["width"]
    assert "layout" not in write("heading: Hi\nzzz: Name", layout)


def test_a_picture_that_the_browser_names_is_never_opened(write, tmp_path):
    (tmp_path / "secret.png").write_bytes(
        (OUTLINES.parents[1] / "docs/images/bags.png").read_bytes()
    )
    answer = write(f"picture: {tmp_path}/secret.png")
    assert "data:image" not in str(answer) and len(answer["layout"]["elements"]) == 1


def test_another_model_places_the_work_and_leaves_its_types(write):
    first = write(CARD)
    other = write(CARD, first["layout"], model="publaynet")
    types = [
        [one["type"].lower() for one in answer["layout"]["elements"]] for answer in (first, other)
    ]
    assert types[0] == types[1] and other["run"]["model"] == "publaynet"


def test_every_drop_within_a_region_ends_in_the_same_place(rico):
    (layout,) = rico.generate(Layout.load(OUTLINES / "shop.outline"), seed=0)
    rng = np.random.default_rng(0)
    for index in rng.integers(len(layout.elements), size=60).tolist():
        point = tuple(rng.random(2))
        drop = dropped(layout, index, point)
        low, high = np.clip(drop.region, -1, 2).reshape(2, 2)
        assert (low < point).all() and (point < high).all()
        assert dropped(layout, index, tuple(rng.uniform(low, high))).place == drop.place


def test_an_edit_leaves_the_other_lines_as_they_were_typed():
    typed = "Heading: Plans\nlist\n  - item (2x): Basic\nbutton (Centre):  Pay\n"
    layout = text.read(typed)
    layout.elements[0].text = "Prices"
    assert said(layout, typed) == typed.replace("Heading: Plans", "heading: Prices")


def test_a_table_s_rows_are_indented_under_it(write):
    typed = "heading: Due\ntable: Client, Amount\n  Globex, $1,200\n\n  Initech, $90\ntext: Two, so far\n"
    layout = text.read(typed)
    assert layout.elements[1].text == "Client, Amount\nGlobex, $1,200\nInitech, $90"
    assert said(layout, typed) == typed and "faults" not in write(typed)
