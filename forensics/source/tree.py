"""A snapshot as a reader meets it: links lead to their files, and a submodule that is checked out is a folder."""

import os
import posixpath
from collections.abc import Callable, Hashable
from functools import cache, cached_property, lru_cache, partial

from cachetools import LRUCache

from forensics.errors import ForensicsError, Gap, UnreadableError
from forensics.messages import say
from forensics.snapshots.base import SUBMODULE, SYMLINK, Snapshot
from forensics.source.file import Source
from forensics.source.folders import folders_of
from forensics.source.line_index import LineIndex
from forensics.source.paths import PathIndex, normal
from forensics.source.word_index import WordIndex, code_of, is_searchable
from forensics.text import require_content, require_source

# Few files are ever split and indexed, which takes six times as much.
_KEPT_BYTES = 16 << 20


class Sources:
    """The latest versions of files, with all that was worked out about them. Each is known by its content."""

    def __init__(self) -> None:
        self._kept: LRUCache[Hashable, Source] = LRUCache(_KEPT_BYTES, _size)
        self.words = WordIndex({})

    def get(self, path: str, key: bytes | str, read: Callable[[], bytes]) -> Source:
        """`key` is the content, or git's id of it."""
        if (path, key) not in self._kept:
            self._kept[path, key] = Source(path, read())
        return self._kept[path, key]


def _size(source: Source) -> int:
    """Two always fit, however large: they are often compared."""
    return min(len(source.content) + 1000, _KEPT_BYTES // 2)


class SourceTree:
    def __init__(self, snapshot: Snapshot, sources: Sources | None = None) -> None:
        self.snapshot, self.name = snapshot, snapshot.name
        self.sources = sources or Sources()
        self._opened: dict[str, Source] = {}
        # A file without its comments. Empty if it is binary, too large or not in this checkout.
        self.code = lru_cache(maxsize=128)(self._code)

    @cached_property
    def index(self) -> PathIndex:
        files = self.snapshot.files.items()
        foreign = (f"{top}/{path}" for top, tree in self._submodules.items() if tree for path in tree.index.paths)
        return PathIndex((path for path, entry in files if entry.is_file), self._links, foreign)

    @cached_property
    def line_index(self) -> LineIndex:
        return LineIndex(self.read)

    @cached_property
    def words(self) -> WordIndex:
        self.sources.words = self.sources.words.refreshed(self.index.paths, self.read)
        return self.sources.words

    @cached_property
    def folders(self) -> PathIndex:
        """A submodule is one, whether or not it is checked out."""
        return PathIndex([*folders_of(self.index.paths), *self._submodules], self._links)

    def read(self, path: str) -> bytes:
        """Of a file in the index."""
        top = self._submodule_of(path)
        inner = self._submodules[top] if top else None
        content = inner.read(path.removeprefix(f"{top}/")) if inner else self.snapshot.read(path)
        require_content(content, path)
        return content

    def open(self, path: str) -> Source:
        if path not in self._opened:
            require_source(content := self.read(path), path, self.snapshot.is_unmerged)
            self._opened[path] = self.sources.get(path, content, lambda: content)
        return self._opened[path]

    def require_checked_out(self, written: str, folder: str = "") -> None:
        """Raise if a path that matches no file may lie in a submodule that is not here."""
        for path in (normal(written), posixpath.join(folder, normal(written))) if self._submodules else ():
            if top := self._submodule_of(path := self.index.real(path)):
                if inner := self._submodules[top]:
                    inner.require_checked_out(path.removeprefix(f"{top}/"))
                else:
                    message = say("the submodule {path} is not checked out", path=top)
                    raise UnreadableError(message, "run git submodule update --init", Gap.SUBMODULE)

    def _code(self, path: str) -> str:
        try:
            content = self.read(path)
        except ForensicsError:
            return ""
        return code_of(path, content) if is_searchable(content) else ""

    @cached_property
    def _links(self) -> dict[str, Callable[[], str]]:
        files = self.snapshot.files.items()
        return {path: cache(partial(self._target, path)) for path, entry in files if entry.mode == SYMLINK}

    @cached_property
    def _submodules(self) -> "dict[str, SourceTree | None]":
        tops = (path for path, entry in self.snapshot.files.items() if entry.mode == SUBMODULE)
        return {
            top: SourceTree(inner, self.sources) if (inner := self.snapshot.submodule(top)) else None for top in tops
        }

    def _submodule_of(self, path: str) -> str | None:
        return next((top for top in self._submodules if path.startswith(f"{top}/")), None)

    def _target(self, link: str) -> str:
        return os.fsdecode(self.snapshot.read(link))
