"""`report`: a check of a change, with the change itself, its hazards and the paragraphs that it touches."""

from collections.abc import Iterable
from dataclasses import replace

from forensics.changes.model import Hunk, Status
from forensics.findings import Finding, Hazards, Span
from forensics.results import Review
from forensics.review.checking import Request, examine, named_documents, session_for
from forensics.review.documents import discover, gather
from forensics.review.gating import conclude
from forensics.review.outcomes import Progress, silent
from forensics.review.policy import Policy
from forensics.rules.kernels.changes import hazard_changes
from forensics.session import Comparison, Session


def report(session: Session, request: Request, policy: Policy, progress: Progress = silent) -> Review:
    progress("comparing")
    session = session_for(session, request)
    comparison = session.comparison
    assert comparison
    reading = gather([*named_documents(request, session), *discover(session.workspace, comparison.new)])
    run = examine("report", request, session, reading, policy, progress)
    progress("looking for kernel hazards")
    if hazards := _hazards(comparison):
        run.outcomes.add((*hazards.introduced, *hazards.problems))
    review = conclude(session, run, policy)
    return replace(review, change=comparison.change, hazards=hazards, touched=_touched(review.findings, comparison))


def _hazards(comparison: Comparison) -> Hazards | None:
    changed = [
        (
            None if file.status is Status.ADDED else file.old_path or file.path,
            None if file.status is Status.DELETED else file.path,
        )
        for file in comparison.change.files
    ]
    return hazard_changes(comparison.old, comparison.new, changed)


def _touched(findings: Iterable[Finding], comparison: Comparison) -> tuple[Finding, ...]:
    """The anchors that point at lines which the change wrote or cut into, in order of place."""
    hunks = {file.path: file.hunks for file in comparison.change.files}
    touched = (
        finding
        for finding in findings
        if (span := finding.actual)
        and finding.rule == "anchor"
        and span.snapshot in (None, comparison.new.name)
        and any(_cuts_into(hunk, span) for hunk in hunks.get(span.path, ()))
    )
    return tuple(sorted(touched, key=lambda finding: finding.at))


def _cuts_into(hunk: Hunk, span: Span) -> bool:
    if hunk.new_count == 0:
        return span.start <= hunk.new_start < span.end
    return hunk.new_start <= span.end and span.start < hunk.new_start + hunk.new_count
