"""A run of the model. What each instruction overwrites is found at once, and all else when it is asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from forensics.memory import hazards
from forensics.memory.arguments import choice, instance, whole
from forensics.memory.buffers import Buffer
from forensics.memory.chip import Chip
from forensics.memory.hazards import Bounds, Hazard, HazardKind
from forensics.memory.instructions import Compute, Copy, Instruction, Slot, Writer
from forensics.memory.operations import as_instructions
from forensics.memory.overlap import overwritten
from forensics.memory.provenance import Origin, Provenance
from forensics.memory.runs import Runs, Work
from forensics.memory.schedule import ORDERS, Schedule
from forensics.memory.spans import Span, listed, merged, total

DEFAULT_BLOCK = 32
_USUAL_BOUNDS = Bounds(DEFAULT_BLOCK, None, None)
# Each separate stretch that is read or lost is handled about this many times before it is shown.
_STEPS_PER_PIECE = 4
# A run of so few pieces can reach no limit. A larger one is finished at once, so that `run` is what refuses it.
_SURELY_SMALL = 12 * _STEPS_PER_PIECE


@dataclass(eq=False)
class Result:
    noun: ClassVar[str] = "the result of a run"
    ops: tuple[Instruction, ...]
    schedule: Schedule
    bounds: Bounds
    chip: Chip | None
    # For each instruction that overwrote its own input, the items that it lost.
    lost: Mapping[int, Sequence[Span]]
    # The steps that the run cost, for callers with a budget of their own.
    work: int

    @property
    def corrupt(self) -> list[int]:
        """The elements whose source bytes their own instruction overwrote before reading them."""
        return listed(self.corrupt_spans, "corrupt elements to list (corrupt_count has no limit)")

    @property
    def corrupt_count(self) -> int:
        return total(self.corrupt_spans)

    @property
    def corrupt_spans(self) -> list[Span]:
        return merged([span for index in self.lost for span in self._lost_elements(index)])

    @cached_property
    def overrun(self) -> int:
        """How many bytes were written past the end of a buffer. One that is written twice counts once."""
        outside: dict[Buffer | None, list[Span]] = {}
        for hazard in self.of_kind(HazardKind.OVERRUN):
            if hazard.culprit is not None and not isinstance(self.ops[hazard.culprit], Slot):
                outside.setdefault(hazard.buffer, []).extend(hazard.spans)
        return sum(total(merged(spans)) for spans in outside.values())

    @property
    def hazards(self) -> list[str]:
        return sorted({hazard.kind.value for hazard in self.found})

    @property
    def memory(self) -> Mapping[Buffer, Runs[Origin]]:
        """How each buffer ends up."""
        return self._provenance.memory

    @cached_property
    def found(self) -> tuple[Hazard, ...]:
        found = []
        for index, op in enumerate(self.ops):
            if index in self.lost and isinstance(op, Writer):
                found.append(Hazard(HazardKind.OVERLAP, index, op.dst.buffer, self._lost_elements(index)))
            found += hazards.of_instruction(index, op, self.bounds)
        layout = hazards.of_layout(self.ops, self.memory, self.bounds, self._provenance.work)
        return (*found, *self._provenance.found, *layout)

    def of_kind(self, kind: HazardKind) -> list[Hazard]:
        return [hazard for hazard in self.found if hazard.kind is kind]

    def finish(self) -> None:
        """Find every hazard now, and count the work that it took."""
        self.work = len(self.found) + self._provenance.work.steps

    @cached_property
    def _provenance(self) -> Provenance:
        return Provenance(self.ops, self.schedule, self.lost, Work(self.work))

    def _lost_elements(self, index: int) -> Sequence[Span]:
        if not isinstance(op := self.ops[index], Copy):
            return self.lost[index]
        size = op.src.dtype.size
        return merged((first // size, -(-last // size)) for first, last in self.lost[index])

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
    work, lost = Work(), {}
    for index, op in enumerate(instructions):
        work.spend(_STEPS_PER_PIECE * _pieces(op))
        if isinstance(op, Writer) and (items := overwritten(op, schedule, work)):
            work.spend(_STEPS_PER_PIECE * len(items))
            lost[index] = items
    result = Result(instructions, schedule, bounds, chip, lost, work.steps)
    if work.steps > _SURELY_SMALL:
        result.finish()
    return result


def _pieces(op: Instruction) -> int:
    """How many separate stretches it reads."""
    if isinstance(op, Compute):
        return len(op.offsets or op.sources) or 1
    return max(op.bursts, 1) if isinstance(op, Copy) else 1


def _bounds(chip: Chip | None, block: int | None, capacity: int | None, line: int | None) -> Bounds:
    usual = _USUAL_BOUNDS
    if chip is not None:
        usual = Bounds(instance(chip, Chip, "chip", "a chip's name").block, chip.ub, chip.cache_line)
    return Bounds(
        usual.block if block is None else whole(block, "block", 1),
        usual.capacity if capacity is None else whole(capacity, "capacity"),
        usual.line if line is None else whole(line, "line"),
    )
