"""Lay the top level out in one style, and read off where everything lies."""

from collections.abc import Iterator, Sequence

from ..drawing.looks import CONTROLS, VISUALS
from ..drawing.marks import Box
from ..layout.outline import ACROSS, DOWN
from .blocks import Block
from .growing import place_within
from .heights import measure, measure_all
from .needs import SLACK, Needs
from .rows import Slot
from .stacking import Band, edges, set_widths, stack, stack_around
from .style import Style
from .widths import fill

DIALOG_WIDTH, DIALOG_MARGIN, DRAWER_WIDTH, DRAWER_SHARE = 400, 28, 280, 0.82

Placed = list[tuple[Block, Box]]  # on the sheet


def lay_out(blocks: Sequence[Block], style: Style, regions: Sequence[Band]) -> float:
    """Gives the height left empty; less than 0 if they overflow. `regions` must stay clear."""
    needs = Needs(style)
    overflow = min((_float(block, needs) for block in blocks if block.is_layer), default=0)
    flowing = [block for block in blocks if not block.is_layer]
    set_widths(flowing, needs)
    measure_all(flowing, style)
    anchored = [block for block in flowing if _anchor(block, style)]
    free = [block for block in flowing if block not in anchored]
    for block in anchored:
        may_shrink = block.kind in VISUALS and not (block.content.width or block.content.height)
        if may_shrink and block.y + block.height > style.sheet.height + SLACK:
            return -1
    if overflow < 0 or not free:
        return overflow
    if regions or anchored:
        return stack_around(flowing, anchored, regions, style)
    is_covered = any(block.is_a("dialog") for block in blocks)
    return stack(free, edges(free, style), style, from_top=is_covered)


def _float(layer: Block, needs: Needs) -> float:
    """A backdrop covers the sheet, a drawer its left, and a dialog its middle. Gives any overflow."""
    sheet, name = needs.style.sheet, layer.look.name
    usual = {
        "dialog": min(DIALOG_WIDTH, sheet.width - 2 * DIALOG_MARGIN),
        "drawer": min(DRAWER_WIDTH, DRAWER_SHARE * sheet.width),
    }
    is_sheet = name == "dialog" and layer.dock and not needs.style.is_wide  # from edge to edge
    width = layer.content.width or (sheet.width if is_sheet else usual.get(name, sheet.width))
    fill(layer, Slot(0 if name == "drawer" else (sheet.width - width) / 2, width), needs)
    measure(layer, needs.style)
    spare = sheet.height - layer.height
    if name != "dialog":
        layer.height = layer.content.height or sheet.height
    margin = min(DIALOG_MARGIN, max(0, spare) / 2) if name == "dialog" and not is_sheet else 0
    room = sheet.height - layer.height - 2 * margin
    layer.y = margin + room * {"top": 0, "bottom": 1}.get(layer.dock or "", 0.5)
    return 0 if name == "background" else min(0, spare)


def _anchor(block: Block, style: Style) -> bool:
    """Put it where its given position, or that of something in it, asks. False if none does."""
    if not any(inner.content.is_placed(DOWN) for inner in block.walk()):
        return False
    block.y = 0
    place_within(block, style)
    inner, box = next(
        pair for pair in _boxes(block, pinned=False) if pair[0].content.is_placed(DOWN)
    )
    if inner is block and block.kind in VISUALS and not (block.keeps_shape or block.children):
        room = block.content.room(DOWN, style.sheet.height, 0)
        block.height = min(block.height, max(1, room))
        box = box._replace(height=block.height)
    block.y = inner.content.low(DOWN, box.height, box.y) - box.y
    return True


def placed(blocks: Sequence[Block], style: Style) -> Placed:
    """Of blocks that have been laid out, and of all in them."""
    for block in blocks:
        place_within(block, style)
    if "inset" not in style.theme.traits:
        _draw_out_sidebar([block for block in blocks if not block.is_layer], style)
    return read_off(blocks)


def _draw_out_sidebar(blocks: Sequence[Block], style: Style) -> None:
    """A menu that runs down the left of the screen reaches its edges, and any toolbar."""
    if not blocks or not all(block.kind == "bar" and block.is_flush for block in blocks[:-1]):
        return
    panes, top = blocks[-1], max((bar.y + bar.height for bar in blocks[:-1]), default=0)
    if (
        not panes.panes
        or panes.x > style.margin
        or any(one.content.has_a_place for one in panes.walk())
    ):
        return
    menu = panes.children[0]
    if menu.is_menu and menu.kind != "group" and not (menu.content.width or menu.content.height):
        menu.x, menu.y = -panes.x, top - panes.y
        menu.width, menu.height = menu.width + panes.x, style.sheet.height - top
        for child in menu.children:
            child.x += panes.x / 2


def read_off(blocks: Sequence[Block]) -> Placed:
    return [pair for block in blocks for pair in _boxes(block)]


def in_place(root: Block, style: Style) -> Placed:
    """Where given boxes leave no column to fill: each keeps its sample, and takes the size it needs."""
    needs, sheet, found = Needs(style), style.sheet, []
    for block in (block for block in root.walk() if block.element is not None):
        x, y, width, height = block.sample
        box = Box(x * sheet.width, y * sheet.height, width * sheet.width, height * sheet.height)
        block.width, block.height, block.font_size = box.width, box.height, needs.font_size(block)
        block.text_align = "center" if block.kind in ("button", "link") else "left"
        if not block.children:
            least, wanted = needs.of(block)
            needed = wanted if block.kind in CONTROLS else least
            block.width = block.content.width or min(
                sheet.width, needs.widest(block), max(box.width, needed)
            )
            if block.keeps_shape and not block.content.width:
                tallest = max(1, block.content.room(DOWN, sheet.height, 0))
                block.width = min(block.width, tallest * (block.content.shape or 1))
            if block.keeps_shape or block.kind not in VISUALS:
                measure(block, style)
        found.append((block, _at_pins(block, box.middle(block.width, block.height))))
    return found


def _boxes(
    block: Block, left: float = 0, top: float = 0, pinned: bool = True
) -> Iterator[tuple[Block, Box]]:
    """If they are `pinned`, a given position moves a block with all that it holds."""
    box = Box(left + block.x, top + block.y, block.width, block.height)
    box = _at_pins(block, box) if pinned else box
    yield block, box
    for child in block.children:
        yield from _boxes(child, box.x, box.y, pinned)


def _at_pins(block: Block, box: Box) -> Box:
    low = block.content.low
    return box._replace(x=low(ACROSS, box.width, box.x), y=low(DOWN, box.height, box.y))
