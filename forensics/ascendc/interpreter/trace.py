"""What interpreting a kernel yields: its steps in order. The rules and lifetimes are all read from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from forensics.ascendc.instruction_set import InstructionKind
from forensics.ascendc.interpreter.values import Cell, Tensor
from forensics.ascendc.pipes import Event, Pipe
from forensics.ascendc.symbolic.algebra import Fact
from forensics.ascendc.symbolic.terms import Number
from forensics.ascendc.syntax.source import SourceFile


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
    # Unknowns that came to be after this tick are new in each turn.
    began: int


class Access(NamedTuple):
    tensor: Tensor
    # A letter of `Instruction.roles`, or "!" for register code that writes some of it and may read it.
    role: str
    # In bytes, from the first to the last. None where the source does not say.
    length: Number | None = None
    # The strides between blocks and between repeats, for an instruction that was given them.
    strides: tuple[Number, Number] | None = None
    # Whether it may leave out bytes within its length.
    has_gaps: bool = False


class Action(Enum):
    SET = auto()
    WAIT = auto()
    # Everything before it is done before anything after it begins.
    BARRIER = auto()
    # The same for MTE2 alone.
    DRAIN_LOADS = auto()
    SYNC_ALL = auto()
    ALLOC = auto()
    ENQUEUE = auto()
    DEQUEUE = auto()
    FREE = auto()
    # A queue is asked to free another's block.
    MISPLACE = auto()
    # InitBuffer, and what takes all buffers back.
    RESERVE = auto()
    RESET = auto()
    # Code that is not followed, which may do any of these.
    UNKNOWN = auto()


class Signal(NamedTuple):
    """What a step does about order or ownership."""

    action: Action
    # None where it is not known.
    event: Event | None = None
    # A flag's id, or how many blocks are reserved.
    number: Number = 0
    # The queue's block.
    tensor: Tensor | None = None


class Parameter(NamedTuple):
    """A number that an instruction takes in few bits."""

    name: str
    value: Number
    largest: int


@dataclass(slots=True, eq=False)
class Step:
    """One instruction on one path. With no `kind`, it is a signal or some other use of a tensor."""

    name: str
    kind: InstructionKind | None
    place: Activation
    line: int
    # Where the name is in the file's expanded text.
    offset: int
    facts: tuple[Fact, ...]
    loops: tuple[Turn, ...]
    # On the chip, and in global memory.
    accesses: tuple[Access, ...] = ()
    global_accesses: tuple[Access, ...] = ()
    pipe: Pipe | None = None
    signal: Signal | None = None
    parameters: tuple[Parameter, ...] = ()
    # How many elements it handles, if they are contiguous.
    count: Number | None = None
    repeats: Number | None = None
    # How many elements one repeat handles, in the form that takes a mask.
    mask: Number | None = None
    # What a fill writes, or GetSize gives.
    value: Number | None = None
    # For Gather: whether each offset points into the block that it fills.
    stays_in_block: bool = False
    # The byte of its source from which those offsets count.
    table_base: Number = 0
    # Whether an operand is not known to be a tensor.
    unresolved: bool = False

    @property
    def site(self) -> tuple[str, int]:
        """Its path, and its offset or else its line as a negative number."""
        return self.place.file.path, self.offset if self.offset >= 0 else -self.line

    @property
    def traced_accesses(self) -> list[Access]:
        """Those that touch some bytes at a known place on the chip."""
        is_idle = self.count == 0 or self.repeats == 0
        return [] if is_idle else [access for access in self.accesses if access.tensor.buffer.is_traced]
