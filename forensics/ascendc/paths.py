"""The steps of a run in order, each with its conditions, and the same for two turns of each loop."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.objects import age
from forensics.ascendc.interpreter.trace import Step, Turn
from forensics.ascendc.symbolic.algebra import Fact, leaves
from forensics.ascendc.symbolic.conditions import Conditions, as_numbers, conditions_of, substitution
from forensics.ascendc.symbolic.terms import COUNTER, INPUT, Number, Term, is_too_deep


class Moment(NamedTuple):
    step: Step
    conditions: Conditions
    is_next_turn: bool = False


def at_first(loop: Turn | None, value: Number, is_next_turn: bool) -> Number | None:
    """In the first turn of every loop, or in the second of this one. None if that is not known."""
    if loop and any(leaf.operator != COUNTER and _is_new(leaf, loop) for leaf in leaves(value)):
        return None
    return _in_turn(value, loop if is_next_turn else None)


def moments(steps: Sequence[Step]) -> list[Moment]:
    known = {id(facts): conditions_of(facts) for facts in {id(step.facts): step.facts for step in steps}.values()}
    return [Moment(step, known[id(step.facts)]) for step in steps]


def turn_after_turn(
    line: Sequence[Moment], matters: Callable[[list[Moment]], bool]
) -> Iterator[tuple[Turn, list[Moment]]]:
    """The body twice, of each loop that matters and can go round. A test of what changes is then another test."""
    bodies: defaultdict[Turn, list[Moment]] = defaultdict(list)
    for moment in line:
        for loop in moment.step.loops:
            bodies[loop].append(moment)
    for loop, body in bodies.items():
        if not matters(body):
            continue
        tests = as_numbers(body[0].step.facts[loop.facts_outside : loop.facts_inside])
        if any(_in_turn(test, loop) == 0 for test in tests):
            continue
        distinct = {id(each.step.facts): each.step.facts for each in body}
        steady = {
            key: conditions_of(fact for fact in facts if is_steady(fact[0], loop)) for key, facts in distinct.items()
        }
        yield loop, body + [Moment(each.step, steady[id(each.step.facts)], True) for each in body]


def _is_new(leaf: Term, loop: Turn) -> bool:
    # The key of a term that grew too deep does not show its age.
    return age(leaf.key) > loop.began or is_too_deep(leaf)


def _in_turn(value: Number, second: Turn | None) -> Number:
    def turn_of(leaf: Term) -> Number:
        if leaf.operator != COUNTER:
            return leaf
        return int(second is not None and second.began < age(leaf.key) < second.serial)

    return substitution(turn_of)(value) if any(leaf.operator == COUNTER for leaf in leaves(value)) else value


def is_steady(value: Number, loop: Turn | None = None) -> bool:
    """Whether it is the same in each turn of the loop. With no loop, whether it rests on inputs and data alone."""
    if loop:
        return not any(_is_new(leaf, loop) for leaf in leaves(value))
    return all(leaf.operator == INPUT or leaf.key.startswith(vocabulary.GET_VALUE) for leaf in leaves(value))


def own_facts(step: Step, other: Step | None, loop: Turn | None = None) -> list[Fact]:
    """The conditions of a step that another lacks, or that are tested anew in a loop. Loops are taken to run."""
    tests = {index for turn in step.loops for index in range(turn.facts_outside, turn.facts_inside)}
    return [
        fact
        for index, fact in enumerate(step.facts)
        if index not in tests and (not other or fact not in other.facts or (loop and not is_steady(fact[0], loop)))
    ]


def may_be_equal(one: Number, other: Number) -> bool:
    return one == other or not (isinstance(one, int) and isinstance(other, int))
