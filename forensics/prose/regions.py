"""A document as a flat run of regions, each of which is read in one way."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import Element, ElementKind

ADDRESS = re.compile(r"[A-Za-z][\w+.-]*:|//")
# With yaml before it, a forge highlights the block.
CLAIMS_INFO = re.compile(r"(?:ya?ml[ \t]++)?claims?(?!\S)", re.IGNORECASE)
_UNREAD = (ElementKind.FRONT_MATTER, ElementKind.STRUCK)
_ATTRIBUTE = re.compile(r"""<!--.*?(?:-->|\Z)|\s(?:href|src)=["']([^"'\n]+)["']|<code>([^<\n]+)</code>""", re.DOTALL)
# Roles whose text is a label, a term or a formula.
_NOT_CODE = re.compile(r"ref|numref|term|math|pep|rfc|issue|pr|commit|kbd|guilabel|abbr|sup|sub")
_INCLUDES = re.compile(r"\{?(?:literalinclude|include|image|figure|mdinclude)\}? +(\S+)$")
# Directives whose argument names something in the code.
_DESCRIBES = re.compile(
    r"(?:\w+:)?(?:auto|current)?(?:module|class|exception|function|(?:class|static)?method|attribute|property|data"
    r"|decorator|setting|envvar|option|confval) +(.+)"
)


class Style(Enum):
    PROSE = auto()
    # A code span, a role, or what a directive describes.
    SPAN = auto()
    BLOCK = auto()
    # Where a link leads, and the file that a directive pulls in.
    TARGET = auto()
    INCLUDE = auto()


class Region(NamedTuple):
    start: int
    end: int
    style: Style
    element: Element


@lru_cache(maxsize=1)
def regions(document: Document) -> list[Region]:
    """In the order of the text. What is struck out, hidden, or the label of a link to elsewhere is in none."""
    return list(_regions(document.text, next(document.elements(ElementKind.DOCUMENT))))


def _regions(text: str, element: Element) -> Iterator[Region]:
    kind, start, end = element.kind, element.start, element.end
    if kind is ElementKind.CODE:
        if not _NOT_CODE.fullmatch(element.info):
            yield from _part(text, element, element.code, Style.SPAN)
    elif kind is ElementKind.HTML:
        yield from _in_html(text, element)
    elif kind in (ElementKind.LINK, ElementKind.IMAGE):
        yield from _link(text, element)
    elif kind in (ElementKind.DIRECTIVE, ElementKind.CODE_BLOCK) and (included := _INCLUDES.match(element.info)):
        yield from _part(text, element, included[1], Style.INCLUDE)
    elif kind is ElementKind.CODE_BLOCK:
        # A claim may name the files of any snapshot, and its own rule resolves them.
        if not CLAIMS_INFO.match(element.info):
            yield Region(start, end, Style.BLOCK, element)
    elif kind is ElementKind.DIRECTIVE:
        if described := _DESCRIBES.match(element.info):
            yield from _part(text, element, described[1], Style.SPAN)
        for child in element.children:
            yield from _regions(text, child)
    elif kind not in _UNREAD:
        yield from _inside(text, element, start, end)


def _inside(text: str, element: Element, start: int, end: int) -> Iterator[Region]:
    for child in element.children:
        if child.start - start > 3:
            yield Region(start, child.start, Style.PROSE, element)
        yield from _regions(text, child)
        start = child.end
    if end - start > 3:
        yield Region(start, end, Style.PROSE, element)


def _in_html(text: str, element: Element) -> Iterator[Region]:
    for found in _ATTRIBUTE.finditer(text, element.start, element.end):
        if found.lastindex:
            yield Region(*found.span(found.lastindex), Style.TARGET if found[1] else Style.SPAN, element)


def _link(text: str, link: Element) -> Iterator[Region]:
    """One that is defined elsewhere has its target there."""
    at = text.rfind(link.info, link.start, link.end) if link.info else -1
    is_written = at > link.start and text[at - 1] in "(< \n"
    if not ADDRESS.match(link.info):
        label_end = text.rfind("](", link.start, link.end)
        yield from _inside(text, link, link.start, label_end if label_end >= 0 else at if is_written else link.end)
    if is_written:
        yield Region(at, at + len(link.info), Style.TARGET, link)


def _part(text: str, element: Element, part: str, style: Style) -> Iterator[Region]:
    opening = text.find("`", element.start, element.end) if element.kind is ElementKind.CODE else element.start
    if part and (at := text.find(part, max(opening, element.start), element.end)) >= 0:
        yield Region(at, at + len(part), style, element)
