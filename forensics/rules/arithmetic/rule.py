"""The rule `arithmetic`: an equation between numbers is recomputed."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.prose.hints import equals_signs
from forensics.session import Session


def check(document: Document, session: Session) -> Iterator[Finding]:
    if signs := equals_signs(document.text):
        from forensics.rules.arithmetic.rulings import equation_findings

        yield from equation_findings(document, signs)
