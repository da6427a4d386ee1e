"""The rule `arithmetic`: an equation between numbers is recomputed."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.figures.hints import equals_signs
from forensics.findings import Finding


def check(document: Document, evidence: Evidence) -> Iterator[Finding]:
    if signs := equals_signs(document.text):
        from forensics.figures.arithmetic.rulings import equation_findings

        yield from equation_findings(document, signs)
