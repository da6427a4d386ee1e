"""CSV as people and spreadsheets save it. What could be read in two ways is refused, with the way to settle it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from forensics import limits
from forensics.errors import ForensicsError
from forensics.rules.claims.cells import MARKS, decimal_marks, read_number

# On a tie the first wins, because a comma is the likeliest to be part of a cell.
DELIMITERS = ("\t", ";", "|", ",")
_SAMPLE_ROWS = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|合计|总计)[:：]?", re.IGNORECASE)
# What stands in a column of numbers where there is none, and would head no column.
_NO_VALUE = re.compile(r"[-–—?]+|n/?a|nan|inf|none|null|unknown|auto|oom|无|未知|自动", re.IGNORECASE)
_SETTLE_IT = 'correct the file, or tell csv() its layout, as in header=3 (a line), footer=1 (rows) or delimiter=";"'


@dataclass(frozen=True)
class Line:
    number: int
    # Without the empty cells at the end.
    cells: tuple[str, ...]
    width: int


@dataclass(frozen=True)
class Sheet:
    header: tuple[str, ...]
    # Each row's place, and as many cells as the header has.
    body: Sequence[tuple[str, Sequence[str]]]
    # The marks that may be the decimal point.
    points: tuple[str, ...]


def read_sheet(text: str, path: str, delimiter: str | None, header: int | None, footer: int | None) -> Sheet:
    """`header` is a line number, and `footer` counts the last rows to leave out. What is None is worked out."""
    if declared := _EXCEL_HINT.match(text):
        text, delimiter = "\n" + text[declared.end() :], delimiter or declared[1]
    delimiter = delimiter or max(DELIMITERS, key=lambda candidate: _regularity(text, candidate))
    lines = [line for line in _lines(text, path, delimiter) if line.number >= (header or 1)]
    if not lines or header not in (None, lines[0].number):
        raise ForensicsError(f"{path} has no header" + (f" on line {header}" if header else ": it is empty"))
    first, *rest = lines if header else _without_title(lines, path)
    if footer is None and rest and _TOTAL.fullmatch(rest[-1].cells[0]):
        hint = "leave it out with csv(path, footer=1), or keep it with footer=0"
        raise ForensicsError(f"{path}:{rest[-1].number}: the last row looks like a total", hint)
    if header is None and _begins_with_units(rest):
        hint = f"give header={first.number} to read it as a row; [1:] then leaves it out"
        raise ForensicsError(f"{path}:{rest[0].number}: this row looks like a second header, or like units", hint)
    rest = rest[:-footer] if footer else rest
    limits.require_within(len(first.cells) * len(rest), limits.VALUE_ITEMS, f"cells in {path}")
    body = [(f"{path}:{line.number}", _fitted(line, first, path)) for line in rest]
    return Sheet(first.cells, body, _points(rest, delimiter))


def _reader(text: str, delimiter: str, strict: bool) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _regularity(text: str, delimiter: str) -> tuple[int, bool]:
    """How many rows the delimiter splits into the usual number of cells. If none splits many, it is the comma."""
    try:
        widths = Counter(len(row) for row in islice(_reader(text, delimiter, False), _SAMPLE_ROWS) if row)
    except csv.Error:
        widths = Counter()
    unsplit = widths.pop(1, 0)
    agreeing = max(widths.values(), default=0)
    return (agreeing, False) if agreeing >= max(1, unsplit) else (0, delimiter == ",")


def _lines(text: str, path: str, delimiter: str) -> list[Line]:
    reader, lines, number = _reader(text, delimiter, True), [], 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                lines.append(Line(number, tuple(cells), len(row)))
            number = reader.line_num + 1
    except csv.Error as error:
        raise ForensicsError(
            f"{path}:{number}: not valid CSV: {error}", "look for a quote that is not closed"
        ) from None
    return lines


def _without_title(lines: list[Line], path: str) -> list[Line]:
    usual = _commonest(len(line.cells) for line in lines)
    # Most rows may fill only their first cell, and then the header is the first line that fills more.
    if usual == 1 < _commonest(line.width for line in lines):
        usual = next((len(line.cells) for line in lines if len(line.cells) > 1), 1)
    skipped = next(
        index for index, line in enumerate(lines) if not _is_title(line, lines[index + 1 : index + 2], usual)
    )
    header = lines[skipped]
    is_data = _has_number(header) if skipped else all(map(_is_number, header.cells))
    may_be_title = usual == 1 and len(lines) > 2 and lines[1].number > header.number + 1
    if is_data or may_be_title or _is_second_header(lines[skipped + 1 :]):
        raise ForensicsError(f"{path}:{header.number}: cannot tell which line is the header", _SETTLE_IT)
    return lines[skipped:]


def _commonest(widths: Iterable[int]) -> int:
    return max((count, width) for width, count in Counter(widths).items())[1]


def _is_title(line: Line, following: Sequence[Line], usual: int) -> bool:
    """A line above the header is much shorter than the rows, or is shorter and set apart by an empty line."""
    set_apart = line.cells[0].startswith("#") or any(below.number > line.number + 1 for below in following)
    return len(line.cells) * 2 <= usual or (len(line.cells) < usual and set_apart)


def _is_second_header(below: Sequence[Line]) -> bool:
    """The next line has only words too, even above a column of numbers."""
    if len(below) < 3 or not all(below[0].cells) or _has_number(below[0]):
        return False
    columns = zip(*(row.cells for row in below[:_SAMPLE_ROWS]), strict=False)
    return any(not _NO_VALUE.fullmatch(first) and all(map(_is_number, rest)) for first, *rest in columns)


def _begins_with_units(lines: Sequence[Line]) -> bool:
    """The first row has neither a label nor a number, and the next have both."""
    shapes = [(bool(line.cells[0]), _has_number(line)) for line in lines[:3]]
    return shapes == [(False, False), (True, True), (True, True)]


def _has_number(line: Line) -> bool:
    return any(map(_is_number, line.cells))


def _is_number(cell: str) -> bool:
    return any(read_number(cell, mark) is not None for mark in MARKS)


def _fitted(line: Line, header: Line, path: str) -> tuple[str, ...]:
    """A row may lack its last cells, but a line with no delimiter at all is a note, which must not count as a row."""
    width = len(header.cells)
    if len(line.cells) > width or line.width == 1 < width:
        message = (
            f"{path}:{line.number}: the header on line {header.number} has {width} cells, and this row {line.width}"
        )
        raise ForensicsError(message, _SETTLE_IT)
    if line.cells == header.cells and width > 1:
        raise ForensicsError(f"{path}:{line.number}: the header is repeated here", "remove this line")
    return line.cells + ("",) * (width - len(line.cells))


def _points(lines: Sequence[Line], delimiter: str) -> tuple[str, ...]:
    """Among commas, "8,16" may be a shape as well as a decimal. Among semicolons, "1.234" may be a thousand."""
    marks = decimal_marks(cell for line in lines for cell in line.cells)
    if delimiter == ",":
        return MARKS if marks == {","} else (".",)
    return tuple(marks) if len(marks) == 1 else MARKS
