"""Arguments come from users' expressions, so each is checked and a mistake is named."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from operator import is_
from typing import TypeVar

from forensics import limits
from forensics.errors import ForensicsError, LimitError, did_you_mean

HazardKind = TypeVar("HazardKind")
Number = int | float | Fraction


def shown(value: object) -> str:
    """A wrong argument in a few words."""
    if isinstance(value, Number) and (value > 1e20 or value < -1e20):
        return "a huge number"
    if isinstance(value, Number | None):
        return str(value)[:40]
    if isinstance(value, list | tuple | range):
        return "a list"
    if isinstance(value, str):
        return repr(value[:40])
    return str(getattr(value, "noun", f"a {type(value).__name__}"))


def whole(value: object, what: str, least: int = 0) -> int:
    """A count or an offset. Exact division gives fractions, so a whole one is welcome."""
    if type(value) is not int:
        if not (isinstance(value, Fraction | float) and value % 1 == 0):
            raise ForensicsError(f"{what} must be a whole number, not {shown(value)}")
        value = int(value)
    if value < least:
        raise ForensicsError(f"{what} must be at least {least}, not {shown(value)}")
    if value > limits.MODEL_BYTES:
        raise LimitError(f"{what} is too large: the model's limit is {limits.MODEL_BYTES:,}")
    return value


def number(value: object, what: str) -> Number:
    if isinstance(value, bool) or not isinstance(value, Number):
        raise ForensicsError(f"{what} must be a number, not {shown(value)}")
    return value


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise ForensicsError(f"{what} must be a name in quotes, not {shown(value)}")
    return value


def choice(value: object, what: str, known: Collection[str]) -> str:
    if (word := text(value, what)) not in known:
        raise ForensicsError(f"unknown {what} {shown(word)}", did_you_mean(word[:40], known))
    return word


def instance(value: object, kind: type[HazardKind], what: str, expected: str) -> HazardKind:
    if not isinstance(value, kind):
        raise ForensicsError(f"{what} must be {expected}, not {shown(value)}")
    return value


def items(value: object, what: str) -> Sequence[object]:
    if not isinstance(value, list | tuple | range):
        raise ForensicsError(f"{what} must be a list, not {shown(value)}", "put square brackets around it")
    if value[limits.MODEL_STEPS :]:
        raise LimitError(f"too many items in {what}: the limit is {limits.MODEL_STEPS:,}")
    return value


def each(value: object, what: str, check: Callable[[object, str], HazardKind]) -> tuple[HazardKind, ...]:
    """A tuple that passes as it is gets no copy, so that a loop over one long list cannot multiply its memory."""
    label = f"each of {what}"
    checked = tuple([check(item, label) for item in items(value, what)])
    return value if type(value) is tuple and all(map(is_, value, checked)) else checked
