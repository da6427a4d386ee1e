"""Runs instructions in sequence, and follows where each byte came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, NamedTuple

from forensics.memory import hazards
from forensics.memory.arguments import choice, instance, whole
from forensics.memory.buffers import Buffer
from forensics.memory.chip import Chip
from forensics.memory.hazards import Bounds, Hazard, Kind
from forensics.memory.instructions import Compute, Copy, Instruction, Read, Slot, Use, Writer, operands
from forensics.memory.operations import as_instructions
from forensics.memory.overlap import overwritten
from forensics.memory.runs import Runs, Work
from forensics.memory.schedule import ORDERS, Schedule
from forensics.memory.spans import Span, listed, merged, total

DEFAULT_BLOCK = 32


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
    State.UNINITIALISED: Kind.UNINITIALISED,
    State.PADDING: Kind.PADDING_READ,
    State.POLLUTED: Kind.PADDING_READ,
}


class Origin(NamedTuple):
    state: State
    # The instruction that left the byte so.
    writer: int | None = None


_INPUT, _UNINITIALISED, _OUTSIDE = Origin(State.INPUT), Origin(State.UNINITIALISED), Origin(State.OUTSIDE)


@dataclass(frozen=True, eq=False)
class Result:
    noun: ClassVar[str] = "the result of a run"
    ops: tuple[Instruction, ...]
    schedule: Schedule
    bounds: Bounds
    chip: Chip | None
    memory: Mapping[Buffer, Runs[Origin]]
    # For each instruction that overwrote its own input, the items that it lost.
    lost: Mapping[int, Sequence[Span]]
    found: tuple[Hazard, ...]
    # The steps that the run cost, for callers with a budget of their own.
    work: int

    @property
    def corrupt(self) -> list[int]:
        """The elements whose source bytes their own instruction overwrote before reading them."""
        return listed(self.corrupt_spans, "corrupt elements to list (corrupt_count has no limit)")

    @property
    def corrupt_count(self) -> int:
        return total(self.corrupt_spans)

    @cached_property
    def corrupt_spans(self) -> list[Span]:
        return merged(span for hazard in self.of_kind(Kind.OVERLAP) for span in hazard.spans)

    @cached_property
    def overrun(self) -> int:
        """How many bytes were written past the end of a buffer. One that is written twice counts once."""
        outside: dict[Buffer | None, list[Span]] = {}
        for hazard in self.of_kind(Kind.OVERRUN):
            if hazard.culprit is not None and not isinstance(self.ops[hazard.culprit], Slot):
                outside.setdefault(hazard.buffer, []).extend(hazard.spans)
        return sum(total(merged(spans)) for spans in outside.values())

    @property
    def hazards(self) -> list[str]:
        return sorted({hazard.kind.value for hazard in self.found})

    def of_kind(self, kind: Kind) -> list[Hazard]:
        return [hazard for hazard in self.found if hazard.kind is kind]

    def __repr__(self) -> str:
        step, ahead, order = self.schedule
        return f'run(..., step={step}, ahead={ahead}, order="{order}")'


def run(
    ops: Instruction | Sequence[Instruction],
    step: int = 256,
    ahead: int = 0,
    order: str = "up",
    *,
    chip: Chip | None = None,
    block: int | None = None,
    capacity: int | None = None,
    line: int | None = None,
) -> Result:
    """Carry out `ops` under these assumptions. `block`, `capacity` and `line` default to the chip's."""
    instructions = as_instructions(ops)
    schedule = Schedule(whole(step, "step", 1), whole(ahead, "ahead"), choice(order, "order", ORDERS))
    bounds = _bounds(chip, block, capacity, line)
    machine = _Machine(schedule, (operand.buffer for op in instructions for operand in operands(op)))
    for index, op in enumerate(instructions):
        machine.execute(index, op)
        machine.found += hazards.of_instruction(index, op, bounds)
    machine.find_padding_left()
    machine.found += hazards.of_layout(instructions, machine.memory, bounds, machine.work)
    found = tuple(machine.found)
    return Result(instructions, schedule, bounds, chip, machine.memory, machine.lost, found, machine.work.steps)


def initial(buffer: Buffer, work: Work) -> Runs[Origin]:
    runs = Runs(_OUTSIDE, work)
    runs.put(0, buffer.bytes, _INPUT if buffer.initialised else _UNINITIALISED)
    return runs


def _bounds(chip: Chip | None, block: int | None, capacity: int | None, line: int | None) -> Bounds:
    usual = Bounds(DEFAULT_BLOCK, None, None)
    if chip is not None:
        usual = Bounds(instance(chip, Chip, "chip", "a chip's name").block, chip.ub, chip.cache_line)
    return Bounds(
        usual.block if block is None else whole(block, "block", 1),
        usual.capacity if capacity is None else whole(capacity, "capacity"),
        usual.line if line is None else whole(line, "line"),
    )


class _Machine:
    """An item that is not overwritten is read as it was before its instruction, so no state is kept between steps."""

    def __init__(self, schedule: Schedule, buffers: Iterable[Buffer]) -> None:
        self.schedule = schedule
        self.work = Work()
        self.memory = {buffer: initial(buffer, self.work) for buffer in dict.fromkeys(buffers)}
        self.lost: dict[int, Sequence[Span]] = {}
        self.found: list[Hazard] = []

    def execute(self, index: int, op: Instruction) -> None:
        if isinstance(op, Compute):
            self._compute(index, op)
        elif isinstance(op, Copy):
            self._copy(index, op)
        elif isinstance(op, Use):
            self._unsound(index, op.reads())

    def find_padding_left(self) -> None:
        for buffer, runs in self.memory.items():
            left: dict[int | None, list[Span]] = {}
            for start, end, origin in runs.between(0, buffer.bytes if buffer.space == "gm" else 0):
                if origin.state is State.POLLUTED:
                    left.setdefault(origin.writer, []).append((start, end))
            self.found += [Hazard(Kind.PADDING_LEFT, writer, buffer, spans) for writer, spans in left.items()]

    def _compute(self, index: int, op: Compute) -> None:
        op.items_per_step(self.schedule.step)
        wrong = [(first, last) for first, last, _ in self._unsound(index, op.reads())]
        target = self.memory[op.dst.buffer]
        target.put(op.dst.at, op.dst.address(op.count), Origin(State.DATA, index))
        for first, last in merged([*wrong, *self._overwritten(index, op, 1)]):
            target.put(op.dst.address(first), op.dst.address(last), Origin(State.DAMAGED, index))

    def _copy(self, index: int, op: Copy) -> None:
        self.work.spend(op.bursts)
        moved_padding = State.POLLUTED if op.dst.buffer.space == "gm" else State.PADDING
        items = Runs(State.DATA, self.work)
        for first, last, state in self._unsound(index, op.reads()):
            items.put(first, last, moved_padding if state in PADDED else State.DAMAGED)
        for first, last in self._overwritten(index, op, op.src.dtype.size):
            items.put(first, last, State.DAMAGED)
        target = self.memory[op.dst.buffer]
        for start, end in op.dropped():
            for first, last, old in target.between(start, end):
                target.put(first, last, Origin(State.STALE, index) if old.state in SOUND else old)
        for burst in self.schedule.in_order(op.bursts):
            at, first = op.target(burst), burst * op.asked
            for start, end, state in items.between(first, first + op.payload):
                target.put(at + start - first, at + end - first, Origin(state, index))
            for start, end, old in target.between(at + op.asked, at + op.moved):
                target.put(start, end, Origin(State.PADDING if old.state in _VACANT else moved_padding, index))

    def _unsound(self, index: int, reads: Iterable[Read]) -> list[tuple[int, int, State]]:
        """The items whose source is not data. Reading padding, or what was never written, is a hazard too."""
        unsound = []
        bad: dict[tuple[Kind, Buffer], list[Span]] = {}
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

    def _overwritten(self, index: int, op: Writer, items_per_element: int) -> Sequence[Span]:
        if lost := overwritten(op, self.schedule, self.work):
            self.lost[index] = lost
            elements = merged((first // items_per_element, -(-last // items_per_element)) for first, last in lost)
            self.found.append(Hazard(Kind.OVERLAP, index, op.dst.buffer, elements))
        return lost
