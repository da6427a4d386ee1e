"""The accesses of a trace that touch one named buffer or tensor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from forensics.ascendc.interpreter.extents import lie_apart
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.interpreter.values import Link, Memory, Region, Tensor
from forensics.ascendc.symbolic.algebra import at_most
from forensics.ascendc.symbolic.terms import Number, add, combine


class Effect(StrEnum):
    READ = "read"
    WRITE = "write"
    UPDATE = "update"
    # Code that is not followed has it, or an access may or may not reach these bytes.
    UNKNOWN = "unknown"


_EFFECTS = {**dict.fromkeys("sxek", Effect.READ), "d": Effect.WRITE, "t": Effect.WRITE, "m": Effect.UPDATE}


@dataclass(frozen=True, eq=False)
class Subject:
    """What a name stands for in one object of one run."""

    tensor: Tensor
    size: Number | None
    is_whole_buffer: bool


@dataclass(frozen=True, eq=False)
class Touch:
    # The step's place in the trace.
    position: int
    step: Step
    access: Access
    effect: Effect

    @property
    def block(self) -> int:
        return self.access.tensor.block


def subjects(run: Run, name: str, path: str) -> list[Subject]:
    tensors = [*run.named, *(access.tensor for step in run.steps for access in step.accesses)]
    whole = {each.buffer: each for each in tensors if each.buffer.name == name and each.buffer.is_traced}
    if whole:
        starts = (each._replace(offset=0, region=None, link=each.buffer.link) for each in whole.values())
        return [Subject(tensor, tensor.capacity, True) for tensor in starts]
    named = [each for each in run.named if each.link and each.link.name == name and each.buffer.is_traced]
    named = [each for each in named if each.link and not each.link.is_parameter] or named
    named = [each for each in named if each.link and each.link.path == path] or named
    layout = Layout(run)
    distinct = {(each.buffer, each.offset): each for each in reversed(named)}
    return [Subject(each, layout.size(each), False) for each in reversed(distinct.values())]


class Layout:
    """A tensor that is cut out with `[]` has no size of its own. It ends where the next of its siblings begins."""

    def __init__(self, run: Run) -> None:
        self.named = {id(each.link): each for each in run.named if each.link and not each.link.is_parameter}
        self._regions: dict[int, Region | None] = {}

    def size(self, tensor: Tensor) -> Number | None:
        if region := self.with_region(tensor).region:
            return (
                combine("-", add(region.start, region.size), tensor.offset)
                if region.start != tensor.offset
                else region.size
            )
        return None if tensor.capacity is None else combine("-", tensor.capacity, tensor.offset)

    def with_region(self, tensor: Tensor) -> Tensor:
        regions = (self._region(link) for link in reversed(tensor.links()))
        return tensor if tensor.region else tensor._replace(region=next(filter(None, regions), None))

    def _region(self, link: Link) -> Region | None:
        if id(link) not in self._regions:
            self._regions[id(link)] = self._up_to_next(self.named[id(link)], link) if id(link) in self.named else None
        return self._regions[id(link)]

    def _up_to_next(self, tensor: Tensor, link: Link) -> Region | None:
        siblings = {
            each.offset: None
            for each in self.named.values()
            if each.buffer is tensor.buffer
            and each.link
            and each.link.previous is link.previous
            and each.offset != tensor.offset
        }
        later = [start for start in siblings if at_most(tensor.offset, start)]
        end = next((start for start in later if all(at_most(start, other) for other in later)), None)
        return None if end is None else Region(tensor.offset, combine("-", end, tensor.offset))


def touches(run: Run, subject: Subject) -> list[Touch]:
    layout = Layout(run)
    whole = Access(layout.with_region(subject.tensor), "m", subject.size)
    found = []
    for position, step in enumerate(run.steps):
        # An instruction reads before it writes.
        for access in sorted(step.accesses, key=lambda access: access.role in "dtm"):
            if access.tensor.buffer is subject.tensor.buffer:
                reach = _reaches(access._replace(tensor=layout.with_region(access.tensor)), step, subject, whole)
                if reach is not False:
                    effect = _EFFECTS.get(access.role, Effect.UNKNOWN) if reach else Effect.UNKNOWN
                    found.append(Touch(position, step, access, effect))
            elif access.tensor.buffer.memory in (Memory.UNRESOLVED, Memory.PARAMETER) and access.role not in "dt":
                found.append(Touch(position, step, access, Effect.UNKNOWN))
    return found


def _reaches(access: Access, step: Step, subject: Subject, whole: Access) -> bool | None:
    tensor = access.tensor
    if subject.is_whole_buffer or tensor.offset == subject.tensor.offset or is_alias(tensor, subject):
        return True
    if lie_apart(access, whole, step.facts):
        return False
    low, high = (access, whole) if at_most(tensor.offset, whole.tensor.offset) else (whole, access)
    is_ordered = low.length is not None and at_most(low.tensor.offset, high.tensor.offset)
    return (is_ordered and at_most(add(high.tensor.offset, 1), add(low.tensor.offset, low.length or 0))) or None


def is_alias(tensor: Tensor, subject: Subject) -> bool:
    return any(link is subject.tensor.link for link in tensor.links())


def lines_on_stack(step: Step) -> Iterator[tuple[str, str, int]]:
    """The function, path and line of a step, and then of each call that led to it."""
    place, line = step.place, step.line
    while place.caller:
        if line:
            yield place.function, place.file.path, line
        place, line = place.caller, place.called_at


def executions(steps: Sequence[Step], path: str, lines: range) -> list[range]:
    """The stretches of a trace during which these lines run."""
    found: list[range] = []
    for position, step in enumerate(steps):
        if any(where == path and line in lines for _, where, line in lines_on_stack(step)):
            start = found.pop().start if found and found[-1].stop == position else position
            found.append(range(start, position + 1))
    return found
