"""What a key means, in every form that a layout can arrive in."""

import csv
import io
import json

import pytest
from conftest import FAULTS, ROOT
from hypothesis import given
from hypothesis import strategies as st

from layoutflow import Element, Layout, LayoutFlowError, Rule, formats

CANVAS = {"width": 400, "height": 800}
CLEAN = {"type": "Text", "x": 40, "y": 80, "width": 200, "height": 40}


def as_json(element):
    text = json.dumps({"canvas": CANVAS, "elements": [element]})
    return next(formats.parse(text.encode(), "a.json", 10_000))


def as_table(element):
    text = io.StringIO()
    csv.writer(text).writerows(
        [[*element, "canvas_width", "canvas_height"], [*element.values(), 400, 800]]
    )
    return next(formats.parse(text.getvalue().encode(), "a.csv", 10_000))


def as_object(element):
    return Layout(canvas=CANVAS, elements=[Element(**element)])


FORMS = pytest.mark.parametrize("form", [as_json, as_table, as_object])


@FORMS
@pytest.mark.parametrize(
    "element",
    [
        {"class": "Text", "x": 40, "y": 80, "w": 200, "h": 40},
        {"Label": "Text", "Left": 40, "TOP": 80, "Right": 240, "Bottom": 120},
        {"category": "Text", "x_min": 40, "y_min": 80, "xMax": 240, "y-max": 120},
        {"type": "Text", "x1": 40, "y1": 80, "x2": 240, "y2": 120},
        {"type": "Text", "x0": 40, "y0": 80, "x1": 240, "y1": 120},
        {"type": "Text", "right": 240, "bottom": 120, "width": 200, "height": 40},
        {
            "type": "Text",
            "xmin": 40,
            "ymin": 80,
            "xmax": 240,
            "ymax": 120,
            "width": 200,
            "height": 40,
        },
        {"type": "Text", "bbox.x": 40, "position.y": 80, "size.width": 200, "height_pt": 40},
        {"type": "Text", "pos_x": "40px", "Y (px)": 80, "BB Width": 200, "bbox_h": "40"},
    ],
    ids=lambda element: " ".join(element),
)
def test_a_key_that_plainly_means_a_field_is_read(form, element):
    assert form(element).to_dict() == {"canvas": CANVAS, "elements": [CLEAN]}


@pytest.mark.parametrize("form", [as_json, as_table])
def test_shares_of_the_canvas(form):
    element = {"type": "Text", "x": "10%", "y (0-1)": 0.1, "width (% of page)": 50, "h %": 5}
    assert form(element).to_dict()["elements"] == [CLEAN]


@FORMS
def test_beside_its_field_such_a_key_is_the_user_s(form, rico):
    element = CLEAN | {"label": "Email", "w": "3", "right": "7", "widht": "1", "bbox": "1 2 3 4"}
    assert rico.generate(form(element))[0].to_dict()["elements"] == [element]


@FORMS
def test_a_blank_type_keeps_a_label_from_becoming_the_type(form, rico):
    layout = Layout.from_dict(form({"type": None, "label": "Email"}).to_dict())
    (element,) = rico.generate(layout, seed=0)[0].elements
    assert element.label == "Email" and element.type in rico.types


@FORMS
@pytest.mark.parametrize(
    ("key", "value", "field"),
    [
        ("widht", "9", "width"),
        ("hight", "9", "height"),
        ("Heigth", "9", "height"),
        ("tpye", "Text", "type"),
        ("lable", "Text", "type"),
        ("botom", "9", "bottom"),
        ("repeats", "3", "repeat"),
        ("bbox", "1, 2, 3, 4", "x, y, width and height"),
        ("size", "20x30", "width and height"),
    ],
)
def test_a_slip_stops_generation_but_opens_whole(form, rico, key, value, field):
    layout = form({key: value})
    assert layout.to_dict()["elements"] == [{key: value}]
    for work in (rico.generate, rico.refine, rico.vary):
        with pytest.raises(LayoutFlowError, match=f"element 0: the key '{key}'.* mean {field}\\?"):
            work(layout)


@pytest.mark.parametrize(
    "own",
    [
        {"weight": 700},
        {"size": "large"},
        {"position": 3},
        {"top": True},
        {"left": "arrow"},
        {"style": {"left": 4}},
        {"_type": "node"},
        {"min_width": 44},
        {"text": "50%"},
        {"role": "heading"},
        {"frame": "thin"},
        {"points": ["fast", "cheap"]},
    ],
    ids=str,
)
def test_ordinary_own_keys_are_no_slips(rico, own):
    layout = {"elements": [own], "roles": ["admin"], "weight": 2, "rule": "house style"}
    (result,) = rico.generate(layout, steps=1)
    assert result.elements[0].own.items() >= own.items() and result.roles == ["admin"]


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"elements": [{"w": 300}]}, "element 0, width: 300 looks like pixels"),
        ({"elements": [{"right": 0.9}]}, "right: a far edge needs x or width"),
        ({"elements": [{"xmin": 0.5, "xmax": 0.2}]}, "xmax: 0.2 should be past"),
        ({"elements": [{"xmin": 0.1, "xmax": 0.2, "width": 0.7}]}, "contradict"),
        ({"elements": [{}], "constraints": [{"rule": "apart"}]}, "'constraints'.* mean rules"),
        ({"elements": [{"childern": [{}]}]}, "'childern'.* mean children"),
        (
            {"elements": [{}, {}], "rules": [{"rule": "above", "a": 0, "b": 1, "distance": 0.1}]},
            "mean gap",
        ),
        (
            {"elements": [{}, {}], "rules": [{"rule": "above", "a": 0, "b": 1, "gap": 16}]},
            "rule 0, gap: 16 looks",
        ),
        (
            {"elements": [{}, {}], "rules": [{"rule": "same_width", "a": 0, "b": 1, "gap": 0.1}]},
            "no meaning",
        ),
        ({"elements": [{"right": 0.04, "width": 0.2}]}, "0.04 is less than width"),
        ({"elements": [{"absoluteBoundingBox": {"x": 1, "y": 2}}]}, "mean x, y, width and height"),
        ({"elements": [{"points": [[1, 2], [3, 4]]}]}, "'points' would be ignored"),
        ({"elements": [{"style": {"left": "4px", "top": 8}}]}, "'style'.* mean x and y"),
        ({"error": "rate limit"}, "it has 'error' but no \"elements\""),
    ],
)
def test_what_cannot_be_read_as_meant_opens_whole_and_stops_generation(rico, layout, message):
    assert Layout.from_dict(layout).to_dict() == {"elements": []} | layout
    with pytest.raises(LayoutFlowError, match=message):
        rico.generate(layout)


@pytest.mark.parametrize(
    "brief", [{}, {"canvas": CANVAS}, {"id": 3}, {"elements": [], "note": "a"}]
)
def test_an_empty_brief_is_one(rico, brief):
    assert rico.generate(brief, steps=1)[0].elements


def test_a_page_s_size_is_the_canvas_only_for_boxes_in_pixels():
    page = {"image_width": 400, "Image Height": 800}
    assert Layout.from_dict(page | {"elements": [CLEAN]}).to_dict() == {
        "canvas": CANVAS,
        "elements": [CLEAN],
    }
    assert Layout.from_dict({"canvas_width": 400, "canvas_height": 800, "elements": [{}]}).size == (
        400,
        800,
    )
    fractions = page | {"elements": [{"x": 0.5}]}
    assert Layout.from_dict(fractions).to_dict() == fractions


def test_a_stored_result_is_not_expanded_again(rico):
    stored = {"canvas": CANVAS, "elements": [CLEAN | {"Repeat": 3, "Children": [{"Type": "Text"}]}]}
    assert Layout.from_dict(stored).to_dict() == stored
    with pytest.raises(LayoutFlowError, match=r"'Repeat'.* mean repeat"):
        rico.generate(stored)


def test_a_keep_out_takes_the_same_names_as_a_box():
    rule = {"rule": "Keep out", "left": 0, "top": "10%", "w": 1, "h": 0.5}
    (read,) = Layout.from_dict({"rules": [rule]}).rules
    assert read.to_dict() == {"rule": "keep_out", "x": 0, "y": 0.1, "width": 1, "height": 0.5}


def test_structure_is_expanded_however_it_is_given(rico):
    clean = Layout.from_dict(
        {"elements": [{"type": "List Item", "repeat": 3, "children": [{"type": "Text"}]}]}
    )
    row = Element(type="List Item", repeat=3, children=[Element(type="Text")])
    assert len(clean.elements) == 6
    assert Layout.load(FAULTS / "capital-repeat.json") == Layout(elements=[row]) == clean
    grown = Layout(elements=[])
    grown.elements.append(row)
    assert rico.generate(grown, seed=0) == rico.generate(clean, seed=0)
    assert Rule(rule="above", a=0, b=1, Gap=4).least_gap() == 4


KEYS = st.sampled_from(
    ["w", "h", "left", "right", "xmin", "xmax", "x1", "label", "widht", "bbox", "Repeat", "size"]
)
VALUES = st.sampled_from([0.25, 300, -1, "0.5", "wide", "5%", True, [1, 2], {"a": 1}])


@given(st.dictionaries(KEYS, VALUES, max_size=4), st.sampled_from([{}, {"x": 0.5}, {"width": 0.5}]))
def test_any_own_keys_open_and_then_stay_as_they_were_read(own, fields):
    once = Layout.from_dict({"elements": [fields | own]}).to_dict()
    assert Layout.from_dict(once).to_dict() == once
    assert once["elements"][0].items() >= fields.items()


@pytest.mark.parametrize("extension", [".jsonl", ".csv", ".coco.json"])
def test_layouts_stored_by_a_release_open_whole(extension):
    folder = ROOT / "tests/released/layouts"
    stored = [json.loads(line) for line in (folder / "stored.jsonl").read_text().splitlines()]
    assert [layout.to_dict() for layout in formats.read(folder / f"stored{extension}")] == stored
