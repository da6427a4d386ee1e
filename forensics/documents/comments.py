"""Reads the comments of a source file, each as a small document of its own."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from forensics.documents.markdown import read_markdown
from forensics.documents.rst import read_rst
from forensics.documents.structure import Element, ElementKind, walk

_SHOWN = re.compile(r"[^\n\t]++")
# A role, a directive, a field, a literal block or a doctest.
_SIGN_OF_RST = re.compile(r":\w++:`|^[ \t]*+(?:\.\. [\w-]++::|:(?:param|returns?|raises)\b|>>> )|::\n\n", re.MULTILINE)


def only(text: str, stretches: Iterable[tuple[int, int]]) -> str:
    """The text with spaces in place of everything else, so that no offset, line or column moves."""
    pieces, done = [], 0
    for start, end in (*stretches, (len(text), len(text))):
        pieces += [_SHOWN.sub(lambda run: " " * len(run[0]), text[done:start]), text[start:end]]
        done = end
    return "".join(pieces)


def read_comments(text: str, comments: Sequence[tuple[int, int]]) -> list[Element]:
    """Every element in the order of the text, which holds nothing outside the ranges of `comments`."""
    root = Element(ElementKind.DOCUMENT, 0, len(text), children=[_comment(text, *each) for each in comments])
    return list(walk(root))


def _comment(text: str, start: int, end: int) -> Element:
    written = text[start:end].rstrip()
    end = start + len(written)
    start = end - len(written.lstrip())
    lines = text[start:end].split("\n")
    margin = min((len(line) - len(line.lstrip()) for line in lines[1:] if line.strip()), default=0)
    if margin:
        margin = min(margin, start - text.rfind("\n", 0, start) - 1)
    shown = [lines[0], *(line[margin:] for line in lines[1:])]
    content = "\n".join(shown)
    is_rst = "```" not in content and _SIGN_OF_RST.search(content)
    root = (read_rst if is_rst else read_markdown)(content)[0]
    starts = list(accumulate((len(line) + 1 for line in shown[:-1]), initial=0))
    shifts = list(accumulate((len(line) - len(kept) for line, kept in zip(lines, shown, strict=True)), initial=start))

    def place(element: Element, within: int) -> None:
        """An end at the start of a line stays before that line's margin."""
        element.end = min(element.end + shifts[bisect_left(starts, element.end)], within)
        element.start = min(element.start + shifts[bisect_right(starts, element.start)], element.end)
        for child in element.children:
            place(child, element.end)

    place(root, end)
    return Element(ElementKind.COMMENT, start, end, children=root.children)
