"""What is found out about a change, as plain data. A span on the old side names its snapshot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from forensics.findings import Finding, Span
from forensics.snapshots.base import Snapshot
from forensics.source.roles import Role
from forensics.source.symbols.model import DefinitionKind

# The hazards that `scan` finds in some files of a snapshot.
Scan = Callable[[Snapshot, Sequence[str]], Sequence[Finding]]


class Action(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    RENAMED = "renamed"
    # To another file, under the same name.
    MOVED = "moved"
    CHANGED = "changed"


@dataclass(frozen=True)
class DefinitionChange:
    action: Action
    kind: DefinitionKind
    # Qualified. A removed definition has its old name here.
    name: str
    role: Role
    # None on the side that lacks it.
    span: Span | None
    old_span: Span | None
    # Set if it was renamed.
    old_name: str | None = None
    # Both are set if a function's parameters or result changed.
    signature: str | None = None
    old_signature: str | None = None

    @property
    def place(self) -> Span:
        """Where it is, or else where it was."""
        place = self.span or self.old_span
        assert place
        return place


@dataclass(frozen=True)
class Share:
    """The part of a change that has one role. A source file with tests in it has a part in two."""

    role: Role
    paths: tuple[str, ...]
    added: int
    removed: int


@dataclass(frozen=True)
class Outline:
    # By file and line. The members of an added or removed class are not listed.
    definitions: tuple[DefinitionChange, ...] = ()
    # Only the roles that the change has, in the order of `Role`.
    shares: tuple[Share, ...] = ()

    @property
    def tests(self) -> tuple[str, ...]:
        """The files in which tests changed."""
        return next((share.paths for share in self.shares if share.role is Role.TEST), ())


@dataclass(frozen=True)
class Copy:
    """Code that still reads as the fixed code did."""

    span: Span
    # How it begins, on one line.
    text: str
    # The lines that it copies, on the old side.
    fixed: Span
    # The definition that holds it.
    symbol: str | None = None
    # The searched folder, as typed, if it lies in one.
    repository: str | None = None
    # What `scan` finds there.
    hazard: Finding | None = None
    # The other lines of the same function that the change would apply to.
    also: tuple[int, ...] = ()


@dataclass(frozen=True)
class Use:
    span: Span
    text: str


@dataclass(frozen=True)
class StaleName:
    """A name that the change removed or renamed, and that is still used."""

    name: str
    # Where it was defined, on the old side.
    defined: Span
    uses: tuple[Use, ...]
    # Its new name, if it was renamed.
    successor: str | None = None


@dataclass(frozen=True)
class LeftBehind:
    copies: tuple[Copy, ...] = ()
    names: tuple[StaleName, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.copies or self.names)


class Boundary(StrEnum):
    """Why a trail ends in a commit that may not have written the code."""

    IMPORT = "import"
    SHALLOW = "shallow"


@dataclass(frozen=True)
class Origin:
    """A commit that may have brought what a change fixes."""

    commit: str
    author: str
    date: date
    subject: str
    # From this commit to the fix.
    age_days: int
    # The lines that lead to it, as they stood before the fix.
    lines: tuple[Span, ...]
    # The names of the signals that point at it, the strongest first, and a sentence for each.
    basis: tuple[str, ...]
    reasons: tuple[str, ...]
    sure: bool = False
    boundary: Boundary | None = None


@dataclass(frozen=True)
class StatedOrigin:
    """What a `Fixes:` line of the fix's message says."""

    written: str
    # None if the repository has no such commit before the fix.
    commit: str | None
    # Its place among the candidates, from 1, if it is one.
    rank: int | None


@dataclass(frozen=True)
class Origins:
    # The fix, or the lines that were asked about.
    subject: str
    # The best first.
    candidates: tuple[Origin, ...]
    stated: tuple[StatedOrigin, ...] = ()
    # How many edited files were not followed, in a change that has too many.
    skipped: int = 0
    # How many of the candidates are so close to the best that the evidence cannot part them.
    contenders: int = 1
