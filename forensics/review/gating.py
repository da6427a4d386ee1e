"""From raw outcomes to a review: grades the findings, and excuses old debt."""

from collections.abc import Collection
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple

from forensics.findings import Finding, Remark, Verdict
from forensics.messages import say
from forensics.results import Provenance, Review
from forensics.review.baseline import read_baseline, write_baseline
from forensics.review.debt import Debt, debt_of, excuse, is_owing
from forensics.review.levels import grade
from forensics.review.outcomes import Outcomes
from forensics.review.provenance import lasting_name
from forensics.review.since import Replay, findings_since
from forensics.rules.claims.declarations import document_of
from forensics.snapshots.base import Snapshot
from forensics.workspace import Workspace

DEFAULT_BASELINE = "forensics-baseline.json"

_PLACE = attrgetter("at.path", "at.line", "at.column")
_ORDER = (Verdict.REFUTED, Verdict.MOVED, Verdict.DEPENDS, Verdict.SECOND_HAND, Verdict.UNVERIFIED, Verdict.HOLDS)


class Policy(NamedTuple):
    fail_on: tuple[str, ...] | None = None
    since: str | None = None
    baseline: Path | None = None
    # Both drop what has been fixed from the baseline, and "write" adds what fails.
    update: Literal["write", "prune"] | None = None

    def words(self, workspace: Workspace) -> list[str]:
        """The options that repeat this policy from the root."""
        options = {
            "--snapshots": workspace.store != workspace.root / workspace.settings.snapshots
            and workspace.relative(workspace.store),
            "--since": self.since and lasting_name(workspace, workspace.open(self.since)),
            "--baseline": self.baseline and workspace.relative(self.baseline),
            "--fail-on": self.fail_on and ",".join(self.fail_on),
        }
        return [word for option, value in options.items() if value for word in (option, value)]


class Examination(NamedTuple):
    """What one command found, and how to find what it would have found earlier."""

    kind: str
    outcomes: Outcomes
    tree: Snapshot
    replay: Replay
    provenance: Provenance

    def line_text(self, path: str, line: int) -> str:
        if document := self.outcomes.documents.get(path):
            return document.line(line)
        lines = self.tree.lines(path) if path in self.tree.files else ()
        return lines[line - 1] if line <= len(lines) else ""


def conclude(workspace: Workspace, run: Examination, policy: Policy) -> Review:
    outcomes = run.outcomes
    graded = sorted(grade(outcomes.findings, workspace.settings, policy.fail_on), key=_PLACE)
    findings, remarks = _apply_baseline(workspace, run, graded, policy)
    if policy.since:
        suspects = {finding.at.path for finding in findings if is_owing(finding) and not finding.known}
        earlier = findings_since(workspace, policy.since, run.tree, suspects, run.replay)
        debts = map(debt_of, filter(is_owing, grade(earlier, workspace.settings, policy.fail_on)))
        # Each starts afresh. In turn, a mistake that both know would excuse a new copy of itself.
        older, _ = excuse(graded, debts)
        findings = [old if old.known else finding for finding, old in zip(findings, older, strict=True)]
    remarks += [remark for remark in outcomes.remarks if not _is_off(workspace, remark)]
    return Review(
        kind=run.kind,
        paths=tuple(outcomes.paths),
        findings=tuple(sorted(findings, key=_rank)),
        provenance=run.provenance,
        remarks=tuple(remarks),
        problems=tuple(outcomes.problems),
        ignored=outcomes.ignored,
        line_text=run.line_text,
    )


def _rank(finding: Finding) -> tuple[bool, int]:
    """Discrepancies come first, new before known, and keep the order of the text. The rest go by verdict."""
    if finding.is_discrepancy:
        return False, finding.known
    return True, _ORDER.index(finding.verdict)


def _is_off(workspace: Workspace, remark: Remark) -> bool:
    return workspace.settings.for_path(remark.at.path if remark.at else "").level(remark.rule) == "off"


def baseline_path(workspace: Workspace, policy: Policy) -> Path:
    if policy.baseline:
        return workspace.named(policy.baseline)
    return workspace.inside(workspace.settings.baseline or DEFAULT_BASELINE)


def needs_sentences(workspace: Workspace, policy: Policy) -> bool:
    """Old debt is told apart by them, wherever it is excused or recorded."""
    return bool(policy.since or policy.update) or baseline_path(workspace, policy).exists()


def _apply_baseline(
    workspace: Workspace, run: Examination, findings: list[Finding], policy: Policy
) -> tuple[list[Finding], list[Remark]]:
    path = baseline_path(workspace, policy)
    required = bool(policy.baseline or workspace.settings.baseline) and policy.update != "write"
    findings, unclaimed = excuse(findings, read_baseline(path) if required or path.exists() else ())
    paths = run.outcomes.paths
    checked = set(paths) - {document_of(problem.path, paths) for problem in run.outcomes.problems}
    elsewhere = [debt for debt in unclaimed if _is_out_of_view(debt, checked, workspace.tree)]
    fixed = len(unclaimed) - len(elsewhere)
    if policy.update == "write":
        findings = [finding.graded(known=True) if finding.failing else finding for finding in findings]
    if policy.update == "write" or (policy.update == "prune" and fixed):
        write_baseline(path, [*elsewhere, *(debt_of(finding) for finding in findings if finding.known)])
    if policy.update or not fixed:
        return findings, []
    message = say(
        "{count:entry|entries} of {name} no longer needed; --write-baseline drops what is fixed",
        count=fixed,
        name=path.name,
    )
    return findings, [Remark("baseline", message)]


def _is_out_of_view(debt: Debt, checked: Collection[str], tree: Snapshot) -> bool:
    """A run says nothing of a file that it did not check, unless the file is gone."""
    return document_of(debt.identity.path, checked) not in checked and debt.identity.path in tree.files
