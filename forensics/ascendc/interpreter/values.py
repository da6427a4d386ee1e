"""What an expression can stand for while a kernel is interpreted."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from forensics.ascendc import pipes, vocabulary
from forensics.ascendc.symbolic.terms import INPUT, LOST, Number, Term, choose, combine, multiply
from forensics.ascendc.syntax.source import Class, Definition

_DEEPEST_CHOICE = 4
_NUMBER = (int, Term)


@dataclass(slots=True)
class Type:
    name: str
    arguments: tuple[Value, ...] = ()
    definition: Class | None = None
    _hash: int = field(default=0, repr=False, compare=False)

    def __hash__(self) -> int:
        # Types nest deeply, and none changes once it is made.
        self._hash = self._hash or hash((self.name, self.arguments))
        return self._hash


@dataclass(slots=True, eq=False)
class Cell:
    """A variable. As a value, it is a pointer to that variable. None is a value not yet given."""

    name: str
    value: Value
    # When it came to be, so that a branch can tell its own variables from older ones.
    born: int = 0
    # Of its type, if that is an integer.
    largest: int = 0

    @property
    def short_name(self) -> str:
        """A field's name without its object's."""
        return self.name.rpartition(".")[2]


class Memory(Enum):
    # A TBuf or a queue, which the pipe keeps apart from every other.
    OWN = auto()
    # Addressed by number, so it may be anywhere among those.
    ADDRESSED = auto()
    GLOBAL = auto()
    UNRESOLVED = auto()
    # What a function that was run on its own was handed. It is one place, which may be any.
    PARAMETER = auto()
    # A tensor that is declared and not yet given any.
    UNSET = auto()


@dataclass(slots=True, eq=False)
class Buffer:
    name: str
    memory: Memory
    size: Cell = field(default_factory=lambda: Cell("", None))
    # The queue's blocks that wait to be taken.
    waiting: list[int] = field(default_factory=list)
    # Whether it was last filled with offsets that each point at their own block.
    points_at_itself: bool = False
    # The line that gave it its memory.
    link: Link | None = None
    # As in its type: one, or two for a TQueBind.
    positions: tuple[str, ...] = ()
    is_queue: bool = False
    # How many blocks it has, once that is known.
    blocks: Number = 0
    # Each InitBuffer of a TBuf gives it new memory. This tells the latest from the first, which is 0.
    block: int = 0
    # Where global memory begins. It tells one tensor from another, and is not scaled to bytes.
    address: Number = 0
    # The same in bytes. Where the unit of an offset is not seen, it is too low.
    start: Number = 0

    @property
    def space(self) -> str:
        """Which of the chip's memories it lies in, or empty if that is not known."""
        if self.memory is Memory.GLOBAL:
            return pipes.GM
        return pipes.SPACES.get(next((each for each in self.positions if each != pipes.GM), ""), "")

    @property
    def is_traced(self) -> bool:
        """Whether it is known to be a certain place on the chip."""
        return self.memory in (Memory.OWN, Memory.ADDRESSED)


class Link(NamedTuple):
    """A line that gave a tensor a name."""

    name: str
    path: str
    line: int
    previous: Link | None
    is_parameter: bool = False


class Region(NamedTuple):
    """The bytes that were asked for when a tensor was cut from its buffer."""

    start: Number
    size: Number


class Tensor(NamedTuple):
    buffer: Buffer
    element: Type | Term
    offset: Number = 0
    # Which of a queue's blocks: positive if the code allocated it, negative if it came out of the queue untraced.
    block: int = 0
    capacity: Number | None = None
    region: Region | None = None
    link: Link | None = None
    # A raw address, which code that is not followed may read and write.
    is_pointer: bool = False

    @property
    def is_global(self) -> bool:
        return self.buffer.memory is Memory.GLOBAL

    @property
    def is_packed(self) -> bool:
        return type(self.element) is Type and self.element.name in vocabulary.PACKED_TYPES

    def bytes_of(self, count: Number) -> Number:
        return combine("/", count, 2) if self.is_packed else multiply(count, width(self.element))

    def links(self) -> list[Link]:
        """From the first name to the last."""
        chain, link = [], self.link
        while link:
            chain.append(link)
            link = link.previous
        return chain[::-1]


@dataclass(slots=True, eq=False)
class Scope:
    """A class with its template's arguments filled in."""

    definition: Class
    bindings: dict[str, Cell]
    bases: list[Scope] = field(default_factory=list)
    # Each name that was looked up: the class that has it, and what it is there.
    found: dict[str, tuple[Scope, list[Definition]] | None] = field(default_factory=dict)
    constants: dict[str, Value] = field(default_factory=dict)
    # What `call_summaries` makes of the bindings.
    traits: tuple[object, ...] | None = None


@dataclass(slots=True, eq=False)
class Instance:
    """An object or an array. A class's fields come to be when they are first used."""

    name: str
    born: int
    scope: Scope | None = None
    fields: dict[str, Cell] = field(default_factory=dict)
    is_array: bool = False
    # The name of its type, if that is one of the SDK's structures.
    structure: str = ""
    # For a kernel's object: calls that are repeats, and need to be run only if one that is new follows.
    postponed: list[Callable[[], Value]] | None = None


@dataclass(slots=True, eq=False)
class Choice:
    """One of two values that are not numbers."""

    condition: Term
    then: Value
    otherwise: Value
    depth: int


@dataclass(frozen=True, slots=True)
class Handle:
    """On the host: one of the framework's objects, or a pointer to it."""

    kind: str
    name: str = ""
    # Whether the pointer is not null.
    is_given: Number = 1


Value = Number | Handle | Type | Tensor | Buffer | Instance | Cell | Choice | None
# That of a GlobalTensor which was not seen to get any.
GLOBAL_MEMORY = Buffer("global memory", Memory.GLOBAL)
_UNTRACED = Tensor(Buffer("", Memory.UNRESOLVED), Type(""))


def width(element: Value) -> Number:
    if isinstance(element, Type):
        return vocabulary.WIDTHS.get(element.name) or Term(INPUT, f"sizeof({element.name})")
    return Term(INPUT, f"sizeof({element})")


def same_place(one: Tensor, other: Tensor) -> bool:
    return one.buffer is other.buffer and one.offset == other.offset and one.element == other.element


def is_unset(value: Value) -> bool:
    return value is None or (
        type(value) is Tensor and (value.buffer.memory is Memory.UNSET or value.buffer is GLOBAL_MEMORY)
    )


def is_lost(value: Value) -> bool:
    return type(value) is Term and value.operator == LOST


def _merge_global(condition: Term, then: Tensor, otherwise: Tensor) -> Tensor:
    """One tensor stands for both, since no rule gains by following each."""
    offset = choose(condition, then.offset, otherwise.offset)
    if then.buffer is otherwise.buffer and then.capacity == otherwise.capacity:
        return then._replace(offset=offset)
    address = choose(condition, then.buffer.address, otherwise.buffer.address)
    size = Term(LOST, f"size of {then.buffer.name}")
    return Tensor(Buffer(then.buffer.name, Memory.GLOBAL, address=address), then.element, offset, capacity=size)


def word_of(value: Value) -> str:
    """The name of one of the SDK's enumerators, without its scope."""
    return value.key.rpartition("::")[2] if type(value) is Term and value.operator == INPUT else ""


def merge(condition: Term, then: Value, otherwise: Value) -> Value:
    """`condition ? then : otherwise`. Code does not use a value on a path that never set it."""
    if then is otherwise or is_unset(otherwise):
        return then
    if is_unset(then):
        return otherwise
    if isinstance(then, _NUMBER) and isinstance(otherwise, _NUMBER):
        return choose(condition, then, otherwise)
    if isinstance(then, Tensor) and isinstance(otherwise, Tensor):
        if same_place(then, otherwise) and then.block == otherwise.block:
            return then
        if then.is_global and otherwise.is_global:
            return _merge_global(condition, then, otherwise)
    elif isinstance(then, Type | Handle) and then == otherwise:
        return then
    depth = 1 + max((arm.depth for arm in (then, otherwise) if isinstance(arm, Choice)), default=0)
    return Choice(condition, then, otherwise, depth) if depth <= _DEEPEST_CHOICE else _UNTRACED
