"""Which format a text is in: JSON, a table, an outline, prose with those in fences, or Markdown."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from ..errors import LayoutFlowError
from ..system import interruption
from .cells import has_header, lists_elements
from .json_files import read_json
from .markdown import read_markdown
from .outline_text import looks_like_outline, read_outline
from .record import Record
from .table import read_table

JSON_SUFFIXES, TABLE_SUFFIXES = (".json", ".jsonl"), (".csv", ".tsv")
OUTLINE_SUFFIX, MARKDOWN_SUFFIXES = ".outline", (".md", ".markdown")
_OPENING = 100_000  # characters, from which the format is judged
_FENCE = re.compile(
    r"(?:^(?P<indent>[ \t>]*)|[ :](?=```\w*[ \t]*\n))(?P<mark>`{3,8}|~{3,8})"
    r"(?P<language>[\w-]*)(?:[ \t]+\w+=[^\n]*)?"  # such as json title=a.json
    r"(?P<body>.*?)(?:^[ \t>]*(?P=mark)|(?P=mark)[ \t]*$|\Z)",
    re.MULTILINE | re.DOTALL,
)
_LAYOUT_KEY = re.compile(r'"elements"\s*:|\A\s*\[\s*\{[^}]*"type"', re.IGNORECASE)
_QUOTE = re.compile(r"^[ \t]*>[ >]*", re.MULTILINE)
_JSON_START = re.compile(r"\s*[{\[]")
_JSON_VALUE = re.compile(r"\s*(\{|\[\s*\{)")  # unlike a sketch's [ Button ]
_JSON_LINE = re.compile(r'^[ \t]*(\{|\[\s*\{)|\{\s*"', re.MULTILINE)


def suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def read_text(stream: IO[bytes], name: str) -> Iterator[Record]:
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])  # UTF-8, unless it starts as UTF-16 or 32
    with io.TextIOWrapper(buffered, encoding, newline="") as text:
        opening = text.readlines(_OPENING)
        start, lines = _joined(opening), chain(opening, text)
        if "\0" in start.partition("\n")[0]:
            raise UnicodeError
        fence, is_table = _FENCE.search(start), suffix(name) in TABLE_SUFFIXES
        if suffix(name) == OUTLINE_SUFFIX and not fence:
            yield from read_outline(lines, name)
        elif suffix(name) in MARKDOWN_SUFFIXES and not _holds_layouts(start):
            yield from read_markdown(_joined(lines), name)
        elif fence and not (is_table and has_header(start[: fence.start()].splitlines())):
            yield from _read_fenced(_joined(lines), name)
        elif suffix(name) in JSON_SUFFIXES or (not is_table and _JSON_START.match(start)):
            yield from read_json(lines, name)
        elif not is_table and _JSON_LINE.search(start) and not has_header(opening[:1]):
            message = "there is other text around the JSON; remove it, or put ``` around the JSON"
            raise LayoutFlowError(message, name)
        elif not is_table and looks_like_outline(opening) and not lists_elements(opening):
            yield from read_outline(lines, name)
        elif start.strip():
            yield from read_table(lines, name)


def _joined(lines: Iterable[str]) -> str:
    return "".join(line.rstrip("\r\n") + "\n" for line in lines)


def _holds_layouts(markdown: str) -> bool:
    """It is a chat reply or a README that carries layouts, and not an article to lay out."""
    blocks = [(fence["language"].lower(), fence["body"]) for fence in _FENCE.finditer(markdown)]
    return any(
        language == "outline" or _LAYOUT_KEY.search(body) or lists_elements(body.splitlines())
        for language, body in blocks or [("", markdown)]
    )


def _read_fenced(text: str, name: str) -> Iterator[Record]:
    """Blocks of anything else, such as code, are part of the prose."""
    line, position = 1, 0
    for fence in _FENCE.finditer(text):
        interruption.check()
        line, position = line + text.count("\n", position, fence.start()), fence.start()
        body = _QUOTE.sub("", fence["body"]) if ">" in (fence["indent"] or "") else fence["body"]
        language, lines = fence["language"].lower(), io.StringIO(body).readlines()
        if language.startswith("json") or _JSON_VALUE.match(body):
            yield from read_json(lines, name, line)
        elif language in ("csv", "tsv") or (language in ("", "text", "txt") and _is_table(body)):
            yield from read_table(lines, name, line)
        elif language == "outline" or (not language and suffix(name) == OUTLINE_SUFFIX):
            yield from read_outline(lines, name, line)


def _is_table(text: str) -> bool:
    """It opens with a header, and is not a sketch drawn in bars."""
    first = text.lstrip().partition("\n")[0]
    return has_header([first], least=2 if "|" in first else 1)
