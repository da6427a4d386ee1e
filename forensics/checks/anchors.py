"""The rule `anchor`: a line citation points at the code that it describes."""

from dataclasses import replace

from forensics.anchors.findings import findings_of
from forensics.anchors.judge import Judge
from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.findings import Finding, Location, Remark
from forensics.messages import say


def check(document: Document, judge: Judge) -> tuple[list[Finding], int]:
    """The document's findings, and how many of its citations the clone has too little history to date."""
    cases = judge.cases(document)
    return list(findings_of(document, cases, judge.evidence)), sum(case.cut_off for case in cases)


def check_source(text: str, at: Location, document: Document, evidence: Evidence) -> list[Finding]:
    """Judge the `source` of a claim, such as PLAN.md:93, as an anchor of `document` that stands at `at`."""
    value = Document(document.path, " ".join(text.split()), is_file=False)
    found = findings_of(value, Judge(evidence).cases(value), evidence)
    return [replace(finding, at=at) for finding in found]


def missing_history(undated: dict[str, int], evidence: Evidence) -> Remark:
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
    items = (say("{path}: {count:citation|citations}", path=path, count=each) for path, each in sorted(undated.items()))
    return Remark("anchor", message, items=tuple(items))
