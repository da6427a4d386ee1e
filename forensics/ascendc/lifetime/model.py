"""A buffer's lifetime as plain data for display."""

from dataclasses import dataclass
from typing import NamedTuple


class Line(NamedTuple):
    path: str
    line: int


@dataclass(frozen=True)
class Use:
    # "read", "write", "update", or "unknown" for code that is not followed.
    effect: str
    at: Line
    instruction: str
    # The name under which the instruction has the buffer.
    alias: str
    function: str
    # The calls that lead to it and the loops around it, outermost first.
    calls: tuple[Line, ...]
    loops: tuple[Line, ...]


@dataclass(frozen=True)
class Alias:
    name: str
    at: Line


@dataclass(frozen=True)
class Borrow:
    first: int
    last: int
    # "free", "live", "in use" when the lines use the buffer as its owner does, or "unknown".
    state: str
    # The use that keeps it from being free.
    obstacle: Use | None
    # Being free rests on a later write whose size could not be compared with what is read.
    is_assumed: bool
    last_read: Use | None
    next_write: Use | None
    # Whether the views that the lines make and fill would fit. None where the source does not settle it.
    fits: bool | None
    # In bytes, in the source's own terms.
    needs: str | None


@dataclass(frozen=True)
class Variant:
    """The instantiations that use the buffer in one and the same order."""

    # Each as in "T = half".
    instantiations: tuple[str, ...]
    # In execution order, each with the buffer's state after it: "live", "free" or "unknown".
    uses: tuple[tuple[Use, str], ...]


@dataclass(frozen=True)
class Lifetime:
    name: str
    path: str
    # The TBuf or queue that it lies in.
    buffer: str
    size: str | None
    aliases: tuple[Alias, ...]
    variants: tuple[Variant, ...]
    borrow: Borrow | None = None
