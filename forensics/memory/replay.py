"""Real values, on request: the same steps again, on real bytes. What nobody stored is unknown, and so is its result."""

import operator
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from forensics import limits
from forensics.memory.arguments import Number, whole
from forensics.memory.buffers import Buffer, View, as_view
from forensics.memory.instructions import Compute, Copy, Instruction, Step, Writer
from forensics.memory.questions import as_result
from forensics.memory.schedule import Schedule
from forensics.memory.simulator import Result

Value = int | float | None
# One entry a byte. None is a byte whose content is unknown.
Content = list[int | None]

_OF_ONE: dict[str, Callable[[Number], Number]] = {
    "cast": lambda value: value,
    "abs": lambda value: -value if value < 0 else value,
    "neg": lambda value: -value,
    "relu": lambda value: max(value, 0),
}
_OF_SEVERAL: dict[str, Callable[[Number, Number], Number]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "max": max,
    "min": min,
}


def values(result: Result, view: View, count: int) -> list[Value]:
    """The numbers that a view's first `count` elements end up holding. One that is unknown is None."""
    view, count = as_view(view, "the second argument of values"), whole(count, "count")
    return Replay(as_result(result).ops, result.schedule).values(view, count)


def cost(ops: Sequence[Instruction]) -> int:
    """How many bytes a replay handles."""
    computed = sum(op.count * op.dst.dtype.size * max(len(op.sources), 1) for op in ops if isinstance(op, Compute))
    return computed + sum(op.bursts * max(op.asked, op.moved) for op in ops if isinstance(op, Copy))


def as_intended(result: Result) -> "Replay":
    """The run as its author imagined it: each instruction reads all before it writes, and each copy is exact."""
    ops = [replace(op, moved=op.asked) if isinstance(op, Copy) else op for op in result.ops]
    return Replay(ops, result.schedule._replace(ahead=limits.MODEL_BYTES))


class Replay:
    def __init__(self, ops: Sequence[Instruction], schedule: Schedule) -> None:
        limits.require_within(cost(ops), limits.MODEL_STEPS, "bytes to follow as real values")
        self._bytes: dict[Buffer, dict[int, int | None]] = {}
        for op in ops:
            if isinstance(op, Writer):
                self._execute(op, schedule)

    def values(self, view: View, count: int) -> list[Value]:
        limits.require_within(count * view.dtype.size, limits.MODEL_STEPS, "bytes to read as real values")
        return [self.value(view, index) for index in range(count)]

    def value(self, view: View, index: int) -> Value:
        content = self._content(view.buffer, view.address(index), view.address(index + 1))
        known = bytes(byte for byte in content if byte is not None)
        return view.dtype.decode(known) if len(known) == len(content) else None

    def _execute(self, op: Writer, schedule: Schedule) -> None:
        target = self._bytes.setdefault(op.dst.buffer, {})
        pending: deque[tuple[int, Content]] = deque()
        for index in schedule.in_order(op.step_count(schedule.step)):
            step = op.step(index, schedule.step)
            content = self._moved(op, index, schedule.step) if isinstance(op, Copy) else self._computed(op, step)
            pending.append((step.write[0], content))
            if len(pending) > schedule.ahead:
                start, content = pending.popleft()
                target.update(enumerate(content, start))
        for start, content in pending:
            target.update(enumerate(content, start))

    def _moved(self, op: Copy, index: int, size: int) -> Content:
        burst, start, end = op.part(index, size)
        at = op.src.at + burst * op.src_stride
        content = self._content(op.src.buffer, at + start, at + min(end, op.fetched))
        filler = op.dst.dtype.encode(op.pad or 0)
        return content + [filler[offset % len(filler)] for offset in range(start + len(content), end)]

    def _computed(self, op: Compute, step: Step) -> Content:
        if op.offsets is not None:
            return [byte for read in step.reads for byte in self._content(read.buffer, read.start, read.end)]
        content: Content = []
        for index in range(*step.items):
            value = self._element(op, index)
            content += [None] * op.dst.dtype.size if value is None else op.dst.dtype.encode(value)
        return content

    def _element(self, op: Compute, index: int) -> Number | None:
        if not op.sources:
            return op.numbers[index % len(op.numbers)]
        inputs: list[Number] = [value for source in op.sources if (value := self.value(source, index)) is not None]
        if len(inputs) < len(op.sources):
            return None
        name = op.name.lower()
        if len(inputs) == 1:
            return _OF_ONE[name](inputs[0]) if name in _OF_ONE else None
        return reduce(_OF_SEVERAL[name], inputs) if name in _OF_SEVERAL else None

    def _content(self, buffer: Buffer, start: int, end: int) -> Content:
        return list(map(self._bytes.get(buffer, {}).get, range(start, end)))
