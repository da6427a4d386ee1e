"""The operations that a model is written in. Each only describes an instruction; `run` carries it out."""

from collections.abc import Sequence

from forensics import limits
from forensics.errors import ForensicsError
from forensics.memory.arguments import Number, choice, each, items, number, shown, text, whole
from forensics.memory.buffers import View, as_view
from forensics.memory.instructions import Compute, Copy, Instruction, Slot, Use
from forensics.memory.spans import rounded_up

_MOST_SOURCES = 8


def cast(dst: View, src: View, count: int) -> Compute:
    """Converts `count` elements, one step at a time."""
    return Compute("cast", as_view(dst, "dst"), (as_view(src, "src"),), whole(count, "count"))


def elementwise(dst: View, sources: View | Sequence[View], count: int, op: str = "elementwise") -> Compute:
    """Makes each element from the same element of every source. `op` names it, and matters only to real values."""
    listed = (sources,) if isinstance(sources, View) else items(sources, "sources")
    if not 0 < len(listed) <= _MOST_SOURCES:
        raise ForensicsError(f"elementwise needs from 1 to {_MOST_SOURCES} sources", "fill writes a constant")
    views = tuple(as_view(source, "a source") for source in listed)
    return Compute(text(op, "op"), as_view(dst, "dst"), views, whole(count, "count"))


def fill(dst: View, count: int, value: Number = 0) -> Compute:
    """Writes one number into `count` elements."""
    return Compute("fill", as_view(dst, "dst"), (), whole(count, "count"), (number(value, "value"),))


def store(dst: View, values: Sequence[Number]) -> Compute:
    """Puts these numbers in place, so that real values can be followed from them."""
    numbers = each(values, "values", number)
    return Compute("store", as_view(dst, "dst"), (), len(numbers), numbers)


def gather(dst: View, src: View, offsets: Sequence[int]) -> Compute:
    """Takes one element from each of these byte offsets in `src`."""
    dst, src = as_view(dst, "dst"), as_view(src, "src")
    if dst.dtype.size != src.dtype.size:
        raise ForensicsError(f"gather cannot turn {src.dtype.name} into {dst.dtype.name}", "gather, and then cast")
    places = each(offsets, "offsets", whole)
    return Compute("gather", dst, (src,), len(places), offsets=places)


def brcb(dst: View, src: View, count: int, block: int = 32) -> Compute:
    """Fills a block of `dst` with each of `count` elements."""
    dst, src = as_view(dst, "dst"), as_view(src, "src")
    size, block = src.dtype.size, whole(block, "block", 1)
    if dst.dtype.size != size or block % size:
        raise ForensicsError(f"brcb cannot fill blocks of {block} B of {dst.dtype.name} with {src.dtype.name}")
    limits.require_within(whole(count, "count") * block // size, limits.MODEL_STEPS, "elements that brcb writes")
    places = tuple(index * size for index in range(count) for _ in range(block // size))
    return Compute("brcb", dst, (src,), len(places), offsets=places)


def copy(
    dst: View,
    src: View,
    bytes: int,
    unit: int = 1,
    *,
    round: str = "up",
    pad: Number | None = None,
    bursts: int = 1,
    dst_stride: int | None = None,
    src_stride: int | None = None,
) -> Copy:
    """Moves `bytes` rounded to `unit`; the excess is padding. A stride runs from one burst's start to the next's."""
    asked, unit, bursts = whole(bytes, "bytes"), whole(unit, "unit", 1), whole(bursts, "bursts")
    moved = rounded_up(asked, unit) if choice(round, "rounding", ("up", "down")) == "up" else asked - asked % unit
    limits.require_within(bursts, limits.MODEL_STEPS, "bursts in a copy")
    return Copy(
        as_view(dst, "dst"),
        as_view(src, "src"),
        asked,
        moved,
        bursts,
        asked if dst_stride is None else whole(dst_stride, "dst_stride"),
        asked if src_stride is None else whole(src_stride, "src_stride"),
        None if pad is None else number(pad, "pad"),
    )


def read(src: View, count: int) -> Use:
    """Uses `count` elements as data."""
    return Use(as_view(src, "src"), whole(count, "count"))


def slot(view: View, bytes: int) -> Slot:
    """Sets `bytes` aside at the start of a view. Slots should be aligned, apart, and inside their buffer."""
    return Slot(as_view(view, "the first argument of slot"), whole(bytes, "bytes"))


def as_instructions(ops: object) -> tuple[Instruction, ...]:
    listed = (ops,) if isinstance(ops, Instruction) else items(ops, "ops")
    limits.require_within(len(listed), limits.MODEL_OPERATIONS, "operations in one run of the model")
    return tuple(map(_as_instruction, listed))


def _as_instruction(op: object) -> Instruction:
    if not isinstance(op, Instruction):
        raise ForensicsError(f"each item of ops must be an operation, such as cast(...), not {shown(op)}")
    return op
