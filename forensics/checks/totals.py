"""The rule `table-total`: a total is the sum of the rows above it."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.figures.hints import has_total_row
from forensics.findings import Finding


def check(document: Document, evidence: Evidence) -> Iterator[Finding]:
    if has_total_row(document.text):
        from forensics.figures.totals.rulings import total_findings

        yield from total_findings(document)
