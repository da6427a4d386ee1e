"""What is said of commits is held to the history, and what a description says of its change to the diff."""

import re
from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.errors import UnreadableError
from forensics.findings import Outcome, Verdict
from forensics.rules.description.stated_change import change_line, stated_change
from forensics.rules.statements import Ruling, finding
from forensics.session import Session

TITLE = "What is said of a change or a commit is true"
ADVICE = "Correct the statement. `forensics diff A B` prints a change's figures and outline."

_LIKELY_ID = re.compile(r"[0-9a-f]{7}(?<![\w/.-].{7})", re.ASCII)


def check(document: Document, session: Session) -> Iterator[Outcome]:
    comparison = session.comparison if document.is_description else None
    if line := change_line(document, session):
        try:
            comparison = stated_change(line, session)
        except UnreadableError as error:
            comparison = None
            yield finding("change", document, *line.span(), Ruling(Verdict.UNVERIFIED, error.message, gap=error.gap))
    if not (comparison or _LIKELY_ID.search(document.text)):
        return
    # Most documents name no commit, and fewer still describe a change. Both kinds of pattern are slow to compile.
    from forensics.rules.description.commit_rulings import commit_findings
    from forensics.rules.description.commit_statements import commit_statements
    from forensics.rules.description.prose import sentences

    said = list(sentences(document))
    statements = [each for sentence in said for each in commit_statements(sentence, comparison is not None)]
    yield from commit_findings(document, statements, session, comparison)
    if comparison:
        from forensics.rules.description.describing import described

        yield from described(document, said, session.reviewing(comparison.new, comparison))
