"""The room between neighbours, and around what a holder holds. All of it comes from one scale.

Room is measured between what shows: a link's box is taller than its words, and the gap allows for it.
"""

from ..drawing.looks import BOXED_INSET, GLYPH, SLIM, VISUALS
from ..layout.outline import rows_of
from .blocks import Block
from .dressing import leads_a_row
from .style import AIRY, DESKTOP, READING_WIDTH, SNUG, TIGHT, USUAL, Style

SCALE = (0, 4, 8, 12, 16, 24, 32, 48)
SPACES = {
    #           tight snug usual roomy airy
    "none":     (0,   0,   0,   0,   0),
    "hair":     (4,   4,   4,   4,   8),
    "close":    (4,   8,   8,   12,  12),
    "near":     (8,   12,  12,  16,  16),
    "usual":    (8,   12,  16,  16,  24),
    "margin":   (12,  16,  16,  24,  32),
    "loose":    (12,  16,  24,  24,  32),
    "apart":    (16,  24,  32,  32,  48),
    "padding":  (12,  12,  16,  16,  24),
    "row":      (8,   8,   12,  12,  16),
}  # fmt: skip
PAGE_GUTTER, SLIDER_AIR, WIDEST_OVERHANG = 24, 6, 10

DIALOG_PADDING, WIDEST_BAR_PADDING = 24, 32
_PADDING_DOWN = {"group": 0, "tabs": 0, "navigation": 8, "footer": 12}


def space(name: str, style: Style) -> float:
    return SPACES[name][style.density]


def density_in(block: Block, style: Style) -> int:
    """Cards that share a phone's width are never roomy."""
    return min(style.density, SNUG) if block.is_abreast and not style.is_wide else style.density


def less(wanted: float, air: float) -> float:
    """The step of the scale that comes nearest to it, with this much there already."""
    return min(SCALE, key=lambda step: abs(step + air - wanted)) if air else wanted


def air(block: Block, end: int) -> float:
    """The room that its measured box has at its top (0) or bottom (-1), and that does not show."""
    if block.surface not in (None, "none", "strong") or block.content.height or block.panes:
        return 0
    if block.is_a("link", "toggle"):
        return max(0, block.height - block.text_height) / 2
    if block.is_a("slider") and not block.text:
        return SLIDER_AIR
    if block.kind == "icon":
        return air_across(block, block.height)
    if block.is_a("button", "field") and block.is_in("item") and not block.children:
        return max(0, block.height - SLIM) / 2
    if block.kind != "group":
        return block.look.air[end]
    return _air_within(block, end)


def _air_within(holder: Block, end: int) -> float:
    row = rows_of(holder.children, holder.across or 1)[end]
    tallest = max(child.height for child in row)
    return min(air(child, end) + (tallest - child.height) / 2 for child in row)


def air_across(block: Block, width: float) -> float:
    """On each side of a bare icon's glyph."""
    return max(0, width - GLYPH) / 2 if block.kind == "icon" and block.surface == "none" else 0


def gap_between_cells(holder: Block, style: Style) -> float:
    if holder.panes and style.sheet.is_page:
        return PAGE_GUTTER
    if holder.panes and style.sheet.width > DESKTOP and _has_bare_neighbours(holder):
        return SCALE[-1]
    if holder.panes and not all(pane.first.kind == "panel" for pane in holder.children):
        return space("apart" if style.sheet.width > DESKTOP else "margin", style)
    if holder.look.is_switcher:
        return 0
    if holder.bleeds and holder.kind != "bar" and not style.is_squeezed:
        return 4
    if not style.is_wide:
        return 8 if holder.across > 3 else space("near", style)
    if holder.children[0].is_column and not holder.has("field"):
        return space("apart", style)
    return space("margin" if holder.first.is_a("panel", *VISUALS) else "near", style)


def _has_bare_neighbours(panes: Block) -> bool:
    """Nothing but the gutter shows where one ends."""
    return not any(pane.has("panel", "bar") for pane in panes.children)


def gap_in_line(left: Block, right: Block, style: Style) -> float:
    """Between what shows of them."""
    if left.surface == "ruled":
        return 0
    is_mark = left.is_small and left.kind == "icon" and not leads_a_row(left, right)
    if left.look == right.look and left.is_a("button") and not left.is_a("chip"):
        return 12
    are_twins = left.look == right.look and (left.is_a("chip", "badge") or left.is_small)
    if are_twins or (is_mark and right.first.is_a("text", "link")):
        return 8
    are_reactions = left.kind == right.kind == "icon" and left.is_in("panel")
    is_spacious = style.is_wide and (left.is_in("bar") or "link" in (left.kind, right.kind))
    if are_reactions or is_spacious or left.is_a("switch"):
        return 24
    return 16 if left.is_in("bar") or style.density >= USUAL else 12


def padding_across(holder: Block, style: Style) -> float:
    """A bar's content lines up with the screen's, unless that is a narrow column on a wide one."""
    if holder.kind == "group" or (holder.look.is_switcher and not holder.is_menu):
        return 0
    if holder.kind == "bar":
        is_near = style.widest > READING_WIDTH or style.indent <= 2 * WIDEST_BAR_PADDING
        lines_up = holder.bleeds and (is_near or not style.is_wide)
        return style.indent if lines_up else min(style.margin, WIDEST_BAR_PADDING)
    if holder.kind == "item":
        return BOXED_INSET if holder.surface == "soft" else 0
    if holder.kind == "panel" and holder.bleeds:
        return style.indent
    if holder.kind == "overlay":
        return DIALOG_PADDING
    return SPACES["padding"][AIRY if holder.in_panes else density_in(holder, style)]


def padding_down(holder: Block, style: Style) -> tuple[float, float]:
    """Above and below its measured children."""
    if holder.is_a("group", "bar", "button") and not (holder.is_menu and holder.kind == "bar"):
        usual = 12 if style.is_wide else 8 if style.density > TIGHT else 4
        return (_PADDING_DOWN.get(holder.look.name, usual),) * 2
    wanted = space("row", style) if holder.kind == "item" else padding_across(holder, style)
    if holder.surface == "soft" and any(len(one.children) > 2 for one in holder.children):
        wanted = max(wanted, SPACES["row"][USUAL])
    top, bottom = (max(4, less(wanted, _air_within(holder, end))) for end in (0, -1))
    return 0 if holder.children[0].bleeds and not holder.is_row else top, bottom
