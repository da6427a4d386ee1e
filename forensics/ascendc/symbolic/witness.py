"""The search for values of a kernel's inputs with which something really happens."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

from forensics.ascendc.symbolic.algebra import Fact, leaves, subterms
from forensics.ascendc.symbolic.terms import COUNTER, ON_INTEGERS, Number, Term

Evaluate = Callable[[Number], int]

_TRIES = 1500
_SIZES = (1, 0, 2, 3, 4, 8, 16, 32, 64, 65, 128, 129, 256, 257, 512, 1024, 4096)


def _related(values: Sequence[Number], facts: Sequence[Fact]) -> tuple[list[Term], list[Fact]]:
    """The unknowns that bear on `values`, and the facts that bind them. Any other fact can be met on its own."""
    unknowns = dict.fromkeys(leaves(*values))
    remaining = {fact: leaves(fact[0]) for fact in facts}
    binding: list[Fact] = []
    while linked := [fact for fact, parts in remaining.items() if any(part in unknowns for part in parts)]:
        binding += linked
        for fact in linked:
            unknowns |= dict.fromkeys(remaining.pop(fact))
    return list(unknowns), binding


def find_witness(
    values: Sequence[Number], facts: Sequence[Fact], wanted: Callable[[Evaluate], bool], hints: Sequence[int] = ()
) -> Evaluate | None:
    """How terms evaluate at a point where the facts are true and so is `wanted`, which looks only at `values`.

    It begins with the plainest points, so that the witness is small. Then it climbs: it changes
    one unknown at a time, and keeps the change unless fewer demands are met.
    """
    unknowns, binding = _related(values, facts)
    sizes = list(dict.fromkeys((*hints, *_SIZES, *_constants([*values, *(fact for fact, _ in binding)]))))

    def unmet(point: dict[Term, int]) -> int:
        evaluate = evaluation(point)
        try:
            return sum(bool(evaluate(fact)) != holds for fact, holds in binding) + (not wanted(evaluate))
        except (ArithmeticError, ValueError, KeyError):
            return len(binding) + 2

    least_of_all = {unknown: int(unknown.operator != COUNTER) for unknown in unknowns}
    groups = [*combinations(unknowns, 1), *combinations(unknowns[:10], 2), tuple(unknowns)]
    plain = (least_of_all | dict.fromkeys(group, hint) for hint in hints for group in groups)
    point = min([*plain, least_of_all], key=unmet)
    missing = unmet(point)
    dice = Random(0)
    for _ in range(min(_TRIES, 60 * len(unknowns) ** 2)):
        if not missing:
            break
        nearby = point | {dice.choice(unknowns): dice.choice(sizes) for _ in range(dice.choice((1, 1, 2)))}
        if (still := unmet(nearby)) <= missing:
            point, missing = nearby, still
    return None if missing else evaluation(point)


def _constants(values: Sequence[Number]) -> list[int]:
    parts = (part for term in subterms(*values) for part in term.operands)
    literals = {part for part in parts if isinstance(part, int) and 0 < part < 1 << 20}
    return sorted({literal + nudge for literal in literals for nudge in (0, 1)})


def evaluation(point: dict[Term, int]) -> Evaluate:
    """What it gives raises KeyError for a leaf that has no value, and ArithmeticError where C++ would go astray."""
    known = {term.key: value for term, value in point.items()}

    def evaluate(value: Number) -> int:
        if isinstance(value, int):
            return value
        if value.key not in known:
            if value.operator == "?":
                result = evaluate(value.operands[1 if evaluate(value.operands[0]) else 2])
            else:
                result = ON_INTEGERS[value.operator](*map(evaluate, value.operands))
            if abs(result) >> 63 or (result < 0 and value.operator == "-"):
                raise OverflowError  # An unsigned type would wrap here, so the point shows nothing.
            known[value.key] = result
        return known[value.key]

    return evaluate
