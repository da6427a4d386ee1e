"""Which commit last changed each line of a document."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable


class _Strand:
    """Changes of which each came just before the one listed ahead of it."""

    def __init__(self) -> None:
        self.commits: list[str] = []
        # For each part, where the commits that changed it stand.
        self.positions: dict[Hashable, list[int]] = defaultdict(list)


class ChangeLog:
    """Each change is looked into once, when a question first reaches it, however many parts are asked about.

    `parts` are those that a commit changed, and `before` gives the change that preceded it, if one did.
    """

    def __init__(self, parts: Callable[[str], Iterable[Hashable]], before: Callable[[str], str | None]) -> None:
        self._parts, self._before = parts, before
        self._places: dict[str, tuple[_Strand, int]] = {}

    def last_change(self, commit: str, part: Hashable) -> str:
        """From one change back, the latest that touched a part, or else the first of all."""
        strand, position = self._places.get(commit) or self._extend(_Strand(), commit)
        while True:
            own = strand.positions.get(part)
            if own and own[-1] >= position:
                return strand.commits[own[bisect_left(own, position)]]
            if not (earlier := self._before(strand.commits[-1])):
                return strand.commits[-1]
            strand, position = self._places.get(earlier) or self._extend(strand, earlier)

    def _extend(self, strand: _Strand, commit: str) -> tuple[_Strand, int]:
        position = len(strand.commits)
        for part in set(self._parts(commit)):
            strand.positions[part].append(position)
        strand.commits.append(commit)
        self._places[commit] = strand, position
        return strand, position
