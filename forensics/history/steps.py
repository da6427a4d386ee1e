"""What one commit did, or the edits that are not committed yet, and where it moved files."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from posixpath import basename, splitext
from typing import NamedTuple

from forensics.errors import ForensicsError
from forensics.history.commits import Commits
from forensics.snapshots.base import git_id
from forensics.snapshots.commit import Commit
from forensics.source.tree import SourceTree
from forensics.source.words import likeness

# The share of lines at which git calls it a rename, and that at which nobody would doubt it.
_RENAMED, _NEARLY_SAME = 0.5, 0.9
_MOST_COMPARED = 12
_PATH_WORD = re.compile(r"[^\W_]+")


class Move(NamedTuple):
    path: str
    is_sure: bool


class Step:
    """From `parent` to `commit`, or to the tree if that is None."""

    def __init__(self, commits: Commits, tree: SourceTree, parent: str, commit: str | None) -> None:
        self._commits, self._tree, self.parent, self.commit = commits, tree, parent, commit
        self._moves: dict[str, Move | None] = {}

    @cached_property
    def added(self) -> list[str]:
        return [path for path in self._paths if self._has_after(path) and not self._blob_before(path)]

    @cached_property
    def removed(self) -> list[str]:
        return [path for path in self._paths if not self._has_after(path) and self._blob_before(path)]

    @cached_property
    def changed(self) -> list[str]:
        """The files that it added or edited."""
        kept = filter(self._has_after, self._paths)
        return [path for path in kept if self._blob_after(path) != self._blob_before(path)]

    def before(self, path: str) -> bytes:
        """Empty if there is no such file, as is `after`."""
        blob = self._blob_before(path)
        return self._commits.read(blob, path) if blob else b""

    def after(self, path: str) -> bytes:
        if not self._has_after(path):
            return b""
        return self._commits.read(str(self._blob_after(path)), path) if self.commit else self._tree.read(path)

    def added_near(self, path: str) -> list[str]:
        """The files that it added, those whose paths are most like one first."""
        return _nearest(path, self.added)

    def move_of(self, path: str) -> Move | None:
        """Where a file that it removed went."""
        if path not in self._moves:
            self._moves[path] = self._same_content(path) or self._similar(path) or self._rewritten(path)
        return self._moves[path]

    def _same_content(self, path: str) -> Move | None:
        blob = self._blob_before(path)
        copies = _nearest(path, self._added_by_blob.get(blob, []))
        if not copies:
            return None
        twins = self._removed_by_blob[blob]
        # Boilerplate, such as an empty __init__.py, is the same in files that have nothing to do with each other.
        if not _is_nearest(path, copies[0], twins):
            return None
        is_alone = len(copies) == len(twins) == 1
        is_named_so = basename(path) == basename(copies[0]) and _is_nearest(copies[0], path, copies)
        return Move(copies[0], is_named_so or (is_alone and blob != git_id(b"blob", b"", self.parent)))

    def _similar(self, path: str) -> Move | None:
        ranked = _ranked(path, self.before, self.added, self.after)
        if not ranked:
            return None
        share, best = ranked[0]
        # Files that are all called README.md or CMakeLists.txt share half their lines anyway.
        is_own_name = basename(best) == basename(path) and len(self._tree.index.ending_in(basename(path))) <= 1
        if (share < _RENAMED and not is_own_name) or _ranked(best, self.after, self.removed, self.before)[0][1] != path:
            return None
        has_rival = any(other >= _RENAMED and basename(name) == basename(best) for other, name in ranked[1:2])
        return Move(best, not has_rival and share >= (_RENAMED if is_own_name else _NEARLY_SAME))

    def _rewritten(self, path: str) -> Move | None:
        """As when build.sh gives way to build.js."""
        heirs = [other for other in self.added if _stem(other) == _stem(path)]
        return Move(heirs[0], False) if len(heirs) == 1 else None

    @cached_property
    def _paths(self) -> list[str]:
        if self.commit:
            return self._commits.changed(self.commit, self.parent)
        return list({**Commit(self._commits.repository, self.parent).files, **self._tree.snapshot.files})

    @cached_property
    def _added_by_blob(self) -> dict[str | None, list[str]]:
        return _grouped(self.added, self._blob_after)

    @cached_property
    def _removed_by_blob(self) -> dict[str | None, list[str]]:
        return _grouped(self.removed, self._blob_before)

    def _has_after(self, path: str) -> bool:
        if self.commit:
            return bool(self._blob_after(path))
        entry = self._tree.snapshot.files.get(path)
        return bool(entry and entry.is_file)

    def _blob_before(self, path: str) -> str | None:
        return self._commits.blob(self.parent, path)

    def _blob_after(self, path: str) -> str | None:
        return self._commits.blob(self.commit, path) if self.commit else blob_in(self._tree, path, self.parent)


def blob_in(tree: SourceTree, path: str, like: str) -> str | None:
    """Git's id of a file in a tree, in the repository of the commit `like`."""
    try:
        return tree.snapshot.entry(path).object_id or git_id(b"blob", tree.snapshot.read(path), like)
    except ForensicsError:
        return None


def _grouped(paths: list[str], key: Callable[[str], str | None]) -> dict[str | None, list[str]]:
    groups = defaultdict(list)
    for path in paths:
        groups[key(path)].append(path)
    return groups


def _ranked(
    path: str, read: Callable[[str], bytes], others: list[str], read_other: Callable[[str], bytes]
) -> list[tuple[float, str]]:
    """Some files on the other side of a step, by the share of lines that they have in common with one."""
    rivals = _nearest(path, others)[:_MOST_COMPARED]
    lines = _lines(read, path) if rivals else set()
    shares = [(likeness(lines, _lines(read_other, other)), other) for other in rivals]
    # As in git, a file that kept its name and half of its lines wins over one that is only more alike.
    return sorted(shares, key=lambda each: -each[0] - (each[0] >= _RENAMED and basename(each[1]) == basename(path)))


def _lines(read: Callable[[str], bytes], path: str) -> set[str]:
    """Content that is too large, or not in this clone, resembles nothing."""
    try:
        return {line for line in map(str.strip, read(path).decode("latin-1").split("\n")) if len(line) > 2}
    except ForensicsError:
        return set()


def _stem(path: str) -> list[str]:
    return _PATH_WORD.findall(splitext(path)[0].lower())


def _nearness(path: str) -> Callable[[str], tuple[bool, bool, float]]:
    name, ending, words = basename(path), splitext(path)[1], set(_PATH_WORD.findall(path))
    return lambda other: (
        other.rpartition("/")[2] == name,
        other.endswith(ending),
        likeness(words, set(_PATH_WORD.findall(other))),
    )


def _nearest(path: str, others: Sequence[str]) -> list[str]:
    return sorted(others, key=_nearness(path), reverse=True)


def _is_nearest(one: str, path: str, others: Sequence[str]) -> bool:
    """Whether `one` is more like `path` than all the others are."""
    nearness = _nearness(path)
    return all(nearness(other) < nearness(one) for other in others if other != one)
