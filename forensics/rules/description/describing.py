"""Everything that one description says of its change, with the verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from forensics.documents.document import Document
from forensics.findings import Finding, Remark
from forensics.messages import say
from forensics.rules.description.actions import actions
from forensics.rules.description.count_rulings import judge_count
from forensics.rules.description.counts import counts
from forensics.rules.description.file_rulings import judge_file
from forensics.rules.description.prose import Sentence
from forensics.rules.description.symbol_rulings import judge_symbol
from forensics.rules.description.testing import judge_testing, testing_statements
from forensics.rules.description.touched import Touched
from forensics.rules.description.unmentioned import unmentioned
from forensics.rules.statements import finding, plain
from forensics.session import Session


def described(document: Document, sentences: Sequence[Sentence], session: Session) -> Iterator[Finding | Remark]:
    """A statement that is repeated, as a title is in a merge's message, is reported once."""
    touched, seen = Touched(session), set()
    for found in _findings(document, sentences, touched):
        if (found.stated, found.observed) not in seen:
            seen.add((found.stated, found.observed))
            yield found
    if paths := unmentioned(document.text, [file for file in touched.files if file.path != document.path]):
        message = say("the description never mentions {n:changed file|changed files}", n=len(paths))
        yield Remark("change", message, document.location(0), tuple(paths))


def _findings(document: Document, sentences: Sequence[Sentence], touched: Touched) -> Iterator[Finding]:
    for previous, sentence in zip([None, *sentences], sentences, strict=False):
        for count in counts(sentence, previous):
            if ruling := judge_count(count, touched):
                yield finding("change", document, count.start, count.end, ruling)
        for said in testing_statements(sentence):
            if ruling := judge_testing(said, touched):
                yield finding("change", document, said.start, said.end, ruling)
        for action in actions(sentence):
            if ruling := (judge_file if action.is_file else judge_symbol)(action, touched):
                found = finding("change", document, action.start, action.start, ruling, plain(action.stated))
                yield replace(found, about=touched.about(action.name) if action.is_file else found.about)
