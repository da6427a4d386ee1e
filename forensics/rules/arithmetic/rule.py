"""An equation between numbers, or a size rounded to a block, is recomputed, allowing for rounding and for units."""

from collections.abc import Iterator
from contextlib import suppress

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.findings import Finding, Verdict
from forensics.rules.arithmetic.downgrades import is_disowned
from forensics.rules.arithmetic.equations import equations
from forensics.rules.arithmetic.rounding import judge_rounding, roundings
from forensics.rules.arithmetic.rulings import judge_equation
from forensics.rules.statements import finding
from forensics.session import Session

TITLE = "Explicit arithmetic adds up"
ADVICE = "Correct the figure, or mark it as approximate with ~."

_PLAIN_BLOCKS = ("", "text", "txt", "plain", "plaintext", "math")
_NOT_ASSERTED = (ElementKind.STRUCK, ElementKind.HTML, ElementKind.FRONT_MATTER, ElementKind.IMAGE)


def check(document: Document, session: Session) -> Iterator[Finding]:
    rounded = roundings(document.text)
    unrounded = {each.start for each in rounded}
    for equation in equations(document.text):
        is_rounded_later = equation.right[-1].start in unrounded
        with suppress(ArithmeticError):
            if _is_asserted(document, equation.start) and (
                ruling := judge_equation(document, equation, is_rounded_later)
            ):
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
