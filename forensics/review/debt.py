"""Old debt: findings that a baseline or an earlier revision already had, and which therefore do not fail a run."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from forensics.findings import Finding
from forensics.fingerprints import Identity, digest, identity


class Debt(NamedTuple):
    identity: Identity
    # A digest of the sentence. It only tells apart findings that state the same thing in one file.
    context: str


def is_owing(finding: Finding) -> bool:
    """A warning counts too, so that an old one is shown as known."""
    return finding.failing or finding.is_discrepancy


def as_known(finding: Finding) -> Finding:
    return replace(finding, failing=False, known=True)


def debt_of(finding: Finding) -> Debt:
    return Debt(identity(finding), digest(finding.context, 8))


def excuse(
    findings: Sequence[Finding], debts: Iterable[Debt], held: Container[Debt] = ()
) -> tuple[list[Finding], list[Debt]]:
    """Mark the findings that the debts account for, one for one. Also returns the debts that are left over.

    A sentence that `held` is no rewording of one that did not.
    """
    owed = Counter(debts)
    excused = list(findings)
    # Those whose sentence is unchanged choose first, so that a new copy of an old mistake is the one that fails.
    reworded = []
    for index, finding in enumerate(findings):
        if not (owed and is_owing(finding)):
            continue
        if owed[debt := debt_of(finding)]:
            owed[debt] -= 1
            excused[index] = as_known(finding)
        elif debt not in held:
            reworded.append((index, debt.identity))
    left: dict[Identity, list[Debt]] = defaultdict(list)
    for debt in owed.elements():
        left[debt.identity].append(debt)
    for index, key in reworded:
        if left[key]:
            left[key].pop()
            excused[index] = as_known(findings[index])
    return excused, [debt for group in left.values() for debt in group]
