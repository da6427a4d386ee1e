"""What every kind of snapshot offers."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from forensics.errors import UnreadableError
from forensics.text import source_lines

# Git's file modes.
REGULAR = "100644"
EXECUTABLE = "100755"
SYMLINK = "120000"
SUBMODULE = "160000"


class Entry(NamedTuple):
    mode: str
    # Git's id of the content, where it is known without reading the file.
    object_id: str | None = None

    @property
    def is_file(self) -> bool:
        return self.mode not in (SYMLINK, SUBMODULE)


def hash_name(object_id: str) -> str:
    return "sha1" if len(object_id) == 40 else "sha256"


def git_id(kind: bytes, content: bytes, like: str) -> str:
    """The id that an object would have in the repository from which the id `like` comes."""
    digest = hashlib.new(hash_name(like), b"%s %d\0" % (kind, len(content)), usedforsecurity=False)
    digest.update(content)
    return digest.hexdigest()


class Snapshot(ABC):
    """The files at some point. Paths are relative and use `/`. Safe to share between threads."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lines: dict[str, Sequence[str]] = {}

    @cached_property
    def files(self) -> Mapping[str, Entry]:
        return self._list()

    @abstractmethod
    def _list(self) -> dict[str, Entry]: ...

    @abstractmethod
    def read(self, path: str) -> bytes:
        """A file's content. A symbolic link's content is its target, which is never followed."""

    def chunks(self, path: str) -> Iterator[bytes]:
        """A file's content in pieces, however large it is."""
        yield self.read(path)

    def sha256(self, path: str) -> bytes:
        digest = hashlib.sha256()
        for chunk in self.chunks(path):
            digest.update(chunk)
        return digest.digest()

    @abstractmethod
    def identity(self) -> str:
        """What a report records so that a reader can find the same files: a commit id or a hash."""

    def lines(self, path: str) -> Sequence[str]:
        if path not in self._lines:
            self._lines[path] = source_lines(self.read(path))
        return self._lines[path]

    def submodule(self, path: str) -> "Snapshot | None":
        """The files of a submodule, if it is checked out."""
        return None

    def is_unmerged(self, path: str) -> bool:
        """Whether a merge has stopped at a conflict in this file."""
        return False

    def entry(self, path: str) -> Entry:
        try:
            return self.files[path]
        except KeyError:
            raise UnreadableError(f"{self.name} has no file {path}") from None


class Subtree(Snapshot):
    """One folder of another snapshot. `prefix` is empty, or ends in a slash."""

    def __init__(self, whole: Snapshot, prefix: str, name: str) -> None:
        super().__init__(name)
        self._whole, self._prefix = whole, prefix

    def _list(self) -> dict[str, Entry]:
        files = self._whole.files.items()
        return {path.removeprefix(self._prefix): entry for path, entry in files if path.startswith(self._prefix)}

    def read(self, path: str) -> bytes:
        return self._whole.read(self._prefix + path)

    def identity(self) -> str:
        return f"{self._whole.identity()}:{self._prefix}"


class Nothing(Snapshot):
    """What came before a root commit."""

    def __init__(self) -> None:
        super().__init__("nothing")

    def _list(self) -> dict[str, Entry]:
        return {}

    def read(self, path: str) -> bytes:
        raise UnreadableError(f"there is no file {path} before the first commit")

    def identity(self) -> str:
        return self.name
