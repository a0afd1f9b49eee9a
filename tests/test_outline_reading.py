"""Outlines as text, Markdown and JSON become one flat form, or a message with the line."""

import json

import pytest
from conftest import OUTLINES

from layoutflow import Layout, LayoutFlowError, formats
from layoutflow.layout.tree import tree_of


def parse(text, name="a.outline"):
    (layout,) = formats.parse(text.encode(), name, 1_000_000)
    return layout


SHOP = """\
canvas: 390x844
toolbar
  icon: arrow-left | title: Shop: new in
grid (2 columns)
  card (x2)
    picture (3:2): hat.png
button (right, bottom, grow): Pay \\| later
"""
SHOP_AS_JSON = {
    "canvas": {"width": 390, "height": 844},
    "elements": [
        {"type": "toolbar", "children": [{"arrange": "row", "children": [
            {"type": "icon", "text": "arrow-left"}, {"type": "title", "text": "Shop: new in"},
        ]}]},
        {"arrange": "grid", "columns": 2, "children": [{"type": "card", "repeat": 2, "children": [
            {"type": "picture", "aspect_ratio": "3:2", "src": "hat.png"},
        ]}]},
        {"type": "button", "align": "right", "dock": "bottom", "grow": True, "text": "Pay | later"},
    ],
}  # fmt: skip


def test_outline_text_is_the_json_form_for_typing():
    layout = parse(SHOP)
    assert layout == Layout.from_dict(SHOP_AS_JSON)
    assert [rule.to_dict() for rule in layout.rules] == [
        {"rule": "group", "arrange": "row", "parts": [[1], [2]]},
        {"rule": "inside", "a": 1, "b": 0},
        {"rule": "inside", "a": 2, "b": 0},
        {"rule": "group", "arrange": "grid", "columns": 2, "parts": [[3], [5]]},
        {"rule": "inside", "a": 4, "b": 3},
        {"rule": "inside", "a": 6, "b": 5},
    ]
    assert layout.provenance.lines == [2, 3, 3, 5, 6, 5, 6, 7] and layout.order == "written"


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: "\ufeff" + text.replace("\n", "  \r\n\r\n"),
        lambda text: text.replace("  ", "\t"),
        lambda text: text.replace("  ", "\u00a0" * 4),
        lambda text: "# The shop\n\n" + text,
        lambda text: "".join(f"   {line}\n" for line in text.splitlines()),
        lambda text: text.replace("  card", "  - card").replace("toolbar", "1. toolbar"),
        lambda text: text.replace("390x844", "390 × 844 px").replace("canvas", "Canvas"),
        lambda text: text.replace("(x2)", "(2X)").replace("right, bottom,", "Right; BOTTOM"),
        lambda text: text.replace("grid (2 columns)", "Grid(2 cols):"),
        lambda text: f"Here it is:\n\n```outline\n{text}```\nAnything else?",
    ],
)
@pytest.mark.parametrize("name", ["a.outline", "standard input"])
def test_an_outline_as_people_type_it(typed, name):
    assert parse(typed(SHOP), name) == parse(SHOP)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text\nbutton (huge): Go", "line 2: unknown option 'huge'; the options are x5"),
        ("text (left, right)", "line 1: right contradicts"),
        ("text (x0)", "line 1: x0 should have no 0"),
        ("picture (3:2: a.png", "line 1: .* should be type \\(options\\): text"),
        ("card\n    text\n  icon", "line 3: its indent matches no line above it, such as line 2"),
        ("card | card\n  text", "line 2: it is indented under several things"),
        ("text\n\nrow\ntext", "line 3: this row is empty"),
        ("row: icon", "line 1: this row is empty"),
        ("text\ncanvas: 390x844", "line 2: the canvas is given once"),
        ("canvas: big\ntext", "line 1: the canvas should be like 390x844"),
        ("text\ncard (x40)\n  text", "line 3: this is element 65"),
        ("text (x999999999)", "line 1: this is element 65"),
        ("".join(" " * depth + "card\n" for depth in range(20)), "line 17: it is nested more"),
        ("# Only a title", "holds no layouts"),
    ],
)
def test_a_mistake_gives_its_line(text, message):
    with pytest.raises(LayoutFlowError, match=f"a.outline.*{message}"):
        parse(text)


@pytest.mark.parametrize(
    ("name", "offer"),
    [
        ("buton", "button"),
        ("CTA", "button"),
        ("hero image", "Image"),
        ("emailBox", "field"),
        ("popup", "dialog"),
        ("buttons", "button"),
        ("zzz", "try heading, paragraph, picture"),
    ],
)
def test_an_unknown_type_gets_its_line_and_choices_by_meaning(rico, name, offer):
    with pytest.raises(LayoutFlowError, match=f"a.outline, line 4: unknown type.*{offer}"):
        rico.generate(parse(f"card (x2)\n  text\n\n{name}: Go"))


def test_the_models_command_lists_types_and_everyday_names(cli):
    rico, publaynet = cli("models").out.strip().split("\n\n")
    assert "rico: a 360x640 page" in rico and "Text Button        button, link" in rico
    assert "figure  picture, photo" in publaynet and "button" not in publaynet


def test_markdown_is_an_outline_for_pages(cli):
    (page,) = cli("generate", OUTLINES / "market.md").layouts
    kinds = "title figure text title text list title table text"
    assert [element["type"] for element in page["elements"]] == kinds.split()
    assert page["canvas"] == {"width": 612, "height": 792}
    assert [page["elements"][index].get("role") for index in (0, 3)] == ["heading", "subheading"]
    assert page["elements"][7]["text"].splitlines()[:2] == [
        "Line | Stop | Last service",
        "4 | Old Bridge | 00:20",
    ]


def test_markdown_keeps_words_and_drops_marks():
    text = """\
---
title: Hidden
---
Big *news*
===
<!-- a note -->
Some **bold** [words](a.html) &amp;
more. ![A cat](my%20cat.png)

1. One
   - Two

| Name | Type |
|---|---|
| a | b |

```json
{"debug": true}
```
"""
    layout = parse(text, "a.md")
    assert layout.to_dict()["elements"] == [
        {"type": "heading", "text": "Big news"},
        {"type": "picture", "src": "my cat.png", "text": "A cat"},
        {
            "type": "paragraph",
            "text": "Some bold words & more.",
            "bold": ["bold"],
            "links": ["words"],
        },
        {"type": "list", "text": "1. One\nTwo"},
        {"type": "table", "text": "Name | Type\na | b"},
        {"type": "code", "text": '{"debug": true}'},
    ]
    assert layout.provenance.lines == [4, 7, 7, 10, 13, 17]


def test_markdown_pasted_from_the_web():
    assert parse("#\u00a0Hi\n\n-\u00a0One", "a.md") == parse("# Hi\n\n- One", "a.md")


def test_short_ways_to_write_sections_tabs_and_states():
    short = parse("section: Today\n  checkbox (checked): Milk\ntabs: Day, Week")
    long = "column\n  subheading: Today\n  checkbox (on): Milk\ntabs\n  tab: Day\n  tab: Week"
    assert short == parse(long) and short.elements[1].checked is True


def test_repeated_icons_stand_in_a_row_and_a_bar_s_choice_can_be_marked():
    assert parse("icon (x5): star") == parse("row\n  icon (x5): star")
    assert parse("tabs: Day, Week (checked)") == parse("tabs\n  tab: Day\n  tab (checked): Week")


def test_markdown_that_is_too_long_gives_the_line_to_split_at():
    with pytest.raises(LayoutFlowError, match="line 129: a page holds at most 64 blocks"):
        parse("Words.\n\n" * 70, "a.md")


def test_a_markdown_table_of_boxes_is_still_a_layout():
    table = "Here:\n\n| type | width |\n|---|---|\n| Text | 0.5 |\n"
    assert parse(table, "a.md").to_dict() == {"elements": [{"type": "Text", "width": 0.5}]}


def shape(node):
    return node.element if not node.children else (node.element, *map(shape, node.children))


@pytest.mark.parametrize("extension", [".json", ".csv", ".coco.json"])
def test_a_saved_result_keeps_its_tree(rico, tmp_path, extension):
    (result,) = rico.generate(parse(SHOP), seed=0)
    result.save(file := tmp_path / f"a{extension}")
    tree = (None, (0, (None, 1, 2)), (None, (3, 4), (5, 6)), 7)
    assert shape(tree_of(Layout.load(file))) == tree and Layout.load(file) == result


def test_stored_keys_with_other_meanings_pass_through(rico):
    own = {"role": "admin", "align": "justify", "arrange": "by date", "dock": 3, "src": [1]}
    own |= {"columns": ["a"], "aspect_ratio": {}, "grow": "slowly", "font_size": "large"}
    stored = {"order": "A-1042", "arrange": 7, "elements": [{"type": "Text", **own}]}
    assert Layout.from_dict(json.loads(json.dumps(stored))).to_dict() == stored
    (result,) = rico.generate(stored)
    assert result.order == "A-1042" and result.elements[0].own == own


def test_a_stored_brief_whose_rules_name_a_holder_of_no_type_keeps_it():
    holder = {"name": "box", "children": [{"type": "Text"}]}
    rules = [{"rule": "above", "a": "box", "b": 2}]
    assert len(Layout.from_dict({"elements": [holder, {}], "rules": rules}).elements) == 3


@pytest.mark.parametrize(
    ("brief", "message"),
    [
        ({"order": "writen", "elements": [{}]}, "did you mean written"),
        ({"elements": [{"arrange": "horizontal", "children": [{}]}]}, "row, column or grid"),
        ({"elements": [{"type": "Card", "arrange": "rows", "children": [{}]}]}, "element 0: arr"),
        ({"elements": [{"arrange": "grid", "columns": -2, "children": [{}]}]}, "whole number"),
        ({"elements": [{"type": "row", "children": [{}]}]}, "a group has .* no type"),
        ({"elements": [{}], "rules": [{"rule": "above", "a": 0, "b": "canvas"}]}, "canvas can be"),
        ({"elements": [{}], "rules": [{"rule": "group", "parts": [0]}]}, "lists of elements"),
    ],
)
def test_a_slip_in_the_structure_is_named(rico, brief, message):
    with pytest.raises(LayoutFlowError, match=message):
        rico.generate(brief)
