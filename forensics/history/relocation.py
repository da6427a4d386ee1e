"""Finds old lines in a tree: in their own file, or in another that has gained them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from posixpath import splitext

from forensics.history.follow import Followed, follow
from forensics.source.file import PROSE_ENDINGS, Place, Source
from forensics.source.line_index import SHORTEST_LINE
from forensics.source.paths import shared_folders
from forensics.source.tree import SourceTree
from forensics.source.words import is_substantial

_MOST_FILES = 2000
# A line that stands in more files than this is boilerplate.
_MOST_HOMES = 3
_FAMILIES = (
    (".asc", ".c", ".cc", ".cce", ".cpp", ".cu", ".cuh", ".cxx", ".h", ".hh", ".hpp", ".inc", ".inl"),
    (".cjs", ".js", ".jsx", ".mjs", ".mts", ".svelte", ".ts", ".tsx", ".vue"),
    (".yaml", ".yml"),
    PROSE_ENDINGS,
)


def same_language(path: str) -> tuple[str, ...]:
    """The endings of the files to which a file's lines can move."""
    ending = splitext(path)[1]
    return next((family for family in _FAMILIES if ending in family), (ending,))


class Search:
    """Other files are read only once some lines are lost: those of the same language, nearest first."""

    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._near: dict[str, dict[str, int]] = {}

    def whereabouts(self, then: Place, path: str | None, as_it_was: Callable[[str], Source | None]) -> Followed | None:
        """`path` is the lines' own file, if it is still there. `as_it_was` opens a file from the time of the lines."""
        if path and (found := follow(then, self._tree.open(path))):
            return found
        if path and not any(map(is_substantial, then.lines)):
            return None
        longest = max((line.strip() for line in then.lines), key=len)
        for other in self._homes(then, margin=3 if path else 20):
            if other != path and (found := follow(then, self._tree.open(other))):
                # What the other file held all along is a copy, not a move.
                before = as_it_was(other)
                if not before or not (before.count(longest) or follow(then, before)):
                    return found
        return None

    def _homes(self, lost: Place, margin: int) -> Iterator[str]:
        """The files that hold most of these lines and of `margin` lines around them, likeliest first."""
        around = lost.widened(margin)
        as_bytes = lost.source.content.split(b"\n", around.end)[around.start - 1 : around.end]
        pairs = zip(map(str.strip, around.lines[:60]), as_bytes, strict=False)
        wanted = {raw.strip() for line, raw in pairs if len(line) >= SHORTEST_LINE and is_substantial(line)}
        if not wanted:
            return
        ranks, index = self._files_near(lost.source.path), self._tree.line_index
        votes: Counter[str] = Counter()
        for line in wanted:
            holders = [path for path in index.holders(line) if path in ranks]
            if len(holders) <= _MOST_HOMES:
                votes.update(holders)
        yield from sorted(votes, key=lambda path: (-votes[path], ranks[path]))[:_MOST_HOMES]
        # The lines may be in a file that could not be searched, so nobody can say that they are gone.
        if unsearched := min(index.unfetched.keys() & ranks, default=None):
            raise index.unfetched[unsearched]

    def _files_near(self, path: str) -> dict[str, int]:
        """The files in which a file's lost lines are sought, ranked from 0 for the likeliest."""
        if path not in self._near:
            files = [other for each in same_language(path) for other in self._by_ending.get(each, ()) if other != path]
            if len(files) > _MOST_FILES:
                files.sort(key=lambda other: -shared_folders(path, other))
            self._near[path] = {other: rank for rank, other in enumerate(files[:_MOST_FILES])}
            self._tree.line_index.add(self._near[path])
        return self._near[path]

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path in self._tree.index.paths:
            files[splitext(path)[1]].append(path)
        return files
