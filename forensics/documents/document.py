"""A document: its text, its structure, and the way from an offset to a place."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from forensics.documents.comments import read_comments
from forensics.documents.markdown import read_markdown
from forensics.documents.markups import Markup, markup_of
from forensics.documents.rst import read_rst
from forensics.documents.structure import START, Element, ElementKind
from forensics.findings import Location

_SENTENCE_END = re.compile(r"[.!?。！？](?:(?<![.!?])|(?=\s+[A-Z`*\[(]))")
_SENTENCE_REACH = 300
_EMBEDDED = re.compile(
    # A data address, whose base64 may be wrapped; and the tags of a drawing.
    r"""data:[\w.+-]++/[\w.+-]++[;,][^\s)">]*+(?:\n[ \t]*+[\w+/=]++(?=[\n)"'>]))*+"""
    r"|<(?:svg|path|polyline|polygon|glyph)\s[^<>]*+>"
)
_ITEM_MARK = re.compile(r"^(?:[-*+]|[0-9]+[.)]) ")


@dataclass(frozen=True, eq=False)
class Document:
    """`text` has no byte order mark, and line feeds for line ends. Offsets count its characters."""

    path: str
    text: str
    # False for text that is no file of the tree, such as a commit message: it has no history and cannot be fixed.
    is_file: bool = True
    # Whether it was given as a description of the change under review.
    is_description: bool = False
    # That in which it is saved.
    encoding: str = "utf-8"
    has_bom: bool = False
    # Where its name does not tell.
    written_in: Markup | None = None
    # A source file's own text, and the ranges of its comments. In `text`, all but the comments' words is blank.
    saved: str | None = None
    comments: tuple[tuple[int, int], ...] = ()

    @cached_property
    def markup(self) -> Markup:
        return self.written_in or markup_of(self.path)

    @property
    def as_saved(self) -> "Document":
        """With the text that the file has, to compare with its other versions."""
        return self if self.saved is None else self._whole

    @cached_property
    def _whole(self) -> "Document":
        return Document(self.path, self.saved or "", self.is_file, encoding=self.encoding)

    @cached_property
    def line_starts(self) -> Sequence[int]:
        return array("I", [0, *map(re.Match.end, re.finditer("\n", self.text))])

    @property
    def longest_line(self) -> int:
        return max(map(len, self.text.split("\n")))

    def location(self, offset: int) -> Location:
        line = bisect_right(self.line_starts, offset)
        return Location(self.path, line, offset - self.line_starts[line - 1] + 1)

    def offset(self, at: Location) -> int:
        return self.line_starts[at.line - 1] + at.column - 1

    def line(self, number: int) -> str:
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:end] if end >= 0 else self.text[start:]

    def is_embedded(self, offset: int) -> bool:
        """Whether an offset is in an image that the text itself holds, where any run of letters and digits occurs."""
        index = bisect_right(self._embedded, offset, key=re.Match.start)
        return index > 0 and offset < self._embedded[index - 1].end()

    @cached_property
    def _embedded(self) -> list[re.Match[str]]:
        return list(_EMBEDDED.finditer(self.text)) if "data:" in self.text or "<svg" in self.text else []

    def source(self, element: Element) -> str:
        return self.text[element.start : element.end]

    def elements(self, *kinds: ElementKind) -> Iterator[Element]:
        """The elements of these kinds, in the order of the text."""
        return (each for each in _structure(self) if each.kind in kinds)

    def enclosing(self, offset: int) -> list[Element]:
        """The elements that hold an offset, outermost first."""
        chain = _structure(self)[:1]
        while index := bisect_right(chain[-1].children, offset, key=START):
            child = chain[-1].children[index - 1]
            if offset >= child.end:
                break
            chain.append(child)
        return chain

    def sentence(self, offset: int) -> str:
        """The sentence around an offset, on one line. In a table that is the row, and in code the line."""
        chain = self.enclosing(offset)
        block = next(element for element in reversed(chain) if element.kind in _SENTENCE_HOLDERS)
        start, end = reach = max(block.start, offset - _SENTENCE_REACH), min(block.end, offset + _SENTENCE_REACH)
        if block.kind in (ElementKind.PARAGRAPH, ElementKind.ITEM):
            start = max([start, *(match.end() for match in _SENTENCE_END.finditer(self.text, start, offset + 1))])
            if stop := _SENTENCE_END.search(self.text, offset, end):
                end = stop.end()
        else:
            start = max(start, self.text.rfind("\n", start, offset) + 1)
            if (line_end := self.text.find("\n", offset, end)) >= 0:
                end = line_end
        opening = "…" if block.start < start == reach[0] else ""
        closing = "…" if block.end > end == reach[1] else ""
        return opening + _ITEM_MARK.sub("", " ".join(self.text[start:end].split())) + closing


# Documents are checked one by one, and a tree is ten times the size of its text.
@lru_cache(maxsize=2)
def _structure(document: Document) -> list[Element]:
    if document.markup is Markup.COMMENTS:
        return read_comments(document.text, document.comments)
    return read_rst(document.text) if document.markup is Markup.RST else read_markdown(document.text)


_SENTENCE_HOLDERS = (
    ElementKind.DOCUMENT,
    ElementKind.PARAGRAPH,
    ElementKind.ITEM,
    ElementKind.ROW,
    ElementKind.HEADING,
    ElementKind.CODE_BLOCK,
)
