"""Bold words and links within a text. While it is measured and drawn, each such word stands between
two control characters, which no user's text can hold."""

import re
from collections.abc import Mapping
from typing import Any

from ..layout.outline import value_of

BOLD, LINK, END = "\x01", "\x02", "\x03"
MOST_PHRASES = 100
_SPAN = re.compile(f"([{BOLD}{LINK}])([^{BOLD}{LINK}{END}]*){END}?")
_RUN = re.compile(rf"([{BOLD}{LINK}])[^{END}]*{END}?(?: \1[^{END}]*{END}?)*")


def marked(text: str, own: Mapping[Any, Any]) -> str:
    """Each phrase that `bold` or `links` lists is looked for after the one before it."""
    for key, opening in (("links", LINK), ("bold", BOLD)):
        phrases, done = value_of(own, key) if own else None, ""
        for phrase in phrases[:MOST_PHRASES] if isinstance(phrases, list) else ():
            before, found, after = text.partition(str(phrase) or END)
            is_free = found.strip(END) and before.count(LINK) == before.count(END)
            if is_free and not {LINK, END} & {*found}:
                done, text = done + before + re.sub(r"\S+", rf"{opening}\g<0>{END}", found), after
        text = done + text
    return text


def plain(text: str) -> str:
    return re.sub(f"[{BOLD}{LINK}{END}]", "", text)


def bold_words(text: str) -> str:
    return "".join(word for opening, word in _SPAN.findall(text) if opening == BOLD)


def tagged(markup: str, tags: Mapping[str, tuple[str, str]]) -> str:
    """With the opening and closing tags of each kind of span. Neighbours share one."""
    return plain(_RUN.sub(lambda run: plain(run[0]).join(tags[run[1]]), markup))
