"""Finds old lines in a tree: in their own file, or in another that has gained them."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from posixpath import splitext

from forensics.anchors.follow import Followed, follow
from forensics.anchors.paths import shared_folders
from forensics.anchors.source import Place, Source
from forensics.anchors.trees import Tree, place_of
from forensics.anchors.words import is_substantial
from forensics.errors import ForensicsError
from forensics.snapshots.base import searchable
from forensics.workers import shared

_SHORTEST_LINE = 12
_MOST_FILES = 2000
_LARGEST_FILE = 1 << 20
# A line that stands in more files than this is boilerplate.
_MOST_HOMES = 3
_FAMILIES = ({".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".cu", ".cuh"}, {".js", ".jsx", ".mjs", ".ts", ".tsx"})


class Search:
    """Other files are read only once some lines are lost: those of the same language, nearest first."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._open = tree.snapshot, tree.open
        self._place = place_of(tree.snapshot)
        self._hashes: dict[str, frozenset[int]] = {}
        self._near: dict[str, dict[str, frozenset[int]]] = {}
        self._by_ending: dict[str, list[str]] = defaultdict(list)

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
        pairs = zip(map(str.strip, around.lines[:60]), _hashes(as_bytes), strict=False)
        wanted = {hashed for line, hashed in pairs if len(line) >= _SHORTEST_LINE and is_substantial(line)}
        if not wanted:
            return []
        near = self._files_near(lost.source.path)
        held = {path: lines & wanted for path, lines in near.items() if not lines.isdisjoint(wanted)}
        spread = Counter(line for found in held.values() for line in found)
        votes = {path: sum(spread[line] <= _MOST_HOMES for line in found) for path, found in held.items()}
        return sorted((path for path in votes if votes[path]), key=lambda path: -votes[path])[:_MOST_HOMES]

    def _files_near(self, path: str) -> dict[str, frozenset[int]]:
        if not self._by_ending:
            for other, entry in self._tree.files.items():
                if entry.is_file:
                    self._by_ending[splitext(other)[1]].append(other)
        if path not in self._near:
            ending = splitext(path)[1]
            family = next((family for family in _FAMILIES if ending in family), {ending})
            files = [other for each in sorted(family) for other in self._by_ending[each] if other != path]
            if len(files) > _MOST_FILES:
                files.sort(key=lambda other: -shared_folders(path, other))
            self._near[path] = {other: self._lines(other) for other in files[:_MOST_FILES]}
        return self._near[path]

    def _lines(self, path: str) -> frozenset[int]:
        """Hashes, which take less room. A chance match only suggests a file to try."""
        if path not in self._hashes:
            self._hashes[path] = frozenset(shared(("hashes", self._place, path), lambda: self._hashed(path)))
        return self._hashes[path]

    def _hashed(self, path: str) -> Sequence[int]:
        try:
            content = self._tree.read(path)
        except ForensicsError:
            return ()
        return array("q", list(_hashes(searchable(content).split(b"\n")))) if len(content) <= _LARGEST_FILE else ()


def _hashes(lines: list[bytes]) -> Iterator[int]:
    """Of bytes, so that any encoding matches itself."""
    return map(hash, map(bytes.strip, lines))
