"""An equation between numbers is recomputed, allowing for rounding and for units of bytes."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.prose.hints import equals_signs
from forensics.session import Session

TITLE = "Explicit arithmetic adds up"
ADVICE = "Correct the figure, or mark it as approximate with ~."


def check(document: Document, session: Session) -> Iterator[Finding]:
    if signs := equals_signs(document.text):
        from forensics.rules.arithmetic.rulings import equation_findings

        yield from equation_findings(document, signs)
