import numpy as np
import pytest

from benchmarks import drags
from layoutflow.layout import BOX_FIELDS

PHONE = {"width": 360, "height": 640}
FORM = [("Input", 20, y, 320, 40) for y in (100, 150, 200, 250)]
BAR = [("Toolbar", 0, 21, 360, 60), ("Icon", 10, 31, 40, 40), ("Text", 60, 41, 120, 20)]
FULL_COLUMN = [("Text", 0, y, 360, 160) for y in (0, 160, 320, 480)]


def dragged(pipeline, boxes, held, rules=(), pinned=(), **change):
    """The boxes after one is changed. `pinned` are the fields that all the others keep."""
    elements = [
        dict(zip(BOX_FIELDS, box, strict=True), type=kind, pinned=list(pinned))
        for kind, *box in boxes
    ]
    elements[held]["pinned"] = list(BOX_FIELDS)
    before = {"canvas": PHONE, "elements": elements, "rules": list(rules)}
    after = [one | change if one is elements[held] else one for one in elements]
    result = pipeline.reflow(before, before | {"elements": after})
    assert not result.unmet
    return np.array([element.box_values() for element in result.elements])


def near(expected):
    return pytest.approx(np.array(expected), abs=0.3)


def test_a_column_is_pushed_with_its_gutters_and_the_rest_stays_exactly_still(rico):
    boxes = dragged(rico, [*FORM, ("Text", 20, 500, 100, 20)], 1, height=100)
    assert boxes[:, 1] == near([100, 150, 260, 310, 500])
    assert (boxes[2:4, [0, 2, 3]] == [20, 320, 40]).all()
    assert boxes[0].tolist() == [20, 100, 320, 40] and boxes[4].tolist() == [20, 500, 100, 20]


def test_boxes_that_are_passed_hop_into_the_place_that_was_left(rico):
    assert dragged(rico, FORM, 0, y=205)[:, 1] == near([205, 105, 155, 255])


def test_contents_go_with_a_holder_that_is_dragged_or_pushed(rico):
    assert dragged(rico, BAR, 0, y=221)[:, 1] == near([221, 231, 241])
    card = [("Card", 20, 200, 320, 100), ("Text", 40, 220, 200, 20), ("Input", 20, 150, 320, 40)]
    assert dragged(rico, card, 2, y=180)[:2] == near([[20, 230, 320, 100], [40, 250, 200, 20]])


def test_a_usual_holder_takes_in_a_small_box_and_another_type_steps_aside(rico):
    boxes = [*BAR, ("Input", 20, 300, 320, 60), ("Icon", 300, 500, 40, 40)]
    assert (dragged(rico, boxes, 4, y=31)[:4] == [box[1:] for box in boxes[:4]]).all()
    assert dragged(rico, boxes, 4, y=305)[3, 1] >= 345


def test_a_box_leaves_its_holder_unless_a_rule_keeps_it_in(rico):
    assert dragged(rico, BAR, 1, y=300)[:, 1] == near([21, 300, 41])
    rules = [{"rule": "inside", "a": 1, "b": 0}]
    assert dragged(rico, BAR, 1, rules, y=300)[:, 1] == near([280, 300, 300])


def test_a_full_column_shares_a_trim_but_pinned_sizes_stay(rico):
    assert dragged(rico, FULL_COLUMN, 0, height=220)[1:, 3] == near([140] * 3)
    assert dragged(rico, FULL_COLUMN, 0, height=600)[1:, 3].min() >= 0.7 * 160
    boxes = dragged(rico, FULL_COLUMN, 0, pinned=["width", "height"], height=220)
    assert (boxes[1:, 3] == 160).all() and boxes[:, 1].max() <= 480


def test_a_nudge_with_no_room_makes_nothing_jump(rico):
    tabs = [("Text Button", x, 100, 120, 40) for x in (0, 120, 240)]
    boxes = dragged(rico, tabs, 1, pinned=["width", "height"], x=121)
    assert boxes[:, :2] == near([[0, 100], [121, 100], [240, 100]])


def test_rules_take_boxes_along_and_keep_them_out(rico):
    rules = [
        {"rule": "same_width", "a": 0, "b": 1},
        {"rule": "align", "a": 0, "b": 1, "edge": "center_x"},
        {"rule": "keep_out", "x": 0, "y": 300, "width": 360, "height": 50},
    ]
    boxes = dragged(rico, FORM, 0, rules, width=200, height=80)
    assert boxes[1] == near([20, 190, 200, 40])
    assert ((boxes[:, 1] + boxes[:, 3] < 300.1) | (boxes[:, 1] > 349.9)).all()


def test_a_mock_up_keeps_its_sizes_and_some_of_every_gap(rico):
    kinds = ("heading", "field", "password", "button")
    outline = {"canvas": PHONE, "elements": [{"type": kind, "text": "Hello"} for kind in kinds]}
    (before,) = rico.generate(outline, seed=0)
    after = before.changed()
    after.elements[0].y += 30
    after.elements[0].pinned = list(BOX_FIELDS)
    was, now = (np.array(layout.boxes()) for layout in (before, rico.reflow(before, after)))
    assert now[:, 2:] == pytest.approx(was[:, 2:], abs=2e-5)
    assert (now[1:, 1] - now[:-1, 1] - now[:-1, 3]).min() > 0.005


def test_a_heap_of_the_most_boxes_stays_on_the_page(rico):
    places = np.random.default_rng(0).random((64, 2)) * [260, 540]
    boxes = dragged(
        rico, [("Input", x, y, 100, 100) for x, y in places.tolist()], 0, x=0, width=360
    )
    assert boxes[:, :2].min() > -0.1 and ((boxes[:, :2] + boxes[:, 2:]) < [360.1, 640.1]).all()


@pytest.mark.parametrize("model", ["rico", "publaynet"])
def test_random_drags_end_cleanly_where_there_is_room(request, model):
    pipeline, random = request.getfixturevalue(model), np.random.default_rng(0)
    layouts = drags.bags(pipeline, seed=0)
    tried = [drags.random_drag(layout, random) for layout in layouts for _ in range(12)]
    found = [drags.faults(pipeline, one, pipeline.reflow(one.before, one.after)) for one in tried]
    assert {fault for faults in found for fault in faults} <= {"overlap"}
    failed = [one for one, faults in zip(tried, found, strict=True) if faults]
    assert sum(drags.has_room(pipeline, one, random) for one in failed) <= 2
