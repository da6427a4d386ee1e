"""An equation between numbers, or a size rounded to a block, is recomputed, allowing for rounding and for units."""

import re
from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.session import Session

TITLE = "Explicit arithmetic adds up"
ADVICE = "Correct the figure, or mark it as approximate with ~."

_SIGN = re.compile(r"=(?<![=!<>+*/:|&-].)(?=[\s*`(（~～约−-]{0,6}\d)")
# A mark right after the sign is a minus or bold type.
_OPERATION = re.compile(r"[-+*/×÷·−^x✕＋∗](?<!=.)(?<!= .)[\s*`(（~]{0,6}\d")
# A number, and no more than a unit, a label and closing marks.
_OPERAND_BEFORE = re.compile(r"\d(?<![A-Za-wyz_\d]\d)(?:[.,]?\d)*+(?:(?![\n\d])[\w\s%％*`)）-]){0,26}+\s*\Z")
# A pattern that begins with one literal is sought many times as fast as one that begins with a choice.
_VERBS = ("lign", "LIGN", r"ound(?<![a-z]round)(?<=[Rr]ound)", "padd", "对齐", "取整", "补齐")
_ROUNDS = [re.compile(rf"{verb}(?=\D{{0,40}}\d)") for verb in _VERBS]


def check(document: Document, session: Session) -> Iterator[Finding]:
    text = document.text
    signs, verbs = list(_signs(text)), sorted(found.start() for verb in _ROUNDS for found in verb.finditer(text))
    if signs or verbs:
        # Its patterns are slow to compile, and most documents hold no arithmetic.
        from forensics.rules.arithmetic.rulings import arithmetic_findings

        yield from arithmetic_findings(document, signs, verbs)


def _signs(text: str) -> Iterator[int]:
    """The offset of each sign that has a number on both sides and an operator near it."""
    for sign in map(re.Match.start, _SIGN.finditer(text.replace("＝", "=").replace("≈", "="))):
        near = max(0, sign - 60)
        if _OPERAND_BEFORE.search(text, near, sign) and _OPERATION.search(text, near, sign + 41):
            yield sign
