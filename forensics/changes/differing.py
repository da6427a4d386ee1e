"""Sorts the files of any two snapshots into the byte-identical and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from forensics import limits
from forensics.errors import LimitError
from forensics.snapshots.base import SUBMODULE, Entry, Snapshot, git_id
from forensics.snapshots.checkin import Checkin
from forensics.snapshots.folder import Folder, WorkTree
from forensics.snapshots.selection import select


@dataclass
class Side:
    """The files of one snapshot that are still to be compared."""

    snapshot: Snapshot
    entries: dict[str, Entry]
    checkin: Checkin | None = None
    contents: dict[str, bytes] = field(default_factory=dict)
    size: int = 0

    def load(self, path: str) -> bytes:
        if path not in self.contents:
            self.contents[path] = self._read(path)
            self.size += len(self.contents[path])
            limits.require_within(self.size, limits.ARCHIVE_BYTES, f"bytes of changed files in {self.snapshot.name}")
        return self.contents[path]

    def _read(self, path: str) -> bytes:
        entry = self.entries[path]
        if entry.mode == SUBMODULE:
            return str(entry.object_id).encode()
        try:
            if self.checkin and entry.object_id:
                return self.checkin.repository.read_object(entry.object_id, path)
            return self.snapshot.read(path)
        except LimitError:
            # Too large to compare by lines: binary content stands in, which is equal only where the files are.
            return b"\0" + self.snapshot.sha256(path)

    def drop(self, path: str) -> None:
        del self.entries[path]
        self.size -= len(self.contents.pop(path, b""))


def differing(old: Snapshot, new: Snapshot, paths: Sequence[str]) -> tuple[Side, Side]:
    """The files that are not the same on both sides, with their contents."""
    before, after = _side(old, new, paths), _side(new, old, paths)
    for path in [path for path in after.entries if path in before.entries]:
        if _is_identical(before, after, path):
            before.drop(path)
            after.drop(path)
    for side in (before, after):
        for path in side.entries:
            side.load(path)
    _undo_checkout(before, after)
    _undo_checkout(after, before)
    return before, after


def _is_plain_folder(snapshot: Snapshot) -> bool:
    return isinstance(snapshot, Folder) and not isinstance(snapshot, WorkTree)


def _side(snapshot: Snapshot, other: Snapshot, paths: Sequence[str]) -> Side:
    checkin = Checkin(snapshot) if isinstance(snapshot, WorkTree) else None
    entries = {path: (checkin or snapshot).entry(path) for path in select(snapshot.files, paths)}
    if _is_plain_folder(other):
        # A folder cannot hold a submodule, so its lack of one says nothing. Nor does it know git's ids.
        entries = {path: entry for path, entry in entries.items() if entry.mode != SUBMODULE}
        if checkin:
            entries = {path: Entry(entry.mode) for path, entry in entries.items()}
    return Side(snapshot, entries, checkin)


def _is_identical(before: Side, after: Side, path: str) -> bool:
    old, new = before.entries[path], after.entries[path]
    if old.mode != new.mode:
        return False
    if old.object_id and old.object_id == new.object_id:
        return True
    for known, side in ((old.object_id, after), (new.object_id, before)):
        if known and not side.entries[path].object_id and git_id(b"blob", side.load(path), like=known) == known:
            return True
    return before.load(path) == after.load(path)


def _undo_checkout(side: Side, other: Side) -> None:
    """What git does to a file on checkout is no change, unless the other side is a copy that was made of it so."""
    if side.checkin is None:
        return
    copied = other.contents if _is_plain_folder(other.snapshot) else {}
    on_disk = {
        path: content
        for path, content in side.contents.items()
        if side.entries[path].is_file and not side.entries[path].object_id
    }
    copies = side.checkin.as_committed({path: copied[path] for path in on_disk if path in copied})
    converted = side.checkin.as_committed(on_disk)
    side.contents |= {path: each for path, each in converted.items() if copies.get(path) == copied.get(path)}
