"""Sizes that are said to be rounded to a multiple of a block."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from forensics.findings import Verdict
from forensics.messages import say
from forensics.prose.numbers import FIGURE, Figure, Reading, figure_from
from forensics.rules.statements import Ruling

_REACH = 80
_FIGURE = re.compile(rf"(?<![A-Za-z\d_.#]){FIGURE}(?![A-Za-z_\d])")
_MARKS = re.compile(r"`|\*\*|[^\0-\xff] | (?=[^\0-\xff])")
_COUNTED = r"(?: ?(?:elements?|items?|个元素|元素|个))?"
# A form is matched against the words around three figures, each of which is written as #.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"#{_COUNTED}(?P<comma>,)? (?:which |when )?(?:is |are )?(?:round|align|padd)(?:ed|s)(?: up| down)? to "
        rf"(?:(?:an?|the next|the nearest) )?(?:multiple of )?#(?:[- ](?:byte )?(?:boundary|blocks?|alignment))?,? "
        r"(?:is|are|gives|becomes|makes|comes to|=|→|->) #",
        r"(?:round|align|padd)ing #(?: up| down)? to (?:a multiple of )?# (?:is|gives|yields) #",
        rf"#{_COUNTED}(?P<comma>[,，])?(?:需要?|会|再)?(?:(?:向[上下])?(?:对齐|取整|补齐)[到至]#(?:的整?数?倍数?|边界)?"
        r"|按照?#(?:向[上下])?(?:对齐|取整|补齐))之?后?[,，]?就?(?:是|为|即|到|得到?|变[成为]|等于| ?(?:=|→|->) ?)#",
        r"\b(?:(?:align|round)_?(?:up|down)|ceil_?align|align)\(#, ?#\) ?(?:==?|is|→|->) ?#",
    )
]
_DOWN = re.compile("(?i:down)|向下")
_UP = re.compile("(?i:up|next|ceil|padd)|向上|补齐")
# The size is one term of an expression, or one end of a range.
_TERM_BEFORE = re.compile(r"[\w)#] ?[-+*/×÷·x~–] ?\Z")
_TERM_AFTER = re.compile(r" ?[-+*/×÷·x~–] ?[#(A-Za-z]| ?的|个")


@dataclass(frozen=True)
class Rounding:
    size: Figure
    block: Figure
    result: Figure
    start: int
    end: int
    words: str
    # The size ends an earlier clause, so what is rounded may be more than it.
    is_carried: bool


def roundings(text: str, verbs: Iterable[int]) -> list[Rounding]:
    return list({each.start: each for verb in verbs for each in _around(text, verb)}.values())


def _around(text: str, verb: int) -> Iterator[Rounding]:
    start, end = max(0, verb - _REACH), verb + _REACH
    # One that touches the edge may have been cut.
    figures = [each for each in _FIGURE.finditer(text, start, end) if each.end() < end - 8]
    if len(figures) < 3:
        return
    edges = [start, *(edge for each in figures for edge in each.span()), end]
    gaps = (text[left:right].replace("#", "§") for left, right in zip(edges[::2], edges[1::2], strict=True))
    words = _MARKS.sub(lambda mark: mark[0].strip("`* "), re.sub(r"\n(?!\n) *", " ", "#".join(gaps)))
    for match in (match for form in _FORMS for match in form.finditer(words)):
        if not (_TERM_BEFORE.search(words, 0, match.start()) or _TERM_AFTER.match(words, match.end())):
            first = words.count("#", 0, match.start())
            size, block, result = figures[first : first + 3]
            is_carried = bool(match.groupdict().get("comma"))
            span = size.start(), result.end()
            yield Rounding(figure_from(size), figure_from(block), figure_from(result), *span, match[0], is_carried)


def judge_rounding(rounding: Rounding) -> Ruling | None:
    size, block, result = figures = rounding.size, rounding.block, rounding.result
    # `2.46 rounded to 1 is 2.5` counts decimal places.
    if block.value < (1 if block.unit else 2) or block.decimals or (size.decimals and not size.unit):
        return None
    ways = [floor] if _DOWN.search(rounding.words) else [ceil] if _UP.search(rounding.words) else [ceil, floor]
    units = {figure.unit for figure in figures}
    readings = [Reading(None)] if len(units - {""}) < 2 else [Reading(1024), Reading(1000)]
    rulings = []
    for reading in readings:
        unrounded, step, stated = (figure.measured(reading) for figure in figures)
        for way in ways:
            value = way(unrounded.value / step.value) * step.value
            verdict = Verdict.HOLDS if stated.low <= value <= stated.high else Verdict.REFUTED
            rulings.append(Ruling(verdict, _working(rounding, value, reading, way is ceil), "calculation"))
    if holding := [each for each in rulings if each.verdict is Verdict.HOLDS]:
        return holding[0]
    # In `60 aligned to 32 B is 64`, the size of an element is left out.
    is_mixed = len(units) > 1 and not (size.unit and result.unit)
    is_doubtful = size.decimals or any(figure.approximate for figure in figures)
    is_of_more = rounding.is_carried and not stated.value % step.value and stated.value >= 2 * unrounded.value
    # In `rounded up to 224 B is 7 blocks`, the last figure is no size.
    is_count = 2 * stated.value <= unrounded.value
    return None if is_mixed or is_doubtful or is_of_more or is_count else rulings[0]


def _working(rounding: Rounding, value: Fraction, reading: Reading, is_up: bool) -> str:
    size, block = (each.rewritten(each.measured(reading).value, reading) for each in (rounding.size, rounding.block))
    result = rounding.result.rewritten(value, reading)
    if is_up:
        return say("{size} rounded up to a multiple of {block} is {result}", size=size, block=block, result=result)
    return say("{size} rounded down to a multiple of {block} is {result}", size=size, block=block, result=result)
