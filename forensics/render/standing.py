"""Where a finding stands in a report. It follows from what the checks and the gate decided."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TypeVar

from forensics.findings import Finding, Verdict
from forensics.results import Review


class Standing(StrEnum):
    """In the order in which reports list them."""

    ERROR = "error"
    WARNING = "warning"
    # It depends on an assumption, or is second-hand.
    QUALIFIED = "qualified"
    # A baseline or --since excuses it.
    KNOWN = "known"
    UNVERIFIED = "unverified"
    HOLDS = "holds"


FLAGGED = (Standing.ERROR, Standing.WARNING)
ATTENTION = (*FLAGGED, Standing.QUALIFIED)
_Item = TypeVar("_Item")
_OF_VERDICT = {
    Verdict.DEPENDS: Standing.QUALIFIED,
    Verdict.SECOND_HAND: Standing.QUALIFIED,
    Verdict.UNVERIFIED: Standing.UNVERIFIED,
    Verdict.HOLDS: Standing.HOLDS,
}


def standing(finding: Finding) -> Standing:
    if finding.failing:
        return Standing.ERROR
    if finding.known:
        return Standing.KNOWN
    return Standing.WARNING if finding.is_discrepancy else _OF_VERDICT[finding.verdict]


def having(review: Review, *standings: Standing) -> list[Finding]:
    """The findings of each of these standings in turn."""
    groups: dict[Standing, list[Finding]] = {each: [] for each in Standing}
    for finding in review.findings:
        groups[standing(finding)].append(finding)
    return [finding for each in standings for finding in groups[each]]


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Those that share a rule and a cause together, where the first of them stood. Any other is alone."""
    return grouped(findings, lambda finding: (finding.rule, finding.cause))


def grouped(items: Iterable[_Item], rule_and_cause: Callable[[_Item], tuple[str, str]]) -> list[list[_Item]]:
    groups: dict[tuple[str, str] | int, list[_Item]] = {}
    for index, item in enumerate(items):
        rule, cause = rule_and_cause(item)
        groups.setdefault((rule, cause) if cause else index, []).append(item)
    return list(groups.values())
