"""A document as some commit had it. It is only searched, which needs no decoding."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from forensics.source.words import lines_holding
from forensics.text import encoded

# Spelt so that the search skips ahead to a digit.
DIGITS = re.compile(r"[0-9][0-9]*+")
# Each statement of a line is sought in all of it, so a line far longer than any paragraph is not dated.
LONGEST_LINE = 20_000
_FEW_QUESTIONS = 16
_STRETCH = 4000
_FARTHEST_SHIFT = 32_000


class Version:
    def __init__(self, content: bytes) -> None:
        self.content = b"\n%s\n" % content
        self._twins: dict[str, list[str]] = {}

    @cached_property
    def lines(self) -> frozenset[bytes]:
        return frozenset(self.content.split(b"\n"))

    @cached_property
    def _by_letters(self) -> dict[bytes, list[bytes]]:
        """A search for each citation would take quadratic time in a long table."""
        found = defaultdict(list)
        for wording, line in zip(letters(self.content).split(b"\n"), self.content.split(b"\n"), strict=True):
            found[wording].append(line)
        return found

    def has(self, text: str) -> bool:
        return encoded(text) in self.content

    def twins(self, line: str) -> list[str]:
        """The lines that differ from one in their numbers alone."""
        wording = without_numbers(line)
        if wording not in self._twins:
            is_few = len(self._twins) < _FEW_QUESTIONS
            alike = (
                self._holding(max(wording.split("0"), key=len)) if is_few else self._by_letters[letters(encoded(line))]
            )
            others = map(_decoded, alike)
            self._twins[wording] = [other for other in others if other == line or without_numbers(other) == wording]
        return self._twins[wording]

    def lost_in(self, later: "Version", piece: str) -> list[str]:
        """The lines that hold a text, and that a later version lacks."""
        lost = (_decoded(line) for line in set(self._holding(piece)) if line not in later.lines)
        return sorted(line for line in lost if len(line) <= LONGEST_LINE)

    def gained_since(self, old: "Version") -> set[bytes]:
        """The lines that an older version lacks, and perhaps some that it has fewer times."""
        # Most of the text stays whole, so stretches that are in place grow, and only the others are split.
        new, gained, lost = memoryview(self.content), [], []
        start, done, size, last = 0, 0, _STRETCH, len(new) - 1
        while start < last:
            # Whole lines, with a line feed at both ends. Neighbours share one.
            end = self.content.index(b"\n", min(start + size, last))
            stretch = new[start : end + 1]
            if old.content.startswith(stretch, done):
                start, done, size = end, done + end - start, 2 * size
            elif size > _STRETCH:
                size = max(_STRETCH, size // 4)
            elif (at := old.content.find(stretch, done, done + len(stretch) + _FARTHEST_SHIFT)) >= 0:
                lost.append(old.content[done:at])
                start, done = end, at + end - start
            else:
                gained.append(stretch)
                start = end
        return set(b"".join(gained).split(b"\n")).difference(b"".join([*lost, old.content[done:]]).split(b"\n"))

    def _holding(self, piece: str) -> Iterator[bytes]:
        return (line for _, line in lines_holding(piece, self.content))


def letters(content: bytes) -> bytes:
    return content.translate(None, b"0123456789")


def _decoded(content: bytes) -> str:
    return content.decode(errors="surrogateescape")


@lru_cache(maxsize=512)
def without_numbers(line: str) -> str:
    return DIGITS.sub("0", line)
