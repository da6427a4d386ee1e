"""The conditions of a path, compared by identity. That is quick, and never calls a possible path impossible."""

from collections.abc import Callable, Iterable

from forensics.ascendc.symbolic.algebra import Fact
from forensics.ascendc.symbolic.terms import Number, Term, both, choose, combine, negate

# Whether each test is true, and under "=" and a term's key, the constant that the term equals.
Conditions = dict[str, int]


def conditions_of(facts: Iterable[Fact]) -> Conditions:
    found: Conditions = {}
    for fact, holds in facts:
        found[fact.key] = holds
        if holds and fact.operator == "==" and type(value := fact.operands[1]) is int:
            found[f"={fact.operands[0]}"] = value
        elif not holds:
            found[f"={fact.key}"] = 0
    return found


def agree(one: Conditions, other: Conditions) -> bool:
    return one is other or all(one.get(key, value) == value for key, value in other.items())


def as_numbers(facts: Iterable[Fact]) -> list[Number]:
    return [fact if holds else negate(fact) for fact, holds in facts]


def all_of(conditions: Iterable[Number]) -> Number:
    total: Number = 1
    for condition in conditions:
        total = both(total, condition)
    return total


def substitution(replace: Callable[[Term], Number]) -> Callable[[Number], Number]:
    """A function that rebuilds terms, with what `replace` gives for each leaf."""
    done: dict[str, Number] = {}

    def rebuilt(value: Number) -> Number:
        if type(value) is not Term:
            return value
        if value.key not in done:
            done[value.key] = _joined(value, [*map(rebuilt, value.operands)]) if value.operands else replace(value)
        return done[value.key]

    return rebuilt


def _joined(term: Term, parts: list[Number]) -> Number:
    if all(part is operand for part, operand in zip(parts, term.operands, strict=True)):
        return term
    if term.operator == "?":
        return choose(*parts)
    return negate(parts[0]) if term.operator == "!" else combine(term.operator, *parts)
