"""Holds a total to the rows above it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from forensics.documents.document import Document
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.prose.numbers import Figure, Range, Reading, is_close, readings
from forensics.rules.statements import Ruling, finding
from forensics.rules.totals.sums import Total, totals


def total_findings(document: Document) -> Iterator[Finding]:
    for total in totals(document):
        if ruling := _judge(total):
            stated = " ".join(filter(None, (total.label, total.column and f"({total.column})", total.cell.text)))
            yield finding("table-total", document, total.cell.start, total.cell.end, ruling, stated)


def _judge(total: Total) -> Ruling | None:
    rows = total.addends[0]
    approximate = any(figure.approximate for figure in (total.figure, *rows))
    ways = readings((total.figure, *rows))
    for addends in total.addends:
        for reading in ways:
            result = _sum(addends, reading)
            close = approximate and is_close(result.value, total.figure.measured(reading).value)
            if addends and (close or total.figure.stands_for(result, reading)):
                return _ruling(Verdict.HOLDS, total, addends, reading)
    if approximate or not total.certain or _may_be_no_sum(total, ways[0]):
        return None
    return _ruling(Verdict.REFUTED, total, rows, ways[0])


def _sum(figures: Sequence[Figure], reading: Reading) -> Range:
    """A whole number of a coarse unit was rounded, where a plain count was not."""
    value = low = high = Fraction(0)
    for figure in figures:
        part = figure.measured(reading)
        slack = reading.scale(figure.unit) / 2 if figure.is_coarse else 0
        value, low, high = value + part.value, low + part.low - slack, high + part.high + slack
    return Range(value, low, high)


def _may_be_no_sum(total: Total, reading: Reading) -> bool:
    """A figure among the rows is an average, a maximum, or a count of what they share. Rates may also multiply."""
    values = [figure.measured(reading).value for figure in total.addends[0]]
    least = min(Fraction(0), *values) if total.figure.is_percentage else min(values)
    return least <= total.figure.measured(reading).value <= max(values)


def _ruling(verdict: Verdict, total: Total, addends: Sequence[Figure], reading: Reading) -> Ruling:
    value = total.figure.rewritten(_sum(addends, reading).value, reading)
    return Ruling(verdict, say("the sum of {n:row|rows} is {value}", n=len(addends), value=value), "calculation")
