"""The three kinds of table in reStructuredText.

A cell that is drawn over several lines is not one range of the text, so each line of a drawn table is a row.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from unicodedata import combining, east_asian_width

from forensics.documents.rst_lines import Line, holding_inlines
from forensics.documents.structure import Element, ElementKind

GRID_BORDER = re.compile(r"\+(?:-++\+)++\Z|\+(?:=++\+)++\Z")
SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++\Z")
_RULE = re.compile(r"[-= ]++\Z")
# Short rows are filled up, which in a wider table would make far more cells than the text has characters.
_MOST_COLUMNS = 64

Row = list[Element]


def width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(each) else 2 if east_asian_width(each) in "WF" else 1 for each in text)


def grid_table(text: str, lines: Sequence[Line], first: int) -> tuple[Element, int]:
    """The table whose top border is the line `first`, and the index of the line after it."""
    end = next((at for at in range(first, len(lines)) if not lines[at].text.startswith(("+", "|"))), len(lines))
    borders = [line.text for line in lines[first:end] if GRID_BORDER.match(line.text)]
    edges = sorted({corner.start() for border in borders for corner in re.finditer(r"\+", border)})[:_MOST_COLUMNS]
    rows: list[Row] = []
    header_rows = 0
    for line in lines[first + 1 : end]:
        if line.text.startswith("+="):
            header_rows = header_rows or len(rows)
        elif line.text.startswith("|"):
            rows.append(_grid_row(text, line, edges))
    return table(lines[first].start, lines[end - 1].end, rows, header_rows, "grid"), end


def _grid_row(text: str, line: Line, edges: list[int]) -> Row:
    """A cell that spans columns is followed by empty ones."""
    places = _indexes(line.text, edges)
    bars = [(column, at) for column, at in enumerate(places) if line.text.startswith(("|", "+"), at)]
    if len(bars) < 2 or bars[-1][1] < len(line.text) - 1:
        # Out of line, as Chinese tables often are.
        bars = list(enumerate(bar.start() for bar in re.finditer(r"\|", line.text)))[:_MOST_COLUMNS]
    cells = []
    for (column, left), (next_column, right) in pairwise(bars):
        cells.append(holding_inlines(ElementKind.CELL, text, line.start + left + 1, line.start + right))
        cells += _empty_cells(line.start + right, next_column - column - 1)
    return cells


def simple_table(text: str, lines: Sequence[Line], first: int) -> tuple[Element, int]:
    """It ends at its third border, or at its second if a blank line follows that."""
    top, borders = lines[first], []
    for at in range(first + 1, len(lines)):
        if SIMPLE_BORDER.match(lines[at].text):
            borders.append(at)
            if len(borders) == 2 or at + 1 == len(lines) or not lines[at + 1].text:
                break
    last = borders[-1] if borders else first
    edges = [column.start() for column in re.finditer("=+", top.text)][:_MOST_COLUMNS]
    shown = [at for at in range(first + 1, last) if lines[at].text and not _RULE.match(lines[at].text)]
    rows = [_simple_row(text, lines[at], [edge + top.indent - lines[at].indent for edge in edges]) for at in shown]
    header_rows = bisect_left(shown, borders[0]) if len(borders) == 2 else 0
    return table(top.start, lines[last].end, rows, header_rows, "simple"), last + 1


def _simple_row(text: str, line: Line, edges: list[int]) -> Row:
    """Text that runs on into the next column stays whole."""
    places = [0, *_indexes(line.text, edges[1:]), len(line.text)]
    for index in reversed(range(1, len(places) - 1)):
        if places[index] and line.text[places[index] - 1] != " ":
            places[index] = places[index + 1]
    return [
        holding_inlines(ElementKind.CELL, text, line.start + left, line.start + right)
        for left, right in pairwise(places)
    ]


def _indexes(line: str, columns: list[int]) -> list[int]:
    starts = range(len(line) + 1) if line.isascii() else list(accumulate(map(width, line), initial=0))
    return [min(bisect_left(starts, column), len(line)) for column in columns]


def list_table(outer: Element, header_rows: int) -> Element:
    """From a list of rows, each of which holds a list of cells."""
    rows = [
        [_list_cell(item) for inner in row.children if inner.kind is ElementKind.LIST for item in inner.children]
        for row in outer.children
    ]
    return table(outer.start, outer.end, rows, header_rows, "list")


def _list_cell(item: Element) -> Element:
    blocks = item.children
    if not blocks:
        return Element(ElementKind.CELL, item.end, item.end)
    is_plain = len(blocks) == 1 and blocks[0].kind is ElementKind.PARAGRAPH
    return Element(ElementKind.CELL, blocks[0].start, item.end, children=blocks[0].children if is_plain else blocks)


def table(start: int, end: int, rows: list[Row], header_rows: int, form: str) -> Element:
    """Of several header rows the first gives the titles, and none is taken for data."""
    header, body = list(filter(None, rows[:header_rows])), list(filter(None, rows[header_rows:]))
    columns = min(max(map(len, rows), default=0), _MOST_COLUMNS) or 1
    found = [_row(cells, columns) for cells in (header[0] if header else _empty_cells(start, 1), *body)]
    if header:
        found[0].end = header[-1][-1].end
    return Element(ElementKind.TABLE, start, end, form, children=found)


def _row(cells: Row, columns: int) -> Element:
    end = cells[-1].end
    return Element(
        ElementKind.ROW, cells[0].start, end, children=cells[:columns] + _empty_cells(end, columns - len(cells))
    )


def _empty_cells(offset: int, count: int) -> Row:
    return [Element(ElementKind.CELL, offset, offset) for _ in range(count)]
