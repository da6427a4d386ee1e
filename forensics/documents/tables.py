"""A document's tables: those of its markup, and the tab-separated ones left by pasting from a page or a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from forensics.documents.document import Document
from forensics.documents.structure import Element, ElementKind

_WRAPPING_MARKS = ("**", "__", "*", "_")
_CODE_OR_BOLD = re.compile(r"``?([^`]+)``?|\*\*([^*]+)\*\*")
_WHOLE_LINK = re.compile(r"\[([^\]]+)\]\([^)]*\)")
_MOST_COLUMNS = 1000
_NOT_PROSE = (ElementKind.CODE_BLOCK, ElementKind.TABLE, ElementKind.FRONT_MATTER, ElementKind.HTML)
# One tab after a list marker is indentation, not a column.
_LIST_MARKER = re.compile(r"[-*+]|\d{1,9}[.)]")


@dataclass(frozen=True, slots=True)
class Cell:
    """`text` is what a reader sees. `start` and `end` bound the source, markup included and padding not."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Table:
    """Every row has as many cells as the header."""

    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    start: int
    end: int


def tables(document: Document) -> list[Table]:
    """The tables in the order of the text. Those in code blocks are samples, and are left out."""
    found = [_marked_table(document, element) for element in document.elements(ElementKind.TABLE)]
    if "\t" in document.text:
        found += _pasted_tables(document)
    return sorted(found, key=lambda table: table.start)


def _marked_table(document: Document, element: Element) -> Table:
    header, *rows = (
        tuple(_cell(document.source(cell), cell.start) for cell in row.children) for row in element.children
    )
    return Table(header, tuple(rows), element.start, element.end)


def _pasted_tables(document: Document) -> Iterator[Table]:
    """Two or more lines in a row that have the same number of tab-separated cells."""
    lines = zip(document.text.split("\n"), document.line_starts, strict=True)
    candidates = (_pasted_row(document, line, start) for line, start in lines)
    for is_row, group in groupby(candidates, key=bool):
        if is_row:
            yield from _split_by_width(list(group))


def _split_by_width(rows: list[tuple[Cell, ...]]) -> Iterator[Table]:
    """A row that is a little short lost its empty last cells to an editor; any other width starts another table."""
    first = 0
    for index in range(1, len(rows) + 1):
        header = rows[first]
        if index == len(rows) or not len(header) / 2 <= len(rows[index]) <= len(header):
            if body := tuple(_widened(row, len(header)) for row in rows[first + 1 : index]):
                yield Table(header, body, header[0].start, body[-1][-1].end)
            first = index


def _widened(row: tuple[Cell, ...], width: int) -> tuple[Cell, ...]:
    return row + (Cell("", row[-1].end, row[-1].end),) * (width - len(row))


def _pasted_row(document: Document, line: str, start: int) -> tuple[Cell, ...]:
    if "\t" not in line.strip() or line.count("\t") >= _MOST_COLUMNS:
        return ()
    parts = line.split("\t")
    if _LIST_MARKER.fullmatch(parts[0].strip()) and len(parts) == 2:
        return ()
    first_tab = start + line.index("\t", len(line) - len(line.lstrip()))
    if any(element.kind in _NOT_PROSE for element in document.enclosing(first_tab)):
        return ()
    cells = []
    for part in parts:
        cells.append(_cell(part, start))
        start += len(part) + 1
    return tuple(cells)


def _cell(source: str, start: int) -> Cell:
    trimmed = source.strip()
    start += source.index(trimmed)
    return Cell(_plain(trimmed), start, start + len(trimmed))


def _plain(source: str) -> str:
    """Markup goes only where it cannot be content: `a_b_c` and `2*3*4` stay as they are."""
    for mark in _WRAPPING_MARKS:
        inside = source.removeprefix(mark).removesuffix(mark)
        if inside and len(inside) == len(source) - 2 * len(mark) and mark not in inside:
            source = inside
    if link := _WHOLE_LINK.fullmatch(source):
        source = link[1]
    return _CODE_OR_BOLD.sub(lambda match: match[1] or match[2].strip("`"), source).replace("\\|", "|").strip()
