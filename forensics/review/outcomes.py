"""Runs every check over some documents, and sorts what comes back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from forensics.checks import anchors, arithmetic, claims, description, pasted, totals
from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.findings import Finding, Outcome, Problem, Remark
from forensics.gate.ignores import apply_ignores

Progress = Callable[[str], None]

_CHECKS = {
    "anchors": anchors.check,
    "claims": claims.check,
    "arithmetic": arithmetic.check,
    "totals": totals.check,
    "pasted output": pasted.check,
    "descriptions": description.check,
}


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


def run_checks(documents: Sequence[Document], evidence: Evidence, progress: Progress = silent) -> Outcomes:
    by_path = {document.path: document for document in documents}
    outcomes = Outcomes(list(by_path), documents=by_path)
    if not documents:
        return outcomes
    for name, check in _CHECKS.items():
        progress(f"checking {name} in {len(documents):,} documents")
        outcomes.add(check(documents, evidence))
    sifted = apply_ignores(documents, outcomes.findings)
    outcomes.findings, outcomes.ignored = sifted.findings, sifted.ignored
    outcomes.add(sifted.notices)
    return outcomes
