"""Half-open ranges of bytes or of elements."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache

from forensics import limits

Span = tuple[int, int]

_SMALL = 1 << 16


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same numbers as sorted spans that neither touch nor are empty."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if start >= end:
            continue
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result


def clipped(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    """The parts of merged spans that lie between `start` and `end`."""
    near = spans[max(bisect_left(spans, (start,)) - 1, 0) : bisect_left(spans, (end,))]
    return [(max(first, start), min(last, end)) for first, last in near if min(last, end) > start]


def without(spans: Iterable[Span], holes: Sequence[Span]) -> list[Span]:
    """What is left of `spans` outside `holes`. Both are merged."""
    left = []
    for start, end in spans:
        for hole_start, hole_end in clipped(holes, start, end):
            left.append((start, hole_start))
            start = hole_end
        left.append((start, end))
    return merged(left)


def total(spans: Iterable[Span]) -> int:
    return sum(end - start for start, end in spans)


def rounded_up(amount: int, unit: int) -> int:
    return -(-amount // unit) * unit


def listed(spans: Sequence[Span], what: str) -> list[int]:
    limits.require_within(total(spans), limits.VALUE_ITEMS, what)
    numbers: list[int] = []
    for start, end in spans:
        numbers += _small_numbers()[start:end] if end <= _SMALL else range(start, end)
    return numbers


@cache
def _small_numbers() -> list[int]:
    """A sweep lists much the same numbers at every point, and a slice is far cheaper than making each anew."""
    return list(range(_SMALL))
