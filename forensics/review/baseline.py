"""Excuses what the baseline lists, and keeps it up to date."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from forensics.findings import Finding, Remark
from forensics.fingerprints import identity
from forensics.messages import joined, say
from forensics.review.baseline_file import Baseline, read_baseline, write_baseline
from forensics.review.debt import Debt, as_known, debt_of, excuse
from forensics.review.outcomes import Outcomes
from forensics.review.policy import Policy
from forensics.rules.claims.declarations import document_of
from forensics.rules.registry import RULES
from forensics.settings import Settings
from forensics.workspace import Workspace

DEFAULT_BASELINE = "forensics-baseline.json"
# It stands among a baseline's rules for the documents that a run of version 1 did not find.
NON_MARKDOWN = "non-markdown"


def baseline_path(workspace: Workspace, policy: Policy) -> Path:
    if policy.baseline:
        return workspace.named(policy.baseline)
    return workspace.inside(workspace.settings.baseline or DEFAULT_BASELINE)


def open_baseline(workspace: Workspace, policy: Policy, complete: Collection[str]) -> Baseline:
    """Writing it adopts the rules that were run on every file, which are `complete`."""
    path = baseline_path(workspace, policy)
    workspace.require_on_disk(path)
    is_required = bool(policy.baseline or workspace.settings.baseline) and policy.update != "write"
    rules, debts = (
        read_baseline(path) if is_required or path.exists() else Baseline(frozenset((*RULES, NON_MARKDOWN)), [])
    )
    return Baseline(rules.union(complete) if policy.update == "write" else rules, debts)


def _newer_than(baseline: Baseline, settings: Settings, finding: Finding) -> str | None:
    """What found a finding, if it came after the baseline was written and no setting asks for it."""
    path = finding.at.path
    if finding.rule not in baseline.rules and finding.rule not in settings.for_path(path).rules:
        return finding.rule
    is_new = NON_MARKDOWN not in baseline.rules and not path.lower().endswith((".md", ".markdown", ".mdx"))
    return NON_MARKDOWN if is_new and settings.include == Settings.include and settings.includes(path) else None


def _warned(baseline: Baseline, settings: Settings, findings: list[Finding]) -> tuple[list[Finding], list[Remark]]:
    newer = [each.failing and _newer_than(baseline, settings, each) for each in findings]
    findings = [replace(each, failing=False) if name else each for each, name in zip(findings, newer, strict=True)]
    rules = sorted({name for name in newer if name})
    names = (say("documents other than Markdown") if name == NON_MARKDOWN else name for name in rules)
    message = say(
        "the baseline is older than the checks of {rules}, so they only warn; "
        "--write-baseline on the whole repository adopts them",
        rules=joined(names, ", "),
    )
    return findings, [Remark("baseline", message)] if rules else []


def apply_baseline(
    workspace: Workspace,
    baseline: Baseline,
    outcomes: Outcomes,
    findings: list[Finding],
    policy: Policy,
    ran: Collection[str],
) -> tuple[list[Finding], list[Remark]]:
    """`ran` are the rules that were run on the files of `outcomes`."""
    path = baseline_path(workspace, policy)
    findings, unclaimed = excuse(findings, baseline.debts)
    findings, remarks = _warned(baseline, workspace.settings, findings)
    paths = outcomes.paths
    checked = set(paths) - {document_of(problem.path, paths) for problem in outcomes.problems}
    unjudged = {identity(finding) for finding in findings if finding.gap}
    elsewhere = [
        debt for debt in unclaimed if debt.identity in unjudged or _is_out_of_view(debt, checked, ran, workspace)
    ]
    fixed = len(unclaimed) - len(elsewhere)
    if policy.update == "write":
        findings = [as_known(finding) if finding.failing else finding for finding in findings]
    if policy.update == "write" or (policy.update == "prune" and fixed):
        debts = [*elsewhere, *(debt_of(finding) for finding in findings if finding.known)]
        write_baseline(path, baseline._replace(debts=debts))
    if policy.update or not fixed:
        return findings, remarks
    message = say(
        "{count:entry|entries} of {name} no longer needed; --write-baseline drops what is fixed",
        count=fixed,
        name=path.name,
    )
    return findings, [*remarks, Remark("baseline", message)]


def _is_out_of_view(debt: Debt, checked: Collection[str], ran: Collection[str], workspace: Workspace) -> bool:
    """A run says nothing of a file or a rule that it did not check, unless the file is gone."""
    path, rule, _ = debt.identity
    was_run = rule in ran and workspace.settings.for_path(path).level(rule) != "off"
    return not (was_run and document_of(path, checked) in checked) and path in workspace.tree.files
