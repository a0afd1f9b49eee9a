import math

import pytest

from layoutflow import Layout, LayoutFlowError
from layoutflow.layout import json_schema


def nested(depth, key):
    return {key: [nested(depth - 1, key)]} if depth else {}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"elements": [{}, {"width": -1}]}, "element 1, width: should be greater than 0"),
        ({"elements": [{"x": math.nan}]}, "element 0, x: should be a finite number"),
        ({"elements": [{"x": True}]}, "element 0, x: should be a finite number"),
        ({"elements": [{"y": 24}]}, "element 0, y: 24 looks like pixels"),
        ({"elements": [{"x": 0.1, "cx": 0.5, "width": 0.2}]}, "x, cx, width contradict"),
        ({"elements": [{"pinned": ["x"]}]}, "x is pinned but has no value"),
        ({"elements": [{}] * 65}, "there are 65; a layout holds at most 64"),
        ({"elements": [{"repeat": 33, "children": [{}, {}]}]}, "over 64 elements"),
        ({"elements": [{"repeat": 0}]}, "element 0, repeat"),
        ({"elements": [nested(17, "children")]}, "nested more than 16"),
        ({"notes": nested(9, "more"), "elements": []}, "nested more than 16"),
        ({"elements": ["Text"]}, "element 0: should be an object"),
        ({"element": [{}]}, "has 'element' but no \"elements\""),
        ({"type": "Text"}, "has 'type' but no \"elements\""),
        ({"canvas": {"width": 10}}, "canvas, height: is missing"),
        ({"canvas": {"width": 9, "height": 9}, "elements": [{"x": 1e9}]}, "far off the canvas"),
        ({"rules": [{"rule": "near"}]}, "unknown rule 'near'"),
        (
            {"elements": [{}, {}], "rules": [{"rule": "align", "a": 0, "b": 1}]},
            "rule 0: align needs edge",
        ),
        ({"elements": [{}], "rules": [{"rule": "above", "a": 0, "b": 1}]}, "no element 1"),
        ({"elements": [{}], "rules": [{"rule": "above", "a": 0, "b": "logo"}]}, "named 'logo'"),
        ({"elements": [{}], "rules": [{"rule": "above", "a": 0, "b": 0}]}, "one element twice"),
    ],
)
def test_a_mistake_is_named_with_its_place(data, message):
    with pytest.raises(LayoutFlowError, match=message) as error:
        Layout.from_dict(data, "brief.json")
    assert str(error.value).startswith("brief.json") and "\n" not in str(error.value)


def test_loose_spelling_gives_the_clean_layout():
    loose = {
        "Elements": [{"X": "0.5", "y": "", "Width": None}, {}],
        "rules": [{"rule": "Left Of", "a": 0, "b": 1}],
    }
    assert Layout.from_dict(loose).to_dict() == {
        "elements": [{"x": 0.5}, {}],
        "rules": [{"rule": "left_of", "a": 0, "b": 1}],
    }


def test_only_pinned_fields_are_given():
    element = {"type": "Text", "x": 0.25, "width": 0.5, "pinned": ["cx"]}
    assert Layout.from_dict({"elements": [element]}).elements[0].given() == {"cx": 0.5}


def test_repeats_expand_before_rules_are_counted():
    row = {"name": "row", "y": 0.2, "repeat": 2, "children": [{"type": "Text"}]}
    layout = Layout.from_dict(
        {"elements": [row, {}], "rules": [{"rule": "below", "a": 4, "b": "row 2"}]}
    )
    assert layout.to_dict() == {
        "elements": [
            {"name": "row 1", "y": 0.2},
            {"type": "Text"},
            {"name": "row 2"},
            {"type": "Text"},
            {},
        ],
        "rules": [
            {"rule": "below", "a": 4, "b": "row 2"},
            {"rule": "inside", "a": 1, "b": 0},
            {"rule": "inside", "a": 3, "b": 2},
            {"rule": "rows", "rows": [[0, 1], [2, 3]]},
        ],
        "order": "written",
    }


def test_the_schema_names_every_field_and_rule():
    definitions = json_schema()["$defs"]
    assert {"x", "cx", "pinned", "repeat", "children"} <= definitions["Element"][
        "properties"
    ].keys()
    assert {"type": "number"} in definitions["Element"]["properties"]["x"]["anyOf"]
    assert "keep_out" in definitions["Rule"]["properties"]["rule"]["enum"]
