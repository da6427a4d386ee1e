"""The rule `anchor`: a line citation points at the code that it describes."""

from dataclasses import replace

from forensics.documents.document import Document
from forensics.findings import Finding, Location, Remark
from forensics.messages import say
from forensics.rules.anchors.document_check import Judge
from forensics.rules.anchors.findings import findings_of
from forensics.session import Session


def check(document: Document, judge: Judge) -> tuple[list[Finding], int]:
    """The document's findings, and how many of its citations the clone has too little history to date."""
    results = judge.results(document)
    return list(findings_of(document, results, judge.session)), sum(result.cut_off for result in results)


def check_source(text: str, at: Location, document: Document, session: Session) -> list[Finding]:
    """Judge the `source` of a claim, such as PLAN.md:93, as an anchor of `document` that stands at `at`."""
    value = Document(document.path, " ".join(text.split()), is_file=False)
    found = findings_of(value, Judge(session).results(value), session)
    return [replace(finding, at=at) for finding in found]


def missing_history(undated: dict[str, int], session: Session) -> Remark:
    repository = session.workspace.repository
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
