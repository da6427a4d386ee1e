"""The history signal: what the cited lines were when the number was written, and where they went."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from forensics.anchors.follow import Followed, follow
from forensics.anchors.relocation import LineIndex
from forensics.anchors.source import Place, Source, is_substantial
from forensics.anchors.timeline import Timeline
from forensics.files import split_lines
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit

_EARLIER_VERSIONS = 3


@dataclass(frozen=True, slots=True)
class Trail:
    # The commit against which the number was written.
    commit: str
    then: Place
    # None if the lines are gone.
    now: Followed | None


class History:
    """The past of one tree. `head` is the commit that the tree is, or on which its uncommitted edits rest."""

    def __init__(self, timeline: Timeline, head: str, tree: Snapshot, open_source: Callable[[str], Source]) -> None:
        self.timeline, self.head = timeline, head
        self._tree, self._open = tree, open_source
        self._index = LineIndex(tree)
        self._load = lru_cache(maxsize=64)(self._read)

    def source_at(self, commit: str, path: str) -> Source | None:
        blob = self.timeline.blob(commit, path)
        return self._load(blob, path) if blob else None

    def former_paths(self, commit: str) -> list[str]:
        """The files of a commit that the tree no longer has."""
        removed = [path for path in self.timeline.removed(commit, self.head) if path not in self._tree.files]
        return removed + [path for path in self._uncommitted_removals if self.timeline.blob(commit, path)]

    def versions(self, commit: str, path: str) -> Iterator[tuple[str, Source]]:
        """A file as a commit has it, and then as it was before its last few changes."""
        for _ in range(_EARLIER_VERSIONS + 1):
            if not (source := self.source_at(commit, path)):
                return
            yield commit, source
            if not (parents := self.timeline.parents(self._last_change(commit, path))):
                return
            commit = parents[0]

    def trail(self, commit: str, then: Place, path: str | None) -> Trail:
        """Follow lines to the file at `path`, or else to any other that has gained them."""
        found = follow(then, self._open(path)) if path else None
        return Trail(commit, then, found or self._elsewhere(commit, then, path))

    def remover(self, trail: Trail) -> str | None:
        """The commit that removed the cited lines, or None if that edit is not committed."""
        then = trail.then
        lines = [line.strip() for line in then.lines]
        mark = max(
            lines, key=lambda line: (then.source.counts[line] == 1 and not self._has(self.head, then, line), len(line))
        )
        later = self.timeline.descendants(trail.commit)

        def lacks(commit: str) -> bool:
            return commit in later and not self._has(commit, then, mark)

        return self.timeline.earliest(self.head, lacks) if lacks(self.head) else None

    def _has(self, commit: str, then: Place, line: str) -> bool:
        source = self.source_at(commit, then.source.path)
        return source is not None and source.counts[line] >= then.source.counts[line]

    def _last_change(self, commit: str, path: str) -> str:
        blob = self.timeline.blob(commit, path)
        return self.timeline.earliest(commit, lambda other: self.timeline.blob(other, path) == blob)

    def _elsewhere(self, commit: str, then: Place, stayed: str | None) -> Followed | None:
        if stayed and not any(map(is_substantial, then.lines)):
            return None
        longest = max((line.strip() for line in then.lines), key=len)
        for path in self._index.homes(then, margin=3 if stayed else 20):
            if path == stayed or not (found := follow(then, self._open(path))):
                continue
            # What the other file held all along is a copy, not a move.
            before = self.source_at(commit, path)
            if not before or not (before.counts[longest] or follow(then, before)):
                return found
        return None

    @cached_property
    def _uncommitted_removals(self) -> list[str]:
        if isinstance(self._tree, Commit):
            return []
        return [path for path in Commit(self.timeline.repository, self.head).files if path not in self._tree.files]

    def _read(self, blob: str, path: str) -> Source:
        return Source(path, split_lines(self.timeline.read(blob).decode("utf-8-sig", errors="replace")))
