"""A caller's own loss, noise, ranking and solver, and the field as a plain function."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
import torch
from torchdiffeq import odeint

from benchmarks.guidance import LOSSES, TYPES, boxes_of, left_half, symmetric, to_a_point
from layoutflow import LayoutFlow, LayoutFlowError
from layoutflow.flow.solvers import SOLVERS

SCREEN = {"elements": [{"type": name} for name in TYPES["rico"]]}
PARTLY_GIVEN = {
    "elements": [{"type": "Image", "width": 0.8}, {"x": 0.7}, {"cx": 0.75, "y": 0.3}, {}],
    "rules": [{"rule": "above", "a": 0, "b": 3}],
}


def in_place_euler(velocity, x, times):
    yield x
    for t, following in pairwise(times):
        x += (following - t) * velocity(t, x)
        yield x


@pytest.mark.parametrize("loss", LOSSES)
def test_the_default_strength_takes_off_most_of_a_loss(rico, loss):
    plain, guided = (
        loss(boxes_of(rico.generate(SCREEN, samples=6, seed=0, guidance=f)), 1).mean()
        for f in (None, loss)
    )
    assert guided < 0.3 * plain


def test_guidance_depends_on_its_strength_but_not_on_the_losss_scale_or_the_batch(rico):
    run = partial(rico.generate, SCREEN, seed=0)
    (alone,) = run(guidance=symmetric)
    with torch.inference_mode():
        assert run(samples=4, guidance=lambda *both: symmetric(*both).mean() / 1024)[0] == alone
    assert run(guidance=symmetric, guidance_strength=0) == run()
    weak = run(guidance=symmetric, guidance_strength=0.1)
    assert symmetric(boxes_of([alone]), 1) < symmetric(boxes_of(weak), 1) / 2


@pytest.mark.parametrize("raw", [False, True])
def test_a_loss_sees_given_values_and_cannot_move_them_or_break_a_rule(rico, raw):
    def loss(boxes, t):
        given = torch.stack([boxes[:, 0, 2], boxes[:, 1, 0], boxes[:, 2, 1]], 1)
        assert torch.allclose(given, torch.tensor([0.8, 0.7, 0.3]), atol=1e-5) and 0 <= t < 1
        return left_half(boxes, t) + boxes[:, 3, 1] - boxes[:, 0, 1]

    for layout in rico.generate(PARTLY_GIVEN, samples=3, seed=0, guidance=loss, raw=raw):
        image, second, third, _ = layout.elements
        assert (image.width, second.x, third.cx, third.y) == (0.8, 0.7, 0.75, 0.3)
        assert layout.unmet == ([0] if raw else [])


def test_the_element_that_a_loss_names_keeps_its_place_among_like_ones(rico):
    texts = {"elements": [{"type": "Text"}] * 5}
    boxes = boxes_of(rico.generate(texts, samples=4, seed=0, guidance=to_a_point))
    assert to_a_point(boxes, 1).mean() < 0.05


def test_guiding_a_mockup_warns(rico):
    outline = {"elements": [{"type": "title", "text": "Hello"}, {"type": "button", "text": "Go"}]}
    with pytest.warns(UserWarning, match="guidance hardly shows"):
        rico.generate(outline, guidance=symmetric)


@pytest.mark.parametrize(
    ("own", "handed_over"),
    [({}, 1), ({"guidance": symmetric}, 0), ({"solver": in_place_euler}, 0)],
)
def test_a_callers_function_is_never_handed_over_for_replay(rico, monkeypatch, own, handed_over):
    flows = []
    monkeypatch.setattr(rico.sampler.runtime, "run", lambda f, x: flows.append(f) or f(x))
    rico.generate(SCREEN, steps=3, **own)
    assert len(flows) == handed_over


def test_own_noise_replaces_the_seeds(rico):
    noise = rico.velocity_field(SCREEN).noise(4, seed=5)
    seeded = rico.generate(SCREEN, samples=4, seed=5, raw=True)
    assert rico.generate(SCREEN, noise=noise, raw=True) == seeded
    assert rico.trace(SCREEN, sample=2, noise=noise.numpy(), raw=True).layout == seeded[2]
    assert [len(layout.elements) for layout in rico.generate(noise=noise[:2, :3])] == [3, 3]

    def image_top(layout):
        return torch.tensor(layout.elements[0].y)

    best = rico.generate(SCREEN, noise=noise, best_of=2, score=image_top, raw=True)
    assert best == [max(seeded[:2], key=image_top), max(seeded[2:], key=image_top)]


def test_odeint_is_a_solver(rico):
    run = partial(rico.generate, PARTLY_GIVEN, seed=0, steps=4)
    assert run(solver=partial(odeint, method="midpoint")) == run(solver="midpoint")
    ours, theirs = (
        rico.trace(SCREEN, seed=0, steps=4, solver=solver).boxes
        for solver in (in_place_euler, partial(odeint, method="euler"))
    )
    assert np.allclose(ours, theirs, atol=1e-3)


def test_the_plain_field_is_the_samplers_and_has_a_gradient(rico):
    field = rico.velocity_field(PARTLY_GIVEN)
    times = torch.tensor(SOLVERS["midpoint"].times(3)[:-1])
    noise = field.noise(2, seed=0).requires_grad_()
    last = odeint(field, noise, times, method="midpoint")[-1]
    expected = LayoutFlow(rico.model, "cpu", "torch").generate(
        PARTLY_GIVEN, samples=2, seed=0, solver="midpoint", steps=3, raw=True
    )
    assert torch.allclose(boxes_of(field.layouts(last)), boxes_of(expected), atol=1e-3)
    boxes = field.boxes(last)
    assert torch.allclose(boxes[:, 3].double(), boxes_of(expected)[:, 3], atol=0.02)
    boxes.sum().backward()
    assert noise.grad[:, 3].all()
    with pytest.raises(LayoutFlowError, match=r"shape \(B, 4, 9\), not \(4, 9\)"):
        field(0.5, noise[0])
    with pytest.raises(LayoutFlowError, match="give `elements`"):
        rico.velocity_field()


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"guidance": "symmetry"}, "guidance: should be callable"),
        ({"guidance": lambda boxes, t: boxes.sum().item()}, "should return a tensor"),
        ({"guidance": lambda boxes, t: torch.ones(1, requires_grad=True)}, "does not depend"),
        ({"guidance": lambda boxes, t: (-boxes).sqrt()}, "not finite"),
        ({"noise": torch.zeros(8, 9)}, r"noise: should be .*not \(8, 9\)"),
        ({"noise": torch.zeros(2, 3, 9)}, r"shape \(2, 8, 9\), not \(2, 3, 9\)"),
        ({"noise": torch.zeros(2, 8, 9), "samples": 3}, "2 rows"),
        ({"noise": np.full((1, 8, 9), np.nan)}, "noise: should be finite"),
        ({"score": lambda layout: None, "best_of": 2}, "score should return one number"),
        ({"solver": lambda velocity, x, times: [x]}, "17 times, the first included, but gave 1"),
        ({"solver": lambda velocity, x, times: x}, r"shape \(1, 8, 9\), not \(8, 9\)"),
        ({"solver": lambda velocity, x, times: velocity(x, times[0])}, r"calls velocity\(t, x\)"),
        ({"solver": lambda velocity, x, times: [x / 0] * 17}, "not finite"),
    ],
)
def test_a_mistake_is_named(rico, own, message):
    with pytest.raises(LayoutFlowError, match=message):
        rico.generate(SCREEN, **own)
