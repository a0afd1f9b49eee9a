"""Results have the order, nesting and arrangement that an outline states."""

from itertools import combinations, pairwise

import numpy as np
import pytest
import torch
from conftest import OUTLINES, ROOT
from hypothesis import given
from hypothesis import strategies as st

from layoutflow import Layout, LayoutFlow, formats
from layoutflow.datasets.boxes import Boxes, to_boxes
from layoutflow.evaluation.structure import as_outline, as_rules, rebuilding_scores
from layoutflow.layout.cuts import structure_of
from layoutflow.layout.geometry import corners_from_xywh
from layoutflow.layout.outline import row_length
from layoutflow.layout.relations import IMPLIED, PLACES, Relations
from layoutflow.layout.tree import tree_of
from layoutflow.model.folder import Model
from layoutflow.sampling.brief import Brief

SLACK = 0.0011
SCREENS = [
    OUTLINES / f"{name}.outline" for name in ("chat", "dashboard", "profile", "search", "shop")
]


def outline(text):
    return next(formats.parse(text.encode(), "a.outline", 10_000))


def corners(layout):
    return corners_from_xywh(np.array(layout.boxes()))


def flaws(layout, stacked=True):
    """What of its own tree a result breaks."""
    box, root, found = corners(layout), tree_of(layout), []
    for node in root.walk():
        length = row_length(node.own, len(node.children)) or (stacked and node is root)
        for (i, one), (j, other) in combinations(enumerate(node.children), 2):
            clear = box[one.members, 2:].max(0) <= box[other.members, :2].min(0) + SLACK
            each = box[one.members, None, 2:] <= box[other.members, :2] + SLACK
            if not (clear[int(i // length != j // length)] if length else each.any(-1).all()):
                found.append(("order", one.members, other.members))
        if node.element is not None:
            outward = (box[node.elements] - box[node.element]) * [-1, -1, 1, 1]
            found += [("nesting", node.element)] if outward.max() > SLACK else []
    return found


@pytest.fixture(scope="module")
def without_adapter(rico):
    """As a model of format 1 is."""
    size = rico.config.network.model_copy(update={"adapter": 0})
    config = rico.config.model_copy(update={"network": size})
    return LayoutFlow(Model(config, rico.model.network, rico.model.folder), "cpu")


@pytest.mark.parametrize("file", SCREENS, ids=lambda file: file.stem)
def test_an_outline_s_structure_holds_and_holds_again(rico, without_adapter, file):
    first, *_ = results = rico.generate(Layout.load(file), samples=4, seed=0)
    results += without_adapter.generate(Layout.load(file), samples=2, seed=0)
    results += [*rico.generate(first, task="types"), *rico.vary(first), rico.refine(first)]
    for result in results:
        assert not flaws(result) and not result.unmet and result.size == (360, 640)


def test_the_network_itself_follows_an_outline(rico, without_adapter):
    def broken(pipeline):
        stated = Layout.load(OUTLINES / "checkout.outline")
        original = to_boxes(rico.generate(stated, seed=1)[0], rico.config)
        raw = pipeline.generate(stated, samples=16, seed=0, raw=True)
        results = [to_boxes(layout, rico.config) for layout in raw]
        return rebuilding_scores(results, [original] * 16, rico.config)["broken"]

    assert broken(rico) < 0.05 and broken(without_adapter) > 0.2


def test_a_page_reads_down_and_across(publaynet):
    for page in publaynet.generate(Layout.load(OUTLINES / "market.md"), samples=8, seed=0):
        assert not flaws(page, stacked=False)


def test_a_model_of_format_1_meets_an_outline_through_rules():
    old = LayoutFlow.from_pretrained(ROOT / "tests/released/0.1.0", "cpu")
    assert old.config.format_version == 1 and old.model.network.adapter is None
    upside_down = outline("column\n  body\n  banner")
    assert not any(map(flaws, old.generate(upside_down, samples=4, seed=0)))


LEAVES = st.sampled_from(["heading", "picture", "icon", "button", "field"]).map(
    lambda t: {"type": t}
)
TREES = st.recursive(
    LEAVES,
    lambda inner: st.fixed_dictionaries(
        {"children": st.lists(inner, min_size=1, max_size=3)},
        optional={"type": st.just("Card"), "arrange": st.sampled_from(["row", "column", "grid"])},
    ),
    max_leaves=6,
)


@given(st.lists(TREES, min_size=1, max_size=3))
def test_any_tree_holds(rico, elements):
    (result,) = rico.generate({"elements": elements}, seed=0)
    assert not flaws(result) and not result.unmet


def test_everyday_types_keep_their_word_and_a_bare_list_stays_a_bag(rico, publaynet):
    brief = {"elements": [{"type": "Title"}, {"type": "Text"}]}
    (screen,), (page,) = rico.generate(brief), publaynet.generate(brief)
    assert (screen.elements[0].type, screen.elements[0].role, screen.order) == (
        "Text",
        "title",
        "written",
    )
    assert page.elements[0].own == {} == page.own


def test_order_any_makes_an_outline_a_bag(rico):
    bag = [{"type": kind} for kind in ("Text Button", "Input", "Text")]
    worded = {"order": "any", "elements": [element | {"text": "Hi"} for element in bag]}
    assert (
        rico.generate(worded, seed=0)[0].boxes()
        == rico.generate({"elements": bag}, seed=0)[0].boxes()
    )


def test_like_neighbours_and_grids_are_even(rico):
    for shop in rico.generate(Layout.load(OUTLINES / "shop.outline"), samples=4, seed=0):
        cards = corners(shop)[3:19].reshape(4, 4, 4)
        assert np.ptp(cards - cards[:, :1, [0, 1, 0, 1]], axis=0).max() < SLACK
        left, top = cards[:, 0, :2].T
        assert np.allclose(
            [left[0], left[1], top[0], top[2]], [left[2], left[3], top[1], top[3]], atol=SLACK
        )


FORM = [{"type": kind} for kind in ("heading", "field", "field", "button", "link")]


def tops_in_order(layout, indexes):
    box = corners(layout)
    return all(box[a, 3] <= box[b, 1] + SLACK for a, b in pairwise(indexes))


def test_a_rule_outranks_the_order_and_moves_only_its_subject(rico):
    brief = {"elements": FORM, "rules": [{"rule": "above", "a": 4, "b": 0}]}
    for result in rico.generate(brief, samples=4, seed=0):
        assert tops_in_order(result, [4, 0, 1, 2, 3]) and not result.unmet


def test_a_rule_puts_neighbours_side_by_side(rico):
    rules = [{"rule": "left_of", "a": 1, "b": 2}, {"rule": "align", "a": 1, "b": 2, "edge": "top"}]
    for result in rico.generate({"elements": FORM, "rules": rules}, samples=4, seed=0):
        assert (
            tops_in_order(result, [0, 1, 3, 4])
            and tops_in_order(result, [0, 2, 3])
            and not result.unmet
        )


def test_a_given_position_outranks_the_order_and_crushes_nothing(rico):
    bar = {"type": "Toolbar", "x": 0, "y": 0.033, "width": 1, "height": 0.08}
    for result in rico.generate({"elements": [*FORM, bar]}, samples=4, seed=0):
        assert tops_in_order(result, [5, 0, 1, 2, 3, 4])
        assert min(element.height for element in result.elements) > 0.015


def test_refining_a_sketch_with_words_keeps_it_where_it_is_drawn(rico):
    tops = [0.7, 0.4, 0.1]
    sketch = [
        {"type": "Input", "text": "a", "x": 0.1, "y": y, "width": 0.8, "height": 0.07} for y in tops
    ]
    tidy = rico.refine({"elements": sketch})
    assert np.allclose([element.y for element in tidy.elements], tops, atol=0.03)
    assert tops_in_order(rico.refine({"elements": sketch, "order": "written"}), [2, 1, 0])


def test_rules_can_name_the_canvas(rico):
    rules = [
        {"rule": "align", "a": 0, "b": "canvas", "edge": "center_x"},
        {"rule": "align", "a": "canvas", "b": 1, "edge": "bottom"},
        {"rule": "same_width", "a": 1, "b": "canvas"},
        {"rule": "inside", "a": 2, "b": "canvas", "gap": 60},
    ]
    elements = [{"type": kind} for kind in ("Icon", "Text Button", "Input")]
    brief = {"canvas": {"width": 360, "height": 640}, "elements": elements, "rules": rules}
    for result in rico.generate(brief, samples=4, seed=0):
        icon, button, field = corners(result) * [360, 640, 360, 640]
        assert np.allclose([icon[0] + icon[2], *button[[0, 2, 3]]], [360, 0, 360, 640], atol=0.7)
        assert field[0] > 59 and field[2] < 301 and not result.unmet


# A bar with an icon and a title, over a picture beside two lines.
SCREEN = Boxes(
    np.array([[0, 0, 10, 1], [0, 0, 1, 1], [2, 0, 6, 1], [5, 4, 9, 5], [5, 2, 9, 3], [1, 2, 4, 5]])
    / 10,
    np.array([5, 2, 0, 0, 0, 1]),
)


def test_structure_is_read_off_boxes(rico):
    brief, original = as_outline(SCREEN, rico.config)
    groups = [(rule.arrange, rule.parts) for rule in brief.rules if rule.rule == "group"]
    assert groups == [("column", [[0], [3, 4, 5]]), ("row", [[3], [4, 5]]), ("column", [[4], [5]])]
    assert (original.corners == SCREEN.corners[[0, 1, 2, 5, 4, 3]]).all()
    assert brief.elements[0].arrange == "row"
    assert rebuilding_scores([SCREEN], [SCREEN], rico.config) == {
        "iou": pytest.approx(1),
        "broken": 0,
    }


@pytest.mark.parametrize("state", [as_outline, as_rules])
def test_an_outline_and_its_rules_tell_the_network_what_training_does(rico, state):
    brief, original = state(SCREEN, rico.config)
    told = Brief(brief, rico.config).relations.pairs
    assert (told == structure_of(original.corners, columns_first=False).pairs).all()


def test_with_no_relations_the_adapter_adds_nothing(rico):
    torch.manual_seed(0)
    call = torch.randn(2, 6, 9), torch.rand(2, 6, 5) < 0.3, torch.tensor([0.4])
    nothing = Relations(torch.zeros(2, IMPLIED, 6, 6).bool(), torch.zeros(2, 6, PLACES).bool())
    network = rico.model.network
    assert torch.allclose(network.predict(*call, nothing)[0], network.predict(*call)[0], atol=1e-5)


def test_the_told_graph_is_close_to_the_module_and_ignores_its_batch(rico):
    reference, random = LayoutFlow(rico.model, "cpu", "torch"), np.random.default_rng(0)
    assert rico.sampler.runtime.name == "onnx"
    for count in range(1, 65):
        x, known = (
            random.standard_normal((3, count, 9), np.float32),
            random.random((3, count, 5)) < 0.3,
        )
        told = structure_of(
            corners_from_xywh(random.random((3, count, 4)) * [0.8, 0.9, 0.2, 0.05]), False
        )
        together = rico.sampler.runtime.predict(x, known, 0.7, told)[0]
        for row in ([0], [1], [2]):
            own = Relations(told.pairs[row], told.places[row])
            assert (
                rico.sampler.runtime.predict(x[row], known[row], 0.7, own)[0] == together[row]
            ).all()
        if count == 12:
            exact = reference.sampler.runtime.predict(x, known, 0.7, told)[0]
            assert abs(exact - together)[..., :4].mean() < 0.01


def test_a_seed_s_result_does_not_depend_on_its_company(rico):
    brief = Layout.load(OUTLINES / "signup.outline")
    (alone,) = rico.generate(brief, seed=3)
    assert rico.generate([brief, {"elements": [{}] * 8}, brief], samples=5, seed=3)[0] == alone
