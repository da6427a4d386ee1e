"""The documented facts about a chip. Step, read-ahead and order are not among them."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Chip:
    noun: ClassVar[str] = "a chip"
    name: str
    title: str
    # The bytes of on-chip memory, and how many of them lie below the library's own scratch space.
    ub: int
    usable: int
    # What on-chip addresses and allocations are multiples of.
    block: int
    # The bytes of the wider type that one vector repeat covers.
    repeat: int | None
    cache_line: int | None
    sources: tuple[str, ...]

    def __repr__(self) -> str:
        return f'chip("{self.name}")'
