"""What a change does to the hazards of the kernels that it touches."""

from collections.abc import Sequence
from dataclasses import dataclass

from forensics.findings import Finding, Verdict
from forensics.kernels.operators import Operators
from forensics.snapshots.base import Snapshot

_HAZARDOUS = (Verdict.REFUTED, Verdict.DEPENDS)


@dataclass(frozen=True)
class HazardChanges:
    introduced: tuple[Finding, ...]
    # As they stood on the old side.
    fixed: tuple[Finding, ...]
    left: tuple[Finding, ...]
    unverified: int


def hazard_changes(
    old: Snapshot, new: Snapshot, changed: Sequence[tuple[str | None, str | None]]
) -> HazardChanges | None:
    """None if no kernel is touched. A hazard may lie in another file of the operator than the edit that made it."""
    renamed = {before: after for before, after in changed if before and after}
    touched = [path for pair in changed for path in pair if path]
    old_paths, new_paths = (Operators(side).affected_by(touched) for side in (old, new))
    if not old_paths and not new_paths:
        return None
    from forensics.kernels.scan import scan

    before = scan(old, old_paths).findings if old_paths else ()
    after = scan(new, new_paths).findings if new_paths else ()
    unmatched = [finding for finding in before if finding.verdict in _HAZARDOUS]
    introduced, left = [], []

    def take_match(finding: Finding, likeness: int) -> Finding | None:
        key = _identity(finding, finding.at.path)[:likeness]
        for other in unmatched:
            if _identity(other, renamed.get(other.at.path, other.at.path))[:likeness] == key:
                unmatched.remove(other)
                return other
        return None

    hazards = [finding for finding in after if finding.verdict in _HAZARDOUS]
    for likeness in (5, 4, 3):
        matched = [finding for finding in hazards if take_match(finding, likeness)]
        left += matched
        hazards = [finding for finding in hazards if not any(finding is each for each in matched)]
    introduced = hazards
    # A hazard whose instruction is still there is not fixed merely because it is now less clear.
    unclear = {_identity(each, each.at.path)[1:4:2] for each in after if each.verdict is not Verdict.HOLDS}
    fixed = [each for each in unmatched if _identity(each, "")[1:4:2] not in unclear]
    unverified = sum(finding.verdict is Verdict.UNVERIFIED for finding in after)
    return HazardChanges(tuple(introduced), tuple(fixed), tuple(sorted(left, key=lambda each: each.at)), unverified)


def _identity(finding: Finding, path: str) -> tuple[object, ...]:
    return (finding.verdict, finding.rule, path, "".join(finding.stated.split()), finding.observed)
