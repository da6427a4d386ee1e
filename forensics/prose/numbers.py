"""Numbers as people write them, with their units and the precision that their digits claim."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

# Powers of 1000 or of 1024, since KB means either.
_POWERS = {"k": 1, "K": 1, "kB": 1, "KB": 1, "M": 2, "MB": 2, "G": 3, "GB": 3, "TB": 4}
# A whole number of one of these was probably rounded.
_COARSE = {
    **dict.fromkeys(("%", "％"), Fraction(1, 100)),
    **dict.fromkeys(("min", "minute", "minutes", "分钟"), Fraction(60)),
    **dict.fromkeys(("h", "hour", "hours", "小时"), Fraction(3600)),
    **dict.fromkeys(("thousand", "千"), Fraction(10**3)),
    **dict.fromkeys(("million", "百万"), Fraction(10**6)),
    "billion": Fraction(10**9),
    "万": Fraction(10**4),
    "千万": Fraction(10**7),
    "亿": Fraction(10**8),
}
_FACTORS = {
    **dict.fromkeys(("B", "byte", "bytes", "Byte", "Bytes", "字节"), Fraction(1)),
    **dict.fromkeys(("s", "sec", "second", "seconds", "秒"), Fraction(1)),
    **{unit: Fraction(1024**power) for power, unit in enumerate(("KiB", "MiB", "GiB", "TiB"), 1)},
    **dict.fromkeys(("bit", "bits"), Fraction(1, 8)),
    **dict.fromkeys(("ms", "毫秒"), Fraction(1, 10**3)),
    **dict.fromkeys(("us", "µs", "μs", "微秒"), Fraction(1, 10**6)),
    "ns": Fraction(1, 10**9),
    **_COARSE,
}
_UNITS = "|".join(sorted([*_POWERS, *_FACTORS], key=len, reverse=True))
# A leading zero, or a second dot, belongs to a date, a version or a bit pattern.
FIGURE = (
    r"(?P<about>[~～∼≈] ?|约 ?|about |roughly )?"
    r"(?P<digits>(?:[1-9]\d{0,2}(?:,\d{3}){1,6}|[1-9]\d{0,23}|0)(?:\.\d{1,12})?)(?![.,:]?\d)"
    rf"(?P<suffix> ?(?:{_UNITS})(?![A-Za-z_]))?"
)
_ENGLISH = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_WORDS = {word: value for words in (_ENGLISH, "一二三四五六七八九十") for value, word in enumerate(words, 1)}
_WORDS |= {"single": 1, "两": 2}
# A whole number, in digits or as a word.
COUNT = rf"(?:(?:\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}})(?![.,]?\d)|{'|'.join(_WORDS)})"


class Reading(NamedTuple):
    """One way to understand units. With no `kilo`, they are mere labels."""

    kilo: int | None

    def scale(self, unit: str) -> Fraction:
        if self.kilo is None:
            return Fraction(1)
        return _FACTORS.get(unit) or Fraction(self.kilo ** _POWERS.get(unit, 0))


class Range(NamedTuple):
    """A value, and the least and the most that it may have been before its parts were rounded."""

    value: Fraction
    low: Fraction
    high: Fraction


@dataclass(frozen=True, slots=True)
class Figure:
    value: Fraction
    decimals: int = 0
    unit: str = ""
    approximate: bool = False
    # The unit as it was written, with its space.
    suffix: str = ""

    @property
    def is_percentage(self) -> bool:
        return self.unit in ("%", "％")

    @property
    def is_coarse(self) -> bool:
        return not self.decimals and (self.unit in _COARSE or self.unit in ("k", "K", "M", "G"))

    def measured(self, reading: Reading) -> Range:
        """As an operand: a whole number is exact, and one with decimals was rounded."""
        scale = reading.scale(self.unit)
        slack = Fraction(1, 2 * 10**self.decimals) if self.decimals else 0
        return Range(self.value * scale, (self.value - slack) * scale, (self.value + slack) * scale)

    def stands_for(self, result: Range, reading: Reading) -> bool:
        """Whether this is `result` rounded either way to its last digit, or to the nearest hundred or thousand."""
        scale = reading.scale(self.unit)
        step = Fraction(1, 10**self.decimals)
        if result.low / scale - step < self.value < result.high / scale + step:
            # A count may be rounded up from next to nothing, but 4 KB is not 1 MB.
            return not self.unit or 2 * max(-result.low, result.high) / scale >= abs(self.value)
        digits = str(self.value)
        zeros = 0 if self.decimals else len(digits) - len(digits.rstrip("0"))
        return zeros >= 2 and abs(result.value / scale - self.value) <= min(10**zeros // 2, abs(self.value) / 40)

    def rewritten(self, value: Fraction, reading: Reading) -> str:
        """Another value in this figure's unit."""
        return show(value / reading.scale(self.unit), max(self.decimals, 2)) + self.suffix


def figure_from(match: re.Match[str], negative: bool = False) -> Figure:
    """From a match of a pattern that holds FIGURE."""
    digits, suffix = match["digits"].replace(",", ""), match["suffix"] or ""
    value = Fraction(digits)
    decimals = len(digits.partition(".")[2])
    return Figure(-value if negative else value, decimals, suffix.strip(), bool(match["about"]), suffix)


def count_from(written: str) -> int:
    return _WORDS.get(written.lower()) or int(written.replace(",", "").replace("−", "-"))


def readings(figures: Iterable[Figure]) -> list[Reading]:
    """The likeliest first. A single unit may have been left off some of the figures, as in `2 + 4 KB = 6 KB`."""
    units = {figure.unit for figure in figures} - {""}
    return [Reading(None)] * (len(units) < 2) + [Reading(1024), Reading(1000)] * bool(units)


def is_close(one: Fraction, other: Fraction) -> bool:
    """Near enough for a figure that is marked as approximate."""
    return abs(one - other) <= max(abs(one), abs(other)) * Fraction(15, 100)


def show(value: Fraction, decimals: int) -> str:
    if value.denominator == 1:
        return str(value)
    if abs(value) < 1:
        return f"{float(value):.{decimals + 2}g}"
    return f"{float(value):.{decimals}f}".rstrip("0").rstrip(".")
