"""The stretch of a document in which a citation is read."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import START, Element, ElementKind

_BLOCKS = (
    ElementKind.PARAGRAPH,
    ElementKind.LIST,
    ElementKind.CODE_BLOCK,
    ElementKind.QUOTE,
    ElementKind.TABLE,
    ElementKind.HEADING,
)
_HOLDERS = (
    ElementKind.PARAGRAPH,
    ElementKind.ITEM,
    ElementKind.ROW,
    ElementKind.HEADING,
    ElementKind.CODE_BLOCK,
    ElementKind.FRONT_MATTER,
    ElementKind.DOCUMENT,
)
# It opens with one set of marks, and not with a choice, so that the search skips ahead.
_SENTENCE_END = re.compile(
    r"[.!?。！？\n](?:(?<=[.!?])[*_)]{0,2}\s+(?![a-z]|See\b|参?见|详见)|(?<![.!?\n])(?!\s*(?:参?见|详见))|(?<=\n)\n)"
)
# No cue is looked for further away than this, which keeps a document of one long line linear.
REACH = 400


class Passage(NamedTuple):
    """A paragraph, a row, a heading, an item's own text, a line of code, or the front matter."""

    start: int
    end: int
    holder: Element
    # The elements around the citation, outermost first.
    chain: tuple[Element, ...]

    def inside(self, kind: ElementKind) -> Element | None:
        for element in reversed(self.chain):
            if element.kind is kind:
                return element
        return None


@lru_cache(maxsize=16)
def blocks_in(item: Element) -> list[Element]:
    return [child for child in item.children if child.kind in _BLOCKS]


def passage_at(document: Document, offset: int) -> Passage:
    chain = tuple(document.enclosing(offset))
    holder = next(element for element in reversed(chain) if element.kind in _HOLDERS)
    start, end = holder.start, holder.end
    if holder.kind is ElementKind.ITEM:
        blocks = blocks_in(holder)
        start = max([start, *(block.end for block in blocks if block.end <= offset)])
        end = min([end, *(block.start for block in blocks if block.start > offset)])
    elif holder.kind in (ElementKind.CODE_BLOCK, ElementKind.DOCUMENT):
        line = document.location(offset).line
        start = document.line_starts[line - 1]
        end = document.line_starts[line] - 1 if line < len(document.line_starts) else len(document.text)
    return Passage(start, end, holder, chain)


def sentence_around(text: str, passage: Passage, start: int, end: int) -> tuple[int, int]:
    """The sentence that holds `start` to `end`. A pointer such as "See a.py:3." belongs to the sentence before it."""
    first, last = max(passage.start, start - REACH), min(passage.end, end + REACH)
    if passage.holder.kind is ElementKind.ROW:
        return first, last
    for stop in _SENTENCE_END.finditer(text, first, start + 1):
        first = min(stop.end(), start)
    after = _SENTENCE_END.search(text, end, last)
    return first, after.start() if after else last


def column_title(document: Document, passage: Passage) -> str:
    """The header of the table's column in which a citation stands, if it stands in one."""
    table = passage.inside(ElementKind.TABLE) if passage.holder.kind is ElementKind.ROW else None
    if not table or not (cell := passage.inside(ElementKind.CELL)):
        return ""
    titles = table.children[0].children
    column = bisect_left(passage.holder.children, cell.start, key=START)
    if column >= len(titles):
        return ""
    title = titles[column]
    return document.text[title.start : min(title.end, title.start + REACH)].strip()
