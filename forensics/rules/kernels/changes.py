"""What a change does to the hazards of the kernels that it touches."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from forensics.ascendc.operators import Operators
from forensics.findings import Finding, Hazards, Verdict
from forensics.session import Session
from forensics.snapshots.base import Snapshot

Likeness = Callable[[Finding], Hashable]
_HAZARDOUS = (Verdict.REFUTED, Verdict.DEPENDS)


def hazard_changes(
    old: Snapshot, new: Snapshot, changed: Sequence[tuple[str | None, str | None]], session: Session
) -> Hazards | None:
    """None if no kernel is touched. A hazard may lie in another file of the operator than the edit that made it."""
    renamed = {before: after for before, after in changed if before and after}
    touched = [path for pair in changed for path in pair if path]
    old_paths, new_paths = (Operators(session.source_of(side)).affected_by(touched) for side in (old, new))
    if not old_paths and not new_paths:
        return None
    # A file that no longer reads as a kernel may be one that cannot be read.
    new_paths += [path for path in old_paths if path in session.source_of(new).index.paths and path not in new_paths]
    from forensics.rules.kernels.scan import scan

    before = scan(session.reviewing(old), old_paths).findings if old_paths else ()
    _, after, problems, _ = scan(session.reviewing(new), new_paths) if new_paths else ((), (), (), ())
    hazards = [finding for finding in after if finding.verdict in _HAZARDOUS]
    unmatched = [finding for finding in before if finding.verdict in _HAZARDOUS]
    for likeness in _LIKENESSES:
        hazards, unmatched = _without_pairs(hazards, unmatched, likeness, renamed)
    introduced = set(map(id, hazards))
    left = [finding for finding in after if finding.verdict in _HAZARDOUS and id(finding) not in introduced]
    # A hazard is not fixed if it is now of another gravity, or if its instruction can no longer be traced.
    unverified = [finding for finding in after if finding.verdict is Verdict.UNVERIFIED]
    _, fixed = _without_pairs(hazards, unmatched, lambda finding: (finding.rule, _text(finding)), renamed)
    _, fixed = _without_pairs(unverified, fixed, _text, renamed)
    fixed = [finding for finding in fixed if finding.at.path not in {problem.path for problem in problems}]
    return Hazards(tuple(hazards), tuple(fixed), tuple(left), tuple(unverified), problems)


def _text(finding: Finding) -> str:
    return "".join(finding.stated.split())


# Ways in which a hazard is the same on both sides, from the surest down. The last allows for renamed variables.
_LIKENESSES: tuple[Likeness, ...] = (
    lambda finding: (finding.verdict, finding.rule, _text(finding), finding.observed),
    lambda finding: (finding.verdict, finding.rule, _text(finding)),
    lambda finding: (finding.verdict, finding.rule, finding.stated.partition("(")[0], finding.observed, finding.notes),
)


def _without_pairs(
    new: Sequence[Finding], old: Sequence[Finding], likeness: Likeness, renamed: Mapping[str, str]
) -> tuple[list[Finding], list[Finding]]:
    """What is left of each side once those that are alike, in the same file, are paired off."""
    waiting: dict[Hashable, list[Finding]] = {}
    for finding in old:
        waiting.setdefault((renamed.get(finding.at.path, finding.at.path), likeness(finding)), []).append(finding)
    unpaired = []
    for finding in new:
        if alike := waiting.get((finding.at.path, likeness(finding))):
            alike.pop(0)
        else:
            unpaired.append(finding)
    return unpaired, sorted((finding for rest in waiting.values() for finding in rest), key=lambda each: each.at)
