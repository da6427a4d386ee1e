"""Which files of a tree hold a line. Files are indexed a shelf at a time, in a form that workers can share."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from operator import add, mul
from posixpath import splitext

from forensics.errors import ForensicsError
from forensics.snapshots.base import Snapshot, searchable
from forensics.source.tree import place_of
from forensics.workers import shared

_FILES = 128
# It leaves a float the precision to add a position to a hash.
_SCALE = 2.0**-16
_LARGEST_FILE = 1 << 20


def hashes(lines: Iterable[bytes]) -> Iterator[float]:
    """Of each different line, as bytes, so that any encoding matches itself. Floats sort twice as fast as long ints."""
    return map(mul, map(hash, set(map(bytes.strip, lines))), repeat(_SCALE))


class Shelf:
    """Neighbouring files with one ending. They are read when the first line is asked for."""

    def __init__(self, tree: Snapshot, place: object, paths: Sequence[str]) -> None:
        self._tree, self._place, self.paths = tree, place, tuple(paths)

    def holders(self, line: float) -> list[str]:
        """The files that have a line with this hash. A chance match only suggests a file to try."""
        entries = self._entries
        start = bisect_left(entries, line)
        return [
            self.paths[round(entry - line)]
            for entry in entries[start : bisect_left(entries, line + len(self.paths) - 0.5, start)]
        ]

    @cached_property
    def _entries(self) -> Sequence[float]:
        """In order, the hash of each line plus the position of its file. Two hashes are as good as never so close."""
        return shared(("shelf", self._place, self.paths), self._index)

    def _index(self) -> Sequence[float]:
        entries: list[float] = []
        for position, path in enumerate(self.paths):
            entries += map(add, hashes(self._lines(path)), repeat(position))
        return array("d", sorted(entries))

    def _lines(self, path: str) -> list[bytes]:
        try:
            content = self._tree.read(path)
        except ForensicsError:
            return []
        return searchable(content).split(b"\n") if len(content) <= _LARGEST_FILE else []


def shelves_by_ending(tree: Snapshot) -> dict[str, list[Shelf]]:
    files, place = defaultdict(list), place_of(tree)
    for path, entry in tree.files.items():
        if entry.is_file:
            files[splitext(path)[1]].append(path)
    return {
        ending: [Shelf(tree, place, paths[start : start + _FILES]) for start in range(0, len(paths), _FILES)]
        for ending, paths in files.items()
    }
