"""Where a finding stands in a report. It follows from what the checks and the gate decided."""

from collections.abc import Iterable
from enum import StrEnum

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


def numbered(review: Review) -> list[tuple[int, Finding]]:
    """Every finding with its row number, which is the same in each format that has a table."""
    return list(enumerate(having(review, *Standing), 1))


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Those that share a rule and a cause together, where the first of them stood. Any other is alone."""
    groups: dict[tuple[str, str] | int, list[Finding]] = {}
    for index, finding in enumerate(findings):
        groups.setdefault((finding.rule, finding.cause) if finding.cause else index, []).append(finding)
    return list(groups.values())
