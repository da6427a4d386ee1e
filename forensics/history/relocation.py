"""Finds old lines in a tree: in their own file, or in another that has gained them."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from posixpath import splitext
from typing import NamedTuple

from forensics.history.follow import Followed, follow
from forensics.source.file import Place, Source
from forensics.source.line_index import Shelf, hashes, shelves_by_ending
from forensics.source.paths import shared_folders
from forensics.source.tree import SourceTree
from forensics.source.words import is_substantial

_SHORTEST_LINE = 12
_MOST_FILES = 2000
# A line that stands in more files than this is boilerplate.
_MOST_HOMES = 3
_FAMILIES = ({".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".cu", ".cuh"}, {".js", ".jsx", ".mjs", ".ts", ".tsx"})


class _Near(NamedTuple):
    """The files in which a file's lost lines are sought."""

    # From 0 for the likeliest.
    ranks: dict[str, int]
    shelves: list[Shelf]


class Search:
    """Other files are read only once some lines are lost: those of the same language, nearest first."""

    def __init__(self, tree: SourceTree) -> None:
        self._tree, self._open = tree.snapshot, tree.open
        self._near: dict[str, _Near] = {}

    def whereabouts(self, then: Place, path: str | None, as_it_was: Callable[[str], Source | None]) -> Followed | None:
        """`path` is the lines' own file, if it is still there. `as_it_was` opens a file from the time of the lines."""
        if path and (found := follow(then, self._open(path))):
            return found
        if path and not any(map(is_substantial, then.lines)):
            return None
        longest = max((line.strip() for line in then.lines), key=len)
        for other in self._homes(then, margin=3 if path else 20):
            if other != path and (found := follow(then, self._open(other))):
                # What the other file held all along is a copy, not a move.
                before = as_it_was(other)
                if not before or not (before.count(longest) or follow(then, before)):
                    return found
        return None

    def _homes(self, lost: Place, margin: int) -> list[str]:
        """The files that hold most of these lines and of `margin` lines around them, likeliest first."""
        around = lost.widened(margin)
        as_bytes = lost.source.content.split(b"\n", around.end)[around.start - 1 : around.end]
        pairs = zip(map(str.strip, around.lines[:60]), as_bytes, strict=False)
        wanted = list(hashes(raw for line, raw in pairs if len(line) >= _SHORTEST_LINE and is_substantial(line)))
        if not wanted:
            return []
        ranks, shelves = self._files_near(lost.source.path)
        votes: Counter[str] = Counter()
        for line in wanted:
            holders = [path for shelf in shelves for path in shelf.holders(line) if path in ranks]
            if len(holders) <= _MOST_HOMES:
                votes.update(holders)
        return sorted(votes, key=lambda path: (-votes[path], ranks[path]))[:_MOST_HOMES]

    def _files_near(self, path: str) -> _Near:
        if path not in self._near:
            ending = splitext(path)[1]
            family = next((family for family in _FAMILIES if ending in family), {ending})
            shelves = [shelf for each in sorted(family) for shelf in self._shelves.get(each, ())]
            files = [other for shelf in shelves for other in shelf.paths if other != path]
            if len(files) > _MOST_FILES:
                files.sort(key=lambda other: -shared_folders(path, other))
            ranks = {other: rank for rank, other in enumerate(files[:_MOST_FILES])}
            self._near[path] = _Near(ranks, [shelf for shelf in shelves if not ranks.keys().isdisjoint(shelf.paths)])
        return self._near[path]

    @cached_property
    def _shelves(self) -> dict[str, list[Shelf]]:
        return shelves_by_ending(self._tree)
