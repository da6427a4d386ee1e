"""The two questions that are asked most often, as lists of operations. A source that is numbered holds 1, 2, 3..."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from forensics import limits
from forensics.memory.buffers import View, buffer, view
from forensics.memory.dtypes import dtype_named
from forensics.memory.instructions import Instruction
from forensics.memory.operations import cast, copy, fill, store
from forensics.memory.outputs import REPLAYED_BYTES
from forensics.memory.replay import cost
from forensics.memory.spans import rounded_up


@dataclass(frozen=True)
class CastScenario:
    """One conversion, within one on-chip buffer unless `separate`. Without a `size`, the buffer just fits."""

    src: str
    dst: str
    count: int
    columns: int | None
    src_at: int
    dst_at: int
    separate: bool
    size: int | None
    numbered: bool

    def operations(self) -> list[Instruction]:
        src_end = self.src_at + self.count * dtype_named(self.src).size
        dst_end = self.dst_at + self.count * dtype_named(self.dst).size
        if self.separate:
            source, target = buffer(src_end, name="src"), buffer(self.size or dst_end, name="dst")
        else:
            source = target = buffer(self.size or max(src_end, dst_end))
        src, dst = view(source, self.src, self.src_at), view(target, self.dst, self.dst_at, columns=self.columns)
        ops: list[Instruction] = [cast(dst, src, self.count)]
        return _numbered(src, self.count, ops) if self.numbered else ops


@dataclass(frozen=True)
class CopyScenario:
    """One copy for each row, into a fresh buffer. An empty row is zeroed beforehand, and gets no copy."""

    dtype: str
    row_bytes: int
    rows: int
    empty: Collection[int]
    unit: int
    round: str
    pad: float | None
    src_space: str
    dst_space: str
    stride: int | None
    dst_at: int
    size: int | None
    numbered: bool

    def operations(self, block: int, order: str) -> list[Instruction]:
        limits.require_within(self.rows, limits.MODEL_OPERATIONS, "rows")
        width = dtype_named(self.dtype).size
        stride, src_stride = self.stride or self._pitch(self.dst_space, block), self._pitch(self.src_space, block)
        # The source has room for what a rounded-up length fetches, since the question is about the destination.
        last_row = max(src_stride, rounded_up(self.row_bytes, self.unit))
        source = buffer((self.rows - 1) * src_stride + last_row, self.src_space, name="src")
        size = self.size or self.dst_at + (self.rows - 1) * stride + max(stride, self.row_bytes)
        target = buffer(size, self.dst_space, initialised=False, name="dst")
        columns = stride // width if self.rows > 1 and stride % width == 0 else None
        places = [view(target, self.dtype, self.dst_at + row * stride, columns=columns) for row in range(self.rows)]
        ops: list[Instruction] = [fill(places[row], self.row_bytes // width) for row in sorted(self.empty)]
        for row in sorted(set(range(self.rows)).difference(self.empty), reverse=order == "down"):
            src = view(source, self.dtype, row * src_stride)
            ops.append(copy(places[row], src, self.row_bytes, self.unit, round=self.round, pad=self.pad))
        return _numbered(view(source, self.dtype), source.bytes // width, ops) if self.numbered else ops

    def _pitch(self, space: str, block: int) -> int:
        """Rows are packed in global memory, and begin on a block on chip."""
        return rounded_up(self.row_bytes, block) if space == "ub" else self.row_bytes


def _numbered(source: View, count: int, ops: Sequence[Instruction]) -> list[Instruction]:
    """Evidence would leave out the values of a large run, and here they were asked for."""
    handled = count * source.dtype.size + cost(ops)
    limits.require_within(handled, REPLAYED_BYTES, "bytes to follow as real values")
    return [store(source, range(1, count + 1)), *ops]
