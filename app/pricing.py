"""What a request is expected to cost, so that one that would be stopped is refused at once.

Costs are seconds of one core, fitted to the bundled models with `python -m benchmarks.costliest`.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any

from layoutflow import Layout, LayoutFlow, LayoutFlowError
from layoutflow.layout import BOX_FIELDS
from layoutflow.layout.outline import text_of
from layoutflow.model.runtimes.eager import Runtime
from layoutflow.sampling.brief import is_mostly_sized
from layoutflow.sampling.outlines import is_outline
from layoutflow.sampling.settings import PACKING_STEPS, Keywords, Plan, Settings
from layoutflow.sampling.typesetting import PINNED_WORK

from . import limits

SLOT_CALL = 4e-5  # one element in one call of a bundled network, on the fast path
BUNDLED_PARAMETERS = 4.4e6
TORCH_SLOWDOWN, TOLD_SLOWDOWN = 3, 1.4
CALL_OVERHEAD = 2  # a call's own cost, in slots
EASY_PAIR, STRAINED_PAIR = 5e-6, 6e-5  # the repair, for each pair of elements
KEEP_OUT_PAIR = 3e-4  # and for each element and keep-out region
TYPESET_ELEMENT, TYPESET_LETTER = 3e-4, 1.2e-6
STYLES_A_THEME = 2  # that are tried around pinned boxes, as whole typesettings
FEW_STEPS, FEW_STEPS_STRAIN = 6, 4  # they leave a heap of boxes for the repair
RESULT_VALUE, ANSWER_VALUE = 2e-6, 4e-5  # each value of a candidate; and sent back through Gradio
# Assumed, not measured: to be given a ZeroGPU card and start on it; and one eager call there.
GPU_START, GPU_CALL = 1.0, 4e-3


def accepted_seconds(pipeline: LayoutFlow, layout: Layout, runs: Sequence[Keywords]) -> float:
    """The cost of generating with each of these settings, if the server allows it."""
    seconds = sum(expected_seconds(pipeline, layout, _checked(choices)) for choices in runs)
    if seconds > limits.MAX_EXPECTED_SECONDS:
        raise LayoutFlowError(
            f"this could take {seconds:,.1f} seconds of work, and this server gives one request "
            f"{limits.MAX_EXPECTED_SECONDS:g}; {limits.ASK_FOR_LESS}"
        )
    return seconds


def _checked(choices: Keywords) -> Settings:
    settings = Settings.of(choices)
    limits.require_at_most(settings.samples, limits.MAX_SAMPLES, "samples")
    limits.require_at_most(settings.steps or 0, limits.MAX_STEPS, "steps")
    return settings


def expected_seconds(pipeline: LayoutFlow, layout: Layout, settings: Settings) -> float:
    count, calls = limits.element_count(layout), _adapted_calls(pipeline, layout, settings)
    sized = sum(bool({"width", "height"} & element.given().keys()) for element in layout.elements)
    flowing = calls * _call_seconds(pipeline, layout)

    strain = min(1, (sized + len(layout.rules or ())) / count + limits.keep_outs(layout))
    pair = (EASY_PAIR + strain * STRAINED_PAIR) * (FEW_STEPS_STRAIN if calls < FEW_STEPS else 1)
    keeping_out = KEEP_OUT_PAIR * limits.keep_outs(layout) * count
    repairing = 0 if settings.raw else pair * count**2 + keeping_out

    values = _values(layout.to_dict()) + 5 * count
    letters = sum(len(text_of(element.own)) for element in layout.elements)
    setting = (
        TYPESET_ELEMENT * count + TYPESET_LETTER * letters if letters and not settings.raw else 0
    )
    if setting and any(element.given().keys() >= {*BOX_FIELDS} for element in layout.elements):
        setting += STYLES_A_THEME * TYPESET_ELEMENT * PINNED_WORK
    candidate = flowing + repairing + setting + values * RESULT_VALUE
    return settings.samples * (settings.best_of * candidate + values * ANSWER_VALUE)


def gpu_saving(pipeline: LayoutFlow, layout: Layout, choices: Keywords) -> float:
    """Seconds by the clock that a ZeroGPU card would gain on the CPU's `pipeline`, or lose.

    It takes over only the network, and a small batch costs it as much as a full one.
    """
    settings, runtime = Settings.of(choices), pipeline.sampler.runtime
    candidates = settings.samples * settings.best_of
    cores = min(candidates, runtime.workers) * runtime.cores
    batches = ceil(candidates * limits.element_count(layout) / Runtime.batch_slots)
    if not layout.elements:  # each length that is drawn has a batch of its own
        batches = max(batches, min(candidates, pipeline.config.element_limit))
    each_call = candidates * _call_seconds(pipeline, layout) / cores - batches * GPU_CALL
    return _adapted_calls(pipeline, layout, settings) * each_call - GPU_START


def _call_seconds(pipeline: LayoutFlow, layout: Layout) -> float:
    is_told = bool(layout.rules) or is_outline(layout, pipeline.config)
    slots = call_slots(pipeline, layout) + CALL_OVERHEAD
    return slots * SLOT_CALL * _slowness(pipeline) * (TOLD_SLOWDOWN if is_told else 1)


def _adapted_calls(pipeline: LayoutFlow, layout: Layout, settings: Settings) -> int:
    is_packed = is_mostly_sized([element.given() for element in layout.elements])
    adapts = Plan.of(pipeline.config, settings).adapts
    return PACKING_STEPS if is_packed and adapts else _calls(pipeline, settings)


def call_slots(pipeline: LayoutFlow, layout: Layout) -> int:
    """The size of one network call. Rules are solved for beside each: a pair is half a slot."""
    count = limits.element_count(layout)
    named = sum(len(rule.references()) or 2 * (count + 1) for rule in layout.rules or ())
    return (pipeline.config.family.padded_slots or count) + named // 4


def flow_work(pipeline: LayoutFlow, layout: Layout, choices: Keywords) -> int:
    """Slots × network calls for one sample: most of an ordinary one's cost."""
    return call_slots(pipeline, layout) * _calls(pipeline, Settings.of(choices))


def _calls(pipeline: LayoutFlow, settings: Settings) -> int:
    plan = Plan.of(pipeline.config, settings)
    return plan.solver.calls(plan.steps)


def _slowness(pipeline: LayoutFlow) -> float:
    """Of its network beside a bundled one's. A GPU leaves the host no more than that to do."""
    runtime = pipeline.sampler.runtime
    if runtime.device.type != "cpu":
        return 1
    size = max(1, pipeline.model.parameter_count / BUNDLED_PARAMETERS)
    return size * (TORCH_SLOWDOWN if runtime.name == "torch" else 1)


def _values(data: Any) -> int:
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(_values, items))
