"""Read Markdown as an outline: its headings, paragraphs, pictures, lists and tables, in order."""

from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import count
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ..errors import LayoutFlowError
from ..layout import Provenance
from ..limits import MAX_ELEMENTS, MAX_PROSE
from .record import Record

Element = dict[str, Any]

_SPANS = {"strong": "bold", "b": "bold", "a": "links"}
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read_markdown(text: str, name: str) -> Iterator[Record]:
    if len(text) > MAX_PROSE:
        raise LayoutFlowError(f"it has over {MAX_PROSE:,} characters, far more than a page", name)
    text = text.replace("\u00a0", " ")  # as text pasted from the web has after its # and -
    elements, lines = [], []
    for block in SyntaxTreeNode(_PARSER.parse(_without_front_matter(text))).children:
        line = 1 + (block.map or [0])[0]
        for element in _elements(block):
            elements.append(element)
            lines.append(line)
        if len(elements) > MAX_ELEMENTS:
            message = f"a page holds at most {MAX_ELEMENTS} blocks; split the file before this one"
            raise LayoutFlowError(message, f"{name}, line {line}")
    if elements:
        provenance = Provenance(name, lines=lines, in_points=True, model="publaynet")
        yield Record({"elements": elements, "order": "written"}, provenance)


def _without_front_matter(text: str) -> str:
    """Its lines are left blank, so that the others keep their numbers."""
    matter, fence, rest = text.partition("\n---\n")
    is_there = fence and matter.startswith("---\n") and ":" in matter.split("\n")[1]
    return "\n" * (matter + fence).count("\n") + rest if is_there else text


def _elements(block: SyntaxTreeNode) -> Iterator[Element]:
    """Its pictures, and then its words."""
    content = _Content(_PARSER.renderer.render(block.to_tokens(), _PARSER.options, {}))
    yield from content.pictures
    if content.text:
        spans = {key: phrases for key, phrases in content.spans.items() if phrases}
        yield {"type": _type_of(block), "text": content.text} | spans


def _type_of(block: SyntaxTreeNode) -> str:
    if block.type == "heading":
        return {"h1": "heading", "h2": "subheading"}.get(block.tag, "subtitle")
    inner = block.children[0].children if block.type == "paragraph" else []
    if [node.type for node in inner] == ["em"]:  # all in italics, as bylines and captions are
        return "caption"
    kinds = {"bullet_list": "list", "ordered_list": "list", "table": "table"}
    kinds |= {"blockquote": "quote", "fence": "code", "code_block": "code"}
    return kinds.get(block.type, "paragraph")


class _Content(HTMLParser):
    """What a block shows, whether it is written in Markdown or in HTML: an item or a table's row on
    each line, with | between cells."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.pictures: list[Element] = []
        self.rows: list[list[str]] = [[""]]
        self.spans: dict[str, list[str]] = {"bold": [], "links": []}
        self.open_spans: list[str] = []
        self.tag = ""
        self.numbers: list[Iterator[int] | None] = []  # for each list that is open
        self.feed(html)
        self.close()

    @property
    def text(self) -> str:
        rows = ([" ".join(cell.split()) for cell in row[len(row) > 1 :]] for row in self.rows)
        return "\n".join(" | ".join(cells) for cells in rows if any(cells))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        before, self.tag, values = self.tag, tag, dict(attrs)
        if tag == "img":
            keys = {"src": unquote(values.get("src") or ""), "text": values.get("alt")}
            self.pictures.append({"type": "picture"} | {k: v for k, v in keys.items() if v})
        elif tag in ("ol", "ul"):
            start = values.get("start") or "1"
            self.numbers.append(
                count(int(start))
                if tag == "ol" and start[:9] == start and start.isdecimal()
                else None
            )
        elif tag == "li":
            numbers = self.numbers[-1] if self.numbers else None
            self.rows.append([f"{next(numbers)}. " if numbers else ""])
        elif tag in ("tr", "br") or (tag == "p" and before != "li"):
            self.rows.append([""])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
        elif tag in _SPANS:
            self.open_spans.append(_SPANS[tag])

    def handle_endtag(self, tag: str) -> None:
        self.tag = ""
        del self.open_spans[len(self.open_spans) - (tag in _SPANS) :]
        del self.numbers[len(self.numbers) - (tag in ("ol", "ul")) :]

    def handle_data(self, data: str) -> None:
        if self.tag == "code":  # its lines stay lines
            first, *rest = data.split("\n")
            self.rows[-1][-1] += first
            self.rows += [[line] for line in rest]
        elif self.tag not in ("script", "style"):
            self.rows[-1][-1] += data
            if self.open_spans and data.strip():
                self.spans[self.open_spans[-1]].append(" ".join(data.split()))
