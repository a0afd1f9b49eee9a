"""What tells one finished mock-up from a better one. None has overlaps or cut text to count."""

import numpy as np

from ..drawing.looks import PAGE_BODY, PROSE, SCREEN_BODY, look_of
from ..drawing.sheet import Sheet
from ..layout import Layout
from ..layout.geometry import corners_from_xywh
from ..layout.outline import font_size_of

EMPTINESS, SMALL_TYPE = 6.0, 4.0  # weights
BREATHING_ROOM = 0.15  # of the height: an empty band is no flaw up to here


def mockup_score(layout: Layout) -> float:
    """0 at best; lower for a wide empty band, and for running text that had to be made small."""
    sheet, corners = Sheet.of(layout), corners_from_xywh(np.array(layout.boxes()))
    tops, bottoms = corners[corners[:, 1].argsort()].T[1::2]
    emptiest = (np.append(tops, 1) - np.append(0, np.maximum.accumulate(bottoms))).max()

    usual = sheet.unit * (PAGE_BODY if sheet.is_page else SCREEN_BODY)
    running = (e for e in layout.elements if look_of(e).kind in PROSE and look_of(e).scale == 1)
    smallest = min((font_size_of(element.own) or usual for element in running), default=usual)
    return -EMPTINESS * max(0, emptiest - BREATHING_ROOM) - SMALL_TYPE * max(
        0, 1 - smallest / usual
    )
