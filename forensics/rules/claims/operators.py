"""Arithmetic, comparison and indexing. Each refuses a result past the limits before it makes it."""

import ast
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from forensics.errors import ForensicsError, did_you_mean
from forensics.messages import say
from forensics.rules.claims.budget import Budget
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.showing import show
from forensics.rules.claims.values import (
    DATA,
    Lines,
    Number,
    Record,
    Row,
    Unclear,
    bits,
    exact,
    kind_of,
    require_bits,
    require_size,
    weight,
)

Binary = Callable[[Budget, Any, Any], Any]
_NUMBERS = (int, bool, Fraction)
_COLLECTIONS = (tuple, frozenset, Record)
# A number, perhaps with a unit: "32", "~51", "256 B".
_QUANTITY = re.compile(r"[~≈约]?\s?-?\d[\d,.]*+\s?[^\W\d]{0,10}")
_NO = frozenset({"no", "false", "否"})
_YES_OR_NO = _NO | {"yes", "true", "是"}
_WORD = 1 << 64


def _power(base: Number, exponent: Number) -> Number:
    if not isinstance(exponent, int):
        raise ForensicsError("an exponent must be a whole number, so that the result is exact")
    require_bits((bits(base) - 1) * abs(exponent))
    return Fraction(base) ** exponent


def _shift_left(number: int, count: int) -> int:
    if number and isinstance(count, int):
        require_bits(count)
    return number << count


def _join(budget: Budget, left: Any, right: Any) -> Any:
    return budget.charge(left + right)


def _repeat(budget: Budget, left: Any, right: Any) -> Any:
    sequence, times = (right, left) if isinstance(left, int) else (left, right)
    if not isinstance(sequence, tuple | str) or not isinstance(times, int):
        raise TypeError
    if not sequence or times <= 0:
        return sequence[:0]
    size = weight(sequence) * times if isinstance(sequence, tuple) else len(sequence) * times
    require_size(size)
    budget.spend(size)
    return sequence * times


def _on_sets(operation: Callable[[Any, Any], Any]) -> Binary:
    def apply(budget: Budget, left: Any, right: Any) -> Any:
        if not isinstance(left, frozenset):
            raise TypeError
        budget.spend(weight(left) + weight(right))
        return budget.charge(operation(left, right))

    return apply


def _arithmetic(symbol: str, on_numbers: Callable[[Any, Any], Any], otherwise: Binary | None = None) -> Binary:
    def apply(budget: Budget, left: Any, right: Any) -> Any:
        try:
            if type(left) in _NUMBERS and type(right) in _NUMBERS:
                result = on_numbers(left, right)
                if type(result) is int and -_WORD < result < _WORD:
                    return result
                require_bits(bits(result))
                budget.spend(1 + bits(result) // 32)
                return exact(result) if type(result) is Fraction else result
            if otherwise:
                return otherwise(budget, left, right)
        except ZeroDivisionError:
            raise UndecidedError(say("it divides by zero")) from None
        except (ValueError, OverflowError):
            raise ForensicsError(f"cannot compute {show(left)} {symbol} {show(right)}") from None
        except TypeError:
            pass
        raise _mismatch(symbol, left, right)

    return apply


def _mismatch(symbol: str, left: Any, right: Any, hint: str | None = None) -> ForensicsError:
    operands = f"{kind_of(type(_clear(left)))} and {kind_of(type(_clear(right)))}"
    return ForensicsError(f"cannot apply {symbol} to {operands}: {show(left)} {symbol} {show(right)}", hint)


ARITHMETIC: Mapping[type[ast.operator], Binary] = {
    ast.Add: _arithmetic("+", operator.add, _join),
    ast.Sub: _arithmetic("-", operator.sub, _on_sets(operator.sub)),
    ast.Mult: _arithmetic("*", operator.mul, _repeat),
    ast.Div: _arithmetic("/", Fraction),
    ast.FloorDiv: _arithmetic("//", operator.floordiv),
    ast.Mod: _arithmetic("%", operator.mod),
    ast.Pow: _arithmetic("**", _power),
    ast.LShift: _arithmetic("<<", _shift_left),
    ast.RShift: _arithmetic(">>", operator.rshift),
    ast.BitAnd: _arithmetic("&", operator.and_, _on_sets(operator.and_)),
    ast.BitOr: _arithmetic("|", operator.or_, _on_sets(operator.or_)),
    ast.BitXor: _arithmetic("^", operator.xor, _on_sets(operator.xor)),
}


def _signed(symbol: str, operation: Callable[[Any], Any], kinds: tuple[type, ...]) -> Callable[[Any], Any]:
    def apply(value: Any) -> Any:
        if type(value) not in kinds:
            raise ForensicsError(f"cannot apply {symbol} to {kind_of(type(value))}")
        return operation(value)

    return apply


def truth(value: Any) -> bool:
    """A result would always count as true, which its author cannot have meant."""
    if not isinstance(value, DATA):
        raise ForensicsError(f"{kind_of(type(_clear(value)))} is neither true nor false", "test one of its fields")
    if isinstance(value, str) and value[:6].lower() in _NO:
        raise ForensicsError(f"the text {show(value)} would count as true", 'compare it, as in row.fused == "yes"')
    return bool(value)


UNARY: Mapping[type[ast.unaryop], Callable[[Any], Any]] = {
    ast.Not: lambda value: not truth(value),
    ast.USub: _signed("-", operator.neg, _NUMBERS),
    ast.UAdd: _signed("+", operator.pos, _NUMBERS),
    ast.Invert: _signed("~", operator.invert, (int,)),
}


def _never_equal(left: Any, right: Any) -> str | None:
    """What to write instead, if comparing values of these kinds would decide a claim without testing it."""
    if isinstance(left, tuple) and isinstance(right, tuple):
        return _in_every(zip(left, right, strict=False))
    for one, other in ((left, right), (right, left)):
        if isinstance(one, frozenset) and isinstance(other, tuple):
            return "sorted() makes a list of a set"
        if isinstance(one, _COLLECTIONS) and type(other) in _NUMBERS:
            return "len() counts the items"
        if isinstance(one, str) and type(other) in _NUMBERS and _QUANTITY.fullmatch(one):
            return "number() reads the number in a text"
        if isinstance(one, str) and isinstance(other, bool) and one[:6].lower() in _YES_OR_NO:
            return f"compare it with the text {show(one)}"
        if isinstance(one, str) and isinstance(other, tuple) and other and isinstance(other[0], str):
            return "`in` tests whether a list holds a text"
        if not isinstance(one, DATA) and isinstance(other, DATA) and other is not None:
            return "compare one of its fields"
    return None


def _in_every(pairs: Iterable[tuple[Any, Any]]) -> str | None:
    """A column may mix kinds, so one pair that could be equal makes the comparison a fair one."""
    hint = None
    for pair in pairs:
        if not (hint := _never_equal(*pair)):
            break
    return hint


def _comparison(symbol: str, operation: Callable[[Any, Any], Any]) -> Binary:
    def apply(budget: Budget, left: Any, right: Any) -> Any:
        are_whole = type(left) is int and type(right) is int
        if not are_whole and (hint := _never_equal(budget.charge(left), right)):
            raise _mismatch(symbol, left, right, hint)
        try:
            return operation(left, right)
        except TypeError:
            raise _mismatch(symbol, left, right) from None

    return apply


def _contains(budget: Budget, item: Any, collection: Any) -> bool:
    budget.charge(collection if isinstance(collection, tuple | str) else item)
    try:
        if item in collection:
            return True
    except TypeError:
        raise _mismatch("in", item, collection) from None
    if isinstance(collection, Lines) and isinstance(item, str) and item and any(item in line for line in collection):
        raise ForensicsError(f"{show(item)} is only a part of a line", "`in` seeks a whole line, and matches() a part")
    if isinstance(collection, _COLLECTIONS) and (hint := _in_every((item, member) for member in collection)):
        raise _mismatch("in", item, collection, hint)
    return False


COMPARISONS: Mapping[type[ast.cmpop], Binary] = {
    ast.Eq: _comparison("==", operator.eq),
    ast.NotEq: _comparison("!=", operator.ne),
    ast.Lt: _comparison("<", operator.lt),
    ast.LtE: _comparison("<=", operator.le),
    ast.Gt: _comparison(">", operator.gt),
    ast.GtE: _comparison(">=", operator.ge),
    ast.In: _contains,
    ast.NotIn: lambda budget, item, collection: not _contains(budget, item, collection),
}


def subscript(budget: Budget, value: Any, key: Any) -> Any:
    if isinstance(value, Row) and isinstance(key, str):
        return cell(value, key)
    if isinstance(value, Record) and not isinstance(key, slice):
        if budget.charge(key) not in value:
            raise UndecidedError(say("{value} has no key {key}", value=show(value), key=show(key)))
        return value[key]
    if not isinstance(value, tuple | str):
        raise ForensicsError(f"cannot index {kind_of(type(value))}")
    try:
        return budget.charge(value[key]) if isinstance(key, slice) else _clear(value[key])
    except IndexError:
        raise UndecidedError(say("{value} has no item {index}", value=show(value), index=show(key))) from None
    except (TypeError, ValueError):
        raise ForensicsError("an index must be a whole number, and a slice's step may not be 0") from None


def cell(row: Row, column: str) -> Any:
    places = columns_named(column, row.columns)
    if not places:
        raise ForensicsError(f"the table has no column {column!r}", did_you_mean(column, row.columns))
    if len(places) > 1:
        raise ForensicsError(f"the table has several columns named {column!r}", "take the cell by number, as in row[0]")
    return _clear(row[places[0]])


@lru_cache(maxsize=256)
def columns_named(name: str, columns: tuple[str, ...]) -> list[int]:
    """Those spelt just so, or else those that differ only in case, spaces and underscores."""
    exactly = [index for index, column in enumerate(columns) if column == name]
    return exactly or [index for index, column in enumerate(columns) if _folded(column) == _folded(name)]


def _folded(name: str) -> str:
    return "".join(name.replace("_", " ").split()).casefold()


def _clear(value: Any) -> Any:
    return value.refuse() if isinstance(value, Unclear) else value
