"""Excuses what the baseline lists, and keeps it up to date."""

from collections.abc import Collection, Iterable
from pathlib import Path

from forensics.findings import Finding, Remark
from forensics.fingerprints import identity
from forensics.messages import say
from forensics.review.baseline_file import Baseline, read_baseline, write_baseline
from forensics.review.debt import Debt, as_known, debt_of, excuse
from forensics.review.outcomes import Outcomes
from forensics.review.policy import Policy
from forensics.rules.claims.declarations import document_of
from forensics.rules.registry import RULES
from forensics.snapshots.base import Snapshot
from forensics.workspace import Workspace

DEFAULT_BASELINE = "forensics-baseline.json"


def baseline_path(workspace: Workspace, policy: Policy) -> Path:
    if policy.baseline:
        return workspace.named(policy.baseline)
    return workspace.inside(workspace.settings.baseline or DEFAULT_BASELINE)


def open_baseline(workspace: Workspace, policy: Policy, complete: Collection[str]) -> Baseline:
    """Writing it adopts the rules that were run on every file, which are `complete`."""
    path = baseline_path(workspace, policy)
    is_required = bool(policy.baseline or workspace.settings.baseline) and policy.update != "write"
    rules, debts = read_baseline(path) if is_required or path.exists() else Baseline(frozenset(RULES), [])
    return Baseline(rules.union(complete) if policy.update == "write" else rules, debts)


def unadopted(workspace: Workspace, baseline: Baseline, findings: Iterable[Finding]) -> list[Remark]:
    later = (each for each in findings if each.is_discrepancy and each.rule not in baseline.rules)
    rules = sorted({each.rule for each in later if each.rule not in workspace.settings.for_path(each.at.path).rules})
    message = say(
        "the baseline is older than {rules}, which only warn; --write-baseline on the whole repository adopts them",
        rules=", ".join(rules),
    )
    return [Remark("baseline", message)] if rules else []


def apply_baseline(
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
