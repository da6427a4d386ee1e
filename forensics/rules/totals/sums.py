"""Finds the totals of a table, and the figures that each may be the sum of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.documents.tables import Cell, Table, tables
from forensics.prose.numbers import FIGURE, Figure, figure_from

_TOTAL_ROW = re.compile(
    r"\n[|>\t *_`]*+(?:(?i:(?:grand |sub-? ?)?total|sum)s?|[合总共小累汇][计和数共总])[*_`:： ]*+[|\t(（]"
)
_NOTE = r"[:：]? ?(?:[(（][^()（）]*[)）])?"
_BARE_TOTAL = re.compile(r"(?i:(?:grand |sub-? ?)?totals?|sum|[合总共累小]计|总[和数共]|汇总)[:：]?")
_TOTAL = re.compile(_BARE_TOTAL.pattern + _NOTE)
_SUBTOTAL = re.compile(r"(?i:sub-? ?total|小计)|\S (?i:total)$|\S[合总]计$")
_PART_OF_ANOTHER = re.compile(r"(?i:of which|incl\w*\b)|其中|[-–—↳└├·•→]|&nbsp;|&emsp;")
_CELL = re.compile(rf"(?P<sign>[-+−])?[$¥€£]?{FIGURE}(?P<label> [A-Za-z]{{2,16}}| ?[^\W\0-\xff]{{1,3}})?{_NOTE}")
_NOTHING = re.compile(r"[-–—/]*|(?i:n/a|none)|无")
_STATISTIC = re.compile(r"(?i:(?:avg|average|mean|median|max|maximum|min|minimum|p\d\d)\b)|平均|最[大小]")
_DEDUCTION = re.compile(r"(?i:(?:discount|refund|less|minus)\b)|优惠|折扣|退款|扣?减")
# Over a column of names, each of which measures something else.
_MEASURES = re.compile(r"(?i:metrics?|measures?|stat(?:istic)?s?)|指标")
_NOT_ADDITIVE = re.compile(
    r"(?i:\b(?:avg|average|mean|median|max\w*|min|minimum|peak|p\d\d|rate|ratio|per|each|speed-?up|unique|distinct|"
    r"cumulative|running|coverage|score|version|year|id|no|wall|limit|price|offset|address|index)\b)"
    r"|偏移|地址|/|#$|[均率比]|最[大小高低]|峰值|单[价个次]|"
    r"每|去重|累计|序号|编号|版本"
)


@dataclass(frozen=True)
class Total:
    label: str
    column: str
    cell: Cell
    figure: Figure
    # Each set of figures that it may be the sum of, the likeliest first.
    addends: tuple[tuple[Figure, ...], ...]
    # Whether the table leaves no doubt that a sum is meant.
    certain: bool


def totals(document: Document) -> Iterator[Total]:
    # Most documents have no such row, and need not be parsed. A table of reST may have no bars.
    if (_BARE_TOTAL if document.markup is Markup.RST else _TOTAL_ROW).search(document.text):
        for table in tables(document):
            yield from _totals_of(table)


def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label) or _SUBTOTAL.search(label))


def _totals_of(table: Table) -> Iterator[Total]:
    labels = [next((cell.text for cell in row if cell.text), "")[:200] for row in table.rows]
    closing = [index for index, label in enumerate(labels) if is_total(label)]
    for previous, index in zip([-1, *closing], closing, strict=False):
        is_last = index == closing[-1]
        groups = [list(range(previous + 1, index))]
        if is_last:
            plain = sorted(set(range(index)) - set(closing))
            groups = [plain, groups[0], [*closing[:-1], *groups[0]], [previous, *groups[0]][previous < 0 :]]
        groups += [[row for row in groups[0] if not _PART_OF_ANOTHER.match(labels[row])]]
        # A total in the middle of a table may be one measure among others, and a note may narrow it.
        is_sum = bool(_BARE_TOTAL.fullmatch(labels[index])) and (index == len(labels) - 1 or len(closing) > 1)
        for column in range(1, len(table.header)):
            if total := _total(table, labels[index], index, column, groups, is_sum):
                yield total


def _total(
    table: Table, label: str, index: int, column: int, groups: Sequence[Sequence[int]], is_sum: bool
) -> Total | None:
    cell, title = table.rows[index][column], table.header[column].text
    figure = _figure(cell.text)
    texts = {row: table.rows[row][column].text for group in groups for row in group}
    figures = {row: _figure(text) for row, text in texts.items() if not _NOTHING.fullmatch(text)}
    if not figure or None in figures.values():
        return None
    addends = tuple(tuple(found for row in group if (found := figures.get(row))) for group in groups)
    if len(addends[0]) < 2:
        return None
    # Rows that name different things, or that are rates, do not add up.
    nouns = {_noun(text) for text in (cell.text, *texts.values())}
    names = [table.rows[row][0].text for row in figures]
    measures = _MEASURES.fullmatch(table.header[0].text) or any(
        _STATISTIC.match(n) or _DEDUCTION.match(n) for n in names
    )
    certain = is_sum and len(nouns - {""}) < 2 and not _NOT_ADDITIVE.search(title) and not measures
    return Total(label, title, cell, figure, addends, certain)


def _noun(text: str) -> str:
    """What a cell counts. The units that can be converted are all one thing."""
    match = _CELL.fullmatch(text)
    return (match["label"] or (match["suffix"] and "unit") or "").strip().rstrip("s") if match else ""


def _figure(text: str) -> Figure | None:
    match = _CELL.fullmatch(text)
    return figure_from(match, negative=match["sign"] in ("-", "−")) if match else None
