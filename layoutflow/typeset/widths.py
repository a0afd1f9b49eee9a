"""Widths, from the top down: each block shares out its own among its children."""

from itertools import pairwise

from ..drawing.lettering import is_right_to_left
from ..drawing.looks import BAND_INSET, VISUALS
from . import lines, rows
from .blocks import LARGE_VISUALS, Block
from .columns import lines_up_with_words, width_in_column
from .groupings import is_packed
from .needs import SLACK, Needs, TooNarrow
from .rows import OFFSETS, Slot
from .spacing import PAGE_GUTTER, WIDEST_OVERHANG, air_across, padding_across

NEARLY_FULL = 0.75


def fit(block: Block, slot: Slot, needs: Needs) -> None:
    """Into a stretch of a column. It keeps to its own side, or else to the slot's."""
    side = block.side or block.leaning or slot.side
    is_centred_title = block.leaning and needs.style.sheet.is_page
    if is_centred_title and block.length * needs.font_size(block) > NEARLY_FULL * slot.width:
        side = block.side  # it would look indented
    if block.is_a("choice"):  # its words line up with the menu's other words
        slot = slot._replace(x=slot.x - BAND_INSET, width=slot.width + 2 * BAND_INSET)
    width = width_in_column(block, slot.width, side, needs)
    if block.is_exit and block.stands_free and not block.in_row:
        overhang = min(WIDEST_OVERHANG, air_across(block, width))  # its glyph meets the margin
        slot = Slot(slot.x - overhang, slot.width + 2 * overhang)
    is_central = block.is_a(*LARGE_VISUALS, "pager") or block.is_form or block.is_gallery
    heads_words = block.kind == "picture" and lines_up_with_words(block)
    usual = "center" if is_central and not heads_words else "left"
    fill(block, Slot(slot.x + (slot.width - width) * OFFSETS[side or usual], width, side), needs)


def fill(block: Block, slot: Slot, needs: Needs) -> None:
    """Give it just this slot, or what its given place leaves of that; and its children their shares."""
    slot = slot._replace(width=min(slot.width, needs.widest(block)))
    if slot.width < needs.of(block).least - SLACK and not (block.children or block.kind in VISUALS):
        raise TooNarrow(block)
    block.x, block.width = slot.x, slot.width
    block.font_size = needs.font_size_in(block, slot.width)
    block.text_align = _text_align(block, slot, needs)
    if block.children:
        pad = padding_across(block, needs.style)
        side = slot.side if block.kind == "group" else None
        side = "center" if block.look.is_switcher and not block.is_menu else side
        _share_out(block, Slot(pad, slot.width - 2 * pad, side), needs)


def _text_align(block: Block, slot: Slot, needs: Needs) -> str:
    is_cell = block.kind == "field" and slot.width < 1.5 * needs.style.control  # of a code
    if is_cell or block.is_a("button", "divider", "badge"):
        return "center"
    if block.is_a("meter"):
        return "right"
    if slot.side and block.is_a("text", "link"):
        return slot.side
    return "right" if is_right_to_left(block.text) else "left"


def _share_out(holder: Block, inner: Slot, needs: Needs) -> None:
    children = holder.children
    if holder.may_stack:
        one_line = sum(needs.of(child).wanted for child in children) + sum(needs.gaps(holder))
        holder.across = len(children) if one_line <= inner.width else 1
    if holder.across == 1:
        _down_a_column(holder, inner, needs)
    elif _has_cells(holder, inner, needs):
        for child, slot in zip(children, rows.cells(holder, inner, needs), strict=True):
            child.share = 1 if child.kind == "button" else child.share
            fit(child, slot, needs)
    else:
        share = rows.panes if holder.panes else rows.table_row if holder.table else lines.line
        for child, slot in zip(children, share(holder, inner, needs), strict=True):
            (fit if _may_be_narrower(child, holder) else fill)(child, slot, needs)


def _has_cells(row: Block, inner: Slot, needs: Needs) -> bool:
    if row.in_cells or row.look.is_switcher:
        return True
    return not (row.panes or is_packed(row.children)) and rows.are_equals(row, inner, needs)


def _may_be_narrower(child: Block, row: Block) -> bool:
    """Than its slot."""
    if row.table:
        return child.surface != "ruled" and (child.kind != "text" or child.is_a("badge"))
    return row.panes and (child.is_a("picture", "portrait", "icon") or child.is_form)


def _down_a_column(holder: Block, inner: Slot, needs: Needs) -> None:
    if holder.balances:
        inner = inner._replace(width=(inner.width - PAGE_GUTTER) / 2)
    for before, child in pairwise([holder, *holder.children]):
        option = before if before is holder else before.first
        explains_an_option = option.is_a("radio", "checkbox") and child.kind == "text"
        explains_an_option &= not (child.is_title or child.is_a("label"))  # those name what follows
        indent = option.look.inset[0] if explains_an_option and holder.kind != "group" else 0
        slot = inner.narrowed(inner.width - indent, "right")
        is_under_buttons = (
            before is not holder and before.first.is_a("button") and before.width >= inner.width
        )
        if child.kind == "link" and is_under_buttons and not child.in_menu:
            slot = slot._replace(side="center")
        fit(child, Slot(0, holder.width) if child.bleeds else slot, needs)
