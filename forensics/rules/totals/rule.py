"""Each figure in a row that is labelled as a total is compared with the rows above it."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.prose.hints import has_total_row
from forensics.session import Session

TITLE = "A table's total row is the sum of its column"
ADVICE = "Correct the total, or the row that is out of date."


def check(document: Document, session: Session) -> Iterator[Finding]:
    if has_total_row(document.text):
        from forensics.rules.totals.rulings import total_findings

        yield from total_findings(document)
