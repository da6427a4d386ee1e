"""A git commit as a snapshot."""

import os
from collections.abc import Iterator
from functools import lru_cache

from forensics.errors import LimitError
from forensics.snapshots.base import SUBMODULE, Entry, Snapshot
from forensics.snapshots.git import Repository


class Commit(Snapshot):
    def __init__(self, repository: Repository, commit_id: str, name: str | None = None) -> None:
        super().__init__(name or commit_id[:8])
        self.repository = repository
        self.id = commit_id

    def _list(self) -> dict[str, Entry]:
        return _listing(self.repository, self.id)

    def read(self, path: str) -> bytes:
        entry = self.entry(path)
        assert entry.object_id
        if entry.mode == SUBMODULE:
            return entry.object_id.encode()
        return self.repository.read_object(entry.object_id, f"{path} in {self.name}")

    def chunks(self, path: str) -> Iterator[bytes]:
        try:
            yield self.read(path)
        except LimitError:
            yield from self.repository.stream("cat-file", "blob", str(self.entry(path).object_id))

    def submodule(self, path: str) -> Snapshot | None:
        inner = self.repository.submodule(path)
        commit_id = inner and inner.commit_id(str(self.entry(path).object_id))
        return Commit(inner, commit_id) if inner and commit_id else None

    def parent_id(self) -> str | None:
        """The first parent as the commit records it, which a shallow clone would deny."""
        second_line = self.repository.read_object(self.id, self.name).split(b"\n", 2)[1].decode(errors="replace")
        return second_line.removeprefix("parent ") if second_line.startswith("parent ") else None

    def identity(self) -> str:
        return self.id


# In a range, each commit is listed as itself and again as the next one's parent.
@lru_cache(maxsize=3)
def _listing(repository: Repository, commit_id: str) -> dict[str, Entry]:
    entries = {}
    for record in os.fsdecode(repository.run("ls-tree", "-r", "-z", "--full-tree", commit_id)).split("\0")[:-1]:
        details, path = record.split("\t", 1)
        mode, _, object_id = details.split()
        entries[path] = Entry(mode, object_id)
    return entries
