"""The values of expressions. All are immutable.

Numbers are `int` or `Fraction`. Lists, tuples and ranges are all `tuple`, so that no claim fails over its brackets.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import isfinite
from typing import Any, NoReturn

from forensics import limits
from forensics.errors import ForensicsError, LimitError

Number = int | Fraction
_CHARACTERS_PER_ITEM = 16
_FRACTION_WEIGHT = 8
_ATOMS = frozenset({int, bool, type(None)})


class Record(dict[Any, Any]):
    """A mapping. Nothing in the language changes one, so it may be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Row(tuple[Any, ...]):
    """A table's row: a list whose cells can also be taken by the name of their column."""

    columns: tuple[str, ...]


class Lines(tuple[str, ...]):
    """A file's lines, among which a part of a line is easily sought by mistake."""


class Unclear:
    """A cell that can be read in two ways. Counting its row is harmless; using it is a mistake that names the cell."""

    def __init__(self, message: str, hint: str) -> None:
        self._message, self._hint = message, hint

    def refuse(self, *operands: object) -> NoReturn:
        raise ForensicsError(self._message, self._hint)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = refuse


SIZED = (str, tuple, frozenset, Record)
# Anything else is a handle, such as a buffer, which has only its fields.
DATA = (int, *SIZED, float, type(None), Fraction)


def exact(number: Fraction) -> Number:
    return number.numerator if number.denominator == 1 else number


def adopt(value: Any) -> Any:
    """What a Python function returned, as a value of the language."""
    kind = type(value)
    if kind in (list, tuple, range, bytes):
        return tuple(value) if _ATOMS.issuperset(map(type, value)) else tuple(map(adopt, value))
    if kind is Fraction or (kind is float and isfinite(value)):
        return exact(Fraction(value))
    if kind is set:
        return frozenset(value)
    if kind is dict:
        return Record({key: adopt(item) for key, item in value.items()})
    return value


def weight(value: Any, depth: int = 0) -> int:
    """The work of comparing or hashing a value. An item that is repeated counts each time, as it would then."""
    if not isinstance(value, SIZED):
        return _FRACTION_WEIGHT + bits(value) // 64 if type(value) is Fraction else 1
    if isinstance(value, str):
        require_size(total := 1 + len(value) // _CHARACTERS_PER_ITEM)
        return total
    return _collection_weight((*value, *value.values()) if isinstance(value, Record) else value, depth)


def _collection_weight(members: tuple[Any, ...] | frozenset[Any], depth: int) -> int:
    if depth >= limits.VALUE_DEPTH:
        raise LimitError(f"a value nests more than {limits.VALUE_DEPTH} levels deep")
    if _ATOMS.issuperset(map(type, members)):
        require_size(len(members))
        return len(members) or 1
    total = 0
    for member in members:
        total += weight(member, depth + 1)
        if total > limits.VALUE_ITEMS:
            require_size(total)
    return total


def require_size(count: int) -> None:
    limits.require_within(count, limits.VALUE_ITEMS, "items in one value")


def bits(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def require_bits(count: int) -> None:
    if count > limits.NUMBER_BITS:
        raise LimitError(f"a number is too large: the limit is {limits.NUMBER_BITS:,} bits")


def members(value: Any) -> tuple[Any, ...]:
    """What a loop over the value visits. A set goes in order, so that every run finds the same counterexample."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, frozenset):
        try:
            return tuple(sorted(value))
        except TypeError:
            return tuple(sorted(value, key=repr))
    if isinstance(value, str | Record):
        require_size(len(value))
        return tuple(value)
    raise ForensicsError(f"expected a list, not {kind_of(type(value))}")


_KINDS: Mapping[type, str] = {
    bool: "true or false",
    int: "a whole number",
    Fraction: "a fraction",
    float: "a number that is not finite",
    str: "text",
    tuple: "a list",
    frozenset: "a set",
    Record: "a mapping",
    Lines: "a list",
    Row: "a row",
    type(None): "None",
}


def kind_of(kind: type) -> str:
    """A type's name in an error message."""
    name = kind.__name__.lower()
    return _KINDS.get(kind) or getattr(kind, "noun", None) or f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
