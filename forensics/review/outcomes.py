"""Runs every check over some documents, and sorts what comes back."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from forensics.documents.document import Document
from forensics.errors import LimitError
from forensics.findings import Finding, Outcome, Problem, Remark
from forensics.history.ancestry import Ancestry, ancestry_of
from forensics.review.ignores import apply_ignores
from forensics.rules.arithmetic import rule as arithmetic
from forensics.rules.claims import rule as claims
from forensics.rules.description import rule as description
from forensics.rules.pasted import rule as pasted
from forensics.rules.totals import rule as totals
from forensics.session import Session
from forensics.workers import importing_meanwhile, spread

Progress = Callable[[str], None]

# Work is counted in characters, and what looks like a citation takes as long as some thousands of them.
_CITATION_WORK = 5000
# Below this much, starting other processes costs more than it saves.
_WORTH_SPREADING = 500_000
_LIKELY_CITATION = re.compile(r":[1-9]")
# What would be imported later, by each worker or before them, likeliest first.
_LATE_MODULES = (
    "forensics.rules.anchors.rule",
    "concurrent.futures.process",
    "forensics.source.symbols.definitions",
    "tree_sitter",
    "forensics.rules.arithmetic.rulings",
    "forensics.rules.totals.rulings",
    "forensics.rules.pasted.replaying",
)


def silent(_: str) -> None:
    """Progress that nobody watches."""


@dataclass
class Outcomes:
    paths: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    ignored: int = 0
    documents: dict[str, Document] = field(default_factory=dict)

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Outcomes":
        """None yet, for these documents."""
        by_path = {document.path: document for document in documents}
        return cls(list(by_path), documents=by_path)

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            if isinstance(outcome, Finding):
                self.findings.append(outcome)
            elif isinstance(outcome, Remark):
                self.remarks.append(outcome)
            else:
                self.problems.append(outcome)

    def merge(self, other: "Outcomes") -> None:
        self.paths += other.paths
        self.ignored += other.ignored
        self.documents |= other.documents
        self.add([*other.findings, *other.remarks, *other.problems])


def run_checks(documents: Sequence[Document], session: Session, progress: Progress = silent) -> Outcomes:
    outcomes = Outcomes.of(documents)
    if not documents:
        return outcomes
    outcomes.add(_check_each(documents, session, progress))
    progress("checking claims")
    outcomes.add(claims.check(documents, session))
    outcomes.add(description.check(documents, session))
    sifted = apply_ignores(documents, outcomes.findings)
    outcomes.findings, outcomes.ignored = sifted.findings, sifted.ignored
    outcomes.add(sifted.notices)
    return outcomes


def _read_ahead(session: Session, citations: int) -> Ancestry | None:
    """Read the tree's paths and its history now, so that forked workers do not each read them again."""
    with importing_meanwhile(_LATE_MODULES):
        return ancestry_of(session.tree, citations) if session.tree.files else None


def _check_each(documents: Sequence[Document], session: Session, progress: Progress) -> list[Outcome]:
    """The checks that need one document at a time. They run together, so that its Markdown is parsed once."""
    # The hardest first, so that no core is left with one at the end.
    citations = {document: len(_LIKELY_CITATION.findall(document.text)) for document in documents}
    work = {document: len(document.text) + _CITATION_WORK * count for document, count in citations.items()}
    ordered = sorted(documents, key=work.__getitem__, reverse=True)
    is_large = sum(work.values()) - work[ordered[0]] > _WORTH_SPREADING
    progress("checking documents")
    ancestry = _read_ahead(session, sum(citations.values())) if is_large else None
    from forensics.rules.anchors import rule as anchors
    from forensics.rules.anchors.document_check import Judge

    judge = Judge(session, ancestry)

    def examine(document: Document) -> tuple[Sequence[Outcome], int]:
        try:
            findings, undated = anchors.check(document, judge)
            for check in (arithmetic.check, totals.check, pasted.check):
                findings += check(document, session)
        except LimitError as error:
            return [Problem(document.path, error.message, error.hint)], 0
        return findings, undated

    outcomes: list[Outcome] = []
    undated: dict[str, int] = {}
    results = spread(examine, ordered, work.__getitem__) if is_large else map(examine, ordered)
    for index, (findings, count) in enumerate(results):
        progress(f"checked {index + 1:,} of {len(ordered):,} documents")
        outcomes += findings
        if count:
            undated[ordered[index].path] = count
    return [*outcomes, anchors.missing_history(undated, session)] if undated else outcomes
