import copy
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import ruled_layouts

from layoutflow import Layout, LayoutFlowError
from layoutflow.flow.solvers import SOLVERS
from layoutflow.sampling import settings
from layoutflow.sampling.contents import is_set_as_mockup
from layoutflow.training import options

PHONE = {"width": 360, "height": 640}
FORM = {"elements": [{"type": kind} for kind in ("Image", "Input", "Input", "Text Button")]}


@given(ruled_layouts(), st.booleans(), st.integers(0, 99))
def test_what_is_given_is_kept_and_the_rest_lies_on_the_canvas(rico, brief, raw, seed):
    try:
        (layout,) = rico.generate(brief, raw=raw, seed=seed, steps=6)
    except LayoutFlowError as error:
        assume("does not fit the size that is given" not in str(error))  # words in a sliver
        raise
    result, typeset = layout.to_dict(), not raw and is_set_as_mockup(layout)
    assert all(result[key] == value for key, value in brief.items() if key != "elements")
    for asked, got, box in zip(brief["elements"], result["elements"], layout.boxes(), strict=True):
        assert got | asked == got and got["type"] in rico.types
        for axis, (start, centre, size) in enumerate([("x", "cx", "width"), ("y", "cy", "height")]):
            low, length, side = box[axis], box[axis + 2], layout.size[axis]
            place = asked.get(start, asked.get(centre, side / 2)) / side
            assert length > 0
            assert got.get(centre, 0) == pytest.approx((low + length / 2) * side * (centre in got))
            decided = size in asked and (length > 1 or start in asked or centre in asked)
            decided |= typeset and not 0.15 < place < 0.85  # too near the edge for even one word
            if 0 < place < 1 and not decided:
                assert low >= -1e-9 and low + length <= 1 + 1e-9


def test_a_seed_does_not_depend_on_its_batch(rico):
    many = rico.generate([FORM, {}, FORM], samples=40, seed=3)
    assert many[:3] == rico.generate(FORM, samples=3, seed=3)
    assert many[0] == rico.generate(FORM, seed=3)[0]
    assert many[40:42] == rico.generate([FORM, {}], samples=2, seed=3)[2:]
    assert many[0] != many[1] != many[80] != many[0] != rico.generate(FORM, seed=4)[0]


def test_counts_follow_the_histogram(publaynet):
    counts = [
        len(layout.elements)
        for layout in publaynet.generate(samples=600, seed=0, steps=1, raw=True)
    ]
    histogram = publaynet.config.count_histogram
    assert np.mean(counts) == pytest.approx(np.average(range(1, 21), weights=histogram), abs=0.5)


@pytest.mark.parametrize(
    ("task", "kept"),
    [
        ("unconditional", ""),
        ("types", "type"),
        ("sizes", "type width height"),
        ("complete", "type x y width height"),
    ],
)
def test_a_task_forgets_the_rest(rico, task, kept):
    element = {"type": "Date Picker", "x": 13, "y": 17, "width": 101, "height": 103}
    (layout,) = rico.generate({"canvas": PHONE, "elements": [element]}, task=task, add=2, seed=0)
    first, *added = layout.to_dict()["elements"]
    assert [key for key in element if first[key] == element[key]] == kept.split() and len(
        added
    ) == 2


def test_unpinned_values_are_not_given(rico):
    element = {
        "type": "Image",
        "x": 0.123,
        "y": 0.456,
        "width": 0.2,
        "height": 0.1,
        "pinned": ["y"],
    }
    result = rico.generate({"elements": [element, {}]}, seed=0)[0].elements[0]
    assert result.y == 0.456 and result.x != 0.123 and result.pinned == ["y"]


def test_type_names_match_loosely_and_an_unknown_one_gets_the_nearest(rico):
    brief = {"elements": [{"type": name} for name in ("text_button", "LIST-ITEM", "multi tab")]}
    assert [e.type for e in rico.generate(brief)[0].elements] == [
        "Text Button",
        "List Item",
        "Multi-Tab",
    ]
    with pytest.raises(
        LayoutFlowError, match="layout 1: element 0: unknown type 'Tolbar'; did you mean Toolbar"
    ):
        rico.generate([{}, {"elements": [{"type": "Tolbar"}]}])


@pytest.mark.parametrize(
    "setting",
    [
        {"samples": 0},
        {"seed": -1},
        {"steps": 1001},
        {"steps": 2.5},
        {"elements": 65},
        {"solver": "x"},
        {"task": "x"},
        {"sampels": 2},
    ],
)
def test_a_bad_setting_is_named(rico, setting):
    with pytest.raises(LayoutFlowError, match=next(iter(setting))):
        rico.generate(**setting)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_trace_runs_from_noise_to_the_generated_layout(rico, solver):
    settings = {"seed": 5, "solver": solver, "steps": 8}
    trace = rico.trace(FORM, sample=1, **settings)
    assert trace.layout == rico.generate(FORM, samples=2, **settings)[1]
    assert trace[0].time == 0 and trace[-1].time == 1 and (np.diff(trace.times) > 0).all()
    assert (trace.boxes[-1] == trace.layout.boxes()).all() and len(trace.boxes) == len(trace)
    assert abs(trace.boxes[0] - trace.boxes[-1]).mean() > 0.2
    assert np.median(abs(trace.predicted[-2] - trace.boxes[-1])) < 0.01
    assert [rico.types[k] for k in trace[-1].probabilities.argmax(-1)] == [
        e["type"] for e in FORM["elements"]
    ]


def test_ddpm_wanders_where_flow_goes_nearly_straight(rico):
    pipeline, ddpm = (
        rico.trace(FORM, seed=0, solver=solver, steps=30) for solver in ("multistep", "ddpm")
    )
    assert (
        sorted(pipeline.boxes[0].flat) == sorted(ddpm.boxes[0].flat)
        and ddpm.path_length > 5 * pipeline.path_length
    )


def test_tensors_equal_layouts(rico):
    boxes, types = rico.generate_tensors(FORM, samples=3, seed=0)
    assert np.allclose(
        boxes, [layout.boxes() for layout in rico.generate(FORM, samples=3, seed=0)], atol=1e-4
    )
    assert types.tolist() == [[1, 7, 7, 4]] * 3


def test_refinement_undoes_jitter_and_holds_pins(publaynet):
    random, before, after = np.random.default_rng(0), [], []
    for layout in publaynet.generate(samples=20, elements=8, seed=0):
        sketch = layout.to_dict()
        for element in sketch["elements"]:
            for field in ("x", "y", "width"):
                element[field] = abs(element[field] + random.normal(0, 0.02))
        sketch["elements"][0] = layout.elements[0].to_dict() | {"pinned": ["x", "y"]}
        tidy = publaynet.refine(sketch)
        assert [e.type for e in tidy.elements] == [e.type for e in layout.elements]
        assert tidy.boxes()[0][:2] == layout.boxes()[0][:2]
        before.append(abs(np.subtract(layout.from_dict(sketch).boxes(), layout.boxes())).mean())
        after.append(abs(np.subtract(tidy.boxes(), layout.boxes())).mean())
    assert np.mean(after) < 0.65 * np.mean(before)


def test_refinement_fills_in_what_is_missing(rico):
    tidy = rico.refine({"elements": [{"type": "Toolbar", "y": 0.05, "pinned": ["y"]}, {}]}, seed=0)
    assert len(tidy.boxes()) == 2 and tidy.elements[0].y == 0.05


def test_each_input_s_gaps_are_filled_from_its_own_noise(rico):
    tidy = list(rico.refine_stream([FORM] * 3, seed=0))
    assert tidy[0] == rico.refine(FORM, seed=0) and tidy[0] != tidy[1] != tidy[2]
    assert tidy[2] == rico.refine(rico.generate([FORM] * 3, seed=0)[2])
    assert [trace.layout for trace in rico.refine_traces([FORM] * 3, seed=0)] == tidy


def test_results_share_nothing_with_each_other_or_the_input(rico):
    element = {"type": "Text", "pinned": ["type"], "style": {"tags": ["a"]}}
    rules = [{"rule": "rows", "rows": [[0], [1]]}]
    brief = Layout.from_dict(
        {"canvas": PHONE, "elements": [element, {}], "rules": rules, "tags": []}
    )
    first, second = rico.generate(brief, samples=2)
    before = copy.deepcopy([brief.to_dict(), second.to_dict()])
    first.canvas.width = 1
    text = first.elements[0]
    for items in (first.rules[0].rows[0], first.rules, first.tags, text.pinned, text.style["tags"]):
        items.append("changed")
    second.to_dict()["tags"].append("changed")
    assert [brief.to_dict(), second.to_dict()] == before


def test_vary_stays_nearer_than_a_fresh_sample(publaynet):
    (layout,) = publaynet.generate(elements=8, seed=0)
    near, far = (
        abs(np.array([other.boxes() for other in others]) - layout.boxes()).mean()
        for others in (
            publaynet.vary(layout, samples=8, seed=1),
            publaynet.generate(layout, task="types", samples=8, seed=1),
        )
    )
    assert 0.005 < near < far


def test_reflow_is_still_at_rest_and_makes_way_for_a_move(publaynet):
    page = {
        "elements": [
            {"type": "figure", "x": 0.1, "y": 0.1, "width": 0.38, "height": 0.2},
            *[{"type": "text"}] * 6,
        ]
    }
    before = publaynet.generate(page, seed=0)[0].to_dict()
    before["elements"][0]["pinned"] = ["x", "y", "width", "height"]
    assert publaynet.reflow(before, before).to_dict() == before

    def moved(distance):
        figure = before["elements"][0] | {"y": 0.1 + distance}
        return publaynet.reflow(before, {"elements": [figure, *before["elements"][1:]]})

    assert abs(np.subtract(moved(0.001).boxes(), moved(0).boxes())).max() < 0.005
    x, y, width, height = np.array(moved(0.3).boxes()).T
    touching = (x < 0.47) & (x + width > 0.11) & (y < 0.59) & (y + height > 0.41)
    assert y[0] == 0.4 and not touching[1:].any()


@pytest.mark.parametrize("module", [settings, options])
def test_the_keywords_that_editors_see_are_those_that_are_checked(module):
    checked = settings.Settings if module is settings else options.Options
    assert list(module.Keywords.__annotations__) == list(checked.model_fields)


def test_numpy_s_numbers_are_settings_too(rico):
    assert rico.generate(samples=np.int64(2), seed=np.uint8(3)) == rico.generate(samples=2, seed=3)


def test_imports_stay_light():
    script = (
        "import sys, layoutflow.cli, layoutflow.formats; assert 'torch' not in sys.modules;"
        "layoutflow.LayoutFlow; assert 'gradio' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
