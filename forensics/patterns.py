"""Regular expressions that users wrote, which run under a time limit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import prod
from time import process_time
from typing import TYPE_CHECKING

from forensics import limits
from forensics.errors import ForensicsError, LimitError

if TYPE_CHECKING:
    import regex

_REPEAT = re.compile(r"(\)?)(?:\+|\{(\d+)[\d,]*+\})")
# Recursion has no bound on memory, and the flag x would hide a repeat from `_unrolled_size`.
_UNSUPPORTED = re.compile(r"(?<!\\)(?:\\\\)*+\(\?(?:[R&\d]|[-+]\d|P[>&]|[a-zA-Z\d]*x)")


class PatternError(ForensicsError):
    """Text that is no regular expression."""


class Pattern:
    """Each method raises LimitError once it has run for `limits.PATTERN_SECONDS` in all."""

    def __init__(self, text: str, ignore_case: bool = False) -> None:
        import regex

        limits.require_within(len(text), limits.PATTERN_CHARACTERS, "characters in a pattern")
        limits.require_within(_unrolled_size(text), limits.PATTERN_REPEATS, "repeats in a pattern")
        if _UNSUPPORTED.search(text):
            raise PatternError(f"{text!r} uses recursion or the flag x, which are not supported")
        self.text = text
        try:
            self._compiled: regex.Pattern[str] = regex.compile(text, regex.IGNORECASE if ignore_case else 0)
        except (regex.error, RecursionError, ValueError, KeyError, OverflowError) as error:
            hint = "put a backslash before a bracket or other mark that stands for itself"
            raise PatternError(f"{text!r} is not a valid pattern: {error}", hint) from error

    def matching_lines(self, lines: Iterable[str]) -> list[int]:
        """The numbers, from 1, of the lines that hold a match."""
        search = self._compiled.search
        with self._time_limit() as deadline:
            return [number for number, line in enumerate(lines, 1) if search(line, timeout=_left(deadline))]

    def find_all(self, lines: Iterable[str]) -> list[str]:
        """The text of each match, or of its first group if the pattern has one."""
        group = min(1, self._compiled.groups)
        found: list[str] = []
        with self._time_limit() as deadline:
            for line in lines:
                for match in self._compiled.finditer(line, timeout=_left(deadline)):
                    found.append(match[group] or "")
                    limits.require_within(len(found), limits.VALUE_ITEMS, "matches of a pattern")
        return found

    @contextmanager
    def _time_limit(self) -> Iterator[float]:
        try:
            yield process_time() + limits.PATTERN_SECONDS
        except (TimeoutError, MemoryError):
            message = f"the pattern {self.text!r} is too costly: the limit is {limits.PATTERN_SECONDS} seconds"
            raise LimitError(message, "simplify it: a repeat inside a repeat is the usual cause") from None


def _unrolled_size(text: str) -> int:
    """The time limit does not cover compiling, which writes repeats out. Any repeated group may hold all the rest."""
    repeats = [(bool(group), int(least or 1) + 1) for group, least in _REPEAT.findall(text)]
    size = len(text) + sum(copies for of_group, copies in repeats if not of_group)
    return size * prod(copies for of_group, copies in repeats if of_group)


def _left(deadline: float) -> float:
    if (seconds := deadline - process_time()) <= 0:
        raise TimeoutError
    return seconds
