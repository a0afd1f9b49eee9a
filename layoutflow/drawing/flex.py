"""Read nested rows, columns and grids off finished boxes, as a web page needs them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from .marks import Box

TOUCHING, EQUAL = 1.0, 1.5  # points


@dataclass
class Frame:
    """An element, a holder's own words, or a group of either."""

    box: Box
    element: int | None = None
    words_of: int | None = None
    flow: str = "column"  # of its children: row, column, grid; or free, where they overlap
    children: list["Frame"] = field(default_factory=list)
    columns: int = 1


def bounds(frames: Sequence[Frame]) -> Box:
    boxes = [frame.box for frame in frames]
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


def fill(frame: Frame, contents: Sequence[Frame], columns_first: bool = False) -> Frame:
    """Give it these as its children, in groups where they need them."""
    rows, columns = _parts(contents, down=True), _parts(contents, down=False)
    if len(columns) > 1 and (len(rows) == 1 or (columns_first and not _is_grid(rows))):
        frame.flow, frame.children = "row", [_group(part) for part in columns]
    elif len(rows) > 1 and _is_grid(rows):
        frame.flow, frame.columns = "grid", len(rows[0])
        frame.children = [cell for row in rows for cell in sorted(row, key=lambda one: one.box.x)]
    elif len(rows) > 1 or len(contents) == 1:
        frame.children = [_group(part, columns_first) for part in _joined(rows, columns_first)]
    else:
        frame.flow, frame.children = "free", list(contents)
    return frame


def _group(frames: Sequence[Frame], columns_first: bool = False) -> Frame:
    return frames[0] if len(frames) == 1 else fill(Frame(bounds(frames)), frames, columns_first)


def _parts(frames: Sequence[Frame], down: bool) -> list[list[Frame]]:
    """Parted wherever a line passes clear between them."""
    parts: list[list[Frame]] = []
    reach = float("-inf")
    for frame in sorted(frames, key=lambda one: one.box[down]):
        if frame.box[down] > reach - TOUCHING:
            parts.append([])
        parts[-1].append(frame)
        reach = max(reach, frame.box[down] + frame.box[2 + down])
    return parts


def _joined(rows: list[list[Frame]], columns_first: bool) -> list[list[Frame]]:
    """The rows of one grid stay together, as do those that run down the columns of a page."""
    joined = [[rows[0]]]
    for row in rows[1:]:
        together = [frame for earlier in (*joined[-1], row) for frame in earlier]
        in_columns = (
            columns_first and len(joined[-1][0]) > 1 and len(_parts(together, down=False)) > 1
        )
        if (in_columns or _is_grid([*joined[-1], row])) and len(together) < sum(map(len, rows)):
            joined[-1].append(row)
        else:
            joined.append([row])
    return [[frame for row in run for frame in row] for run in joined]


def _is_grid(rows: Sequence[Sequence[Frame]]) -> bool:
    """Cells of one size, in full rows but for the last."""
    cells = [cell.box for row in rows for cell in row]
    is_full = all(len(row) == len(rows[0]) for row in rows[:-1]) and 1 < len(rows[0]) >= len(
        rows[-1]
    )
    alike = (abs(a.width - b.width) + abs(a.height - b.height) < EQUAL for a, b in pairwise(cells))
    are_parted = all(len(_parts(row, down=False)) == len(row) for row in rows)
    return is_full and are_parted and all(alike)
