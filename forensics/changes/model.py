"""A comparison's result, as plain data."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    MODIFIED = "modified"
    ADDED = "added"
    DELETED = "deleted"
    RENAMED = "renamed"
    MODE = "mode"


@dataclass(frozen=True, slots=True)
class Hunk:
    """Ranges are git's: where a count is 0, the start is the line before the gap."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    symbol: str | None = None
    # Each begins with "-", "+" or " ", and has no line end.
    lines: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FileChange:
    path: str
    status: Status
    old_path: str | None = None
    binary: bool = False
    old_mode: str | None = None
    new_mode: str | None = None
    added: int = 0
    removed: int = 0
    # How many of the added and removed lines are only a comment or blank.
    added_comments: int = 0
    removed_comments: int = 0
    # None where it cannot be known: a binary file, or a file in a saved patch.
    old_lines: int | None = None
    new_lines: int | None = None
    hunks: tuple[Hunk, ...] = ()


@dataclass(frozen=True, slots=True)
class Totals:
    files: int
    unchanged: int
    hunks: int
    added: int
    removed: int


@dataclass(frozen=True, slots=True)
class Change:
    old_name: str
    new_name: str
    files: tuple[FileChange, ...]
    # The paths that are byte-identical.
    unchanged: tuple[str, ...] = ()

    @property
    def totals(self) -> Totals:
        return Totals(
            files=len(self.files),
            unchanged=len(self.unchanged),
            hunks=sum(len(file.hunks) for file in self.files),
            added=sum(file.added for file in self.files),
            removed=sum(file.removed for file in self.files),
        )
