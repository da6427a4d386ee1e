"""`report`: a check of a change, with its outline, its hazards, what it left behind and the paragraphs it touches."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from forensics.changes.model import Hunk
from forensics.findings import Finding, Span
from forensics.investigate.citing import pin_of
from forensics.investigate.left_behind import RULE, left_behind, remarks
from forensics.investigate.outline import outline
from forensics.results import Provenance, Review
from forensics.review.checking import Request, examine, named_documents
from forensics.review.documents import discover, gather
from forensics.review.gating import conclude
from forensics.review.investigating import hazards_in, hazards_of, of_change, searched
from forensics.review.outcomes import Progress, silent
from forensics.review.policy import Policy
from forensics.session import Comparison, Session
from forensics.snapshots.base import Nothing


def report(
    session: Session, request: Request, policy: Policy, progress: Progress = silent, search: Sequence[str] = ()
) -> Review:
    """With no `head`, the request's `base` is a range, or a commit that stands against its first parent."""
    assert request.base
    others = searched(session.workspace, search)
    progress("comparing")
    session, comparison = of_change(session, request.base, request.head)
    reading = gather([*named_documents(request, session), *discover(session.workspace, comparison.new)])
    run = examine("report", request, session, reading, policy, progress)
    progress("looking for kernel hazards")
    if hazards := hazards_of(session, comparison):
        run.outcomes.add((*hazards.introduced, *hazards.problems))
    progress("looking for what was left behind")
    outlined = outline(comparison.old, comparison.new, comparison.change)
    left = None
    if session.settings.for_path("").level(RULE) != "off":
        left = left_behind(comparison, outlined, partial(hazards_in, session), others, hazards.fixed if hazards else ())
        run.outcomes.add(remarks(left))
    review = conclude(session, run, policy)
    return replace(
        review,
        provenance=_repeating(review.provenance, comparison, map(session.workspace.relative, search)),
        change=comparison.change,
        old_pin=pin_of(comparison.old),
        outline=outlined,
        left_behind=left,
        hazards=hazards,
        touched=_touched(review.findings, comparison),
    )


def _repeating(provenance: Provenance, comparison: Comparison, search: Iterable[str]) -> Provenance:
    """What came before a root commit has no name to give."""
    words = shlex.split(provenance.command)
    if isinstance(comparison.old, Nothing):
        words.remove(comparison.old.name)
    words += [word for folder in search for word in ("--search", folder or ".")]
    return provenance._replace(command=shlex.join(words))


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
