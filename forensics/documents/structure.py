"""Markdown's structure as a tree of ranges. Callers match on the text itself, which the parser would split."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import pyromark


class Kind(Enum):
    DOCUMENT = auto()
    FRONT_MATTER = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    QUOTE = auto()
    LIST = auto()
    ITEM = auto()
    TABLE = auto()
    ROW = auto()
    CELL = auto()
    CODE_BLOCK = auto()
    HTML = auto()
    LINK = auto()
    IMAGE = auto()
    CODE = auto()
    STRUCK = auto()


@dataclass(eq=False, slots=True)
class Element:
    """A range of the text, `end` excluded. A table's first row is its header; a tight item holds no paragraph."""

    kind: Kind
    start: int
    end: int
    # A fence's info string, a link's target, or a heading's level.
    info: str = ""
    # The content of code, without its fence or backticks.
    code: str = ""
    children: list["Element"] = field(default_factory=list)


_KINDS = {
    "Heading": Kind.HEADING,
    "Paragraph": Kind.PARAGRAPH,
    "BlockQuote": Kind.QUOTE,
    "List": Kind.LIST,
    "Item": Kind.ITEM,
    "Table": Kind.TABLE,
    "TableHead": Kind.ROW,
    "TableRow": Kind.ROW,
    "TableCell": Kind.CELL,
    "CodeBlock": Kind.CODE_BLOCK,
    "HtmlBlock": Kind.HTML,
    "Link": Kind.LINK,
    "Image": Kind.IMAGE,
    "Strikethrough": Kind.STRUCK,
}
_NESTING = (Kind.QUOTE, Kind.LIST, Kind.ITEM, Kind.IMAGE, Kind.STRUCK)
_DEEPEST = 40
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
# Found here, because the parser would take the text between any two rules for front matter.
_FRONT_MATTER = re.compile(r"---[ \t]*+\n(?![ \t]*+\n).*?^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)


def parse_structure(text: str) -> Element:
    # Emphasis and the like repeat their parent here, so that they add no level to the tree.
    stack = [Element(Kind.DOCUMENT, 0, len(text))]
    if front := _FRONT_MATTER.match(text):
        stack[0].children.append(Element(Kind.FRONT_MATTER, 0, front.end()))
        text = "\n" * front.end() + text[front.end() :]
    to_offset = _character_offsets(text)
    code: list[str] = []
    events: Any = pyromark.events_with_range(text, options=_OPTIONS)
    for event, place in events:
        if isinstance(event, str):
            continue
        ((name, value),) = event.items()
        if name == "Text":
            if stack[-1].kind is Kind.CODE_BLOCK:
                code.append(value)
        elif name == "End":
            closed = stack.pop()
            if code:
                closed.code, code = "".join(code), []
        elif (element := _element(name, value, place, to_offset)) and not _is_too_deep(element, stack):
            stack[-1].children.append(element)
            if name == "Start":
                stack.append(element)
        elif name == "Start":
            stack.append(stack[-1])
    return stack[0]


def _is_too_deep(element: Element, stack: list[Element]) -> bool:
    """Every look-up walks down the tree, so what nests without end adds no more levels. Its content is still read."""
    return len(stack) > _DEEPEST and element.kind in _NESTING


def _element(event: str, value: Any, place: dict[str, int], to_offset: Callable[[int], int]) -> Element | None:
    if event == "Start":
        tag, details = (value, None) if isinstance(value, str) else next(iter(value.items()))
        if tag not in _KINDS:
            return None
        return Element(_KINDS[tag], to_offset(place["start"]), to_offset(place["end"]), _info(details))
    if event == "Code":
        return Element(Kind.CODE, to_offset(place["start"]), to_offset(place["end"]), code=value)
    if event == "InlineHtml":
        return Element(Kind.HTML, to_offset(place["start"]), to_offset(place["end"]))
    return None


def _info(details: Any) -> str:
    if not isinstance(details, dict):
        return ""
    return str(details.get("Fenced") or details.get("dest_url") or details.get("level", "").removeprefix("H"))


def _character_offsets(text: str) -> Callable[[int], int]:
    """The parser counts bytes. Its offsets come nearly in order, so each is measured from the one before."""
    if text.isascii():
        return int
    content = text.encode()
    last_byte = last_character = 0

    def convert(byte: int) -> int:
        nonlocal last_byte, last_character
        if byte >= last_byte:
            last_character += len(content[last_byte:byte].decode())
        else:
            last_character -= len(content[byte:last_byte].decode())
        last_byte = byte
        return last_character

    return convert
