"""The blocks of a document that may be copies of source, and the files that they name."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import Element
from forensics.prose.filenames import is_file_name
from forensics.prose.regions import Style, regions
from forensics.prose.written_paths import Use, written_paths

_NOT_SOURCE = re.compile(r"(?:claims|console|pycon|diff|patch|mermaid|log|output)\b")
_ELISION = re.compile(r"\s*(?:(?://|#|/\*|--) ?)?[(\[]?(?:\.\.\.|…).{0,60}")
_LEADS_IN = re.compile(r"(?:(?!\.\s|。|\n\n).){0,80}[:：][\s*]*", re.DOTALL)
_MOST_LINES = 400


class Piece(NamedTuple):
    """Lines with nothing left out between them, without the block's own indentation."""

    # In the document.
    first_line: int
    lines: tuple[str, ...]


class Snippet(NamedTuple):
    element: Element
    pieces: tuple[Piece, ...]
    # As written in its title, in a comment on its first line, or in the sentence that leads to it.
    path: str


def snippets(document: Document) -> Iterator[Snippet]:
    paths = [
        each.token for each in written_paths(document) if each.use is not Use.MODULE and is_file_name(each.token.text)
    ]
    for start, _, style, block in regions(document):
        lines = block.code.rstrip("\n").split("\n") if style is Style.BLOCK else []
        if not 1 < len(lines) <= _MOST_LINES or _NOT_SOURCE.match(block.info):
            continue
        if not (first := _first_line(document, block, lines)):
            continue
        index = bisect_left(paths, (document.line_starts[first],))
        path = paths[index - 1] if index else None
        is_header = bool(path and path.offset >= document.line_starts[first - 1])
        is_header = is_header and lines[0].lstrip().startswith(("#", "//", "/*", "--", "<!--"))
        is_title = path and start <= path.offset < document.line_starts[first - 1]
        is_named = path and (is_header or is_title or _LEADS_IN.fullmatch(document.text, path.end, start))
        numbered = list(enumerate(lines, first))[is_header:]
        runs = (
            list(run)
            for is_elision, run in groupby(numbered, lambda each: bool(_ELISION.fullmatch(each[1])))
            if not is_elision
        )
        pieces = tuple(Piece(run[0][0], tuple(line for _, line in run)) for run in runs)
        yield Snippet(block, pieces, path.text if path and is_named else "")


def _first_line(document: Document, block: Element, lines: list[str]) -> int | None:
    """None if the text does not spell the code as it is, as where a tab is partly indentation."""
    first, last = document.location(block.start).line, document.location(max(block.start, block.end - 1)).line
    for number in range(last - len(lines) + 1, first - 1, -1):
        if all(document.line(number + index).endswith(line) for index, line in enumerate(lines)):
            return number
    return None
