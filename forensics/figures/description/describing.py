"""Everything that one description says of its change, with the verdicts."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.figures.description.actions import actions
from forensics.figures.description.count_rulings import judge_count
from forensics.figures.description.counts import counts
from forensics.figures.description.file_rulings import judge_file
from forensics.figures.description.prose import sentences
from forensics.figures.description.symbol_rulings import judge_symbol
from forensics.figures.description.touched import Touched
from forensics.figures.statements import finding, plain
from forensics.findings import Finding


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
