"""Blocks of memory, and typed windows on them."""

from dataclasses import dataclass
from typing import ClassVar

from forensics.memory.arguments import choice, instance, text, whole
from forensics.memory.dtypes import DType, dtype_named

SPACES = ("ub", "gm")


@dataclass(frozen=True, eq=False, slots=True)
class Buffer:
    """Two buffers of one size are still two buffers. What they hold belongs to a run, so one serves many runs."""

    noun: ClassVar[str] = "a buffer"
    bytes: int
    space: str
    initialised: bool
    name: str | None

    def __repr__(self) -> str:
        return f"buffer({self.bytes})" if self.space == "ub" else f'buffer({self.bytes}, space="{self.space}")'


@dataclass(frozen=True, slots=True)
class View:
    noun: ClassVar[str] = "a view"
    buffer: Buffer
    dtype: DType
    at: int
    # How many elements make a row. It changes only how they are shown.
    columns: int | None = None

    def address(self, index: int) -> int:
        return self.at + index * self.dtype.size

    def __repr__(self) -> str:
        return f'view({self.buffer!r}, "{self.dtype.name}"{f", at={self.at}" if self.at else ""})'


def buffer(bytes: int, space: str = "ub", *, initialised: bool = True, name: str | None = None) -> Buffer:
    """A block of on-chip ("ub") or global ("gm") memory. It holds input data unless `initialised` is false."""
    return Buffer(
        whole(bytes, "a buffer's size"),
        choice(space, "space", SPACES),
        instance(initialised, bool, "initialised", "True or False"),
        None if name is None else text(name, "a buffer's name"),
    )


def view(buffer: Buffer, dtype: str, at: int = 0, *, columns: int | None = None) -> View:
    """A typed window that starts `at` bytes in."""
    return View(
        as_buffer(buffer, "the first argument of view"),
        dtype_named(dtype),
        whole(at, "at"),
        None if columns is None else whole(columns, "columns", 1),
    )


def as_buffer(value: object, what: str) -> Buffer:
    return instance(value, Buffer, what, "a buffer(...)")


def as_view(value: object, what: str) -> View:
    return instance(value, View, what, 'a view, such as view(ub, "fp32")')
