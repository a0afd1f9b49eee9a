"""What a key means: the one answer for JSON, CSV, Python objects and the API.

A key is one of our fields, in any letter case; or it stands in for a field that is absent, as `w`
does; or it is the user's own, and passes through. An own key may still look like a slip.
"""

from .values import are_objects, is_collection, is_numeric, is_word
from .vocabulary import LENGTHS, PAGE_SIDES, Vocabulary

OUR_OTHER_KEYS = ("id", "file_name", "weight", "auxiliary", "order")  # of a layout

ELEMENT = Vocabulary(
    {"name": is_word, "type": is_word, **dict.fromkeys(LENGTHS, is_numeric)}
    | {"pinned": lambda value: isinstance(value, list)},
    stand_ins={
        "type": "elementtype category categoryname class classname label",
        "x": "left xmin minx hpos x0 x1",
        "y": "top ymin miny vpos y0 y1",
        "right": "xmax maxx x2 x1",
        "bottom": "ymax maxy y2 y1",
        "cx": "centerx centrex xcenter xcentre xc",
        "cy": "centery centrey ycenter ycentre yc",
        "width": "w",
        "height": "h",
    },
    hints={
        "type": "categoryid classid typeid",
        "pinned": "pin pins",
    },
)
STRUCTURE = Vocabulary(
    {"repeat": is_numeric, "children": are_objects}, hints={"children": "child childs elements"}
)
RULE = Vocabulary(
    {"gap": is_numeric},
    hints={
        "gap": "gaps gpa gappx mingap minspacing distance mindistance spacing margin padding offset"
    },
)
KEEP_OUT = Vocabulary(
    dict.fromkeys(("x", "y", "width", "height", "gap"), is_numeric),
    stand_ins={"x": "left", "y": "top", "width": "w", "height": "h"},
)
CANVAS = Vocabulary({"width": is_numeric, "height": is_numeric}, {"width": "w", "height": "h"})
LAYOUT = Vocabulary(
    {
        "canvas": is_collection,
        "elements": are_objects,
        "rules": are_objects,
        "unmet": is_collection,
    },
    hints={"rules": "constraints relations", "canvas": "canvassize pagesize screensize"},
)
PAGE = Vocabulary(
    dict.fromkeys(PAGE_SIDES, is_numeric),
    stand_ins={
        f"canvas_{side}": " ".join(
            page + side for page in ("image", "img", "page", "slide", "screen", "")
        )
        for side in ("width", "height")
    },
)
# Columns that say which layout a table's row is in.
PAGE_LABELS = Vocabulary(
    {"layout": is_word},
    stand_ins={
        "layout": "layoutid layoutname imageid document documentid deck page pageid pagenumber "
        "slide slideid slidenumber screen screenid screenname"
    },
)
FILE_LABELS = Vocabulary({"filename": is_word}, {"filename": "file image imagename imagepath path"})
