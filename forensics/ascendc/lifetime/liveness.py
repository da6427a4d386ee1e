"""Whether what a buffer holds at some moment may still be read.

It may if a later read can happen without any write between that replaces what it reads. Conditions are
compared by identity, so a write and a read under the same test go together. Every loop is taken to run.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from forensics.ascendc.interpreter.trace import Turn
from forensics.ascendc.lifetime.uses import Effect, Subject, Touch
from forensics.ascendc.symbolic.algebra import Fact, at_most, leaves
from forensics.ascendc.symbolic.terms import COUNTER, INPUT, add

Conditions = dict[str, bool]
_MOST_SPLITS = 12


class State(StrEnum):
    FREE = "free"
    UNKNOWN = "unknown"
    LIVE = "live"


class Cover(Enum):
    WHOLE = auto()
    # The sizes cannot be compared, or a loop writes it piece by piece.
    ASSUMED = auto()
    PART = auto()


@dataclass(frozen=True)
class Moment:
    """Between two touches: `index` of them have gone before."""

    index: int
    facts: tuple[Fact, ...]
    loops: tuple[Turn, ...]


@dataclass(frozen=True)
class Liveness:
    state: State
    # The read that makes it live or unknown.
    reader: Touch | None = None
    # Whether being free rests on a write that is only taken to be large enough.
    is_assumed: bool = False


def _conditions(facts: Sequence[Fact], loops: Sequence[Turn], repeated: Turn | None = None) -> Conditions:
    """Without the loops' own tests. In the next turn of `repeated`, a test of what changes is another test."""
    tests = {index for turn in loops for index in range(turn.facts_outside, turn.facts_inside)}
    conditions = {}
    for index, (fact, holds) in enumerate(facts):
        if index not in tests:
            is_anew = repeated and index >= repeated.facts_outside and any(x.operator != INPUT for x in leaves(fact))
            conditions[fact.key + "'" * bool(is_anew)] = holds
    return conditions


def _agree(one: Conditions, other: Conditions) -> bool:
    return all(one.get(key, holds) == holds for key, holds in other.items())


def _can_avoid(known: Conditions, writes: list[Conditions], splits: int = _MOST_SPLITS) -> bool:
    """Whether the conditions can be such that none of the writes happens."""
    possible = [write for write in writes if _agree(known, write)]
    if not possible or not splits:
        return True
    open_keys = min(([key for key in write if key not in known] for write in possible), key=len)
    if not open_keys:
        return False
    key = open_keys[0]
    return any(_can_avoid(known | {key: holds}, possible, splits - 1) for holds in (False, True))


class Timeline:
    def __init__(self, subject: Subject, touches: Sequence[Touch]) -> None:
        self.subject = subject
        self.touches = touches
        self._covers: dict[tuple[Touch, Touch], Cover] = {}
        self._conditions: dict[tuple[Touch, Turn | None], Conditions] = {}

    def after(self, index: int) -> Moment:
        step = self.touches[index].step
        return Moment(index + 1, step.facts, step.loops)

    def _of(self, touch: Touch, repeated: Turn | None) -> Conditions:
        if (touch, repeated) not in self._conditions:
            self._conditions[touch, repeated] = _conditions(touch.step.facts, touch.step.loops, repeated)
        return self._conditions[touch, repeated]

    def _futures(self, moment: Moment) -> Iterator[list[tuple[Touch, Conditions]]]:
        """What follows if the innermost loop goes round again, then if each outer one does, then if none does."""
        earlier, later = self.touches[: moment.index], self.touches[moment.index :]
        for turn in reversed(moment.loops):
            rest = [(touch, self._of(touch, None)) for touch in later if turn in touch.step.loops]
            yield rest + [(each, self._of(each, turn)) for each in (*earlier, *later) if turn in each.step.loops]
        yield [(touch, self._of(touch, None)) for touch in later]

    def liveness(self, moment: Moment) -> Liveness:
        here = _conditions(moment.facts, moment.loops)
        doubt, is_assumed = None, False
        held = {touch.block for touch in self.touches[: moment.index]}
        of_held_blocks = {touch for touch in self.touches[moment.index :] if touch.block in held}
        for future in self._futures(moment):
            writes: list[tuple[Touch, Conditions]] = []
            for touch, conditions in future:
                if not _agree(here, conditions):
                    continue
                if touch.effect is not Effect.WRITE:
                    found = self._exposure(touch, here | conditions, writes, touch in of_held_blocks)
                    if found.state is State.LIVE:
                        return found
                    doubt, is_assumed = doubt or found.reader, is_assumed or found.is_assumed
                if touch.effect in (Effect.WRITE, Effect.UNKNOWN):
                    writes.append((touch, conditions))
        return Liveness(State.UNKNOWN, doubt) if doubt else Liveness(State.FREE, None, is_assumed)

    def _exposure(
        self, read: Touch, known: Conditions, writes: list[tuple[Touch, Conditions]], is_held: bool
    ) -> Liveness:
        by_cover: dict[Cover, list[Conditions]] = {cover: [] for cover in Cover}
        unknown = []
        for write, conditions in writes:
            # Filling one block of a queue leaves another as it was. Which one a negative number means is not known.
            is_other_block = write.block != read.block and (is_held or read.block < 0)
            if is_other_block and min(write.block, read.block) > 0:
                continue
            if write.effect is Effect.UNKNOWN or is_other_block:
                unknown.append(conditions)
            elif (cover := self._cover(write, read)) is Cover.WHOLE and conditions.items() <= known.items():
                return Liveness(State.FREE)
            else:
                by_cover[cover].append(conditions)
        whole, assumed, parts = by_cover.values()
        if not _can_avoid(known, whole + assumed):
            return Liveness(State.FREE, None, _can_avoid(known, whole))
        # Several parts may add up to the whole.
        perhaps = whole + assumed + unknown + (parts if len(parts) > 1 else [])
        is_certain = read.effect is not Effect.UNKNOWN and _can_avoid(known, perhaps)
        return Liveness(State.LIVE if is_certain else State.UNKNOWN, read)

    def _cover(self, write: Touch, read: Touch) -> Cover:
        if (write, read) not in self._covers:
            self._covers[write, read] = self._compare(write, read)
        return self._covers[write, read]

    def _compare(self, write: Touch, read: Touch) -> Cover:
        start, wanted, facts = write.access.tensor.offset, read.access.tensor.offset, read.step.facts
        subject = self.subject
        written, needed = write.access.length, read.access.length
        if write.access.has_gaps and (start, written, write.access.strides) != (wanted, needed, read.access.strides):
            return Cover.PART if isinstance(written, int) else Cover.ASSUMED
        is_from_start = start == subject.tensor.offset
        if is_from_start and written is not None and subject.size is not None and at_most(subject.size, written):
            return Cover.WHOLE
        if not at_most(start, wanted, facts):
            is_swept = any(leaf.operator == COUNTER for leaf in leaves(start))
            is_done = any(turn not in read.step.loops for turn in write.step.loops)
            return Cover.ASSUMED if is_swept and is_done else Cover.PART
        if written is None:
            return Cover.ASSUMED
        end = add(start, written)
        if needed is not None and at_most(add(wanted, needed), end, facts):
            return Cover.WHOLE
        is_short = needed is not None and at_most(end, add(wanted, needed), facts)
        return Cover.PART if is_short or isinstance(written, int) else Cover.ASSUMED

    def next_write(self, moment: Moment, skipped: Sequence[Touch]) -> Touch | None:
        here = _conditions(moment.facts, moment.loops)
        following = (pair for future in self._futures(moment) for pair in future if pair[0] not in skipped)
        wanted = (Effect.WRITE, Effect.UPDATE)
        return next((touch for touch, its in following if touch.effect in wanted and _agree(here, its)), None)

    def last_read(self, moment: Moment, skipped: Sequence[Touch]) -> Touch | None:
        """Looking back through each loop's turn so far, and then through its turn before."""
        here = _conditions(moment.facts, moment.loops)
        earlier, later = self.touches[: moment.index][::-1], self.touches[moment.index :][::-1]
        past: list[tuple[Touch, Turn | None]] = []
        for turn in reversed(moment.loops):
            past += [(touch, None) for touch in earlier if turn in touch.step.loops]
            past += [(touch, turn) for touch in later if turn in touch.step.loops]
        past += [(touch, None) for touch in earlier]
        reads = (pair for pair in past if pair[0].effect in (Effect.READ, Effect.UPDATE) and pair[0] not in skipped)
        return next((touch for touch, turn in reads if _agree(here, self._of(touch, turn))), None)
