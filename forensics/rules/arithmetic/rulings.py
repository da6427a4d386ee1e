"""Holds one side of an equation to the other, and a rounded size to its block."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.prose.numbers import Figure, Reading, is_close, readings, show
from forensics.rules.arithmetic.calculation import calculate, converts_units
from forensics.rules.arithmetic.downgrades import (
    compounds,
    is_disowned,
    is_other_notation,
    may_be_aligned,
    may_hide_a_factor,
    mixes_measures,
)
from forensics.rules.arithmetic.equations import Equation, Token, equations
from forensics.rules.arithmetic.rounding import judge_rounding, roundings
from forensics.rules.statements import Ruling, finding, plain

_PLAIN_BLOCKS = ("", "text", "txt", "plain", "plaintext", "math")
_NOT_ASSERTED = (ElementKind.STRUCK, ElementKind.HTML, ElementKind.FRONT_MATTER, ElementKind.IMAGE)


def arithmetic_findings(document: Document, signs: Sequence[int], verbs: Sequence[int]) -> Iterator[Finding]:
    rounded = roundings(document.text, verbs)
    unrounded = {each.start for each in rounded}
    for equation in equations(document.text, signs):
        is_rounded_later = equation.right[-1].start in unrounded
        with suppress(ArithmeticError):
            if _is_asserted(document, equation.start) and (ruling := _judge(document, equation, is_rounded_later)):
                yield finding("arithmetic", document, equation.start, equation.end, ruling)
    for each in rounded:
        ruling = judge_rounding(each) if _is_asserted(document, each.start) else None
        if ruling and (ruling.verdict is Verdict.HOLDS or not is_disowned(document, each.start)):
            yield finding("arithmetic", document, each.start, each.end, ruling)


def _is_asserted(document: Document, offset: int) -> bool:
    return not any(
        element.kind in _NOT_ASSERTED or (element.kind is ElementKind.CODE_BLOCK and element.info not in _PLAIN_BLOCKS)
        for element in document.enclosing(offset)
    )


def _judge(document: Document, equation: Equation, is_rounded_later: bool) -> Ruling | None:
    worked, answer = equation.left, equation.right
    if len(worked) == 1:
        worked, answer = answer, worked
    figures = [token.figure for token in (*worked, *answer) if token.figure]
    approximate = equation.sign.text == "≈" or any(figure.approximate for figure in figures)
    ways = [Reading(None)] * converts_units(worked, answer) + readings(figures)
    if fitting := [way for way in ways if _agree(worked, answer, way, approximate)]:
        reading = min(fitting, key=lambda way: abs(_ratio(worked, answer, way) - 1))
        return Ruling(Verdict.HOLDS, _working(document, worked, answer, reading), "calculation")
    # In `3 × 4 = 12 + 1 = 13`, the author carries on from the result.
    if answer[0].figure and any(_agree(worked, answer[:1], reading, approximate) for reading in ways):
        return None
    ratios = {reading: _ratio(worked, answer, reading) for reading in ways}
    reading = min(ways, key=lambda way: round(max(ratios[way], 1 / ratios[way])) if ratios[way] > 0 else 1 << 30)
    if (
        is_other_notation(document.text, equation)
        or may_hide_a_factor(document.text, equation, ratios[reading])
        or mixes_measures(document.text, equation)
        or compounds(equation)
        or is_disowned(document, equation.start)
        or (not is_rounded_later and may_be_aligned(document, equation))
    ):
        return None
    working = _working(document, worked, answer, reading)
    if approximate:
        return Ruling(
            Verdict.UNVERIFIED, say("the figure is only approximate; {working}", working=working), "calculation"
        )
    return Ruling(Verdict.REFUTED, working, "calculation")


def _agree(worked: Sequence[Token], answer: Sequence[Token], reading: Reading, approximate: bool) -> bool:
    result, stated = calculate(worked, reading), calculate(answer, reading)
    if approximate and is_close(result.value, stated.value):
        return True
    if (whole := calculate(worked, reading, whole=True).value) and whole == stated.value:
        return True
    if figure := _lone_figure(answer):
        return figure.stands_for(result, reading)
    return result.low <= stated.high and stated.low <= result.high


def _ratio(worked: Sequence[Token], answer: Sequence[Token], reading: Reading) -> Fraction:
    stated = calculate(answer, reading).value
    return calculate(worked, reading).value / stated if stated else Fraction(0)


def _working(document: Document, worked: Sequence[Token], answer: Sequence[Token], reading: Reading) -> str:
    def written(side: Sequence[Token]) -> str:
        return " ".join(plain(document.text[side[0].start : side[-1].end]).split())

    value = calculate(worked, reading).value
    if figure := _lone_figure(answer):
        return say("{expression} is {value}", expression=written(worked), value=figure.rewritten(value, reading))
    return say(
        "{left} is {left_value}, and {right} is {right_value}",
        left=written(worked),
        left_value=show(value, 2),
        right=written(answer),
        right_value=show(calculate(answer, reading).value, 2),
    )


def _lone_figure(side: Sequence[Token]) -> Figure | None:
    return side[0].figure if len(side) == 1 else None
