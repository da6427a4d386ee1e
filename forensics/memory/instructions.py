"""What an instruction reads and writes, as a whole and step by step.

An instruction works on numbered *items*: elements, or for a copy the bytes that were asked for.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from forensics.errors import ForensicsError
from forensics.memory.arguments import Number
from forensics.memory.buffers import Buffer, View
from forensics.memory.spans import Span, merged


class Read(NamedTuple):
    """Bytes that hold the items from `first` on, each `width` bytes wide."""

    buffer: Buffer
    start: int
    end: int
    first: int
    width: int

    def items_in(self, start: int, end: int) -> Span:
        """The items that have a byte between these addresses."""
        return self.first + (start - self.start) // self.width, self.first - (self.start - end) // self.width


class Step(NamedTuple):
    items: Span
    reads: tuple[Read, ...]
    write: Span


@dataclass(frozen=True, slots=True)
class Compute:
    """Makes `count` elements, each from the same element of every source."""

    noun: ClassVar[str] = "an operation"
    name: str
    dst: View
    sources: tuple[View, ...]
    count: int
    # With no source: the numbers to write, repeated as needed.
    numbers: tuple[Number, ...] = ()
    # For a gather: the byte offset in the source of each element.
    offsets: tuple[int, ...] | None = None

    def items_per_step(self, size: int) -> int:
        widest = max([self.dst.dtype.size, *[source.dtype.size for source in self.sources]])
        if size % widest:
            raise ForensicsError(f"a step of {size} B is not a whole number of {widest} B elements")
        return size // widest

    def step_count(self, size: int) -> int:
        return -(-self.count // self.items_per_step(size))

    def step_of(self, item: int, size: int) -> int:
        return item // self.items_per_step(size)

    def step(self, index: int, size: int) -> Step:
        first = index * (each := self.items_per_step(size))
        last = min(first + each, self.count)
        return Step((first, last), self._reads(first, last), (self.dst.address(first), self.dst.address(last)))

    def reads(self) -> tuple[Read, ...]:
        return self._reads(0, self.count)

    def writes(self) -> list[Span]:
        return [(self.dst.at, self.dst.address(self.count))]

    def _reads(self, first: int, last: int) -> tuple[Read, ...]:
        if self.offsets is None:
            return tuple([_elements(source, first, last) for source in self.sources])
        source, width = self.sources[0], self.sources[0].dtype.size
        starts = (source.at + offset for offset in self.offsets[first:last])
        return tuple(Read(source.buffer, at, at + width, item, width) for item, at in enumerate(starts, first))

    def __repr__(self) -> str:
        return f"{self.name} of {self.count} elements"


@dataclass(frozen=True, slots=True)
class Copy:
    """Moves `bursts` stretches of bytes. Each should be `asked` bytes long, and is `moved` bytes long."""

    noun: ClassVar[str] = "an operation"
    name: ClassVar[str] = "copy"
    dst: View
    src: View
    asked: int
    moved: int
    bursts: int
    dst_stride: int
    src_stride: int
    # What the excess is filled with. Without it, the bytes that follow the source come along.
    pad: Number | None

    @property
    def sources(self) -> tuple[View, ...]:
        return (self.src,)

    @property
    def payload(self) -> int:
        """The bytes of a burst that were asked for and do arrive."""
        return min(self.asked, self.moved)

    @property
    def fetched(self) -> int:
        """The bytes of a burst that are taken from the source."""
        return self.moved if self.pad is None else self.payload

    def step_count(self, size: int) -> int:
        return self.bursts * self._steps_per_burst(size)

    def step_of(self, item: int, size: int) -> int:
        return item // self.asked * self._steps_per_burst(size) + item % self.asked // size

    def part(self, index: int, size: int) -> tuple[int, int, int]:
        """The burst that a step belongs to, and where in it the step starts and ends."""
        burst, part = divmod(index, self._steps_per_burst(size))
        return burst, part * size, min((part + 1) * size, self.moved)

    def step(self, index: int, size: int) -> Step:
        burst, start, end = self.part(index, size)
        read = self._read(burst, min(start, self.payload), min(end, self.payload))
        target = self.target(burst)
        return Step(read.items_in(read.start, read.end), (read,), (target + start, target + end))

    def target(self, burst: int) -> int:
        return self.dst.at + burst * self.dst_stride

    def reads(self) -> tuple[Read, ...]:
        return tuple([self._read(burst, 0, self.payload) for burst in range(self.bursts)])

    def writes(self) -> list[Span]:
        return [(at, at + self.moved) for at in map(self.target, range(self.bursts))]

    def dropped(self) -> list[Span]:
        """The bytes of the destination that rounding down leaves out."""
        return merged((end, start + self.asked) for start, end in self.writes()) if self.moved < self.asked else []

    def _read(self, burst: int, start: int, end: int) -> Read:
        at = self.src.at + burst * self.src_stride
        return Read(self.src.buffer, at + start, at + end, burst * self.asked + start, 1)

    def _steps_per_burst(self, size: int) -> int:
        return -(-self.moved // size)

    def __repr__(self) -> str:
        return f"copy of {self.asked} B"


@dataclass(frozen=True, slots=True)
class Use:
    """Whatever consumes `count` elements as data, and writes nothing that the model follows."""

    noun: ClassVar[str] = "an operation"
    name: ClassVar[str] = "use"
    src: View
    count: int

    def reads(self) -> tuple[Read, ...]:
        return (_elements(self.src, 0, self.count),)

    def __repr__(self) -> str:
        return f"read of {self.count} elements"


@dataclass(frozen=True, slots=True)
class Slot:
    """Part of a buffer that is set aside for one purpose."""

    noun: ClassVar[str] = "a slot"
    name: ClassVar[str] = "slot"
    place: View
    bytes: int

    @property
    def span(self) -> Span:
        return self.place.at, self.place.at + self.bytes

    def __repr__(self) -> str:
        return f"slot of {self.bytes} B at {self.place.at}"


Writer = Compute | Copy
Instruction = Compute | Copy | Use | Slot


def operands(instruction: Instruction) -> tuple[View, ...]:
    if isinstance(instruction, Slot):
        return (instruction.place,)
    if isinstance(instruction, Use):
        return (instruction.src,)
    return (instruction.dst, *instruction.sources)


def _elements(source: View, first: int, last: int) -> Read:
    return Read(source.buffer, source.address(first), source.address(last), first, source.dtype.size)
