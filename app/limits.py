"""What one request may ask of a shared server, on top of the library's own limits."""

from typing import Any

from layoutflow import Layout, LayoutFlowError
from layoutflow.sampling.contents import STRUCTURAL

MAX_REQUEST_BYTES = 2_000_000
MAX_UPLOAD_BYTES = 1_000_000  # unzipped too
MAX_LAYOUT_BYTES = 50_000  # of one layout, since every sample carries a copy of its text
MAX_OPENED = 1000  # layouts of one upload
MAX_SAMPLES = 64
MAX_STEPS = 200
MAX_RULES = 64  # beside those that an outline writes
MAX_KEEP_OUT_PAIRS = 96
USUAL_ELEMENTS = 20  # assumed where the model draws their number
MAX_WAITING = 64  # requests in a queue
MAX_EXPECTED_SECONDS = 4.0  # of one core: a request that is expected to take longer is refused
MAX_SECONDS = 5.0  # and one that does take longer than this is stopped
ASK_FOR_LESS = "ask for fewer samples, candidates or steps, or use the library or the command line"


def checked(data: Any) -> Layout:
    """A visitor's layout, whose `src` is never opened."""
    layout = Layout.from_dict(data)
    layout.with_provenance(layout.provenance._replace(folder=None))
    require_at_most(
        sum(r.rule not in STRUCTURAL for r in layout.rules or ()), MAX_RULES, "rules in a layout"
    )
    require_at_most(len(str(layout.to_dict())), MAX_LAYOUT_BYTES, "characters in a layout")
    count = element_count(layout)
    what = f"keep-out regions in a layout of {count} elements"
    require_at_most(keep_outs(layout), MAX_KEEP_OUT_PAIRS // count, what)
    return layout


def require_at_most(amount: int, most: int, what: str) -> None:
    if amount > most:
        raise LayoutFlowError(f"{amount:,} {what} are too many; this server takes up to {most:,}")


def element_count(layout: Layout) -> int:
    return len(layout.elements) or USUAL_ELEMENTS


def keep_outs(layout: Layout) -> int:
    return sum(rule.rule == "keep_out" for rule in layout.rules or ())
