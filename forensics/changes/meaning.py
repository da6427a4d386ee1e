"""What parsing adds to a diff: each hunk's function, and how many changed lines are only comments."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from forensics.changes.model import FileChange, Hunk
from forensics.errors import LimitError
from forensics.snapshots.base import EXECUTABLE, REGULAR, Snapshot
from forensics.symbols.comments import comment_lines
from forensics.symbols.definitions import Definition, definitions, enclosing


class _Version:
    """One side of a changed file, parsed only if a hunk asks."""

    def __init__(self, snapshot: Snapshot, path: str, mode: str | None) -> None:
        self.snapshot = snapshot
        self.path = path
        self.mode = mode

    @cached_property
    def lines(self) -> Sequence[str]:
        try:
            return self.snapshot.lines(self.path) if self.mode in (REGULAR, EXECUTABLE) else ()
        except LimitError:
            return ()

    @cached_property
    def comments(self) -> frozenset[int]:
        return comment_lines(self.path, self.lines)

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        return definitions(self.path, self.lines)


def with_meaning(files: Sequence[FileChange], old: Snapshot, new: Snapshot) -> list[FileChange]:
    return [_with_meaning(file, old, new) for file in files]


def _with_meaning(file: FileChange, old: Snapshot, new: Snapshot) -> FileChange:
    before, after = _Version(old, file.old_path or file.path, file.old_mode), _Version(new, file.path, file.new_mode)
    changed = [item for hunk in file.hunks for item in hunk.numbered()]
    is_whole_file = file.old_mode is None or file.new_mode is None
    return replace(
        file,
        added_comments=sum(line[0] == "+" and number in after.comments for _, number, line in changed),
        removed_comments=sum(line[0] == "-" and number in before.comments for number, _, line in changed),
        hunks=file.hunks if is_whole_file else tuple(_named(hunk, before, after) for hunk in file.hunks),
    )


def _named(hunk: Hunk, before: _Version, after: _Version) -> Hunk:
    """A hunk belongs to what holds its first added line of any text or, failing that, its first removed one."""
    changed = [item for item in hunk.numbered() if item[2][0] != " "]
    old, new, line = min(changed, key=lambda item: (not item[2][1:].strip(), item[2][0] == "-"))
    holder = enclosing(after.definitions, new) if line[0] == "+" else enclosing(before.definitions, old)
    return replace(hunk, symbol=holder.name) if holder else hunk
