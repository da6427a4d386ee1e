"""A total row is compared with the rows above it, and a count with the list or table that it announces."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.rules.totals.lists import list_findings
from forensics.rules.totals.rulings import total_findings
from forensics.session import Session

TITLE = "A total agrees with its table or list"
ADVICE = "Correct the total, or the row or item that is out of date."


def check(document: Document, session: Session) -> Iterator[Finding]:
    yield from total_findings(document)
    yield from list_findings(document)
