"""Widths, from the top down: each block shares out its own among its children."""

from ..drawing.lettering import is_right_to_left
from ..drawing.looks import VISUALS
from .blocks import Block
from .columns import width_in_column
from .needs import SLACK, Needs, TooNarrow
from .rows import Slot, are_equals, cells, line
from .spacing import PAGE_GUTTER, gap_across, padding

_OFFSETS = {"left": 0, "center": 0.5, "right": 1}


def fit(block: Block, slot: Slot, needs: Needs) -> None:
    """Into a stretch of a column. It keeps to its own side, or else to the slot's."""
    side = block.side or block.leaning or slot.side
    width = width_in_column(block, slot.width, side, needs)
    usual = "center" if block.kind in VISUALS - {"portrait"} or block.kind == "pager" else "left"
    fill(block, Slot(slot.x + (slot.width - width) * _OFFSETS[side or usual], width, side), needs)


def fill(block: Block, slot: Slot, needs: Needs, in_bar: bool = False) -> None:
    """Give it just this slot, and its children their shares."""
    if slot.width < needs.of(block).least - SLACK and not (block.children or block.kind in VISUALS):
        raise TooNarrow(block)
    block.x, block.width, block.font_size = slot.x, slot.width, needs.font_size(block)
    is_cell = block.kind == "field" and slot.width < 1.5 * needs.style.control  # of a code
    is_centred = is_cell or block.kind == "button" or block.look.name in ("divider", "badge")
    usual = "right" if is_right_to_left(block.content.text) else "left"
    block.text_align = (
        "center" if is_centred else (block.kind in ("text", "link") and slot.side) or usual
    )
    if block.children:
        pad = padding(block, needs.style)[0]
        side = "center" if block.is_switcher else slot.side if block.kind == "group" else None
        _share_out(
            block, Slot(pad, slot.width - 2 * pad, side), needs, in_bar or block.kind == "bar"
        )


def _share_out(holder: Block, inner: Slot, needs: Needs, in_bar: bool) -> None:
    children, gap = holder.children, gap_across(holder, needs.style, in_bar)
    if holder.may_stack:
        one_line = sum(needs.of(child).wanted + gap for child in children) - gap
        holder.across = len(children) if one_line <= inner.width else 1
    cell = (inner.width - gap * (holder.across - 1)) / holder.across
    may_be_equal = not in_bar or all(child.kind == "button" for child in children)
    if holder.across == 1:
        _down_a_column(holder, inner, needs, in_bar)
    elif (
        holder.in_cells
        or holder.is_switcher
        or (may_be_equal and are_equals(children, cell, needs))
    ):
        for child, slot in zip(children, cells(holder, inner, gap, in_bar), strict=True):
            child.share = 1 if child.kind == "button" else child.share
            fit(child, slot, needs)
    else:
        for child, slot in zip(children, line(children, inner, gap, in_bar, needs), strict=True):
            fill(child, slot, needs, in_bar)


def _down_a_column(holder: Block, inner: Slot, needs: Needs, in_bar: bool) -> None:
    if holder.balances:
        inner = inner._replace(width=(inner.width - PAGE_GUTTER) / 2)
    for child in holder.children:
        if in_bar and child.kind == "group" and child.is_row:
            child.in_cells |= holder.is_switcher
            fill(child, inner, needs, in_bar)
        else:
            fit(child, Slot(0, holder.width) if child.bleeds else inner, needs)
