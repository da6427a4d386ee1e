"""Old debt: findings that a baseline or an earlier revision already had, and which therefore do not fail a run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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


def debt_of(finding: Finding) -> Debt:
    return Debt(identity(finding), digest(finding.context, 8))


def excuse(findings: Sequence[Finding], debts: Iterable[Debt]) -> tuple[list[Finding], list[Debt]]:
    """Mark the findings that the debts account for, one for one. Also returns the debts that are left over."""
    owed: dict[Identity, list[str]] = defaultdict(list)
    for debt in debts:
        owed[debt.identity].append(debt.context)
    excused = list(findings)
    suspects = [(index, debt_of(each)) for index, each in enumerate(findings) if owed and is_owing(each)]
    # Those whose sentence is unchanged choose first, so that a new copy of an old mistake is the one that fails.
    for same_sentence in (True, False):
        for index, debt in suspects:
            contexts = owed.get(debt.identity)
            if contexts and not excused[index].known and (debt.context in contexts or not same_sentence):
                contexts.remove(debt.context if same_sentence else contexts[0])
                excused[index] = excused[index].graded(known=True)
    return excused, [Debt(key, context) for key, contexts in owed.items() for context in contexts]
