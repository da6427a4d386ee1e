"""From raw outcomes to a review: grades the findings, and excuses old debt."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple

from forensics.errors import Gap
from forensics.findings import Finding, Remark, Verdict
from forensics.fingerprints import identity
from forensics.messages import say
from forensics.results import Provenance, Review
from forensics.review.baseline import Baseline, read_baseline, write_baseline
from forensics.review.debt import Debt, as_known, debt_of, excuse, is_owing
from forensics.review.gaps import gap_remarks, unfetched
from forensics.review.levels import grade
from forensics.review.outcomes import Outcomes
from forensics.review.provenance import lasting_name
from forensics.review.since import Replay, findings_at, open_since, starting_points
from forensics.rules.claims.declarations import document_of
from forensics.rules.registry import RULES
from forensics.session import Session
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
            "--since": self.since and lasting_name(workspace, open_since(workspace, self.since)),
            "--baseline": self.baseline and workspace.relative(self.baseline),
            "--fail-on": self.fail_on and ",".join(self.fail_on),
        }
        return [word for option, value in options.items() if value for word in (option, value)]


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
    baseline = _baseline(workspace, run, policy)
    graded = sorted(grade(outcomes.findings, workspace.settings, policy.fail_on, baseline.rules), key=_PLACE)
    findings, remarks = _apply_baseline(workspace, baseline, outcomes, graded, policy)
    remarks += _unadopted(workspace, baseline, graded)
    for earlier in starting_points(session, policy.since) if policy.since else ():
        suspects = {finding.at.path for finding in findings if is_owing(finding) and not finding.known}
        then = grade(findings_at(session, earlier, suspects, run.replay), workspace.settings, policy.fail_on, RULES)
        # Each starts afresh. In turn, a mistake that both know would excuse a new copy of itself.
        older, _ = excuse(graded, _debts(then))
        findings = [old if old.known else finding for finding, old in zip(findings, older, strict=True)]
    remarks += [each for each in (*gap_remarks(graded), *_merged(outcomes.remarks)) if not _is_off(workspace, each)]
    return Review(
        kind=run.kind,
        paths=tuple(outcomes.paths),
        findings=tuple(sorted(findings, key=_rank)),
        provenance=run.provenance,
        remarks=tuple(remarks),
        problems=(*outcomes.problems, *unfetched(graded)),
        ignored=outcomes.ignored,
        line_text=partial(_line_text, outcomes, session.tree),
    )


def _debts(then: Iterable[Finding]) -> Iterator[Debt]:
    """What can be read now and not then, such as a file in Git LFS, may have been wrong all along."""
    return (debt_of(each) for each in then if is_owing(each) or each.gap in (Gap.LFS, Gap.SUBMODULE))


def _merged(remarks: Iterable[Remark]) -> list[Remark]:
    """Documents that make the same remark on the run as a whole make one."""
    items: dict[Remark, dict[str, None]] = {}
    for remark in remarks:
        items.setdefault(remark._replace(items=()), {}).update(dict.fromkeys(remark.items))
    return [remark._replace(items=tuple(each)) for remark, each in items.items()]


def _line_text(outcomes: Outcomes, tree: Snapshot, path: str, line: int) -> str:
    if document := outcomes.documents.get(path):
        return document.line(line)
    lines = tree.lines(path) if path in tree.files else ()
    return lines[line - 1] if line <= len(lines) else ""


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


def _baseline(workspace: Workspace, run: Examination, policy: Policy) -> Baseline:
    path = baseline_path(workspace, policy)
    is_required = bool(policy.baseline or workspace.settings.baseline) and policy.update != "write"
    rules, debts = read_baseline(path) if is_required or path.exists() else Baseline(frozenset(RULES), [])
    return Baseline(rules.union(run.complete) if policy.update == "write" else rules, debts)


def _unadopted(workspace: Workspace, baseline: Baseline, findings: Iterable[Finding]) -> list[Remark]:
    later = (each for each in findings if each.is_discrepancy and each.rule not in baseline.rules)
    rules = sorted({each.rule for each in later if each.rule not in workspace.settings.for_path(each.at.path).rules})
    message = say(
        "the baseline is older than {rules}, which only warn; --write-baseline on the whole repository adopts them",
        rules=", ".join(rules),
    )
    return [Remark("baseline", message)] if rules else []


def _apply_baseline(
    workspace: Workspace, baseline: Baseline, outcomes: Outcomes, findings: list[Finding], policy: Policy
) -> tuple[list[Finding], list[Remark]]:
    path = baseline_path(workspace, policy)
    findings, unclaimed = excuse(findings, baseline.debts)
    paths = outcomes.paths
    checked = set(paths) - {document_of(problem.path, paths) for problem in outcomes.problems}
    unjudged = {identity(finding) for finding in findings if finding.gap}
    elsewhere = [
        debt for debt in unclaimed if debt.identity in unjudged or _is_out_of_view(debt, checked, workspace.tree)
    ]
    fixed = len(unclaimed) - len(elsewhere)
    if policy.update == "write":
        findings = [as_known(finding) if finding.failing else finding for finding in findings]
    if policy.update == "write" or (policy.update == "prune" and fixed):
        debts = [*elsewhere, *(debt_of(finding) for finding in findings if finding.known)]
        write_baseline(path, baseline._replace(debts=debts))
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
