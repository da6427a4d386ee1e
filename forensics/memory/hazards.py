"""What can go wrong, and the hazards that addresses alone decide."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from forensics.memory.buffers import Buffer
from forensics.memory.instructions import Compute, Copy, Instruction, Slot, Use, Writer, operands
from forensics.memory.runs import Work
from forensics.memory.spans import Span, merged, rounded_up


class HazardKind(StrEnum):
    OVERLAP = "overlap"
    OVERRUN = "overrun"
    OVERREAD = "overread"
    PADDING_LEFT = "padding-left"
    PADDING_READ = "padding-read"
    TRUNCATED = "truncated"
    MISALIGNED = "misaligned"
    SLOT_OVERLAP = "slot-overlap"
    CAPACITY = "capacity"
    UNINITIALISED = "uninitialised"
    SHORT_TRANSFER = "short-transfer"


class Hazard(NamedTuple):
    kind: HazardKind
    # The instruction's place in the list, from 0. Capacity belongs to no one instruction.
    culprit: int | None
    buffer: Buffer | None
    # Bytes of the buffer; but elements for an overlap, and the two slots for a slot overlap.
    spans: Sequence[Span]


class Bounds(NamedTuple):
    """What the hardware asks for. None is not checked."""

    block: int
    capacity: int | None
    line: int | None


def of_instruction(index: int, op: Instruction, bounds: Bounds) -> Iterator[Hazard]:
    if isinstance(op, Writer):
        yield from _beyond(HazardKind.OVERRUN, index, op.dst.buffer, op.writes())
    if isinstance(op, Slot):
        yield from _beyond(HazardKind.OVERRUN, index, op.place.buffer, [op.span])
    else:
        for buffer, spans in fetches(op).items():
            yield from _beyond(HazardKind.OVERREAD, index, buffer, spans)
    for buffer, start in dict.fromkeys(_starts(op)):
        if buffer.space == "ub" and start % bounds.block:
            yield Hazard(HazardKind.MISALIGNED, index, buffer, [(start, start + 1)])
    if isinstance(op, Copy):
        if dropped := op.dropped():
            yield Hazard(HazardKind.TRUNCATED, index, op.dst.buffer, dropped)
        if is_short(op, bounds.line or 0):
            yield Hazard(HazardKind.SHORT_TRANSFER, index, op.dst.buffer, op.writes()[:1])


def of_layout(ops: Sequence[Instruction], buffers: Iterable[Buffer], bounds: Bounds, work: Work) -> Iterator[Hazard]:
    if bounds.capacity is not None and (needed := on_chip_bytes(buffers, bounds.block)) > bounds.capacity:
        yield Hazard(HazardKind.CAPACITY, None, None, [(bounds.capacity, needed)])
    open_slots: dict[Buffer, list[Span]] = {}
    slots = [(op.span, index, op.place.buffer) for index, op in enumerate(ops) if isinstance(op, Slot) and op.bytes]
    for span, index, buffer in sorted(slots):
        earlier = [other for other in open_slots.get(buffer, ()) if other[1] > span[0]]
        work.spend(len(earlier))
        yield from (Hazard(HazardKind.SLOT_OVERLAP, index, buffer, (other, span)) for other in earlier)
        open_slots[buffer] = [*earlier, span]


def is_short(op: Instruction, line: int) -> bool:
    """A copy that moves nothing is no transfer."""
    if not isinstance(op, Copy) or op.dst.buffer.space == op.src.buffer.space:
        return False
    return op.bursts > 0 and 0 < op.moved < line


def on_chip_bytes(buffers: Iterable[Buffer], block: int) -> int:
    return sum(rounded_up(buffer.bytes, block) for buffer in buffers if buffer.space == "ub")


def fetches(op: Writer | Use) -> dict[Buffer, list[Span]]:
    """Every byte that is read. A copy that rounds up fetches more than it was asked for."""
    excess = op.fetched - op.payload if isinstance(op, Copy) else 0
    spans: dict[Buffer, list[Span]] = {}
    for read in op.reads():
        spans.setdefault(read.buffer, []).append((read.start, read.end + excess))
    return spans


def _beyond(kind: HazardKind, index: int, buffer: Buffer, spans: Iterable[Span]) -> Sequence[Hazard]:
    outside = [(max(start, buffer.bytes), end) for start, end in spans if end > buffer.bytes and end > start]
    return [Hazard(kind, index, buffer, merged(outside))] if outside else ()


def _starts(op: Instruction) -> list[tuple[Buffer, int]]:
    """The addresses that must be aligned. `store` and `read` stand for no instruction of the hardware."""
    if isinstance(op, Copy):
        # If the first two bursts are aligned, all are.
        bursts = range(min(op.bursts, 2) if op.asked else 0)
        sides = ((op.dst, op.dst_stride), (op.src, op.src_stride))
        return [(side.buffer, side.at + burst * stride) for side, stride in sides for burst in bursts]
    if isinstance(op, Use) or (isinstance(op, Compute) and (op.name == "store" or not op.count)):
        return []
    return [(operand.buffer, operand.at) for operand in operands(op)]
