"""How the elements of each written buffer end up: as ranges, as rows and columns, and as real values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from forensics.memory import replay
from forensics.memory.buffers import Buffer, View
from forensics.memory.evidence import Block, Group, Output, Sample
from forensics.memory.instructions import Compute, Copy, Writer
from forensics.memory.provenance import SOUND, State
from forensics.memory.questions import elements_holding
from forensics.memory.simulator import Result
from forensics.memory.spans import Span, merged, without
from forensics.memory.wording import Names, ranges

_OUTPUTS = 4
_SAMPLES = 8
# Real values take a second pass over every byte, so evidence has them only for a small model.
REPLAYED_BYTES = 1 << 18

# An element with bytes of several fates has the first.
_FATES = {
    "damaged": (State.DAMAGED, State.POLLUTED, State.STALE),
    "padding": (State.PADDING,),
    "unwritten": (State.UNINITIALISED, State.OUTSIDE),
    "intact": SOUND,
}


def outputs(result: Result, names: Names) -> Iterator[Output]:
    """The last few buffers to be written. One that only received `store` is an input."""
    writers: dict[Buffer, list[Writer]] = {}
    for op in result.ops:
        if isinstance(op, Writer) and op.name != "store":
            writers.setdefault(op.dst.buffer, []).append(op)
    replays = cache(lambda: (replay.as_intended(result), replay.Replay(result.ops, result.schedule)))
    has_values = any(op.name == "store" for op in result.ops) and replay.cost(result.ops) <= REPLAYED_BYTES
    for buffer, ops in list(writers.items())[-_OUTPUTS:]:
        view, count = _region(ops)
        fates = _fates(result, view, count)
        groups = tuple(_group(fate, fates[fate], view.columns) for fate in reversed(_FATES) if fates[fate])
        shown = islice((index for span in fates["damaged"] for index in range(*span)), _SAMPLES if has_values else 0)
        samples = tuple(Sample(index, *(each.value(view, index) for each in replays())) for index in shown)
        if count:
            yield Output(names[buffer], view.dtype.name, view.at, count, view.columns, groups, samples)


def _region(ops: Sequence[Writer]) -> tuple[View, int]:
    """What was written in the last writer's type. A buffer in global memory is a result, so all of it counts."""
    view = ops[-1].dst
    size, buffer = view.dtype.size, view.buffer
    alike = [op for op in ops if op.dst.dtype == view.dtype and (op.dst.at - view.at) % size == 0]
    start, end = min(op.dst.at for op in alike), min(max(map(_end, alike)), buffer.bytes)
    if buffer.space == "gm":
        start, end = start % size, buffer.bytes
    return replace(view, at=start), max(-((start - end) // size), 0)


def _end(op: Compute | Copy) -> int:
    if isinstance(op, Compute):
        return op.dst.address(op.count)
    return op.target(op.bursts - 1) + max(op.asked, op.moved) if op.bursts else op.dst.at


def _fates(result: Result, view: View, count: int) -> dict[str, list[Span]]:
    fates: dict[str, list[Span]] = {}
    taken: list[Span] = []
    for fate, states in _FATES.items():
        fates[fate] = without(elements_holding(result, view, count, states), taken)
        taken = merged([*taken, *fates[fate]])
    return fates


def _group(fate: str, spans: Sequence[Span], columns: int | None) -> Group:
    elements = ranges(spans)
    return Group(fate, elements, tuple(_joined(_blocks(elements.spans, columns))) if columns else ())


def _blocks(spans: Iterable[Span], columns: int) -> Iterator[Block]:
    """A range of elements is the end of one row, some whole rows, and the start of another."""
    for start, end in spans:
        while start < end:
            row, column = divmod(start, columns)
            whole_rows = 0 if column else (end - start) // columns
            taken = whole_rows * columns or min(columns - column, end - start)
            yield Block((row, row + max(whole_rows, 1)), (column, min(column + taken, columns)))
            start += taken


def _joined(blocks: Iterable[Block]) -> list[Block]:
    result: list[Block] = []
    for block in blocks:
        if result and result[-1].columns == block.columns and result[-1].rows[1] == block.rows[0]:
            block = Block((result.pop().rows[0], block.rows[1]), block.columns)
        result.append(block)
    return result
