"""The words that every part shares. Lines and columns count from 1, and columns count characters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from forensics.errors import ForensicsError, Gap

if TYPE_CHECKING:
    from forensics.memory.evidence import ModelEvidence


class Verdict(StrEnum):
    HOLDS = "holds"
    MOVED = "moved"
    REFUTED = "refuted"
    DEPENDS = "depends"
    SECOND_HAND = "second-hand"
    UNVERIFIED = "unverified"


WRONG = frozenset({Verdict.MOVED, Verdict.REFUTED})
_EXCERPT_MARGIN, _EXCERPT_LINES = 2, 400


@dataclass(frozen=True, order=True)
class Location:
    path: str
    line: int
    column: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Span:
    """Lines of a file, `end` included. `snapshot` is set when they are not in the tree under review."""

    path: str
    start: int
    end: int
    snapshot: str | None = None

    @property
    def lines(self) -> str:
        return str(self.start) if self.start == self.end else f"{self.start}-{self.end}"

    def __str__(self) -> str:
        return f"{self.path}:{self.lines}"


@dataclass(frozen=True, order=True)
class Edit:
    """Replaces `old`, which begins at `at`, with `new`. Either may span lines, which end in line feeds."""

    at: Location
    old: str
    new: str

    @property
    def end(self) -> Location:
        """Just after `old`."""
        *whole, last = self.old.split("\n")
        return Location(self.at.path, self.at.line + len(whole), len(last) + (1 if whole else self.at.column))


@dataclass(frozen=True)
class Fix:
    edits: tuple[Edit, ...]
    safe: bool


class Excerpt(NamedTuple):
    """Source shown as evidence: `lines` begin at `first_line`, and `span` is the part that matters."""

    title: str
    span: Span
    first_line: int
    lines: tuple[str, ...]

    @property
    def left_out(self) -> int:
        """How many lines at the end of the span were cut."""
        return max(0, self.span.end + 1 - self.first_line - len(self.lines))


def excerpt(title: str, span: Span, between: Callable[[int, int], Sequence[str]]) -> Excerpt:
    """`between` gives the source from one line to another."""
    first = max(1, span.start - _EXCERPT_MARGIN)
    last = min(span.end + _EXCERPT_MARGIN, first + _EXCERPT_LINES - 1)
    return Excerpt(title, span, first, tuple(between(first, last)))


class Related(NamedTuple):
    """Another place that bears on a finding, such as a line that made an alias."""

    span: Span
    note: str


@dataclass(frozen=True)
class Finding:
    """One statement and its verdict. All text is plain; what we word ourselves comes from `messages.say`."""

    rule: str
    verdict: Verdict
    at: Location
    stated: str
    observed: str
    # Just after the statement.
    end: Location | None = None
    cited: Span | None = None
    actual: Span | None = None
    basis: tuple[str, ...] = ()
    fix: Fix | None = None
    # The text to write in place of what is stated, where that is known.
    replacement: str | None = None
    id: str | None = None
    # The files of the tree that the statement is about, or was: `check --citing` selects by them.
    about: tuple[str, ...] = ()
    # Names what went wrong, where that shows in many places. Text output gives findings that share one a single entry.
    cause: str = ""
    # The sentence in which the statement stands.
    context: str = ""
    # How the cited path led to a file.
    resolution: str = ""
    # Lines shown under `observed`: operands, a counterexample, the difference from a quote.
    notes: tuple[str, ...] = ()
    # The steps behind the verdict, which only --explain shows.
    reasoning: tuple[str, ...] = ()
    related: tuple[Related, ...] = ()
    excerpts: tuple[Excerpt, ...] = ()
    models: tuple[ModelEvidence, ...] = ()
    # The cited code is in place but was edited, so the prose may be out of date.
    reread: bool = False
    # What this checkout lacks of the evidence, so that a whole one might give another verdict.
    gap: Gap | None = None
    # Set by the gate: whether it fails the run, and whether a baseline or --since excuses it.
    failing: bool = False
    known: bool = False
    # It was already wrong at --since or, in a report, before the change. Only the first excuses it.
    older: bool = False

    @property
    def files(self) -> list[str]:
        """Those of the tree under review on which the verdict rests."""
        spans = (self.actual, *(each.span for each in self.related))
        return [*self.about, *(span.path for span in spans if span and not span.snapshot)]

    @property
    def is_discrepancy(self) -> bool:
        """A declared claim that nothing decides counts, because its author asked for a decision."""
        return self.verdict in WRONG or (self.rule == "claim" and self.verdict is Verdict.UNVERIFIED)


class Remark(NamedTuple):
    """Worth a reader's attention, but no verdict on a statement."""

    rule: str
    message: str
    at: Location | None = None
    items: tuple[str, ...] = ()


class Problem(NamedTuple):
    """A file that could not be checked. It fails the run, and the other files are still checked."""

    path: str
    message: str
    hint: str | None = None
    gap: Gap | None = None

    @classmethod
    def of(cls, path: str, error: ForensicsError) -> Problem:
        return cls(path, error.message, error.hint, error.gap)

    @property
    def line(self) -> int:
        """A message about one line begins with its place, as in "notes.md:12: "."""
        number = self.message.removeprefix(f"{self.path}:").partition(":")[0]
        return int(number) if number.isdecimal() else 1


class Hazards(NamedTuple):
    """What a change does to the hazards of the kernels that it touches."""

    introduced: tuple[Finding, ...]
    # As they stood on the old side.
    fixed: tuple[Finding, ...]
    left: tuple[Finding, ...]
    undecided: tuple[Finding, ...]
    # The kernels that could not be read.
    problems: tuple[Problem, ...] = ()

    @property
    def unverified(self) -> int:
        return len(self.undecided)


Outcome = Finding | Remark | Problem
