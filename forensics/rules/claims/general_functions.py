"""Functions of numbers and lists. Those that Python also has give Python's results."""

import ast
import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from forensics import limits
from forensics.errors import ForensicsError
from forensics.messages import say
from forensics.rules.claims.context import Context
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.operators import ARITHMETIC, truth
from forensics.rules.claims.values import Number, Record, bits, members, require_size

# A default of None could not be told from `default=None`.
_NOT_GIVEN: Any = ...


def length(items: tuple[Any, ...] | frozenset[Any] | Record | str) -> int:
    return len(items)


def total(context: Context, items: Iterable[Any], start: Any = 0) -> Any:
    return _fold(context, ast.Add, items, start)


def product(context: Context, items: Iterable[Number]) -> Any:
    return _fold(context, ast.Mult, items, 1)


def _fold(context: Context, operation: type[ast.operator], items: Iterable[Any], result: Any) -> Any:
    for item in items:
        result = ARITHMETIC[operation](context.budget, result, item)
    return result


def least(items: Any, *more: Any, default: Any = _NOT_GIVEN) -> Any:
    return _extreme(min, (items, *more) if more else members(items), default)


def greatest(items: Any, *more: Any, default: Any = _NOT_GIVEN) -> Any:
    return _extreme(max, (items, *more) if more else members(items), default)


def _extreme(choose: Callable[[Any], Any], items: tuple[Any, ...], default: Any) -> Any:
    if items:
        return _ordered(choose, items)
    if default is _NOT_GIVEN:
        raise UndecidedError(say("it takes {function}() of an empty list", function=choose.__name__))
    return default


def _ordered(arrange: Callable[[Any], Any], items: Iterable[Any]) -> Any:
    try:
        return arrange(items)
    except TypeError:
        raise ForensicsError("cannot order items of different kinds, such as text and numbers") from None


def in_order(items: Iterable[Any], *, reverse: bool = False) -> Any:
    return _ordered(lambda unordered: sorted(unordered, reverse=reverse), items)


def numbers(context: Context, start: int, stop: int | None = None, step: int = 1) -> tuple[int, ...]:
    if not step:
        raise ForensicsError("range(): step may not be 0")
    if stop is None:
        start, stop = 0, start
    count = max(0, -((start - stop) // step))
    require_size(count)
    context.budget.spend(count * (max(bits(start), bits(stop)) // 64))
    return tuple(range(start, stop, step))


def as_set(context: Context, items: Iterable[Any] = ()) -> frozenset[Any]:
    return context.budget.make_set(tuple(items))


def as_list(items: Iterable[Any] = ()) -> tuple[Any, ...]:
    return tuple(items)


def backwards(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(items)[::-1]


def zipped(*lists: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(zip(*lists, strict=False))


def numbered(items: Iterable[Any], start: int = 0) -> tuple[Any, ...]:
    if bits(start) > 64:
        raise ForensicsError("enumerate(): start is too large")
    return tuple(enumerate(items, start))


def counts(context: Context, items: Iterable[Any]) -> Record:
    tally = context.budget.make_record([(item, 0) for item in items])
    for item in items:
        tally[item] += 1
        context.budget.spend(1)
    return tally


def every(items: Iterable[Any]) -> bool:
    return all(map(truth, items))


def some(items: Iterable[Any]) -> bool:
    return any(map(truth, items))


def magnitude(n: Number) -> Number:
    return n if n >= 0 else -n


def rounded(n: Number, digits: int = 0) -> Number:
    limits.require_within(abs(digits), limits.NUMBER_BITS // 4, "digits")
    return round(Fraction(n), digits)


def floor(n: Number) -> int:
    return math.floor(n)


def ceil(n: Number) -> int:
    return math.ceil(n)


def align(n: Number, unit: int) -> int:
    if unit <= 0:
        raise ForensicsError("align(): unit must be above 0")
    return -(-n // unit) * unit


FUNCTIONS = {
    "len": length,
    "sum": total,
    "prod": product,
    "min": least,
    "max": greatest,
    "abs": magnitude,
    "round": rounded,
    "floor": floor,
    "ceil": ceil,
    "align": align,
    "all": every,
    "any": some,
    "sorted": in_order,
    "reversed": backwards,
    "range": numbers,
    "list": as_list,
    "set": as_set,
    "zip": zipped,
    "enumerate": numbered,
    "counts": counts,
}
