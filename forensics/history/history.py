"""The history signal: what the cited lines were when the number was written, and where they went."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from forensics.errors import LimitError
from forensics.history.commits import Timeline
from forensics.history.follow import Followed
from forensics.history.recent import Recent
from forensics.history.relocation import Search
from forensics.snapshots.base import MissingFileError, searchable
from forensics.snapshots.commit import Commit
from forensics.source.file import Place, Source
from forensics.source.paths import PathIndex
from forensics.source.tree import SourceTree

# Old content that a partial clone lacks, or that is too large.
UNREADABLE = (MissingFileError, LimitError)
_EARLIER_VERSIONS = 6
# Nearly every number that fits an earlier version was committed within a day of its change.
_RECENT_SECONDS = 30 * 24 * 3600
# Of old files. Few are ever split and indexed, which takes six times as much.
_KEPT_BYTES = 8 << 20


class Trail(NamedTuple):
    # The commit against which the number was written.
    commit: str
    then: Place
    # None if the lines are gone.
    now: Followed | None


class _Lines(NamedTuple):
    """Old lines, with the path that their file had then and the one that it has now."""

    blob: str | None
    old_path: str
    start: int
    end: int
    path: str | None


class History:
    """The past of one tree. `head` is the commit that the tree is, or on which its uncommitted edits rest."""

    def __init__(self, timeline: Timeline, head: str, tree: SourceTree) -> None:
        self.timeline, self.head = timeline, head
        self._tree = tree.snapshot
        self._search = Search(tree)
        self._stayed: dict[_Lines, Followed] = {}
        self._left: dict[tuple[_Lines, str], Followed | None] = {}
        self._former: dict[str, PathIndex] = {}
        self._removals: dict[tuple[str, str | None], dict[str, str | None]] = {}
        self._sources: Recent[tuple[str, str], Source] = Recent(_KEPT_BYTES, lambda source: len(source.content))

    def source_at(self, commit: str, path: str) -> Source | None:
        blob = self.timeline.blob(commit, path)
        return self._sources.get((blob, path), lambda: _as_shown(path, self.timeline.read(blob))) if blob else None

    def former_files(self, commit: str) -> PathIndex:
        """The files of a commit that the tree no longer has."""
        if commit not in self._former:
            removed = [path for path in self.timeline.removed(commit, self.head) if path not in self._tree.files]
            removed += [path for path in self._uncommitted_removals if self.timeline.blob(commit, path)]
            self._former[commit] = PathIndex(removed)
        return self._former[commit]

    def removals(self, parent: str, commit: str | None) -> dict[str, str | None]:
        """The files that a commit removed, or else uncommitted changes, each with the id of its content."""
        if (parent, commit) not in self._removals:
            paths = self.timeline.removed(parent, commit) if commit else self._uncommitted_removals
            self._removals[parent, commit] = {path: self.timeline.blob(parent, path) for path in paths}
        return self._removals[parent, commit]

    def versions(self, commit: str, path: str) -> Iterator[tuple[str, Source]]:
        """A file as a commit has it, and then as it was before each of a few recent changes."""
        since = self.timeline.time(commit) - _RECENT_SECONDS
        version: str | None = commit
        for _ in range(_EARLIER_VERSIONS + 1):
            if not version or not (source := self.source_at(version, path)):
                return
            yield version, source
            version = self._before_change(version, path, since)

    def version_at_base(self, base: str | None, written: str, path: str) -> tuple[str, Source] | None:
        """None where the file is the same as in the commit that wrote the numbers."""
        if not base or self.timeline.blob(base, path) == self.timeline.blob(written, path):
            return None
        source = self.source_at(base, path)
        return (base, source) if source else None

    def trail(self, commit: str, then: Place, path: str | None) -> Trail:
        """Documents often cite the same lines. Only where they are in their own file is the same for every commit."""
        old_path = then.source.path
        lines = _Lines(self.timeline.blob(commit, old_path), old_path, then.start, then.end, path)
        if lines in self._stayed:
            return Trail(commit, then, self._stayed[lines])
        if (lines, commit) in self._left:
            return Trail(commit, then, self._left[lines, commit])
        now = self._search.whereabouts(then, path, partial(self.source_at, commit))
        if now and now.place.source.path == path:
            self._stayed[lines] = now
        else:
            self._left[lines, commit] = now
        return Trail(commit, then, now)

    def remover(self, trail: Trail) -> str | None:
        """The commit that removed the cited lines, or None if that edit is not committed."""
        then = trail.then
        lines = [line.strip() for line in then.lines]
        mark = max(
            lines, key=lambda line: (then.source.count(line) == 1 and not self._has(self.head, then, line), len(line))
        )
        later = self.timeline.descendants(trail.commit)

        def lacks(commit: str) -> bool:
            return commit in later and not self._has(commit, then, mark)

        return self.timeline.earliest(self.head, lacks) if lacks(self.head) else None

    def _has(self, commit: str, then: Place, line: str) -> bool:
        source = self.source_at(commit, then.source.path)
        return source is not None and source.count(line) >= then.source.count(line)

    def _before_change(self, commit: str, path: str, since: int) -> str | None:
        """The commit before a file's last change, if that was made since some time."""
        timeline = self.timeline
        blob = timeline.blob(commit, path)
        found = timeline.earliest(
            commit, lambda each: timeline.time(each) >= since and timeline.blob(each, path) == blob
        )
        parents = timeline.parents(found)
        is_change = timeline.time(found) >= since and all(timeline.blob(each, path) != blob for each in parents)
        return parents[0] if parents and is_change else None

    @cached_property
    def _uncommitted_removals(self) -> list[str]:
        if isinstance(self._tree, Commit):
            return []
        return [path for path in Commit(self.timeline.repository, self.head).files if path not in self._tree.files]


def _as_shown(path: str, content: bytes) -> Source:
    """An old version, with the lines that whoever cited it saw in an editor."""
    source = Source(path, content)
    return Source(path, searchable(content).replace(b"\r", b"\n")) if source.has_cr_line_ends else source
