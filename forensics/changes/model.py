"""A comparison's result, as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    MODIFIED = "modified"
    ADDED = "added"
    DELETED = "deleted"
    RENAMED = "renamed"
    MODE = "mode"

    @classmethod
    def of(cls, old_mode: str | None, new_mode: str | None, renamed: bool, same_content: bool) -> "Status":
        """A side that lacks the file has no mode."""
        if new_mode is None:
            return cls.DELETED
        if old_mode is None:
            return cls.ADDED
        if renamed:
            return cls.RENAMED
        return cls.MODE if same_content and is_same_kind(old_mode, new_mode) else cls.MODIFIED


def is_same_kind(old_mode: str, new_mode: str) -> bool:
    """Both are files, both links or both submodules."""
    return old_mode[:2] == new_mode[:2]


class Ending(StrEnum):
    LF = "LF"
    CRLF = "CRLF"
    NONE = "none"


@dataclass(frozen=True)
class Hunk:
    """Ranges are git's: where a count is 0, the start is the line before the gap."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    symbol: str | None = None
    # Its lines, joined by line feeds. Most outputs never need them apart.
    text: str = ""
    # How the removed and the added lines end, since `text` cannot show a change in that.
    old_ending: Ending = Ending.LF
    new_ending: Ending = Ending.LF

    @property
    def lines(self) -> list[str]:
        """Each begins with "-", "+" or " ", and has no line end."""
        return self.text.split("\n") if self.text else []

    @property
    def length(self) -> int:
        return self.text.count("\n") + bool(self.text)

    @property
    def old_first(self) -> int:
        """The first old line in the hunk or, if it has none, after it."""
        return self.old_start + (self.old_count == 0)

    @property
    def new_first(self) -> int:
        return self.new_start + (self.new_count == 0)

    def numbered(self) -> Iterator[tuple[int, int, str]]:
        """Each line with its old and new number. On the side that lacks it, the number is the next line's."""
        old, new = self.old_first, self.new_first
        for line in self.lines:
            yield old, new, line
            old += line[0] != "+"
            new += line[0] != "-"


# Stands for the length of a file whose end nobody knows.
ENDLESS = 1 << 62


class Fate(StrEnum):
    UNCHANGED = "unchanged"
    SHIFTED = "shifted"
    REPLACED = "replaced"
    REMOVED = "removed"
    INSERTED = "inserted"


@dataclass(frozen=True, slots=True)
class Stretch:
    """Lines that share one fate. A side that has none is an empty range, which starts at the line after the gap."""

    fate: Fate
    old: range
    new: range

    @property
    def shift(self) -> int:
        return self.new.start - self.old.start

    @property
    def is_endless(self) -> bool:
        return self.old.stop > ENDLESS

    @property
    def is_kept(self) -> bool:
        return self.fate in (Fate.UNCHANGED, Fate.SHIFTED)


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
    # Filled only on request, and only for a text file that both sides have.
    line_map: tuple[Stretch, ...] = ()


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
    # How many commits a saved patch holds; 0 where snapshots were compared. A patch is silent on other files.
    patches: int = 0

    @property
    def totals(self) -> Totals:
        return Totals(
            files=len(self.files),
            unchanged=len(self.unchanged),
            hunks=sum(len(file.hunks) for file in self.files),
            added=sum(file.added for file in self.files),
            removed=sum(file.removed for file in self.files),
        )
