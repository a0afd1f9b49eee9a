"""Which button is the way on, where a layout does not say."""

import re
from collections.abc import Callable, Sequence

from ..layout.outline import flag_of
from .ensemble import Ensemble

_DECLINES = re.compile(
    r"(cancel\w*|back|skip|no|not now|(maybe )?later|decline|close|discard|reset|clear|previous"
    r"|quit|unsubscribe|unfollow|remove|block|deny|don.t|can.t|reject|dismiss|(log|sign) ?out|atrás"
    r"|volver|voltar|annul\w+|retour|abbrechen|zurück|indietro|назад|отмен\w+|キャンセル|戻る|取消"
    r"|返回|취소|إلغاء)\b",
    re.I,
)
_DECIDES = re.compile(
    r"(add|apply|join|submit|buy|pay|book|order|continue|next|confirm|accept|allow|send|start|play"
    r"|watch|listen|resume|follow|get|check ?out|reserve|donate|directions|sign (up|and)|(log|sign) in"
    r"|reply|create|install|download|scan|answer|check|find|search|publish|new|record|schedule"
    r"|approve|ack(nowledge)?|finish|pause)\b",
    re.I,
)
_VALUE = re.compile(r"\d\d?[:.]\d\d( ?[ap]m)?|[$£€] ?\d[\d.,]*|\d+ ?[%€]|X{0,2}[SML]", re.I)
_INPUTS = ("field", "toggle")
CHOICES, CHOICES_ABREAST = 4, 3  # so many buttons of one size are options, and none is the way on
WIDE = 0.45  # of the widest button


def values(things: Ensemble) -> list[int]:
    """Buttons to choose one of, such as times, tips or sizes side by side. A keypad's are not."""
    buttons = (one for one in things.named("button") if not flag_of(things.own[one], "primary"))
    found = [one for one in buttons if _VALUE.fullmatch(things.texts[one])]
    together = [one for one in found if {*found} & {*_siblings_beside(things, one)}]
    return found if len(together) >= CHOICES_ABREAST else []


def primary(things: Ensemble, options: Sequence[int]) -> set[int]:
    """Those that are marked; or else a wide one that may lead, and of those the decisive one.
    `options` are its `values`."""
    marks = {index: flag_of(things.own[index], "primary") for index in things.named("button")}
    if any(marks.values()):
        return {index for index, mark in marks.items() if mark}
    fit = [
        index for index, mark in marks.items() if mark is None and _may_lead(things, index, options)
    ]
    widest = max((things.boxes[index].width for index in fit), default=0)
    inputs = (
        box for box, look in zip(things.boxes, things.looks, strict=True) if look.kind in _INPUTS
    )
    last_input = max((box.y for box in inputs), default=0)

    def weight(index: int) -> tuple[float, ...]:
        box, holder = things.boxes[index], things.holder[index]
        is_in_a_bar = holder is not None and things.looks[holder].kind == "bar"
        submits = index > 0 and things.looks[index - 1].kind == "field" and not is_in_a_bar
        comes_last = box.bottom > last_input
        is_decisive = bool(_DECIDES.match(things.texts[index])) or (submits and comes_last)
        is_over_all, is_wide = index in things.floating, box.width > WIDE * widest
        return (
            is_over_all,
            is_wide,
            is_decisive,
            comes_last,
            _place(things, index),
            round(box.width),
        )

    return {max(fit, key=weight)} if fit else set()


def _may_lead(things: Ensemble, button: int, options: Sequence[int]) -> bool:
    """Of three plans side by side, the middle one."""
    others = (one for one in _beside(things, button) if things.holder[one] != things.holder[button])
    plans = sorted([button, *others])
    if len(plans) == 3 and len({things.texts[plan] for plan in plans}) > 1:
        return button == plans[1] and not _declines(things, button)
    return button not in options and not any(applies(things, button) for applies in _REASONS_NOT_TO)


def _declines(things: Ensemble, button: int) -> bool:
    text = things.texts[button]
    is_the_way_out = things.named("button") == [button] and text.casefold().startswith("back to")
    return bool(_DECLINES.match(text)) and not is_the_way_out


def _has_no_letters(things: Ensemble, button: int) -> bool:
    text = things.texts[button]
    return bool(text) and not any(map(str.isalpha, text))


def _is_one_of_many(things: Ensemble, button: int) -> bool:
    def size(index: int) -> list[int]:
        return [round(side) for side in things.boxes[index][2:]]

    alike = [one for one in things.named("button") if size(one) == size(button)]
    abreast = [one for one in _siblings_beside(things, button) if one in alike]
    has_a_way_back = any(_declines(things, one) for one in abreast)
    are_options = len(alike) >= CHOICES or (
        len(abreast) + 1 >= CHOICES_ABREAST and not has_a_way_back
    )
    return are_options and not _DECIDES.match(things.texts[button])


def _comes_again(things: Ensemble, button: int) -> bool:
    text = things.texts[button]
    return bool(text) and sum(things.texts[one] == text for one in things.named("button")) > 1


def _ends_like_rows(things: Ensemble, button: int) -> bool:
    """It stands beside some words, as another of its size does above or below it."""
    x, _, width, _ = things.boxes[button]

    def ends_a_row(index: int) -> bool:
        before, box = things.boxes[index - 1], things.boxes[index]
        has_words = index > 0 and things.looks[index - 1].kind == "text" and before.right <= box.x
        return has_words and (box.x, box.width) == (x, width)

    return ends_a_row(button) and sum(map(ends_a_row, things.named("button"))) > 1


def _turns_a_page(things: Ensemble, button: int) -> bool:
    is_counted = any(things.text(button - back).startswith("Showing") for back in (1, 2))
    return things.texts[button].casefold() == "next" and (is_counted or bool(things.named("table")))


def _adds_a_picture(things: Ensemble, button: int) -> bool:
    before = range(max(0, button - 2), button)
    return (
        sum(things.looks[one].kind == "picture" and things.are_level(one, button) for one in before)
        == 2
    )


def _is_a_twin(things: Ensemble, button: int) -> bool:
    """It is one of two around an icon, as two languages are around an arrow."""
    between = (
        (button + other) // 2 for other in _beside(things, button) if abs(other - button) == 2
    )
    return any(things.looks[index].kind == "icon" for index in between)


_REASONS_NOT_TO: Sequence[Callable[[Ensemble, int], bool]] = (
    _declines, _has_no_letters, _is_one_of_many, _comes_again, _ends_like_rows, _turns_a_page,
    _adds_a_picture, _is_a_twin,
)  # fmt: skip


def _beside(things: Ensemble, button: int) -> list[int]:
    return [
        one for one in things.named("button") if one != button and things.are_level(one, button)
    ]


def _siblings_beside(things: Ensemble, button: int) -> list[int]:
    return [one for one in _beside(things, button) if things.holder[one] == things.holder[button]]


def _place(things: Ensemble, button: int) -> float:
    """A pair, and a screen's last row, lead on to their right."""
    box, beside = things.boxes[button], _siblings_beside(things, button)
    is_last = all(
        things.boxes[other].y < box.bottom for other in things.held(things.holder[button])
    )
    return box.x if len(beside) == 1 or (beside and is_last) else 0
