"""Follows where each byte came from, through instructions in sequence."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from forensics.memory.buffers import Buffer
from forensics.memory.hazards import Hazard, HazardKind
from forensics.memory.instructions import Compute, Copy, Instruction, Read, Use, operands
from forensics.memory.runs import Runs, Work
from forensics.memory.schedule import Schedule
from forensics.memory.spans import Span, merged


class State(Enum):
    INPUT = auto()
    UNINITIALISED = auto()
    # Past the end of the buffer, and never written.
    OUTSIDE = auto()
    DATA = auto()
    PADDING = auto()
    # Padding in global memory, where there was or should be data.
    POLLUTED = auto()
    # Made from bytes that were not the data.
    DAMAGED = auto()
    # Old data that a copy should have replaced.
    STALE = auto()


SOUND = (State.INPUT, State.DATA)
PADDED = (State.PADDING, State.POLLUTED)
_VACANT = (State.UNINITIALISED, State.OUTSIDE, State.PADDING)
_BAD_READS = {
    State.UNINITIALISED: HazardKind.UNINITIALISED,
    State.PADDING: HazardKind.PADDING_READ,
    State.POLLUTED: HazardKind.PADDING_READ,
}


class Origin(NamedTuple):
    state: State
    # The instruction that left the byte so.
    writer: int | None = None


_INPUT, _UNINITIALISED, _OUTSIDE = Origin(State.INPUT), Origin(State.UNINITIALISED), Origin(State.OUTSIDE)


def initial(buffer: Buffer, work: Work) -> Runs[Origin]:
    runs = Runs(_OUTSIDE, work)
    runs.put(0, buffer.bytes, _INPUT if buffer.initialised else _UNINITIALISED)
    return runs


class Provenance:
    """An item that is not overwritten is read as it was before its instruction, so no state is kept between steps."""

    def __init__(
        self, ops: Sequence[Instruction], schedule: Schedule, lost: Mapping[int, Sequence[Span]], work: Work
    ) -> None:
        self.work = work
        buffers = dict.fromkeys(operand.buffer for op in ops for operand in operands(op))
        self.memory = {buffer: initial(buffer, self.work) for buffer in buffers}
        self.found: list[Hazard] = []
        self._schedule = schedule
        self._lost = lost
        for index, op in enumerate(ops):
            self._execute(index, op)
        self._find_padding_left()

    def _execute(self, index: int, op: Instruction) -> None:
        if isinstance(op, Compute):
            self._compute(index, op)
        elif isinstance(op, Copy):
            self._copy(index, op)
        elif isinstance(op, Use):
            self._unsound(index, op.reads())

    def _find_padding_left(self) -> None:
        for buffer, runs in self.memory.items():
            left: dict[int | None, list[Span]] = {}
            for start, end, origin in runs.between(0, buffer.bytes if buffer.space == "gm" else 0):
                if origin.state is State.POLLUTED:
                    left.setdefault(origin.writer, []).append((start, end))
            self.found += [Hazard(HazardKind.PADDING_LEFT, writer, buffer, spans) for writer, spans in left.items()]

    def _compute(self, index: int, op: Compute) -> None:
        wrong = [(first, last) for first, last, _ in self._unsound(index, op.reads())]
        target, damaged = self.memory[op.dst.buffer], Origin(State.DAMAGED, index)
        target.put(op.dst.at, op.dst.address(op.count), Origin(State.DATA, index))
        for first, last in merged([*wrong, *self._lost.get(index, ())]):
            target.put(op.dst.address(first), op.dst.address(last), damaged)

    def _copy(self, index: int, op: Copy) -> None:
        moved_padding = State.POLLUTED if op.dst.buffer.space == "gm" else State.PADDING
        items = Runs(State.DATA, self.work)
        for first, last, state in self._unsound(index, op.reads()):
            items.put(first, last, moved_padding if state in PADDED else State.DAMAGED)
        for first, last in self._lost.get(index, ()):
            items.put(first, last, State.DAMAGED)
        target = self.memory[op.dst.buffer]
        for start, end in op.dropped():
            for first, last, old in target.between(start, end):
                target.put(first, last, Origin(State.STALE, index) if old.state in SOUND else old)
        for burst in self._schedule.in_order(op.bursts):
            at, first = op.target(burst), burst * op.asked
            for start, end, state in items.between(first, first + op.payload):
                target.put(at + start - first, at + end - first, Origin(state, index))
            for start, end, old in target.between(at + op.asked, at + op.moved):
                target.put(start, end, Origin(State.PADDING if old.state in _VACANT else moved_padding, index))

    def _unsound(self, index: int, reads: Iterable[Read]) -> list[tuple[int, int, State]]:
        """The items whose source is not data. Reading padding, or what was never written, is a hazard too."""
        unsound = []
        bad: dict[tuple[HazardKind, Buffer], list[Span]] = {}
        for read in reads:
            runs = self.memory[read.buffer].between(read.start, read.end)
            self.work.spend(len(runs))
            for start, end, (state, _) in runs:
                if state not in SOUND:
                    unsound.append((*read.items_in(start, end), state))
                    if kind := _BAD_READS.get(state):
                        bad.setdefault((kind, read.buffer), []).append((start, end))
        self.found += [Hazard(kind, index, buffer, merged(spans)) for (kind, buffer), spans in bad.items()]
        return unsound
