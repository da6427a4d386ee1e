"""The facts from which a write-up of a change is drafted, and the choice of the code that it quotes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from forensics.ascendc.lifetime.model import Lifetime
from forensics.changes.hunks import without_context
from forensics.changes.model import Change, Hunk
from forensics.findings import Finding, Span, Verdict
from forensics.investigate.code import Code, read_text
from forensics.investigate.model import Action, DefinitionChange, LeftBehind, Origins, Outline
from forensics.investigate.origin.blame import runs
from forensics.investigate.origin.hazard import instruction_of
from forensics.snapshots.base import Snapshot
from forensics.source.roles import Role

_MOST_QUOTED = 4
# A longer definition is quoted in pieces, with so many lines around each edit.
_LONGEST_WHOLE, _MARGIN = 24, 4
# The first is what the write-up is about, and is quoted whole more readily.
_LONGEST_FIRST = 80
_MOST_PIECES, _LONGEST_PIECE = 4, 40


@dataclass(frozen=True)
class Authorship:
    commit: str
    author: str
    date: date
    subject: str


@dataclass(frozen=True)
class Quoted:
    """A definition that the change edited."""

    definition: DefinitionChange
    edits: tuple[Hunk, ...]
    # On the old side: all of it, or the parts around the edits.
    pieces: tuple[Span, ...]


@dataclass(frozen=True)
class Hazard:
    finding: Finding
    # The same hazard at other instructions of its file.
    alike: tuple[Finding, ...]
    is_fixed: bool
    # Of the buffer that its instruction writes, where the hazard stands.
    before: Lifetime | None = None
    # Of the buffer that the fix put in its function.
    after: Lifetime | None = None


@dataclass(frozen=True)
class Draft:
    old: Snapshot
    new: Snapshot
    # What citations of each side begin with. The work tree has none.
    old_pin: str | None
    new_pin: str | None
    # Set if the change is one commit.
    commit: Authorship | None
    change: Change
    outline: Outline
    quoted: tuple[Quoted, ...]
    # None where there is no history.
    origins: Origins | None
    left_behind: LeftBehind
    hazards: tuple[Hazard, ...]


def quoted(old: Snapshot, change: Change, outline: Outline, hazards: Sequence[Finding]) -> Iterator[Quoted]:
    """Definitions of the source, and first those that had a hazard."""
    edited = [each for each in outline.definitions if each.action is Action.CHANGED]
    edited = [each for each in edited if each.role is Role.SOURCE] or edited
    edited.sort(key=lambda each: not any(holds(each.old_span, hazard) for hazard in hazards))
    hunks = {file.path: file.hunks for file in change.files}
    for definition in edited[:_MOST_QUOTED]:
        span = definition.old_span
        assert span
        edits = [
            edit for edit in without_context(hunks[definition.place.path]) if _touches(edit, span, definition.place)
        ]
        code = Code(span.path, read_text(old, span.path))
        is_whole = span.end - span.start < (_LONGEST_FIRST if definition is edited[0] else _LONGEST_WHOLE)
        pieces = (span,) if is_whole else tuple(_pieces(code, span, edits))
        yield Quoted(definition, tuple(edits), pieces[:_MOST_PIECES])


def grouped(findings: Sequence[Finding], is_fixed: bool) -> list[Hazard]:
    """The certain ones first."""
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for each in sorted(findings, key=lambda finding: finding.verdict is not Verdict.REFUTED):
        groups.setdefault((each.at.path, each.rule, each.verdict, instruction_of(each)), []).append(each)
    return [Hazard(first, tuple(rest), is_fixed) for first, *rest in groups.values()]


def holds(span: Span | None, hazard: Finding) -> bool:
    return span is not None and span.path == hazard.at.path and span.start <= hazard.at.line <= span.end


def _touches(edit: Hunk, old: Span, new: Span) -> bool:
    sides = (edit.old_first, edit.old_count, old), (edit.new_first, edit.new_count, new)
    return any(count and first <= span.end and span.start < first + count for first, count, span in sides)


def _pieces(code: Code, span: Span, edits: Sequence[Hunk]) -> Iterator[Span]:
    near = (range(edit.old_first - _MARGIN, edit.old_first + edit.old_count + _MARGIN) for edit in edits)
    for first, last in runs(line for lines in near for line in lines if span.start <= line <= span.end):
        if filled := [line for line in range(first, last + 1)[:_LONGEST_PIECE] if code.lines[line - 1].strip()]:
            yield Span(span.path, filled[0], filled[-1], span.snapshot)
