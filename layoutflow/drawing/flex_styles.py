"""The CSS that puts a frame's children where they are, and lets them follow its width."""

from collections.abc import Callable
from itertools import pairwise

from .flex import EQUAL, Frame, bounds

Styles = dict[str, str]
Stretches = Callable[[Frame], bool]

SPARE = 48  # points: a wider gap is room to spare, which comes and goes with the window
WIDEST_PADDING, WIDEST_MARGIN = 32, 76  # in a row, and around a column
PANE, WIDEST_PHONE, SQUEEZE = 150, 500, 0.7  # a pane is squeezed to this share before it wraps


def px(length: float) -> str:
    return f"{round(max(0, length), 1):g}px"


def arranging(frame: Frame) -> Styles:
    """For the frame itself."""
    if frame.flow == "free":
        return {"position": "relative", "min-height": px(frame.box.height)}
    padding = _padding(frame)
    styles = {"padding": " ".join(map(px, padding))} if any(padding) else {}
    if frame.flow == "grid":
        first, second, below = (frame.children[at].box for at in (0, 1, frame.columns))
        cell = f"minmax(min({px(0.8 * first.width)}, 100%), 1fr)"
        columns = (
            f"repeat({frame.columns}, 1fr)"
            if first.width < PANE or (frame.columns < 3 and frame.box.width <= WIDEST_PHONE)
            else f"repeat(auto-fill, {cell})"
        )
        gaps = f"{px(below.y - first.bottom)} {px(second.x - first.right)}"
        return styles | {"display": "grid", "grid-template-columns": columns, "gap": gaps}
    direction = {"flex-direction": "column"} if frame.flow == "column" else {}
    direction |= {"flex-wrap": "wrap"} if _may_stack(frame) else {}
    spacing = (
        {"justify-content": "space-between"}
        if _is_spread(frame)
        else {"gap": px(min(_gaps(frame), default=0))}
    )
    return styles | {"display": "flex"} | direction | spacing


def _may_stack(frame: Frame) -> bool:
    """Cards or panes side by side, which a narrow window puts under each other."""
    panes = sum(min(child.box.width, 2 * child.box.height) > PANE for child in frame.children)
    return frame.flow == "row" and frame.box.width > WIDEST_PHONE and panes > 1


def _is_spread(frame: Frame) -> bool:
    """A row of small things with even room between them, such as a bar's icons."""
    boxes = [child.box for child in frame.children]
    gaps = [other.x - one.right for one, other in pairwise(boxes)]
    are_small = frame.flow == "row" and max(box.width for box in boxes) < 0.2 * frame.box.width
    return are_small and min(gaps) > 16 and max(gaps) - min(gaps) < 8


def _padding(frame: Frame) -> tuple[float, float, float, float]:
    """Top, right, bottom and left. What is far from a side is not held there by padding."""
    box, inner = frame.box, bounds(frame.children)
    left, right = inner.x - box.x, box.right - inner.right
    top, bottom = inner.y - box.y, box.bottom - inner.bottom
    if frame.flow == "grid":
        return top, right, bottom, left
    if frame.flow == "row":
        return top, min(right, WIDEST_PADDING), bottom, min(left, WIDEST_PADDING)
    across = min(left, right) if min(left, right) <= WIDEST_MARGIN else WIDEST_PADDING
    top, bottom = (room if room <= WIDEST_MARGIN else WIDEST_PADDING for room in (top, bottom))
    return top, across, bottom, across


def _gaps(frame: Frame) -> list[float]:
    pairs = pairwise(child.box for child in frame.children)
    gaps = [b.y - a.bottom if frame.flow == "column" else b.x - a.right for a, b in pairs]
    return [max(0, gap) for gap in gaps if gap <= SPARE] or [12] * bool(gaps)


def placings(frame: Frame, stretches: Stretches) -> list[Styles]:
    """For each of its children."""
    if frame.flow == "grid":
        return [{} for _ in frame.children]
    if frame.flow == "free":
        return [_free(child, frame) for child in frame.children]
    return _in_column(frame, stretches) if frame.flow == "column" else _in_row(frame, stretches)


def _free(child: Frame, frame: Frame) -> Styles:
    box, outer = child.box, frame.box
    across = {
        "left": f"{(box.x - outer.x) / outer.width:.2%}",
        "width": f"{box.width / outer.width:.2%}",
    }
    return {
        "position": "absolute",
        "top": px(box.y - outer.y),
        "min-height": px(box.height),
    } | across


def _in_column(frame: Frame, stretches: Stretches) -> list[Styles]:
    (top, across, bottom, _), gap = _padding(frame), min(_gaps(frame), default=0)
    inner, placed = frame.box.inset(across, top, across, bottom), []
    reach = inner.y - gap
    for child in frame.children:
        box, extra = child.box, child.box.y - reach - gap
        left, right = box.x - inner.x, inner.right - box.right
        styles = {"margin-top": "auto" if extra > SPARE else px(extra)} if extra > 0.5 else {}
        if abs(left - right) < EQUAL and left <= WIDEST_PADDING and stretches(child):
            styles |= {"margin-inline": px(left)} if left > 0.5 else {}
        else:
            side = "center" if abs(left - right) < EQUAL else "start" if left < right else "end"
            margin = min(left, right, WIDEST_MARGIN if side != "center" else WIDEST_PADDING / 2)
            styles |= {
                "align-self": side,
                "width": f"min({px(box.width)}, 100% - {px(2 * margin)})",
            }
            styles |= (
                {f"margin-inline-{side}": px(margin)} if margin > 0.5 and side != "center" else {}
            )
        placed.append(styles)
        reach = box.bottom
    if inner.bottom - reach > 0.5:
        placed[-1]["margin-bottom"] = "auto"
    elif (
        len(placed) > 1
        and frame.children[-1].box.width >= frame.box.width - EQUAL
        and frame.element is None
    ):
        # A bar at the foot stays there.
        placed[-2]["margin-bottom"] = placed[-1].get("margin-top", "0").replace("auto", "0")
        placed[-1]["margin-top"] = "auto"
    return placed


def _in_row(frame: Frame, stretches: Stretches) -> list[Styles]:
    (top, right, bottom, left), gap = _padding(frame), min(_gaps(frame), default=0)
    inner, placed = frame.box.inset(left, top, right, bottom), []
    reach = inner.x - gap
    is_spread = _is_spread(frame)
    widest = max(child.box.width for child in frame.children)
    basis = SQUEEZE if _may_stack(frame) else 1
    for child in frame.children:
        box, extra = child.box, child.box.x - reach - gap
        takes_share = (
            stretches(child) and box.width > widest / 2 and (box.width > 0.2 * inner.width)
        )
        styles = (
            {"flex": f"{round(box.width)} 1 {px(basis * box.width)}"}
            if takes_share
            else {"flex": "none", "width": px(box.width)}
        )
        styles |= (
            {"margin-left": "auto" if extra > 2 * gap else px(extra)}
            if extra > 0.5 and not is_spread
            else {}
        )
        above, below = box.y - inner.y, inner.bottom - box.bottom
        if max(above, below) > 0.5 or not takes_share:
            styles["align-self"] = (
                "center" if abs(above - below) < 4 else "start" if above < below else "end"
            )
        placed.append(styles)
        reach = box.right
    if is_spread:
        placed[0]["margin-left"] = placed[-1]["margin-right"] = (
            f"{(frame.children[0].box.x - inner.x) / inner.width:.1%}"
        )
    elif inner.right - reach > 0.5:
        placed[-1]["margin-right"] = "auto"
    return placed
