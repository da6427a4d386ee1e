"""The commits behind a tree, and what each did to each file.

All questions share one `git log`, which is read newest first and only as far as the oldest answer.
"""

import os
import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from forensics.snapshots.base import EXECUTABLE, REGULAR, Entry
from forensics.snapshots.commit import Commit
from forensics.snapshots.git import Repository

_FIRST_BATCH = 250
_FILES = (REGULAR, EXECUTABLE)
_RAW = ("--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none", "-z")
_LOG = ("log", "--root", "--diff-merges=first-parent", "--format=%H %ct %P%x00%s", *_RAW, "--stdin")
# A commit, or else one of its changes: the modes and ids before and after, and the path.
_RECORD = re.compile(r"(\w+) (\d*) ([\w ]*)\0([^\0]*)\0|\n?:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0")


class Change(NamedTuple):
    """What a commit did to a file: its position in its strand, and git's ids of the content. None is no file."""

    position: int
    old: str | None
    new: str | None


@dataclass(eq=False)
class _Strand:
    """Commits of which each is the first parent of the one before."""

    # Where two strands meet, the one of lower rank goes on. Those of the tips come first.
    rank: int
    commits: list[str] = field(default_factory=list)
    changes: dict[str, list[Change]] = field(default_factory=lambda: defaultdict(list))


class _Record(NamedTuple):
    # How many commits were read before it.
    order: int
    time: int
    parents: list[str]
    subject: str
    strand: _Strand
    position: int
    # The files in which it differs from its first parent, and those of them that it lacks.
    changed: list[str]
    removed: list[str]


class Commits:
    """Of `tips` and their ancestors. No answer depends on how far the log has been read."""

    def __init__(self, repository: Repository, tips: Sequence[str]) -> None:
        self.repository, self.tips = repository, tuple(tips)
        self._records: dict[str, _Record] = {}
        self._children: dict[str, list[str]] = defaultdict(list)
        # The commits that are known and not yet read, each with the strand that it will join.
        self._pending: dict[str, _Strand | None] = {tip: _Strand(rank) for rank, tip in enumerate(tips)}
        self._listings: dict[str, Mapping[str, Entry]] = {}
        self._paths: dict[str, None] = {}
        self.descendants = lru_cache(maxsize=32)(self._find_descendants)

    def parents(self, commit: str) -> list[str]:
        return self._record(commit).parents

    def time(self, commit: str) -> int:
        return self._record(commit).time

    def subject(self, commit: str) -> str:
        return self._record(commit).subject

    def is_cut_off(self, commit: str) -> bool:
        """Whether a shallow clone lacks the commit's parents."""
        return not self.parents(commit) and Commit(self.repository, commit).parent_id() is not None

    def read(self, blob: str, path: str) -> bytes:
        return self.repository.read_object(blob, f"an old version of {path}")

    def blob(self, commit: str, path: str) -> str | None:
        """The id of a file's content in a commit."""
        for strand, position in self._strands(commit):
            if changes := strand.changes.get(path):
                index = bisect_left(changes, (position,))
                return changes[index].new if index < len(changes) else changes[-1].old
            if strand.rank < len(self.tips):
                entry = self._listing(strand).get(path)
                return entry.object_id if entry and entry.is_file else None
        return None

    def last_change(self, commit: str, path: str) -> str:
        """Along first parents, the commit since which a file that `commit` has has been as it is."""
        for strand, position in self._strands(commit):
            changes = strand.changes.get(path, ())
            if (index := bisect_left(changes, (position,))) < len(changes):
                return strand.commits[changes[index].position]
        return commit

    def removed(self, parent: str, commit: str) -> list[str]:
        """The files of a parent that a commit lacks."""
        if parent == self.parents(commit)[0]:
            return self._record(commit).removed
        return [
            path for path in self.changed(commit, parent) if self.blob(parent, path) and not self.blob(commit, path)
        ]

    def changed(self, commit: str, parent: str | None = None) -> list[str]:
        """The paths in which a commit differs from a parent, by default its first."""
        if parent is None or parent == self.parents(commit)[0]:
            return self._record(commit).changed
        listing = os.fsdecode(self.repository.run("diff-tree", "-r", *_RAW, parent, commit))
        return [path for *_, path in _RECORD.findall(listing)]

    def distance(self, commit: str) -> int | None:
        """How many first parents lead from the first tip to a commit. None if it is not known to lie on that line."""
        record = self._record(commit)
        return record.position if record.strand.rank == 0 else None

    def paths_seen(self, commit: str) -> Mapping[str, None]:
        """Every path that the commit has, among others. It only ever grows."""
        for strand, _ in self._strands(commit):
            if strand.rank < len(self.tips):
                self._listing(strand)
                break
        return self._paths

    def ancestor(self, commit: str, distance: int) -> str | None:
        """Along first parents."""
        for strand, position in self._strands(commit):
            if position + distance < len(strand.commits):
                return strand.commits[position + distance]
            distance -= len(strand.commits) - position
        return None

    def earliest(self, start: str, holds: Callable[[str], bool]) -> str:
        """Going back from `start`, of which something holds, a commit of which it holds but of no parent.

        It bisects, so it may pass over a time when that did not hold. `origin` does not.
        """
        while True:
            step = 1
            while (probe := self.ancestor(start, step)) and holds(probe):
                start, step = probe, step * 2
            while step := step // 2:
                if (probe := self.ancestor(start, step)) and holds(probe):
                    start = probe
            merged = next(filter(holds, self.parents(start)[1:]), None)
            if merged is None:
                return start
            start = merged

    def origin(self, start: str, last_change: Callable[[str], str], inherits: Callable[[str, str], bool]) -> str:
        """The commit that brought something: the first `last_change`, going back, that `inherits` it from no parent."""
        while True:
            found = last_change(start)
            parent = next((parent for parent in self.parents(found) if inherits(found, parent)), None)
            if parent is None:
                return found
            start = parent

    def _find_descendants(self, commit: str) -> set[str]:
        order, pending = self._record(commit).order, [commit]
        found: set[str] = set()
        while pending:
            children = {each for each in self._children[pending.pop()] if self._records[each].order < order} - found
            found |= children
            pending += children
        return found

    def _strands(self, commit: str) -> Iterator[tuple[_Strand, int]]:
        """The commit's line of first parents: each stretch that is read so far, and then the next."""
        parents = [commit]
        while parents:
            record = self._record(parents[0])
            parents = self.parents(record.strand.commits[-1])
            yield record.strand, record.position

    def _listing(self, strand: _Strand) -> Mapping[str, Entry]:
        tip = strand.commits[0]
        if tip not in self._listings:
            self._listings[tip] = Commit(self.repository, tip).files
            self._paths |= dict.fromkeys(self._listings[tip])
        return self._listings[tip]

    def _record(self, commit: str) -> _Record:
        while commit not in self._records:
            assert self._pending, f"{commit} is no ancestor of {self.tips}"
            self._read_on()
        return self._records[commit]

    def _read_on(self) -> None:
        """Half as many commits again. No process is left running, so a worker can go on from where its parent was."""
        count = f"--max-count={max(_FIRST_BATCH, len(self._records) // 2)}"
        log = os.fsdecode(self.repository.run(*_LOG, count, stdin="\n".join([*self._pending, ""]).encode()))
        record = None
        for found in _RECORD.finditer(log):
            # Most paths and ids come again and again.
            commit, time, parents, subject, old_mode, new_mode, old, new, path = map(sys.intern, found.groups(""))
            if commit:
                # Where clocks were wrong, a commit can come before its child, and so again after it.
                record = (
                    None if commit in self._records else self._add(commit, int(time or 0), parents.split(), subject)
                )
            elif record:
                change = Change(
                    record.position, old if old_mode in _FILES else None, new if new_mode in _FILES else None
                )
                record.strand.changes[path].append(change)
                record.changed.append(path)
                self._paths[path] = None
                if change.old and not change.new:
                    record.removed.append(path)

    def _add(self, commit: str, time: int, parents: list[str], subject: str) -> _Record:
        order = len(self._records)
        strand = self._pending.pop(commit, None) or _Strand(len(self.tips) + order)
        record = self._records[commit] = _Record(order, time, parents, subject, strand, len(strand.commits), [], [])
        strand.commits.append(commit)
        for parent in parents:
            self._children[parent].append(commit)
            if parent not in self._records:
                rival = self._pending.setdefault(parent, None)
                if parent == parents[0] and (rival is None or strand.rank < rival.rank):
                    self._pending[parent] = strand
        return record
