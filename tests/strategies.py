"""Random layouts for property tests."""

from hypothesis import strategies as st

TYPES = st.sampled_from(["Text", "Image", "Icon", "Toolbar", "List Item", "Text Button"])
CANVASES = st.sampled_from([None, (360, 640), (1440.5, 2560), (8.5, 11)])
HOSTILE = [
    "<script>alert(1)</script>",
    "${x}",
    "=1+1",
    "'=1",
    "-",
    '"a",b;c',
    " ",
    "",
    "a\nb",
    "é\0",
]
TEXT = st.sampled_from(HOSTILE) | st.text(max_size=6)
VALUES = TEXT | st.none() | st.integers() | st.lists(st.booleans(), max_size=2)
EXTRAS = st.dictionaries(
    st.sampled_from(["text", "id", "layout", "=key", "canvas width", " a "]), VALUES, max_size=2
)


@st.composite
def layouts(draw, complete=False):
    canvas = draw(CANVASES)
    across, down = canvas or (1, 1)

    def numbers(least, most, side):
        return st.integers(least, most).map(lambda thousandths: round(thousandths * side / 1000, 7))

    elements = []
    for _ in range(draw(st.integers(1, 6))):
        x, y = (
            ("x", "y")
            if complete
            else draw(st.sampled_from([("x", "y"), ("cx", "cy"), ("x", "cy")]))
        )
        fields = {
            "type": TYPES,
            x: numbers(-100, 1100, across),
            y: numbers(-100, 1100, down),
            "width": numbers(1, 1200, across),
            "height": numbers(1, 1200, down),
        }
        element = st.fixed_dictionaries(
            fields if complete else {}, optional=None if complete else fields
        )
        elements.append(draw(element) | draw(EXTRAS))
    size = {"canvas": {"width": across, "height": down}} if canvas else {}
    return size | {"elements": elements} | draw(EXTRAS)


@st.composite
def ruled_layouts(draw, complete=False):
    layout = draw(layouts(complete))
    count = len(layout["elements"])
    pairs = st.permutations(range(count)).map(lambda order: {"a": order[0], "b": order[1]})
    kinds = ["above", "left_of", "inside", "apart", "same_width", "align"]
    rules = [
        {"rule": kind, **draw(pairs)} | ({"edge": "left"} if kind == "align" else {})
        for kind in draw(st.lists(st.sampled_from(kinds), max_size=4 if count > 1 else 0))
    ]
    return layout | {"rules": rules}
