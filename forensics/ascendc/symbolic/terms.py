"""Integers that are known only by how they were computed. Building one is cheap; `algebra` reasons about them."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from hashlib import blake2b
from math import gcd
from typing import NamedTuple

# The leaves. An input comes from the host, a counter counts a loop's turns, and of a lost value nothing is known.
INPUT, COUNTER, LOST = "input", "counter", "lost"
_DEEPEST = 60
_LONGEST_KEY = 200
_DIGEST = re.compile(r"#\w{16}")
_SERIAL = re.compile(r"#\w+")


class Narrowing(NamedTuple):
    """A line that computes or keeps a number in a type whose values end at `largest`."""

    largest: int
    path: str
    line: int


class Term:
    """Terms with the same `key` are equal. `label` is the first variable that held it.

    Its arithmetic never wraps. `largest` is the end of its C++ type, or 0 if that is not known.
    """

    __slots__ = (
        "_alignment",
        "depth",
        "key",
        "label",
        "largest",
        "leaves",
        "narrowing",
        "operands",
        "operator",
        "polynomial",
    )

    def __init__(self, operator: str, key: str, operands: tuple[Number, ...] = (), depth: int = 0) -> None:
        self.operator = operator
        self.key = key
        self.operands = operands
        self.depth = depth
        self.label = ""
        self.largest = 0
        self.leaves: tuple[Term, ...] | None = None
        self.narrowing: Narrowing | None = None
        self._alignment = 0
        self.polynomial: dict[tuple[Term, ...], int] | None = None

    @property
    def alignment(self) -> int:
        """A power of two that is plainly a factor of it."""
        if self.operator not in ("+", "-", "*", "?"):
            return 1
        if not self._alignment:
            left, right = (gcd(part, 256) if isinstance(part, int) else part.alignment for part in self.operands[-2:])
            self._alignment = gcd(left * right, 256) if self.operator == "*" else min(left, right)
        return self._alignment

    def retyped(self, largest: int, narrowing: Narrowing | None = None) -> Term:
        copy = Term(self.operator, self.key, self.operands, self.depth)
        copy.label, copy.polynomial, copy.largest = self.label, self.polynomial, largest
        is_tighter = narrowing and not (self.narrowing and self.narrowing.largest <= narrowing.largest)
        copy.narrowing = narrowing if is_tighter else self.narrowing
        return copy

    def __eq__(self, other: object) -> bool:
        return type(other) is Term and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __lt__(self, other: Term) -> bool:
        return self.key < other.key

    def __repr__(self) -> str:
        return self.key


Number = int | Term


def _compound(name: str, *operands: Number) -> Term:
    key, depth = name + "(", 0
    for operand in operands:
        if type(operand) is Term:
            key += operand.key + ","
            if operand.depth >= depth:
                depth = operand.depth + 1
        else:
            key += f"{operand},"
    if len(key) > _LONGEST_KEY:
        key = "#" + blake2b(key.encode(), digest_size=8).hexdigest()
    return Term(name, key + ")", operands, depth) if depth < _DEEPEST else Term(LOST, key)


def is_too_deep(leaf: Term) -> bool:
    """Whether it stands for a computation that was given up."""
    return "," in leaf.key or bool(_DIGEST.fullmatch(leaf.key))


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


# Each raises ArithmeticError or ValueError where C++ leaves the result undefined.
ON_INTEGERS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda left, right: left << min(right, 64),
    ">>": operator.rshift,
    "<": lambda left, right: int(left < right),
    "==": lambda left, right: int(left == right),
    "&&": lambda left, right: int(bool(left and right)),
    "!": lambda operand: int(not operand),
    "?": lambda condition, then, otherwise: then if condition else otherwise,
}


def add(left: Number, right: Number) -> Number:
    if type(left) is int:
        if type(right) is int:
            return left + right
        left, right = right, left
    if type(right) is int:
        if type(left) is Term and left.operator == "+" and type(last := left.operands[1]) is int:
            return add(left.operands[0], last + right) if right else left
        return _compound("+", left, right) if right else left
    return _compound("+", left, right)


def multiply(left: Number, right: Number) -> Number:
    if type(left) is int:
        left, right = right, left
    if type(right) is int:
        if type(left) is int:
            return left * right
        if right in (0, 1):
            return left if right else 0
    return _compound("*", left, right)


def negate(condition: Number) -> Number:
    if isinstance(condition, int):
        return int(not condition)
    return truth(condition.operands[0]) if condition.operator == "!" else _compound("!", condition)


def truth(value: Number) -> Number:
    """0 or 1."""
    if isinstance(value, int):
        return int(bool(value))
    return value if value.operator in ("<", "==", "&&", "!") else _compound("!", _compound("!", value))


def both(left: Number, right: Number) -> Number:
    if isinstance(left, int):
        return truth(right) if left else 0
    if isinstance(right, int):
        return truth(left) if right else 0
    return _compound("&&", left, right)


def either(left: Number, right: Number) -> Number:
    return negate(both(negate(left), negate(right)))


def _grows(total: Term) -> bool:
    return type(added := total.operands[1]) is not int or added > 0


def choose(condition: Number, then: Number, otherwise: Number) -> Number:
    if isinstance(condition, int):
        return then if condition else otherwise
    if then == otherwise:
        return then
    if condition.operator == "!":
        return choose(condition.operands[0], otherwise, then)
    # What a branch adds to a running offset is chosen alone, so that the rest cancels in a comparison.
    if type(then) is Term and type(otherwise) is Term:
        if then.operator == "+" and then.operands[0] == otherwise and _grows(then):
            return add(otherwise, choose(condition, then.operands[1], 0))
        if otherwise.operator == "+" and otherwise.operands[0] == then and _grows(otherwise):
            return add(then, choose(condition, 0, otherwise.operands[1]))
    if type(then) is int and type(otherwise) is int and (then, otherwise) in ((1, 0), (0, 1)):
        return truth(condition) if then else negate(condition)
    return _compound("?", condition, then, otherwise)


def _equal(left: Number, right: Number) -> Number:
    if type(left) is int:
        left, right = right, left
    if left == right:
        return 1
    if type(right) is int and type(left) is Term and left.operator == "?" and Term not in map(type, left.operands[1:]):
        return choose(left.operands[0], int(left.operands[1] == right), int(left.operands[2] == right))
    if right == 0 or (right == 1 and isinstance(left, Term) and left.operator in ("<", "==", "&&", "!")):
        return left if right else negate(left)
    return 0 if type(left) is int else _compound("==", left, right)


_REWRITTEN: dict[str, Callable[[Number, Number], Number]] = {
    "+": add,
    "*": multiply,
    "&&": both,
    "||": either,
    "==": _equal,
    "!=": lambda left, right: negate(_equal(left, right)),
    ">": lambda left, right: combine("<", right, left),
    "<=": lambda left, right: negate(combine("<", right, left)),
    ">=": lambda left, right: negate(combine("<", left, right)),
    "min": lambda left, right: choose(combine("<", left, right), left, right),
    "max": lambda left, right: choose(combine("<", left, right), right, left),
    "divide": lambda left, right: combine("/", left, right),
    "divide up": lambda left, right: combine("/", add(left, add(right, -1)), right),
    "round up": lambda left, right: multiply(combine("divide up", left, right), right),
    "round down": lambda left, right: multiply(combine("/", left, right), right),
}


def combine(name: str, left: Number, right: Number) -> Number:
    """`left name right`, for one of C++'s binary operators or the vocabulary's arithmetic."""
    if rewritten := _REWRITTEN.get(name):
        return rewritten(left, right)
    if type(right) is not int:
        return 0 if name in ("-", "<") and left == right else _compound(name, left, right)
    if type(left) is int:
        try:
            return ON_INTEGERS[name](left, right)
        except (ArithmeticError, ValueError, KeyError):
            return Term(LOST, f"{left}{name}{right}")
    return _with_constant(name, left, right)


def _with_constant(name: str, left: Number, right: int) -> Number:
    """Shifts and masks become the arithmetic that they stand for."""
    if name == "-":
        return add(left, -right)
    if name in ("<<", ">>") and 0 <= right < 64:
        return combine("*" if name == "<<" else "/", left, 1 << right)
    if name == "&" and (right + 1).bit_count() == 1 and right >= 0:
        return combine("%", left, right + 1)
    if name == "&" and right < 0 and right.bit_count() == 1:
        return combine("round down", left, -right)
    if name in ("/", "%") and right == 1:
        return left if name == "/" else 0
    return _compound(name, left, right)


def show(value: Number, room: int = 3) -> str:
    """In the source's own names, as far as they are known."""
    if isinstance(value, int):
        return str(value)
    if value.label or not value.operands:
        return value.label or ("…" if "," in value.key else _SERIAL.sub("", value.key)) or "…"
    if not room:
        return "…"
    parts = [_operand(operand, room - 1) for operand in value.operands]
    if value.operator == "?":
        return "{} ? {} : {}".format(*parts)
    if value.operator == "!":
        return _show_negation(value.operands[0], room)
    return f" {value.operator} ".join(parts).replace("+ -", "- ")


def _show_negation(operand: Number, room: int) -> str:
    if isinstance(operand, Term) and not operand.label:
        if operand.operator == "!":
            return show(operand.operands[0], room)
        if opposite := {"<": " >= ", "==": " != "}.get(operand.operator):
            return opposite.join(_operand(part, room - 1) for part in operand.operands)
    return "!" + _operand(operand, room)


def _operand(value: Number, room: int) -> str:
    text = show(value, room)
    return f"({text})" if " " in text else text
