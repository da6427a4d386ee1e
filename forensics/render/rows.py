"""The rows of a report's table: their order, their numbers, and which are only counted."""

from collections import Counter
from collections.abc import Iterable

from forensics.findings import Finding, Verdict
from forensics.render.standing import ATTENTION, Standing, by_cause, having
from forensics.results import Review

# A table of up to this many rows is shown whole. A longer one starts with only those that need attention.
SHORT_TABLE = 30
# Past this many statements that hold, a rule's are only counted. Citations have source to show, and keep their rows.
_MANY_HOLDS = 100


def pressing(review: Review) -> list[Finding]:
    """What needs attention and is not older than the change."""
    return _together([finding for finding in _gravest_first(review, *ATTENTION) if not finding.older])


def older(review: Review) -> list[Finding]:
    return _together([finding for finding in _gravest_first(review, *ATTENTION) if finding.older])


def numbered(review: Review) -> list[tuple[int, Finding]]:
    """Every finding with its row number, which is the same in each format that has a table."""
    quiet = [_together(_gravest_first(review, each)) for each in (Standing.KNOWN, Standing.UNVERIFIED)]
    counted = counted_rules(review)
    holds = sorted(having(review, Standing.HOLDS), key=lambda finding: finding.rule in counted)
    return list(enumerate([*pressing(review), *older(review), *quiet[0], *quiet[1], *holds], 1))


def counted_rules(review: Review) -> dict[str, int]:
    """The rules that confirm too much to list, each with its count."""
    counts = Counter(finding.rule for finding in having(review, Standing.HOLDS) if finding.rule != "anchor")
    return {rule: count for rule, count in counts.most_common() if count > _MANY_HOLDS}


def _gravest_first(review: Review, *standings: Standing) -> list[Finding]:
    groups = (having(review, each) for each in standings)
    return [finding for group in groups for finding in sorted(group, key=lambda each: each.verdict is Verdict.MOVED)]


def _together(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for group in by_cause(findings) for finding in group]
