"""A box that is pinned in one mock-up stays where it is in the next, and the rest is still clean."""

import random

import pytest
from conftest import OUTLINES

from benchmarks.mockup_flaws import flaws
from benchmarks.mockups import with_pins
from layoutflow import Layout
from layoutflow.drawing.lettering import ems
from layoutflow.drawing.looks import LOOKS
from layoutflow.drawing.marks import Box
from layoutflow.editing.matching import carried_over
from layoutflow.editing.text import read
from layoutflow.typeset.blocks import Block, Content
from layoutflow.typeset.elastic import ease

SETTINGS = (
    "toolbar: Settings\nsubheading: Connections\nswitch: Wi-Fi\nswitch: Bluetooth\nbutton: Done"
)


@pytest.mark.parametrize("name", ["signup", "shop", "search", "chat", "dashboard"])
def test_any_one_box_can_be_pinned(rico, name):
    (first,) = rico.generate(Layout.load(OUTLINES / f"{name}.outline"), seed=0)
    for index in random.Random(0).sample(range(len(first.elements)), 3):
        for result in rico.generate(with_pins(first, [index]), samples=2, seed=index):
            assert result.elements[index].box_values() == first.elements[index].box_values()
            assert flaws(result) == []


def test_the_rest_takes_the_margin_and_the_height_of_a_pinned_control(rico):
    (first,) = rico.generate(read(SETTINGS), seed=1)
    results = rico.generate(with_pins(first, [3]), samples=8, seed=0)
    for result in results:
        wifi, bluetooth = result.elements[2:4]
        assert (wifi.x, wifi.width, wifi.height) == pytest.approx(
            (bluetooth.x, bluetooth.width, bluetooth.height), abs=0.02
        )
        assert wifi.y < bluetooth.y
    assert len({result.own["theme"] for result in results}) > 3


def test_a_pin_far_from_the_written_order_outranks_it(rico):
    (first,) = rico.generate(read(SETTINGS), seed=1)
    brief = with_pins(first, [4])
    brief.elements[4].y = 70
    (result,) = rico.generate(brief, seed=0)
    assert result.elements[4].y == 70 < result.elements[2].y


def test_gaps_change_by_what_they_can_give():
    first, second, last = rows = [Block(Content(LOOKS["text"]), Box(0, 0, 1, 1)) for _ in range(3)]
    for block, y in zip(rows, (20, 50, 70), strict=True):
        block.y, block.height = y, 20
    assert ease([[one] for one in rows], 0, 200, {second: 44}) == 4
    assert (first.y, second.y, last.y) == (16, 44, 64)
    ease([[one] for one in rows], 0, 200, {second: 0})
    assert (first.y, second.y) == (8, 32)


def test_no_theme_is_taken_whose_band_would_crowd_a_pinned_title(publaynet):
    (first,) = publaynet.generate(Layout.load(OUTLINES / "market.md"), seed=0)
    near, far = with_pins(first, [0]), with_pins(first, [0])
    far.elements[0].y += 300
    for brief in (near, far):
        brief.elements[0].width = (
            ems(first.elements[0].text, True) * first.elements[0].font_size + 1
        )
        assert not any(
            "surface" in one.elements[0].own for one in publaynet.generate(brief, samples=8, seed=0)
        )


def test_a_given_size_of_running_text_outranks_a_pinned_text_s(rico):
    pinned = {
        "type": "text",
        "text": "Hi",
        "x": 16,
        "y": 32,
        "width": 358,
        "height": 20,
        "font_size": 14,
    }
    brief = {
        "canvas": {"width": 390, "height": 844},
        "font_size": 22,
        "elements": [pinned, {"type": "text", "text": "There"}],
    }
    assert [one.font_size for one in rico.generate(brief, seed=0)[0].elements] == [14, 22]


@pytest.mark.parametrize(
    ("name", "seed", "pins"), [("place", 219, [0, 2, 6]), ("bank", 139, [34, 19, 35])]
)
def test_a_near_miss_that_would_overlap_is_no_agreement(rico, name, seed, pins):
    (first,) = rico.generate(Layout.load(OUTLINES / f"{name}.outline"), seed=seed)
    assert [*map(flaws, rico.generate(with_pins(first, pins), samples=2, seed=seed + 50))] == [
        [],
        [],
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_line_with_no_room_between_two_pins_comes_next_and_lines_up(rico, seed):
    form = "canvas: 390x844\nheading: Pay\nfield: Name\nfield: Number\ncheckbox: Save\nbutton: Go"
    earlier = with_pins(rico.generate(read(form), seed=seed)[0], [1, 2])
    longer = read(form.replace("Name", "Name\nfield: Address"))
    brief = carried_over(longer, earlier, [0, 1, None, 2, 3, 4])
    for result in rico.generate(brief, samples=2, seed=seed):
        _, name, address, number, save, go = result.elements
        assert number.y + number.height < address.y < save.y < go.y
        assert (address.x, address.width, address.height) == pytest.approx(
            (name.x, name.width, name.height), abs=0.02
        )


def test_a_toolbar_s_title_of_given_width_does_not_keep_to_the_right(rico):
    brief = read("toolbar\n  icon: arrow-left | title: Verify\ntext: Hello")
    brief.elements[2].width = 250
    assert all(
        one.elements[2].text_align != "right" for one in rico.generate(brief, samples=4, seed=0)
    )


def test_a_picture_takes_no_half_that_a_pinned_box_runs_through(rico):
    brief = read("canvas: 1280x800\npicture\nheading: Morning\ntext: With Ana")
    brief.elements[1] = brief.elements[1].changed(x=110, y=90, width=1060, height=50)
    assert all(one.elements[0].width > 200 for one in rico.generate(brief, samples=4, seed=0))
