import numpy as np
import pytest
from conftest import FAULTS

from layoutflow import Layout, LayoutFlowError
from layoutflow.control import cleanup
from layoutflow.control.collisions import Scene
from layoutflow.control.habits import learn_habits
from layoutflow.datasets.boxes import Boxes, to_boxes
from layoutflow.evaluation.measures import measure
from layoutflow.layout import BOX_FIELDS
from layoutflow.sampling.brief import Brief
from layoutflow.sampling.conditioning import Batch
from layoutflow.sampling.draws import Draw

CLOSE = 0.001

# Each rule, written out again on (left, top, right, bottom).
HOLDS = {
    "above": lambda a, b: a[3] <= b[1] + CLOSE,
    "below": lambda a, b: a[1] >= b[3] - CLOSE,
    "left_of": lambda a, b: a[2] <= b[0] + CLOSE,
    "right_of": lambda a, b: a[0] >= b[2] - CLOSE,
    "inside": lambda a, b: (a[:2] >= b[:2] - CLOSE).all() and (a[2:] <= b[2:] + CLOSE).all(),
    "apart": lambda a, b: (np.minimum(a, b)[2:] - np.maximum(a, b)[:2]).min() <= CLOSE,
    "same_width": lambda a, b: abs(a[2] - a[0] - b[2] + b[0]) <= CLOSE,
    "same_height": lambda a, b: abs(a[3] - a[1] - b[3] + b[1]) <= CLOSE,
    "align left": lambda a, b: abs(a[0] - b[0]) <= CLOSE,
    "align top": lambda a, b: abs(a[1] - b[1]) <= CLOSE,
    "align right": lambda a, b: abs(a[2] - b[2]) <= CLOSE,
    "align bottom": lambda a, b: abs(a[3] - b[3]) <= CLOSE,
    "align center_x": lambda a, b: abs(a[0] + a[2] - b[0] - b[2]) <= 2 * CLOSE,
    "align center_y": lambda a, b: abs(a[1] + a[3] - b[1] - b[3]) <= 2 * CLOSE,
}
SCREEN = [{"type": kind} for kind in ("Icon", "Toolbar", "Text", "Image", "Text Button")]


def corners(layout, pipeline):
    return to_boxes(layout, pipeline.config).corners


@pytest.mark.parametrize("name", HOLDS)
def test_each_rule_is_met_and_reported_truly(rico, name):
    rule = dict(zip(("rule", "edge"), name.split(), strict=False), a=2, b=3)
    brief = {"elements": SCREEN, "rules": [rule]}
    for layout in rico.generate(brief, samples=8, seed=0):
        assert layout.unmet == [] and HOLDS[name](*corners(layout, rico)[2:4])
    for layout in rico.generate(brief, samples=8, seed=0, raw=True):
        assert layout.unmet == ([] if HOLDS[name](*corners(layout, rico)[2:4]) else [0])


@pytest.mark.parametrize("region", [(0.3, 0.3, 0.4, 0.3), (0, 0, 1, 0.5), (0.5, 0, 0.5, 1)])
def test_keep_out_binds_only_generated_elements(publaynet, region):
    x, y, width, height = region
    given = {"type": "title", "x": 0.55, "y": 0.35, "width": 0.1, "height": 0.02}
    rule = {"rule": "keep_out", "x": x, "y": y, "width": width, "height": height}
    for layout in publaynet.generate(
        {"elements": [given], "rules": [rule]}, add=6, samples=8, seed=0
    ):
        assert layout.unmet == []
        assert all(
            HOLDS["apart"](box, np.array([x, y, x + width, y + height]))
            for box in corners(layout, publaynet)[1:]
        )


def test_contradictions_are_named_and_the_other_rules_still_hold(rico):
    elements = [*SCREEN, {"y": 0}]
    rules = [
        {"rule": "above", "a": 2, "b": 3},
        {"rule": "below", "a": 2, "b": 3},
        {"rule": "above", "a": 4, "b": 5},
        {"rule": "same_width", "a": 3, "b": 4},
    ]
    for layout in rico.generate({"elements": elements, "rules": rules}, samples=8, seed=0):
        assert layout.unmet == [1, 2]


def test_keep_outs_that_leave_no_room_are_named_and_crush_nothing(rico):
    quarters = [
        {"rule": "keep_out", "x": x, "y": y, "width": 0.5, "height": 0.5}
        for x in (0, 0.5)
        for y in (0, 0.5)
    ]
    for layout in rico.generate({"rules": quarters}, elements=40, samples=2, seed=0):
        assert layout.unmet and np.array(layout.boxes())[:, 2:].min() > 0.003


@pytest.mark.parametrize(
    "regions",
    [
        [(0, 0.3, 1, 0.2), (0, 0.5, 1, 0.2)],
        [(0, 0, 1, 0.4), (0, 0.6, 1, 0.4), (0, 0, 0.4, 1), (0.6, 0, 0.4, 1)],
    ],
    ids=["touching", "small hole"],
)
def test_keep_outs_that_leave_room_all_hold(rico, regions):
    rules = [dict(zip(BOX_FIELDS, box, strict=True), rule="keep_out") for box in regions]
    layouts = rico.generate({"rules": rules}, elements=7, samples=24, seed=0)
    assert [layout.unmet for layout in layouts] == [[]] * 24


def test_a_rule_that_only_just_holds_does_not_cost_a_later_one(rico):
    bars = [{"x": 0, "y": y, "width": 1, "height": 0.1004} for y in (0, 0.1)]
    rules = [{"rule": "above", "a": 0, "b": 1}, {"rule": "left_of", "a": 2, "b": 3}]
    layouts = rico.generate({"elements": [*bars, {}, {}], "rules": rules}, samples=8, seed=0)
    assert [layout.unmet for layout in layouts] == [[]] * 8


def test_a_size_that_two_given_numbers_imply_is_exact(rico):
    (element,) = rico.generate({"elements": [{"y": 0, "cy": 5e-10}]}, seed=0)[0].elements
    assert element.height == 1e-9


def test_a_ruled_layout_is_the_same_alone_and_in_any_batch(rico):
    rules = [{"rule": "same_width", "a": 0, "b": 1}, {"rule": "apart", "a": 2, "b": 3}]
    brief = {"elements": [{"x": 0.2}, {"cx": 0.5}, *[{}] * 10], "rules": rules}
    together = rico.generate([brief, {"elements": [{}] * 12}], samples=12, seed=0)
    assert [rico.trace(brief, sample, seed=0).layout for sample in range(12)] == together[:12]


def test_repeated_rows_are_alike_and_in_order(rico):
    row = {
        "type": "List Item",
        "repeat": 5,
        "children": [{"type": "Text"}, {"type": "On/Off Switch"}],
    }
    for layout in rico.generate({"elements": [row]}, samples=6, seed=0):
        rows = corners(layout, rico).reshape(5, 3, 4)
        steps = np.diff(rows, axis=0)
        pitch = steps[0, 0, 1]
        assert np.allclose(steps, [0, pitch, 0, pitch], atol=CLOSE) and pitch > 0.03
        assert HOLDS["above"](rows[0, 0], rows[1, 0]) and HOLDS["apart"](rows[0, 1], rows[0, 2])
        assert HOLDS["inside"](rows[0, 1], rows[0, 0]) and HOLDS["inside"](rows[0, 2], rows[0, 0])


@pytest.mark.parametrize("name", ["above", "below", "left_of", "right_of", "apart", "inside"])
def test_a_gap_is_the_least_distance_in_canvas_units(rico, name):
    canvas, rule = {"width": 400, "height": 800}, {"rule": name, "a": 2, "b": 3, "gap": 100}
    grown = np.array([-0.25, -0.125, 0.25, 0.125])
    for layout in rico.generate(
        {"canvas": canvas, "elements": SCREEN, "rules": [rule]}, samples=6, seed=0
    ):
        a, b = corners(layout, rico)[2:4]
        assert layout.unmet == [] and HOLDS[name](a + grown, b)


@pytest.mark.parametrize("height", [640, 2560])
@pytest.mark.parametrize(
    "rule", [{"rule": "same_height"}, {"rule": "inside"}, {"rule": "rows", "rows": [[0], [1]]}]
)
def test_a_box_can_be_as_thin_as_a_given_hairline(rico, height, rule):
    brief = Layout.load(FAULTS / "thin-divider.json").to_dict()
    brief["canvas"]["height"] = height
    brief["elements"] += [{}, {}]
    brief["rules"] = [
        rule | {"a": 1, "b": 0},
        *({"rule": name, "a": 2, "b": 3} for name in ("above", "below")),
    ]
    for layout in rico.generate(brief, samples=4, seed=0):
        assert layout.unmet == [2] and layout.elements[1].height == pytest.approx(1, abs=0.05)
        assert min(element.height for element in layout.elements[2:]) > 2


@pytest.mark.parametrize(
    "row", [{"height": 0.1}, {"y": 0.5, "height": 0.05}, {"children": [{"height": 0.1}]}], ids=str
)
def test_rows_that_do_not_fit_are_refused(rico, row):
    assert rico.generate({"elements": [row | {"repeat": 9}]}, seed=0)[0].unmet == []
    with pytest.raises(LayoutFlowError, match="the 11 rows that start at element 0 do not fit"):
        rico.generate({"elements": [row | {"repeat": 11}]})


def test_rows_that_do_not_fit_their_holder_are_refused(rico):
    card = {"type": "Card", "height": 0.4, "children": [{"repeat": 5, "height": 0.1}]}
    with pytest.raises(LayoutFlowError, match="the 5 rows that start at element 1 do not fit"):
        rico.generate({"elements": [card]})


def test_a_gap_beside_repeat_parts_the_rows(rico):
    (layout,) = rico.generate({"elements": [{"repeat": 3, "height": 0.1, "gap": 0.2}]}, seed=0)
    assert np.diff([element.y for element in layout.elements]).min() > 0.299


@pytest.mark.parametrize(
    ("boxes", "rule", "move"),
    [
        (
            [(0, 100, 360, 100), (20, 200, 200, 20)],
            {"rule": "keep_out", "x": 0, "y": 220, "width": 360, "height": 100},
            {"y": 125},
        ),
        (
            [(4, 14, 320, 34), (326, 14, 26, 26)],
            {"rule": "align", "a": 0, "b": 1, "edge": "top"},
            {"x": 38},
        ),
    ],
)
def test_a_drag_that_leaves_another_way_crushes_nothing(rico, boxes, rule, move):
    held, other = (dict(zip(BOX_FIELDS, box, strict=True), type="Text") for box in boxes)
    held["pinned"] = BOX_FIELDS
    rest = {
        "canvas": {"width": 360, "height": 640},
        "rules": [{"rule": "apart", "a": 0, "b": 1}, rule],
    }
    moved = rico.reflow(
        rest | {"elements": [held, other]}, rest | {"elements": [held | move, other]}
    )
    assert moved.unmet == [] and min(moved.elements[1].width, moved.elements[1].height) > 8


def test_a_small_drag_breaks_no_rule_that_held(rico):
    before, after = (Layout.load(FAULTS / f"reflow-{when}.json") for when in ("before", "after"))
    assert rico.reflow(before, after).unmet == []
    for distance in np.linspace(-0.02, 0.02, 20):
        after.elements[2].y = before.elements[2].y + distance
        moved = rico.reflow(before, after)
        assert moved.unmet == [] and moved.elements[2].y == after.elements[2].y
        assert abs(np.subtract(moved.boxes(), before.boxes())).max() < 6 * abs(distance)


def test_like_elements_come_in_reading_order(rico):
    for layout in rico.generate({"elements": [{"type": "Input"}] * 3}, samples=8, seed=0):
        assert (np.diff([element.y for element in layout.elements]) > -0.01).all()


def finished(pipeline, *elements, snap=False, sized=False):
    """The final clean-up alone, on (type, left, top, right, bottom)."""
    given = [{"type": e[0]} | ({"height": e[4] - e[2]} if sized else {}) for e in elements]
    brief = Brief(Layout.from_dict({"elements": given}), pipeline.config)
    batch, boxes = Batch.of([Draw(brief, (0,))]), np.array([[e[1:] for e in elements]], float)
    scene = Scene(batch.pins, batch.inside, pipeline.sampler.tables)
    return cleanup.finish(boxes, batch.types, scene, [brief.rules], snap)[0]


def test_real_nesting_is_kept(rico):
    bar, icon = finished(rico, ("Toolbar", 0, 0.04, 1, 0.11), ("Icon", 0.02, 0.05, 0.12, 0.1))
    assert np.allclose([bar, icon], [[0, 0.04, 1, 0.11], [0.02, 0.05, 0.12, 0.1]])


def test_a_collision_is_parted_with_a_gutter_and_not_hidden(rico):
    upper, lower = finished(rico, ("Text", 0.1, 0.3, 0.9, 0.36), ("Text", 0.2, 0.325, 0.6, 0.365))
    assert lower[1] - upper[3] == pytest.approx(rico.config.habits.gutter["Text"][1], abs=5e-4)
    assert min(upper[3] - upper[1], lower[3] - lower[1]) > 0.019


def test_a_bar_stays_on_the_margin_that_it_rests_on(rico):
    top = rico.config.habits.margins[1]
    boxes = ("Toolbar", 0, top, 1, 0.11), ("Background Image", 0, 0.06, 1, 0.9)
    bar, backdrop = finished(rico, *boxes, sized=True)
    assert (bar[1], backdrop[1]) == pytest.approx((top, top), abs=1e-4)


def test_a_large_batch_is_finished_the_same_on_several_cores(rico, monkeypatch):
    monkeypatch.setattr(cleanup, "THREAD_SLOTS", 20)
    alone = rico.generate(elements=10, samples=14, seed=0)
    monkeypatch.setattr(type(rico.sampler.runtime), "cores", 3)
    assert rico.generate(elements=10, samples=14, seed=0) == alone


def test_nearly_shared_edges_follow_the_majority(publaynet):
    lefts = [0.1, 0.1, 0.102]
    boxes = finished(
        publaynet,
        *(("text", x, 0.2 * i + 0.1, 0.5, 0.2 * i + 0.2) for i, x in enumerate(lefts)),
        snap=True,
    )
    assert boxes[:, 0].tolist() == [0.1] * 3


@pytest.mark.parametrize(("model", "most"), [("rico", 0.15), ("publaynet", 0.03)])
def test_clean_up_removes_most_collisions(request, model, most):
    pipeline = request.getfixturevalue(model)
    clean, raw = (
        measure(
            [
                to_boxes(one, pipeline.config)
                for one in pipeline.generate(samples=150, seed=0, raw=raw)
            ],
            pipeline.config,
        )
        for raw in (False, True)
    )
    assert clean["collisions"] <= most < raw["collisions"] / 2 and clean["crisp"] > raw["crisp"]


def column(*boxes):
    fields = ("x", "y", "width", "height")
    return Layout.from_dict(
        {"elements": [dict(zip(fields, box, strict=True), type="Input") for box in boxes]}
    )


@pytest.mark.parametrize(
    "last",
    [(0.1, 0.33, 0.8, 0.06), (0.13, 0.4, 0.8, 0.06), (0.1, 0.4, 0.8, 0.09), (0.1, 0.44, 0.8, 0.06)],
    ids=["collides", "misaligned", "unequal", "uneven"],
)
def test_the_ranking_prefers_the_tidy_column(rico, last):
    top = [(0.1, 0.2, 0.8, 0.06), (0.1, 0.3, 0.8, 0.06)]
    tidy, flawed = rico.score([column(*top, (0.1, 0.4, 0.8, 0.06)), column(*top, last)])
    assert tidy > flawed


def test_a_score_is_of_the_boxes_and_not_of_a_stored_verdict(rico):
    plain = column((0.1, 0.2, 0.8, 0.06), (0.1, 0.3, 0.8, 0.06)).to_dict()
    region = {"rule": "keep_out", "x": 0, "y": 0, "width": 1, "height": 0.25}
    held, broken = ({"rule": name, "a": 0, "b": 1} for name in ("above", "below"))
    cases = [
        ([held], [0]),
        ([broken], []),
        ([region], [0]),
        ([region], []),
        ([region | {"y": 0.7}], [0]),
    ]
    scores = rico.score([plain | {"rules": rules, "unmet": unmet} for rules, unmet in cases])
    assert np.subtract(scores, rico.score(plain)).tolist() == pytest.approx([0, -100, -100, 0, 0])


def test_best_of_beats_its_first_candidate(rico):
    first, best = (
        np.array(rico.score(rico.generate(samples=12, seed=0, best_of=n))) for n in (1, 4)
    )
    assert (best >= first).all() and best.mean() > first.mean() + 0.3


def test_habits_are_learned_from_the_data():
    boxes = np.array([[0.1, 0.1, 0.9, 0.4], [0.2, 0.2, 0.23, 0.22], [0.1, 0.43, 0.9, 0.8]])
    habits = learn_habits([Boxes(boxes, np.array([0, 1, 0]))] * 90, ["shelf", "jar"])
    assert habits.holds == {"shelf": {"jar": 0.9}}
    assert habits.gutter["shelf"] == (0, 0.03) and habits.least_size["jar"] == (0.03, 0.02)
    assert habits.margins == (0.1, 0.1, 0.9, 0.8)
