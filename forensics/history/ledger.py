"""What each commit of a short history did to each file, from one run of git.

Finding a file in a commit otherwise reads a tree for each folder above it, and thousands of citations do little else.
"""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple

from forensics.limits import MIB, require_within
from forensics.snapshots.base import EXECUTABLE, REGULAR
from forensics.snapshots.git import Repository

_OPTIONS = ("-r", "--root", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none", "-z")
# A commit's id, or else one of its changes: the modes before and after, the new content's id, and the path.
_RECORD = re.compile(r"(\w+)\0|:(\d+) (\d+) \w+ (\w+) \w+\0([^\0]+)\0")
# Each merge into an old branch repeats all that changed meanwhile. Past this, walking the trees is cheaper.
_MOST_BYTES = 8 * MIB
_FILES = (REGULAR, EXECUTABLE)


class _Strand(NamedTuple):
    """Commits of which each is the first parent of the one before."""

    # The first parent of the last of them.
    base: str | None
    # For each path, each commit that changed it: its position, the id of what it left there, and its own id.
    changes: dict[str, list[tuple[int, str, str]]]


class Ledger:
    """`first_parents` has every commit of the history, newest first, with None for one that has no parent."""

    def __init__(self, repository: Repository, first_parents: Mapping[str, str | None]) -> None:
        self._first_parents = first_parents
        self._places = _strands(first_parents)
        self._dropped: dict[str, list[str]] = defaultdict(list)
        self._absent: dict[str, list[str]] = {}
        # Strand by strand, so that each path's changes arrive in the order in which `blob` bisects them.
        listing = _changes(repository, {commit: first_parents[commit] for commit in self._places})
        for header, old_mode, new_mode, blob, path in _RECORD.findall(listing):
            if header:
                commit, (strand, position) = header, self._places[header]
                continue
            strand.changes[path].append((position, blob if new_mode in _FILES else "", commit))
            if old_mode in _FILES and new_mode not in _FILES:
                self._dropped[commit].append(path)
        strands = (strand for strand, position in self._places.values() if not position)
        # Each that a commit ever had.
        self.paths = sorted({path for strand in strands for path in strand.changes})

    def __contains__(self, commit: str) -> bool:
        return commit in self._places

    def blob(self, commit: str | None, path: str) -> str | None:
        change = self._change(commit, path)
        return (change[1] or None) if change else None

    def last_change(self, commit: str, path: str) -> str:
        """Of a file that the commit has."""
        change = self._change(commit, path)
        return change[2] if change else commit

    def _change(self, commit: str | None, path: str) -> tuple[int, str, str] | None:
        while commit:
            (commit, changes), position = self._places[commit]
            own = changes.get(path, ())
            if (index := bisect_left(own, (position,))) < len(own):
                return own[index]
        return None

    def removed(self, old: str, new: str) -> list[str]:
        if old == self._first_parents[new]:
            return self._dropped[new]
        if new not in self._absent:
            self._absent[new] = [path for path in self.paths if not self.blob(new, path)]
        return [path for path in self._absent[new] if self.blob(old, path)]


def _changes(repository: Repository, first_parents: Mapping[str, str | None]) -> str:
    pairs = "".join(f"{commit} {parent}\n" if parent else f"{commit}\n" for commit, parent in first_parents.items())
    listing = b""
    with closing(repository.stream("diff-tree", "--stdin", *_OPTIONS, stdin=pairs.encode())) as pieces:
        for piece in pieces:
            listing += piece
            require_within(len(listing), _MOST_BYTES, "bytes of changes")
    return os.fsdecode(listing)


def _strands(first_parents: Mapping[str, str | None]) -> dict[str, tuple[_Strand, int]]:
    """Each commit's strand and its position there. The newest commit's comes first, and so runs to the root."""
    places: dict[str, tuple[_Strand, int]] = {}
    for newest in first_parents:
        members: list[str] = []
        commit: str | None = newest
        while commit and commit not in places:
            members.append(commit)
            commit = first_parents[commit]
        strand = _Strand(commit, defaultdict(list))
        places.update((member, (strand, position)) for position, member in enumerate(members))
    return places
