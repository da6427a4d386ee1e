"""Pairs of accesses on two pipes that nothing orders.

Whatever may order them is taken to do so: a flag under a condition that neither access rules out, an id that may
be the same, and any code that is not followed. So a pair that is left is unordered on every path through both.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from forensics.ascendc.instruction_set import INSTRUCTIONS, MATRIX_FILLS, InstructionKind
from forensics.ascendc.interpreter.trace import Access, Action, Signal, Step, Turn
from forensics.ascendc.interpreter.values import GLOBAL_MEMORY, Buffer, Memory, is_lost
from forensics.ascendc.paths import Moment, at_first, is_steady, may_be_equal, moments, own_facts, turn_after_turn
from forensics.ascendc.pipes import Pipe
from forensics.ascendc.symbolic.algebra import constant, difference
from forensics.ascendc.symbolic.conditions import agree
from forensics.ascendc.symbolic.terms import Number, add

WRITING = "dmt!"
_SETTING = {Action.SET: Action.WAIT, Action.ENQUEUE: Action.DEQUEUE, Action.FREE: Action.ALLOC}
_BY_UNIT_FLAG = (Pipe.CUBE, Pipe.FIX)
_NOT_ORDERING = (Action.RESERVE, Action.MISPLACE, Action.DRAIN_LOADS)
_VECTOR_ALONE = frozenset({Pipe.VECTOR})
_LOOK_BACK = 60
# Library routines wait for the vector pipe within, to read a result as a scalar.
_ROUTINES = frozenset(
    name
    for name, each in INSTRUCTIONS.items()
    if each.kind is InstructionKind.HIGH_LEVEL or "t" in each.roles or "?" in each.roles
)


class Race(NamedTuple):
    earlier: Step
    earlier_access: Access
    later: Step
    later_access: Access
    # The loop whose next turn the later access is in.
    loop: Turn | None


def races(steps: Sequence[Step], has_auto_sync: Callable[[Step], bool]) -> Iterator[Race]:
    touched: defaultdict[Buffer, set[Pipe | None]] = defaultdict(set)
    for step in steps:
        for access in step.accesses:
            touched[access.tensor.buffer].add(step.pipe)
    line = moments([step for step in (_with_pipe(each, touched) for each in steps) if step.pipe or step.signal])
    yield from _Search(line, None, has_auto_sync, touched).races()
    for loop, two_turns in turn_after_turn(line, lambda body: len({each.step.pipe for each in body} - {None}) > 1):
        yield from _Search(two_turns, loop, has_auto_sync, touched).races()


def _with_pipe(step: Step, touched: dict[Buffer, set[Pipe | None]]) -> Step:
    """A matrix whose memory is not known is in L1 if it is loaded from global memory."""
    is_unplaced = step.pipe is None and step.name in MATRIX_FILLS and step.accesses
    return (
        replace(step, pipe=Pipe.MTE2) if is_unplaced and Pipe.MTE2 in touched[step.accesses[0].tensor.buffer] else step
    )


class _Search:
    def __init__(
        self,
        line: Sequence[Moment],
        loop: Turn | None,
        has_auto_sync: Callable[[Step], bool],
        touched: dict[Buffer, set[Pipe | None]],
    ) -> None:
        self.line, self.loop, self.has_auto_sync, self.touched = line, loop, has_auto_sync, touched
        self._start = cache(partial(at_first, loop))
        signals = (each.step.signal for each in line if loop and each.step.signal)
        # The queues whose blocks change hands from turn to turn.
        self.rotating = {x.tensor.buffer for x in signals if x.tensor and x.action in (Action.ALLOC, Action.FREE)}

    def races(self) -> Iterator[Race]:
        history: defaultdict[Buffer, list[tuple[int, Access]]] = defaultdict(list)
        reported: set[tuple[int, Pipe | None]] = set()
        for index, moment in enumerate(self.line):
            accesses = self._accesses(moment.step)
            for access in accesses if moment.is_next_turn or not self.loop else ():
                for before, its in self._unordered(history[access.tensor.buffer], index, access):
                    if (before, moment.step.pipe) not in reported:
                        reported.add((before, moment.step.pipe))
                        yield Race(self.line[before].step, its, moment.step, access, self.loop)
            for access in accesses:
                history[access.tensor.buffer].append((index, access))

    def _accesses(self, step: Step) -> list[Access]:
        if not step.pipe or step.count == 0 or step.repeats == 0:
            return []
        on_chip = [x for x in step.accesses if x.tensor.buffer.is_traced or x.tensor.buffer.memory is Memory.PARAMETER]
        if step.pipe is Pipe.SCALAR:
            # In global memory a scalar goes through a cache, which events do not order.
            return [] if self.has_auto_sync(step) else on_chip
        # Most buffers are scratch for the vector pipe.
        on_chip = [x for x in on_chip if self.touched[x.tensor.buffer] != _VECTOR_ALONE]
        return on_chip + [x for x in step.global_accesses if x.tensor.buffer is not GLOBAL_MEMORY]

    def _unordered(self, past: list[tuple[int, Access]], index: int, access: Access) -> Iterator[tuple[int, Access]]:
        """The latest rival on each other pipe, if it is not ordered."""
        later = self.line[index]
        # A unit flag in their parameters, which is not followed, may order the cube and Fixpipe.
        settled = {later.step.pipe, *(_BY_UNIT_FLAG if later.step.pipe in _BY_UNIT_FLAG else ())}
        # Loads start in order, and may land in any.
        settled -= set() if self.loop or access.tensor.is_global else {Pipe.MTE2}
        for before, its in reversed(past[-_LOOK_BACK:]):
            earlier = self.line[before]
            pipe = earlier.step.pipe
            # The scalar pipe has its value before it issues anything more.
            conflicts = its.role in WRITING or (access.role in WRITING and pipe is not Pipe.SCALAR)
            if pipe in settled or not conflicts:
                continue
            if self._same_bytes(earlier, its, later, access) and agree(earlier.conditions, later.conditions):
                settled.add(pipe)
                if earlier.is_next_turn or self._is_ordered(before, index) or not self._both_run(earlier, later):
                    continue
                if (its.role in WRITING and pipe is not later.step.pipe) or not self._writes_the_same(past, later.step):
                    yield before, its

    def _writes_the_same(self, past: list[tuple[int, Access]], step: Step) -> bool:
        """Whether it puts there what the last write did, so that a reader sees no difference."""
        last = next((self.line[index].step for index, each in reversed(past) if each.role in WRITING), None)
        if last is None or (value := _content(step)) is None:
            return False
        if step.kind is InstructionKind.FILL and is_lost(value):
            # A floating-point value is not followed, and two fills of one buffer nearly always have the same.
            return is_lost(last.value)
        return last.name == step.name and _content(last) == value and (not self.loop or is_steady(value, self.loop))

    def _same_bytes(self, earlier: Moment, one: Access, later: Moment, other: Access) -> bool:
        buffer, is_across = one.tensor.buffer, later.is_next_turn and not earlier.is_next_turn
        is_other_block = one.tensor.block != other.tensor.block or (is_across and buffer in self.rotating)
        if is_other_block and (buffer.blocks != 1 or not buffer.is_queue or earlier.step.pipe is later.step.pipe):
            return False
        if buffer.memory is Memory.GLOBAL and is_across and not is_steady(buffer.address, self.loop):
            return False
        starts = (
            self._start(one.tensor.offset, earlier.is_next_turn),
            self._start(other.tensor.offset, later.is_next_turn),
        )
        if starts[0] is None or starts[1] is None or (gap := constant(difference(starts[1], starts[0]))) is None:
            return False
        lower = one if gap > 0 else other
        return gap == 0 or (isinstance(lower.length, int) and not lower.has_gaps and abs(gap) < lower.length)

    def _both_run(self, earlier: Moment, later: Moment) -> bool:
        """False where a test that changes from turn to turn, or that was not followed, may keep them apart."""
        facts = own_facts(earlier.step, later.step, self.loop) + own_facts(later.step, earlier.step, self.loop)
        return all(is_steady(fact) for fact, _ in facts)

    def _is_ordered(self, start: int, end: int) -> bool:
        first, last = self.line[start], self.line[end]
        known = first.conditions | last.conditions
        # The pipes that cannot go on until the first access is done, and the flags that they have raised since.
        held, raised = {first.step.pipe}, list[Signal]()
        for moment in self.line[start:end]:
            step, signal = moment.step, moment.step.signal
            if (signal is None and not self._stalls(step, held)) or not agree(known, moment.conditions):
                continue
            if signal is None or (signal.event is None and signal.action not in _NOT_ORDERING):
                return True
            if signal.action is Action.DRAIN_LOADS and first.step.pipe is last.step.pipe:
                return True
            if signal.event and signal.action in _SETTING:
                raised += [signal] if signal.event[0] in held else []
            elif signal.event and any(_answers(signal, each) for each in raised):
                held.add(signal.event[1])
                # The scalar pipe issues every instruction.
                if signal.event[1] in (last.step.pipe, Pipe.SCALAR):
                    return True
        return last.step.name in _ROUTINES and first.step.pipe is Pipe.SCALAR

    def _stalls(self, step: Step, held: set[Pipe | None]) -> bool:
        """Whether the scalar pipe waits here for one of these pipes, with no flag in the source."""
        if step.name in _ROUTINES:
            return Pipe.VECTOR in held
        if step.pipe is not Pipe.SCALAR or not step.accesses or not self.has_auto_sync(step):
            return False
        buffer = step.accesses[0].tensor.buffer
        return not buffer.is_traced or not held.isdisjoint(self.touched[buffer])


def _content(step: Step) -> Number | None:
    """What a fill writes, or the place in global memory from which a load reads."""
    if step.pipe is Pipe.MTE2 and step.global_accesses and step.global_accesses[0].tensor.buffer is not GLOBAL_MEMORY:
        tensor = step.global_accesses[0].tensor
        return add(tensor.buffer.address, tensor.offset)
    return step.value


def _answers(wait: Signal, raised: Signal) -> bool:
    if wait.action is not _SETTING[raised.action]:
        return False
    if wait.tensor and raised.tensor:
        return wait.tensor.buffer is raised.tensor.buffer
    return wait.event == raised.event and may_be_equal(wait.number, raised.number)
