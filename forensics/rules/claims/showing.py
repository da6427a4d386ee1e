"""Values as a reader would write them: exact, short, and with runs of numbers as ranges."""

import json
from collections.abc import Iterable, Iterator
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

from forensics.rules.claims.values import DATA, Number, Record, members

_SHOWN_ITEMS = 12
_SHOWN_CHARACTERS = 120
_SHORTEST_RANGE = 5
_DIGITS = 12
_DEEPEST = 3


def show(value: Any, decimals: bool = False, depth: int = 0) -> str:
    """`decimals` prefers 0.875 to 7/8."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | Fraction):
        return _number(value, decimals)
    if isinstance(value, str):
        return json.dumps(shortened(value), ensure_ascii=False)
    if isinstance(value, tuple | frozenset | Record):
        opening, closing = "[]" if isinstance(value, tuple) else "{}"
        return opening + ("..." if depth == _DEEPEST else _listed(_parts(value, decimals, depth + 1))) + closing
    return str(value) if is_plain(value) else f"<{type(value).__name__.lower()}>"


def is_plain(value: Any) -> bool:
    """Whether a value is data, rather than a handle such as a buffer."""
    if isinstance(value, tuple | frozenset):
        return all(map(is_plain, islice(value, 1)))
    return isinstance(value, DATA)


def shortened(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 3] + "..."


def _number(number: Number, decimals: bool) -> str:
    fraction = str(number)
    if len(fraction) <= 2 * _DIGITS and not (decimals and number.denominator > 1):
        return fraction
    rounded = Context(prec=_DIGITS).divide(Decimal(number.numerator), Decimal(number.denominator))
    return f"{'' if rounded == number else '≈'}{rounded:g}"


def _parts(value: Any, decimals: bool, depth: int) -> Iterator[str]:
    if isinstance(value, Record):
        return (f"{show(key, decimals, depth)}: {show(item, decimals, depth)}" for key, item in value.items())
    return _runs(members(value), decimals, depth)


def _runs(items: tuple[Any, ...], decimals: bool, depth: int) -> Iterator[str]:
    start = 0
    while start < len(items):
        end = start + 1
        if type(items[start]) is int:
            while end < len(items) and type(items[end]) is int and items[end] == items[end - 1] + 1:
                end += 1
        if end - start >= _SHORTEST_RANGE:
            yield f"{show(items[start])}..{show(items[end - 1])}"
            start = end
        else:
            yield show(items[start], decimals, depth)
            start += 1


def _listed(parts: Iterable[str]) -> str:
    shown: list[str] = []
    for part in parts:
        if len(shown) == _SHOWN_ITEMS or (shown and sum(map(len, [*shown, part])) > _SHOWN_CHARACTERS):
            return ", ".join([*shown, "..."])
        shown.append(part)
    return ", ".join(shown)
