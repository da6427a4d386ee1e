"""What identifies a finding from one run to the next: its file, rule and words, and never its line."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from forensics.findings import Finding


class Identity(NamedTuple):
    path: str
    rule: str
    stated: str


def identity(finding: Finding) -> Identity:
    return Identity(finding.at.path, finding.rule, " ".join(finding.stated.split()))


def digest(value: object, length: int = 32) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:length]


def fingerprints(findings: Iterable[Finding]) -> list[str]:
    """One for each finding, unique within the run: those that say the same are numbered in order."""
    seen: Counter[Identity] = Counter()
    prints = []
    for key in map(identity, findings):
        prints.append(digest([*key, seen[key]]))
        seen[key] += 1
    return prints
