"""The rule `anchor`: a line citation points at the code that it describes."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from forensics.anchors.findings import findings_of
from forensics.anchors.judge import Judge
from forensics.changes.workers import spread
from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.findings import Finding, Location, Outcome, Remark
from forensics.messages import say

_WORTH_SPREADING = 200_000


def check(documents: Sequence[Document], evidence: Evidence) -> Iterator[Outcome]:
    judge = Judge(evidence)

    def examine(document: Document) -> tuple[list[Finding], int]:
        cases = judge.cases(document)
        return list(findings_of(document, cases, evidence.detailed)), sum(case.cut_off for case in cases)

    # The longest first, so that no core is left with one at the end.
    ordered = sorted(documents, key=lambda document: -len(document.text))
    with _rare_collections():
        if sum(len(document.text) for document in ordered[1:]) > _WORTH_SPREADING:
            judge.prepare()
            results = spread(examine, ordered)
        else:
            results = list(map(examine, ordered))
    for findings, _ in results:
        yield from findings
    if undated := {document.path: count for document, (_, count) in zip(ordered, results, strict=True) if count}:
        yield _missing_history(dict(sorted(undated.items())), evidence)


def check_source(text: str, at: Location, document: Document, evidence: Evidence) -> list[Finding]:
    """Judge the `source` of a claim, such as PLAN.md:93, as an anchor of `document` that stands at `at`."""
    value = Document(document.path, " ".join(text.split()), is_file=False)
    found = findings_of(value, Judge(evidence).cases(value), evidence.detailed)
    return [replace(finding, at=at) for finding in found]


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Indexes of source are many small objects that last, which the collector would walk again and again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 10, 10)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _missing_history(undated: dict[str, int], evidence: Evidence) -> Remark:
    repository = evidence.workspace.repository
    count = sum(undated.values())
    if repository and repository.is_shallow:
        message = say(
            "this shallow clone cannot date {count:citation|citations}, so only quotes and symbols decided; "
            "run git fetch --unshallow, or check out with fetch-depth: 0",
            count=count,
        )
    else:
        message = say(
            "this clone lacks the old files that would date {count:citation|citations}, so only quotes and symbols "
            "decided; clone it without --filter",
            count=count,
        )
    items = (say("{path}: {count:citation|citations}", path=path, count=each) for path, each in undated.items())
    return Remark("anchor", message, items=tuple(items))
