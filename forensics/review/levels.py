"""Which findings count, by the settings for their path and by --fail-on."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from forensics.findings import Finding
from forensics.settings import Settings


def grade(findings: Iterable[Finding], settings: Settings, fail_on: tuple[str, ...] | None) -> Iterator[Finding]:
    """Drop the findings of rules that are off, and mark those that fail the run."""
    for_path = cache(settings.for_path)
    for finding in findings:
        local = for_path(finding.at.path)
        level = local.level(finding.rule)
        if level == "off":
            continue
        verdicts = local.fail_on if fail_on is None else fail_on
        fails = finding.is_discrepancy if verdicts is None else finding.verdict in verdicts
        yield replace(finding, failing=True) if fails and level == "error" else finding
