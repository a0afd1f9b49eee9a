"""What stands out where a layout does not say: the primary button, and how full a track is."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .marks import Box

_DECLINES = re.compile(
    r"(cancel\w*|back|skip|no|not now|(maybe )?later|decline|close|discard|reset|clear|previous"
    r"|quit|unsubscribe|unfollow|remove|block|deny|don.t|reject|dismiss|(log|sign) ?out|atrás"
    r"|volver|voltar|annul\w+|retour|abbrechen|zurück|indietro|назад|отмен\w+|キャンセル|戻る|取消"
    r"|返回|취소|إلغاء)\b",
    re.I,
)
_DECIDES = re.compile(
    r"(add|apply|join|submit|buy|pay|book|order|continue|next|confirm|accept|allow|send|start|play"
    r"|watch|listen|resume|follow|get|check ?out|reserve|donate|directions|sign up|(log|sign) in)\b",
    re.I,
)
_NUMBER = r"\d{1,7}(?:\.\d{1,3})?"
_SHARE = re.compile(
    rf"({_NUMBER}) ?(?:%|(?:\w{{1,12}} )?(?:/|of|de|sur|von|di|van|av|из) ?[$£€]?({_NUMBER}))"
)
CHOICES = 4  # so many buttons of one size are options, and none is the way on
WIDE = 0.45  # of the widest button
USUAL_SHARE = 0.4


class Button(NamedTuple):
    number: int  # its index in the layout
    text: str
    box: Box
    floats: bool  # it is in a dialog
    closes: bool  # it is one of a pair, or in the screen's last row


def primary_button(buttons: Sequence[Button]) -> int | None:
    """A wide one that is one of a kind and does not decline. Of those it is the decisive one, or
    else the widest or first; but a pair or a closing row leads on to its right."""
    texts = Counter(button.text for button in buttons)
    sizes = Counter(_size(button) for button in buttons)

    def may_lead(button: Button) -> bool:
        is_repeated = bool(button.text) and texts[button.text] > 1
        is_option = sizes[_size(button)] >= CHOICES and not _DECIDES.match(button.text)
        return not (is_repeated or is_option or _DECLINES.match(button.text))

    def weight(button: Button) -> tuple[float, ...]:
        is_wide, is_decisive = button.box.width > WIDE * widest, _DECIDES.match(button.text)
        place = button.box.x if button.closes else 0
        return button.floats, is_wide, bool(is_decisive), place, round(button.box.width)

    fit = list(filter(may_lead, buttons))
    widest = max((button.box.width for button in fit), default=0) or 1
    return max(fit, key=weight).number if fit else None


def _size(button: Button) -> tuple[int, int]:
    return round(button.box.width), round(button.box.height)


def filled_share(texts: Sequence[str]) -> float:
    """As the first of these says that gives one, such as "70%" or "3 of 7"."""
    for text in texts:
        if found := _SHARE.search(re.sub(r"(?<=\d),(?=\d{3})", "", text)):
            return min(1, float(found[1]) / (float(found[2] or 100) or 1))
    return USUAL_SHARE
