"""What interpreting a kernel yields: its steps in order. Hazards and lifetimes are both read from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from forensics.ascendc.interpreter.values import Cell, Tensor
from forensics.ascendc.symbolic.algebra import Fact
from forensics.ascendc.symbolic.terms import Number
from forensics.ascendc.syntax.source import SourceFile
from forensics.ascendc.vocabulary import InstructionKind


@dataclass(slots=True, eq=False)
class Activation:
    """A function while it runs, and the line of its caller that called it."""

    function: str
    file: SourceFile
    # Its template's parameters.
    bindings: Mapping[str, Cell]
    caller: Activation | None = None
    called_at: int = 0


class Turn(NamedTuple):
    """A loop whose body is running."""

    # Tells two runs of one loop apart, since turns are compared as tuples.
    serial: int
    path: str
    line: int
    # How many facts were known before its test, and after.
    facts_outside: int
    facts_inside: int


class Access(NamedTuple):
    tensor: Tensor
    # A letter of `Instruction.roles`, or "?" for code that may read and may write.
    role: str
    # In bytes, from the first to the last. None where the source does not say.
    length: Number | None = None
    # The strides between blocks and between repeats, for an instruction that was given them.
    strides: tuple[Number, Number] | None = None


@dataclass(slots=True, eq=False)
class Step:
    """One instruction on one path. With no `kind`, it is some other use of a tensor."""

    name: str
    kind: InstructionKind | None
    place: Activation
    line: int
    # Where the name is in the file's expanded text.
    offset: int
    facts: tuple[Fact, ...]
    loops: tuple[Turn, ...]
    accesses: tuple[Access, ...] = ()
    # How many elements it handles, if they are contiguous.
    count: Number | None = None
    repeats: Number | None = None
    # For Gather: whether each offset points into the block that it fills.
    stays_in_block: bool = False
    # Whether an operand is not known to be a tensor.
    unresolved: bool = False

    @property
    def traced_accesses(self) -> list[Access]:
        """Those that touch some bytes at a known place on the chip."""
        is_idle = self.count == 0 or self.repeats == 0
        return [] if is_idle else [access for access in self.accesses if access.tensor.buffer.is_traced]
