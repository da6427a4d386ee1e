"""From raw outcomes to a review: grades the findings, and excuses old debt."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from forensics.errors import ForensicsError
from forensics.files import SETTINGS_FILE
from forensics.findings import Finding, Remark, Verdict
from forensics.results import Provenance, Review
from forensics.review.baseline import apply_baseline, open_baseline
from forensics.review.debt import as_known
from forensics.review.gaps import gap_remarks, unfetched
from forensics.review.levels import grade
from forensics.review.outcomes import Outcomes
from forensics.review.policy import Policy
from forensics.review.since import Replay, mark_older, no_longer_confirmed, require_fork, starting_points
from forensics.rules.registry import DOCUMENT_RULES, KERNEL_RULES
from forensics.session import Session
from forensics.snapshots.base import Snapshot
from forensics.workspace import Workspace

_PLACE = attrgetter("at.path", "at.line", "at.column")
_ORDER = (Verdict.REFUTED, Verdict.MOVED, Verdict.DEPENDS, Verdict.SECOND_HAND, Verdict.UNVERIFIED, Verdict.HOLDS)


class Examination(NamedTuple):
    """What one command found, and how to find what it would have found earlier."""

    kind: str
    outcomes: Outcomes
    replay: Replay
    provenance: Provenance
    # The rules that were run on every file that they apply to, and which a baseline can therefore adopt.
    complete: Collection[str] = ()


def conclude(session: Session, run: Examination, policy: Policy) -> Review:
    workspace, outcomes = session.workspace, run.outcomes
    workspace.require_on_disk(workspace.root / SETTINGS_FILE)
    baseline = open_baseline(workspace, policy, run.complete)
    graded = sorted(grade(outcomes.findings, workspace.settings, policy.fail_on), key=_PLACE)
    findings, remarks = apply_baseline(
        workspace, baseline, outcomes, graded, policy, KERNEL_RULES if run.kind == "scan" else DOCUMENT_RULES
    )
    starts = starting_points(session, policy.since) if policy.since else []
    unjudged = [each for earlier in starts[:1] for each in no_longer_confirmed(findings, session, earlier, run.replay)]
    for earlier in starts:
        findings = mark_older(findings, session, earlier, run.replay, policy.fail_on)
        findings = [as_known(each) if each.older else each for each in findings]
    if policy.since and any(each.failing for each in findings):
        require_fork(session, policy.since)
    if run.kind == "report" and session.comparison and not policy.since:
        # Nobody asked for the old side's verdicts, so a partial clone that lacks them is no error.
        with suppress(ForensicsError):
            findings = mark_older(findings, session, session.comparison.old, run.replay, policy.fail_on)
    remarks += [each for each in (*gap_remarks(graded), *_merged(outcomes.remarks)) if not _is_off(workspace, each)]
    return Review(
        kind=run.kind,
        paths=tuple(outcomes.paths),
        findings=tuple(sorted(findings, key=_rank)),
        provenance=run.provenance,
        remarks=tuple(remarks),
        problems=(*outcomes.problems, *unfetched(graded), *unjudged),
        ignored=outcomes.ignored,
        with_bom=frozenset(path for path, document in outcomes.documents.items() if document.has_bom),
        line_text=partial(_line_text, outcomes, session.tree),
    )


def _merged(remarks: Iterable[Remark]) -> list[Remark]:
    """Documents that make the same remark on the run as a whole make one."""
    items: dict[Remark, dict[str, None]] = {}
    for remark in remarks:
        items.setdefault(remark._replace(items=()), {}).update(dict.fromkeys(remark.items))
    return [remark._replace(items=tuple(each)) for remark, each in items.items()]


def _line_text(outcomes: Outcomes, tree: Snapshot, path: str, line: int) -> str:
    if document := outcomes.documents.get(path):
        return document.as_saved.line(line)
    lines = tree.lines(path) if path in tree.files else ()
    return lines[line - 1] if line <= len(lines) else ""


def _rank(finding: Finding) -> tuple[bool, int]:
    """Discrepancies come first, new before known, and keep the order of the text. The rest go by verdict."""
    if finding.is_discrepancy:
        return False, finding.known
    return True, _ORDER.index(finding.verdict)


def _is_off(workspace: Workspace, remark: Remark) -> bool:
    return workspace.settings.for_path(remark.at.path if remark.at else "").level(remark.rule) == "off"
