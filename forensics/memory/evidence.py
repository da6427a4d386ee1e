"""A run of the model as plain, bounded data for display. Ranges are half-open, and count from 0."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from forensics.memory.spans import Span


class Mark(StrEnum):
    """What a stretch of a picture shows. Where several must share a cell, the last of these wins."""

    EMPTY = "uninitialised"
    INPUT = "input"
    SLOT = "slot"
    READ = "read"
    DATA = "written"
    PADDING = "padding"
    STALE = "not-copied"
    SHARED = "shared"
    DAMAGED = "damaged"
    CLOBBERED = "read-after-overwrite"


@dataclass(frozen=True)
class Assumptions:
    step: int
    ahead: int
    order: str
    chip: str | None = None


@dataclass(frozen=True)
class Ranges:
    """`count` numbers in all, the first of which are in `spans`; `more` spans were left out."""

    count: int
    spans: tuple[Span, ...]
    more: int = 0


@dataclass(frozen=True)
class Window:
    buffer: str
    start: int
    end: int


@dataclass(frozen=True)
class StepRow:
    number: int
    # How many steps were left out between the row above and this one.
    skipped: int
    # Elements, or for a copy bytes.
    items: Span
    reads: tuple[Window, ...]
    write: Window
    # The items that were read after an earlier step had overwritten them.
    lost: Ranges


@dataclass(frozen=True)
class Operation:
    # Its place in the run, from 1.
    number: int
    text: str
    # "elements" or "bytes".
    unit: str = "elements"
    step_count: int = 0
    steps: tuple[StepRow, ...] = ()


@dataclass(frozen=True)
class Block:
    rows: Span
    columns: Span


@dataclass(frozen=True)
class Group:
    """The elements that share a fate: "intact", "damaged", "padding" or "unwritten"."""

    fate: str
    elements: Ranges
    # The elements of `elements.spans` again, if the view has columns.
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Sample:
    """A damaged element's real value. None is unknown."""

    index: int
    expected: int | float | None
    actual: int | float | None


@dataclass(frozen=True)
class Output:
    """How the elements of a buffer that was written end up."""

    buffer: str
    dtype: str
    at: int
    count: int
    columns: int | None
    groups: tuple[Group, ...]
    samples: tuple[Sample, ...]


@dataclass(frozen=True)
class Danger:
    kind: str
    # The number of the operation, if one is to blame.
    operation: int | None
    message: str


class Segment(NamedTuple):
    start: int
    end: int
    mark: Mark


@dataclass(frozen=True)
class Strip:
    label: str
    segments: tuple[Segment, ...]


@dataclass(frozen=True)
class Picture:
    """Strips over the bytes `start` to `end` of a buffer that is `size` bytes long."""

    title: str
    start: int
    end: int
    size: int
    strips: tuple[Strip, ...]


@dataclass(frozen=True)
class Citing:
    """A claim that rests on a run, and the point of its sweep at which it made that run."""

    id: str | None
    says: str
    verdict: str
    point: str


@dataclass(frozen=True)
class ModelEvidence:
    assumptions: Assumptions
    operations: tuple[Operation, ...]
    outputs: tuple[Output, ...]
    hazards: tuple[Danger, ...]
    pictures: tuple[Picture, ...]
    # Of the whole run, where the tuples above may have been cut short.
    operation_count: int
    hazard_count: int
    corrupt: Ranges
    overrun: int
    # What this run stands for, such as the point of a sweep. The user's own text, or a message.
    title: str = ""
    # Set only where a run is shown apart from its findings.
    claims: tuple[Citing, ...] = ()


_RANKS = {mark: rank for rank, mark in enumerate(Mark)}


def in_painting_order(segments: Iterable[Segment]) -> list[Segment]:
    return sorted(segments, key=lambda segment: _RANKS[segment.mark])


def cells(segments: Iterable[Segment], start: int, width: int, count: int) -> list[Mark | None]:
    """`count` cells of `width` bytes from `start` on. The worst mark wins, so one bad byte is never lost from sight."""
    marks: list[Mark | None] = [None] * count
    for segment in in_painting_order(segments):
        first, last = max((segment.start - start) // width, 0), min(-((start - segment.end) // width), count)
        marks[first : max(first, last)] = [segment.mark] * (last - first)
    return marks
