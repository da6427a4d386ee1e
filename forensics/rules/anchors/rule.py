"""Each cited line is judged by the quote beside it, the symbol named with it, and the history of both files."""

from collections.abc import Iterator
from dataclasses import replace

from forensics.documents.document import Document
from forensics.findings import Finding, Location
from forensics.rules.anchors.document_check import judge_citations
from forensics.rules.anchors.findings import findings_of
from forensics.session import Session

TITLE = "A line citation points at the code that it describes"
ADVICE = "Run `forensics check --fix`, or `forensics check --explain DOC:LINE` to see the reasoning."


def check(document: Document, session: Session) -> Iterator[Finding]:
    return findings_of(document, judge_citations(document, session), session)


def check_source(text: str, at: Location, document: Document, session: Session) -> list[Finding]:
    """Judge the `source` of a claim, such as PLAN.md:93, as a citation of `document` that stands at `at`."""
    value = replace(document, text=" ".join(text.split()), is_file=False)
    return [replace(finding, at=at, end=None) for finding in check(value, session)]
