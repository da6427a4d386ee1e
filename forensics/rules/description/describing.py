"""Everything that one description says of its change, with the verdicts."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.rules.description.actions import actions
from forensics.rules.description.count_rulings import judge_count
from forensics.rules.description.counts import counts
from forensics.rules.description.file_rulings import judge_file
from forensics.rules.description.prose import sentences
from forensics.rules.description.symbol_rulings import judge_symbol
from forensics.rules.description.touched import Touched
from forensics.rules.statements import finding, plain


def described(document: Document, touched: Touched) -> Iterator[Finding]:
    """A statement that is repeated, as a title is in a merge's message, is reported once."""
    seen = set()
    for found in _findings(document, touched):
        if (found.stated, found.observed) not in seen:
            seen.add((found.stated, found.observed))
            yield found


def _findings(document: Document, touched: Touched) -> Iterator[Finding]:
    previous = None
    for sentence in sentences(document):
        for count in counts(sentence, previous):
            if ruling := judge_count(count, touched):
                yield finding("change", document, count.start, count.end, ruling)
        for action in actions(sentence):
            if ruling := (judge_file if action.is_file else judge_symbol)(action, touched):
                yield finding("change", document, action.start, action.start, ruling, plain(action.stated))
        previous = sentence
