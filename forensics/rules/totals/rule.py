"""The rule `table-total`: a total is the sum of the rows above it."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.prose.hints import has_total_row
from forensics.session import Session


def check(document: Document, session: Session) -> Iterator[Finding]:
    if has_total_row(document.text):
        from forensics.rules.totals.rulings import total_findings

        yield from total_findings(document)
