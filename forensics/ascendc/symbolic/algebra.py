"""Proofs about terms. Each answers True only when it is sure.

Sizes, counts and offsets are taken to be non-negative, and their arithmetic not to overflow.
"""

from collections.abc import Iterable, Iterator
from math import gcd
from operator import attrgetter

from forensics.ascendc.symbolic.terms import Number, Term, show

Monomial = tuple[Term, ...]
Polynomial = dict[Monomial, int]
# A condition, and whether it is true.
Fact = tuple[Term, bool]

_KEY = attrgetter("key")
_MOST_MONOMIALS = 40
_PROOF_DEPTH = 5
_PROOF_STEPS = 40
_LARGEST_PROOF = 12


def polynomial(value: Number) -> Polynomial:
    if isinstance(value, int):
        return {(): value} if value else {}
    if value.polynomial is None:
        expanded = _expand(value)
        is_small = expanded is not None and len(expanded) <= _MOST_MONOMIALS and all(len(m) < 9 for m in expanded)
        value.polynomial = expanded if expanded is not None and is_small else {(value,): 1}
    return value.polynomial


def _expand(term: Term) -> Polynomial | None:
    if term.operator not in ("+", "-", "*", "/"):
        return None
    left, right = map(polynomial, term.operands)
    if term.operator == "*":
        return _product(left, right)
    if term.operator != "/":
        return _plus(left, right, 1 if term.operator == "+" else -1)
    divisor = constant(right)
    if divisor and all(factor % divisor == 0 for factor in left.values()):
        return {monomial: factor // divisor for monomial, factor in left.items()}
    return None


def _plus(left: Polynomial, right: Polynomial, scale: int = 1) -> Polynomial:
    total = dict(left)
    for monomial, factor in right.items():
        if summed := total.get(monomial, 0) + scale * factor:
            total[monomial] = summed
        else:
            total.pop(monomial, None)
    return total


def _product(left: Polynomial, right: Polynomial) -> Polynomial:
    if scale := constant(right):
        return {monomial: factor * scale for monomial, factor in left.items()}
    total: Polynomial = {}
    for monomial, factor in right.items():
        for other, scale in left.items():
            joined = tuple(sorted(monomial + other, key=_KEY)) if monomial and other else monomial or other
            if summed := total.get(joined, 0) + factor * scale:
                total[joined] = summed
            else:
                total.pop(joined, None)
    return total


def difference(left: Number, right: Number) -> Polynomial:
    return _plus(polynomial(left), polynomial(right), -1)


def constant(value: Polynomial) -> int | None:
    return value.get((), 0) if len(value) == (() in value) else None


def _as_written(value: Number) -> Polynomial:
    """For display: whatever has a variable's name keeps it."""
    if isinstance(value, int) or not value.operands:
        return polynomial(value)
    if value.label or value.operator not in ("+", "-", "*"):
        return {(value,): 1}
    left, right = map(_as_written, value.operands)
    if len(left) * len(right) > _MOST_MONOMIALS:
        return {(value,): 1}
    return _product(left, right) if value.operator == "*" else _plus(left, right, 1 if value.operator == "+" else -1)


def show_inequality(small: Number, large: Number) -> str:
    """In the source's names or multiplied out, whichever is shorter once equal parts have cancelled."""
    texts = []
    for form in (_as_written, polynomial):
        gap = _plus(form(large), form(small), -1)
        common = gcd(*gap.values()) or 1
        left = {monomial: -factor // common for monomial, factor in gap.items() if factor < 0}
        right = {monomial: factor // common for monomial, factor in gap.items() if factor > 0}
        texts.append(f"{_show_polynomial(left)} <= {_show_polynomial(right)}")
    return min(texts, key=lambda text: len(text) + 100 * text.count("…"))


def _show_polynomial(value: Polynomial) -> str:
    parts = []
    for monomial, factor in sorted(value.items(), key=lambda item: (item[1] < 0, not item[0])):
        names = [f"({text})" if " " in text else text for text in map(show, monomial)]
        parts.append(
            ("- " if factor < 0 else "+ ") + " * ".join([str(abs(factor))][: abs(factor) != 1 or not names] + names)
        )
    return " ".join(parts).removeprefix("+ ") or "0"


def show_expanded(value: Number) -> str:
    return _show_polynomial(polynomial(value))


def subterms(*values: Number) -> Iterable[Term]:
    """These terms and all that they are made of, in order."""
    seen: dict[Term, None] = {}
    pending = list(reversed(values))
    while pending:
        if isinstance(term := pending.pop(), Term) and term not in seen:
            seen[term] = None
            pending += reversed(term.operands)
    return seen


def leaves(*values: Number) -> list[Term]:
    """The inputs, counters and lost values that these are made of, in order."""
    if len(values) == 1:
        return list(_leaves(values[0]))
    return list({leaf.key: leaf for value in values for leaf in _leaves(value)}.values())


def _leaves(value: Number) -> tuple[Term, ...]:
    if type(value) is not Term:
        return ()
    if not value.operands:
        return (value,)
    if value.leaves is None:
        value.leaves = tuple(leaves(*value.operands))
    return value.leaves


def split_fact(condition: Number, holds: bool) -> tuple[Fact, ...]:
    """The simplest facts that follow from one."""
    if isinstance(condition, int):
        return ()
    if condition.operator == "!":
        return split_fact(condition.operands[0], not holds)
    if condition.operator == "&&" and holds:
        left, right = condition.operands
        return ((condition, holds), *split_fact(left, True), *split_fact(right, True))
    return ((condition, holds),)


def remainder(value: Number, modulus: int, facts: Iterable[Fact] = ()) -> int | None:
    """`value % modulus`, if it is always the same."""
    if isinstance(value, int):
        return value % modulus
    whole = polynomial(value)
    known = [fact for fact, holds in facts if fact.operator == "%" and not holds]
    for test in known:
        tested, divisor = polynomial(test.operands[0]), test.operands[1]
        monomial = next((monomial for monomial in tested if monomial in whole and monomial), None)
        if monomial and isinstance(divisor, int) and whole[monomial] % tested[monomial] == 0:
            scale = whole[monomial] // tested[monomial]
            whole = _plus(whole, tested, -scale) if scale * divisor % modulus == 0 else whole
    if _common_factor({m: factor for m, factor in whole.items() if m}, 4) % modulus:
        return None
    return whole.get((), 0) % modulus


def _common_factor(value: Polynomial, depth: int) -> int:
    common = 0
    for monomial, factor in value.items():
        for atom in monomial:
            if atom.operator == "?" and depth:
                factor *= gcd(*(_common_factor(polynomial(arm), depth - 1) for arm in atom.operands[1:]))
        common = gcd(common, factor)
    return common


def at_most(small: Number, large: Number, facts: Iterable[Fact] = ()) -> bool:
    if type(small) is int and type(large) is int:
        return small <= large
    return non_negative(difference(large, small), facts)


def non_negative(value: Polynomial, facts: Iterable[Fact] = ()) -> bool:
    if all(factor >= 0 for factor in value.values()):
        return True
    if len(value) > _LARGEST_PROOF or constant(value) is not None:
        return False
    return _Proof().of(value, [bound for fact in facts for bound in _bounds(*fact)], _PROOF_DEPTH)


def _bounds(condition: Term, holds: bool) -> list[Polynomial]:
    """What a fact shows to be non-negative."""
    if condition.operator == "<":
        gap = difference(*condition.operands)
        return [_plus({(): -1}, gap, -1) if holds else gap]
    if condition.operator == "==":
        return [difference(*condition.operands), difference(*reversed(condition.operands))] if holds else []
    if condition.operator == "&&":
        return []
    return [_plus(polynomial(condition), {(): -1}) if holds else _plus({}, polynomial(condition), -1)]


class _Proof:
    """A bounded search that subtracts known non-negative amounts until nothing negative is left."""

    def __init__(self) -> None:
        self.steps = _PROOF_STEPS

    def of(self, value: Polynomial, known: list[Polynomial], depth: int) -> bool:
        negative = [monomial for monomial, factor in value.items() if factor < 0]
        if not negative:
            return True
        self.steps -= 1
        if not depth or self.steps < 0 or len(value) > _LARGEST_PROOF:
            return False
        atoms = list(dict.fromkeys(atom for monomial in (*negative, *value) for atom in monomial if atom.operands))
        target = max(negative, key=len)
        bounds = known + [bound for atom in atoms for bound in _own_bounds(atom)]
        for rest in (rest for bound in bounds for rest in _cancelled(value, target, bound)):
            if self.of(rest, known, depth - 1):
                return True
            if self.steps < 0:
                return False
        choice = next((atom for atom in atoms if atom.operator == "?"), None)
        return choice is not None and all(self._arm(value, known, depth, choice, holds) for holds in (True, False))

    def _arm(self, value: Polynomial, known: list[Polynomial], depth: int, choice: Term, holds: bool) -> bool:
        """With every choice on that condition made the same way."""
        condition = choice.operands[0]
        narrowed: Polynomial = {}
        for monomial, factor in value.items():
            part: Polynomial = {(): factor}
            for atom in monomial:
                is_settled = atom.operator == "?" and atom.operands[0] == condition
                part = _product(part, polynomial(atom.operands[2 - holds]) if is_settled else {(atom,): 1})
            narrowed = _plus(narrowed, part)
        more = [bound for fact in split_fact(condition, holds) for bound in _bounds(*fact)]
        return self.of(narrowed, more + known, depth - 1)


def _own_bounds(atom: Term) -> list[Polynomial]:
    if atom.operator in ("<", "==", "&&", "!"):
        return [{(): 1, (atom,): -1}]
    if atom.operator not in ("/", "%"):
        return []
    dividend, divisor = map(polynomial, atom.operands)
    left_over: Polynomial = (
        {(atom,): 1} if atom.operator == "%" else _plus(dividend, _product({(atom,): 1}, divisor), -1)
    )
    below_divisor = _plus(_plus(divisor, {(): -1}), left_over, -1)
    return [below_divisor, _plus(dividend, left_over, -1) if atom.operator == "%" else left_over]


def _cancelled(value: Polynomial, target: Monomial, bound: Polynomial) -> Iterator[Polynomial]:
    """`value` less a multiple of `bound`, such that its negative `target` is gone."""
    for monomial, factor in bound.items():
        if factor >= 0:
            continue
        rest = list(target)
        for atom in monomial:
            if atom not in rest:
                break
            rest.remove(atom)
        else:
            # A lower bound helps only where what it bounds is there to be spent.
            scaled = _product(bound, {tuple(rest): -value[target]})
            if monomial or any(value.get(other, 0) > 0 for other in scaled):
                yield _plus({m: -factor * f for m, f in value.items()}, scaled, -1)
