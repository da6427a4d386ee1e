"""The lines of reStructuredText, whose indentation is its structure, and the markup within them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from forensics.documents.structure import Element, ElementKind

_LINE = re.compile(r"^([ \t]*+)(.*)", re.MULTILINE)
_ROLE = r"[A-Za-z][\w.+-]{0,40}+(?::[\w.+-]{1,40}+){0,3}"
# No span reaches past the next backtick of its own kind, so that one left open costs no second search.
_INLINE = re.compile(
    r"\\.|``(?P<literal>(?!\s)(?:[^`]|`(?!`))++`*?)(?<!\s)``(?!`)"
    rf"|(?::(?P<role>{_ROLE}):)?`(?P<text>(?!\s)[^`]++)(?<!\s)`(?:(?P<link>__?)|:(?P<late_role>{_ROLE}):)?"
)
_TARGET = re.compile(r"<([^<>]++)(?<!_)>\Z")


class Line(NamedTuple):
    """`text` has no space at either end, and is empty for a blank line. It begins at the offset `start`."""

    start: int
    indent: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> "Line":
        """What follows a marker."""
        rest = self.text[length:].lstrip()
        skipped = len(self.text) - len(rest)
        return Line(self.start + skipped, self.indent + skipped, rest)


def split_lines(text: str) -> list[Line]:
    return [Line(line.start(2), len(line[1].expandtabs()), line[2].rstrip()) for line in _LINE.finditer(text)]


def indented_end(lines: Sequence[Line], first: int, indent: int) -> int:
    """The index after the lines from `first` on that are indented further than `indent`, less any blank ones last."""
    end = first
    for index in range(first, len(lines)):
        if lines[index].text:
            if lines[index].indent <= indent:
                break
            end = index + 1
    return end


def margin(lines: Sequence[Line]) -> int:
    return min((line.indent for line in lines if line.text), default=0)


def dedented(text: str, lines: Sequence[Line]) -> str:
    """Code, whose own indentation keeps its tabs."""
    written = [text[text.rfind("\n", 0, line.start) + 1 : line.end] if line.text else "" for line in lines]
    common = min((len(line) - len(line.lstrip()) for line in written if line), default=0)
    return "".join(f"{line[common:]}\n" for line in written).lstrip("\n")


def holding_inlines(kind: ElementKind, text: str, start: int, end: int, info: str = "") -> Element:
    spans = _INLINE.finditer(text, start, end) if text.find("`", start, end) >= 0 else ()
    return Element(kind, start, end, info, children=[_inline(span) for span in spans if span.lastgroup])


def _inline(span: re.Match[str]) -> Element:
    if span["link"]:
        target = _TARGET.search(span["text"])
        return Element(ElementKind.LINK, *span.span(), "".join(target[1].split()) if target else "")
    code = " ".join(line.strip() for line in (span["literal"] or span["text"]).split("\n"))
    return Element(ElementKind.CODE, *span.span(), span["role"] or span["late_role"] or "", code)
