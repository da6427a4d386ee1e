"""A git commit as a snapshot."""

import os

from forensics.snapshots.base import Entry, Snapshot
from forensics.snapshots.git import Repository


class Commit(Snapshot):
    def __init__(self, repository: Repository, commit_id: str, name: str | None = None) -> None:
        super().__init__(name or commit_id[:8])
        self.repository = repository
        self.id = commit_id

    def _list(self) -> dict[str, Entry]:
        entries = {}
        for record in os.fsdecode(self.repository.run("ls-tree", "-r", "-z", self.id)).split("\0")[:-1]:
            details, path = record.split("\t", 1)
            mode, _, object_id = details.split()
            entries[path] = Entry(mode, object_id)
        return entries

    def read(self, path: str) -> bytes:
        entry = self.entry(path)
        assert entry.object_id
        return self.repository.read_object(entry.object_id, f"{path} in {self.name}")

    def identity(self) -> str:
        return self.id
