"""What may be asked of a finished run, or of a list of operations."""

from collections.abc import Collection, Sequence

from forensics.memory.arguments import choice, instance, whole
from forensics.memory.buffers import Buffer, View, as_buffer, as_view
from forensics.memory.hazards import HazardKind, is_short, on_chip_bytes
from forensics.memory.instructions import Instruction
from forensics.memory.operations import as_instructions
from forensics.memory.provenance import PADDED, SOUND, Origin, State, initial
from forensics.memory.runs import Runs, Work
from forensics.memory.simulator import Result
from forensics.memory.spans import Span, listed, merged


def padding(result: Result, buffer: Buffer) -> list[int]:
    """The offsets of the buffer's bytes that end up holding padding."""
    buffer = as_buffer(buffer, "the second argument of padding")
    runs = _final(as_result(result), buffer).between(0, buffer.bytes)
    spans = [(start, end) for start, end, origin in runs if origin.state in PADDED]
    return listed(spans, "bytes of padding to list")


def damaged(result: Result, view: View, count: int) -> list[int]:
    """Which of a view's first `count` elements end up as anything but sound data, however the damage came there."""
    view, count = as_view(view, "the second argument of damaged"), whole(count, "count")
    unsound = [state for state in State if state not in SOUND]
    return listed(elements_holding(as_result(result), view, count, unsound), "damaged elements to list")


def hazard(result: Result, kind: str) -> bool:
    """Whether the run met this kind of hazard. A misspelt kind is an error, where `in` would say no."""
    return bool(as_result(result).of_kind(HazardKind(choice(kind, "hazard", [known.value for known in HazardKind]))))


def misaligned(result: Result) -> list[int]:
    """The offsets at which an on-chip operand or slot starts off a block boundary."""
    return sorted({found.spans[0][0] for found in as_result(result).of_kind(HazardKind.MISALIGNED)})


def overlapping(result: Result) -> list[tuple[int, int]]:
    """The starts of each two slots that share bytes."""
    return sorted(
        (found.spans[0][0], found.spans[1][0]) for found in as_result(result).of_kind(HazardKind.SLOT_OVERLAP)
    )


def footprint(result: Result) -> int:
    """The on-chip bytes that the run's buffers take, each rounded up to whole blocks."""
    return on_chip_bytes(as_result(result).memory, result.bounds.block)


def conflicts(ops: Instruction | Sequence[Instruction], line: int = 128) -> bool:
    """Whether any single copy between global and on-chip memory is shorter than a cache line."""
    line = whole(line, "line")
    return any(is_short(op, line) for op in as_instructions(ops))


def elements_holding(result: Result, view: View, count: int, states: Collection[State]) -> list[Span]:
    """The elements that have a byte in one of these states."""
    runs = _final(result, view.buffer).between(view.at, view.address(count))
    size = view.dtype.size
    return merged(
        ((start - view.at) // size, -((view.at - end) // size)) for start, end, (state, _) in runs if state in states
    )


def as_result(value: object) -> Result:
    return instance(value, Result, "the first argument", "the result of run(...)")


def _final(result: Result, buffer: Buffer) -> Runs[Origin]:
    """A buffer that no operation touches is as it began."""
    return result.memory.get(buffer) or initial(buffer, Work())
