"""An outline is typeset: its content fits, on any canvas, whatever is given."""

import numpy as np
import pytest
from conftest import OUTLINES
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from app.flows import variations
from benchmarks.mockup_flaws import flaws
from layoutflow import Canvas, Layout, LayoutFlowError, formats
from layoutflow.drawing.lettering import ems
from layoutflow.drawing.looks import look_named
from layoutflow.drawing.themes import USUAL_THEME
from layoutflow.sampling.brief import Brief
from layoutflow.system.interruption import supervised

SCREENS = sorted(OUTLINES.glob("*.outline"))
CANVASES = [(360, 640), (390, 844), (820, 1180), (1280, 800), (800, 800), (1080, 1920)]


def outline(text):
    return next(formats.parse(text.encode(), "a.outline", 100_000))


def on(layout, width, height):
    return layout.changed(canvas=Canvas(width=width, height=height))


@pytest.mark.parametrize("file", SCREENS, ids=lambda file: file.stem)
def test_nothing_overlaps_is_cut_or_leaves_any_canvas(rico, file):
    briefs = [on(Layout.load(file), *size) for size in CANVASES]
    assert [flaw for one in rico.generate(briefs, samples=2, seed=0) for flaw in flaws(one)] == []


def test_the_flaws_are_those_that_a_raw_sample_has(rico):
    (raw,) = rico.generate(Layout.load(OUTLINES / "checkout.outline"), seed=0, raw=True)
    assert any("too small a control" in flaw for flaw in flaws(raw))
    assert not any("font_size" in element.own for element in raw.elements)


WORDS = st.lists(
    st.sampled_from(["a", "order", "tomorrow", "128", "ログイン", "مرحبا"]), max_size=8
)
LINES = st.builds(
    lambda kind, option, words: f"{kind} ({option}): {' '.join(words)}",
    st.sampled_from(
        ["heading", "text", "button", "field", "switch", "card", "item", "slider", "icon"]
    ),
    st.sampled_from(["", "", "left", "center", "right", "grow", "x2"]),
    WORDS,
)
PARTS = LINES | st.builds(
    lambda holder, lines: "\n  ".join([holder, *lines]),
    st.sampled_from(["card", "column", "grid (2 columns)"]),
    st.lists(LINES, min_size=1, max_size=2),
)


@given(st.lists(PARTS, min_size=1, max_size=2))
def test_any_short_outline_is_flawless(rico, parts):
    assert flaws(rico.generate(outline("canvas: 390x1200\n" + "\n".join(parts)), seed=0)[0]) == []


def test_sizes_have_a_hierarchy_and_controls_are_alike(rico):
    brief = outline(
        "heading: Hello\nsubheading: You\ntext: Words\ncaption: Small\nfield: A\nbutton: Go"
    )
    for result in rico.generate(brief, samples=8, seed=0):
        sizes = [element.font_size for element in result.elements[:4]]
        assert sizes == sorted(set(sizes), reverse=True)
        assert result.elements[4].height == pytest.approx(result.elements[5].height, abs=0.01)


def test_align_dock_and_grow_hold(rico):
    brief = outline(
        "button (left): A\nbutton (center): B\nbutton (right): C\ncard (grow): D\nfield (bottom): E"
    )
    for result in rico.generate(brief, samples=4, seed=0):
        left, centre, right, card, field = result.elements
        assert left.x == pytest.approx(360 - right.x - right.width, abs=0.01) and left.x <= 32
        assert centre.x + centre.width / 2 == pytest.approx(180, abs=0.01) and centre.width < 200
        assert card.height > 250 and field.y + field.height >= 616 - 0.01


def test_a_row_s_spare_width_goes_to_its_longest_words(rico):
    brief = outline(
        "text: 4 | avatar | text: A long name | text: 980\nbutton (grow): Play | icon: share"
    )
    rank, _, name, score, button, _ = rico.generate(brief, seed=0)[0].elements
    assert rank.width < 20 and score.width < 40 < 150 < name.width
    assert button.width > 200 and button.height < 57


def test_six_cells_of_a_code_fit_on_a_phone(rico):
    (result,) = rico.generate(outline("row\n  field (x6)"), seed=0)
    assert flaws(result) == [] and np.ptp([cell.width for cell in result.elements]) < 0.01


def test_given_sizes_of_type_are_kept(rico):
    elements = [
        {"type": "heading", "text": "A", "font_size": 40},
        {"type": "paragraph", "text": "B"},
    ]
    (result,) = rico.generate({"font_size": 20, "elements": elements})
    assert [element.font_size for element in result.elements] == [40, 20]


def test_a_desktop_is_no_stretched_phone(rico):
    (shop,) = rico.generate(on(Layout.load(OUTLINES / "shop.outline"), 1280, 800), seed=0)
    assert len({card.y for card in shop.elements if card.type == "Card"}) == 1
    (form,) = rico.generate(on(Layout.load(OUTLINES / "signup.outline"), 1280, 800), seed=0)
    assert all(e.width <= 440.01 and e.height < 57 for e in form.elements if e.type == "Input")


def test_icons_are_square_in_a_bag_on_any_canvas(rico):
    bag = {
        "canvas": {"width": 1280, "height": 800},
        "elements": [{"type": "Icon"}, {"type": "Text"}],
    }
    for result in rico.generate(bag, samples=4, seed=0):
        assert result.elements[0].width == pytest.approx(result.elements[0].height, abs=0.01)


def test_markdown_fills_its_page_in_one_column_or_two(publaynet):
    pages = publaynet.generate(Layout.load(OUTLINES / "report.md"), samples=16, seed=0)
    assert not any(map(flaws, pages))
    assert min(max(e.y + e.height for e in page.elements) for page in pages) > 0.78 * 792
    assert {any(e.x > 300 for e in page.elements) for page in pages} == {False, True}


def test_a_picture_keeps_its_file_s_shape(rico, tmp_path):
    Image.new("RGB", (300, 100), "red").save(tmp_path / "wide.png")
    (tmp_path / "a.outline").write_text("picture: wide.png\nheading: Hello")
    (result,) = rico.generate(Layout.load(tmp_path / "a.outline"))
    assert result.elements[0].width / result.elements[0].height == pytest.approx(3, abs=0.01)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "heading: Hi\n" + "".join(f"field: No. {n}\n" for n in range(20)),
            r"line 13: the field 'No. 11' and",
        ),
        (
            " | ".join(["button: Uncharacteristically"] * 4),
            "line 1: the button .* too little width",
        ),
    ],
)
def test_what_cannot_fit_is_named(rico, text, message):
    with pytest.raises(LayoutFlowError, match=message):
        rico.generate(outline(text))


def test_given_values_and_rules_hold_and_the_rest_still_fits(rico):
    brief = Layout.load(OUTLINES / "signup.outline").to_dict() | {
        "canvas": {"width": 390, "height": 844}
    }
    brief["elements"][0] |= {"x": 20, "y": 100, "width": 70, "height": 70}
    brief["elements"][6] |= {"width": 200}
    brief["rules"] = [
        {"rule": "above", "a": 5, "b": 6, "gap": 60},
        {"rule": "keep_out", "x": 0, "y": 780, "width": 390, "height": 64},
    ]
    for result in rico.generate(brief, samples=4, seed=0):
        assert (
            result.elements[0].box_values() == [20, 100, 70, 70] and result.elements[6].width == 200
        )
        assert flaws(result) == []


@pytest.mark.parametrize("name", ["signup", "shop", "dashboard"])
def test_refine_vary_and_reflow_keep_the_fit(rico, name):
    (result,) = rico.generate(on(Layout.load(OUTLINES / f"{name}.outline"), 390, 844), seed=0)
    dragged = result.changed()
    held = next(element for element in dragged.elements if element.type in ("Input", "Card"))
    held.y, held.pinned = held.y + 30, ["type", "x", "y", "width", "height"]
    moved = rico.reflow(result, dragged)
    assert moved.boxes() != dragged.boxes() and held in moved.elements
    for again in (rico.refine(result), *rico.vary(result, samples=2, seed=0), moved):
        assert flaws(again) == []


def test_typesetting_stops_when_it_is_told_to(rico):
    brief = Brief(Layout.from_dict({"elements": [{"type": "heading", "y": 0.5}]}), rico.config)

    def stop():
        raise LayoutFlowError("stop")

    with supervised(stop), pytest.raises(LayoutFlowError, match="stop"):
        brief.setter.set(np.array([[0.1, 0.5, 0.9, 0.6]]), [look_named("Text")], [USUAL_THEME])


def test_a_trajectory_ends_on_the_mock_up(rico):
    brief = Layout.load(OUTLINES / "music.outline")
    trace = rico.trace(brief, seed=0)
    assert trace.layout == rico.generate(brief, seed=0)[0]
    assert np.allclose(trace.boxes[-1], trace.layout.boxes())


def test_the_page_s_eight_are_no_copies(rico):
    shown = variations(rico, Layout.load(OUTLINES / "onboarding.outline"), {"seed": 0})
    boxes = np.array([trace.layout.boxes() for _, trace in shown])
    assert (abs(boxes[:, None] - boxes).mean((2, 3)) + np.eye(8)).min() > 0.005


def test_a_mock_up_with_a_hole_in_it_ranks_lower(rico):
    (whole,) = rico.generate(Layout.load(OUTLINES / "shop.outline"), seed=0)
    holed = whole.changed(elements=whole.elements[:3], rules=None)
    assert rico.score(holed)[0] < rico.score(whole)[0] - 1


def test_text_is_measured_in_its_font():
    assert ems("iii", False) < 1 < 2.3 < ems("WWW", False) < ems("WWW", True)
    assert ems("日本語", False) == 3 and ems("e\u0301", False) == ems("e", False)
