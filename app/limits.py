"""What one request may ask of a shared server, on top of the library's own limits."""

from typing import Any

from layoutflow import Layout, LayoutFlow, LayoutFlowError
from layoutflow.errors import require_between
from layoutflow.flow.solvers import SOLVERS
from layoutflow.settings import Settings

MAX_REQUEST_BYTES = 2_000_000
MAX_UPLOAD_BYTES = 1_000_000  # unzipped too
MAX_LAYOUT_BYTES = 50_000  # of one layout, since every sample carries a copy of its text
MAX_SAMPLES = 64
MAX_STEPS = 200
MAX_RULES = 64
MAX_KEEP_OUT_PAIRS = 96
USUAL_ELEMENTS = 20  # assumed where the model draws their number
MAX_WAITING = 64  # requests in a queue
MAX_WORK = 100_000  # elements × network calls × samples: a few seconds on two cores


def checked(data: Any) -> Layout:
    layout = Layout.from_dict(data)
    rules = layout.rules or []
    require_between("the number of rules", len(rules), 0, MAX_RULES)
    require_between("keep_out rules × elements", _keep_out_pairs(layout), 0, MAX_KEEP_OUT_PAIRS)
    require_between("a layout's size in bytes", len(str(layout.to_dict())), 0, MAX_LAYOUT_BYTES)
    return layout


def work(flow: LayoutFlow, layout: Layout, **choices: Any) -> int:
    """What a request will cost. One that is past a limit is refused here, before any work."""
    require_between("samples", choices.get("samples", 1), 1, MAX_SAMPLES)
    if choices.get("steps") is not None:
        require_between("steps", choices["steps"], 1, MAX_STEPS)
    settings, config = Settings(**choices), flow.config
    solver = SOLVERS[settings.solver or config.solver]
    rows = config.padded_rows or len(layout.elements) or USUAL_ELEMENTS
    rows += (len(layout.rules or ()) + _keep_out_pairs(layout)) // 2  # solved for at every step
    cost = rows * solver.calls(settings.steps or solver.steps) * settings.samples * settings.best_of
    if cost > MAX_WORK:
        raise LayoutFlowError(
            f"this comes to {cost:,} elements × network calls × samples, and the server allows "
            f"{MAX_WORK:,}; ask for fewer steps or samples, or run LayoutFlow yourself"
        )
    return cost


def _keep_out_pairs(layout: Layout) -> int:
    regions = sum(rule.rule == "keep_out" for rule in layout.rules or ())
    return regions * (len(layout.elements) or USUAL_ELEMENTS)
