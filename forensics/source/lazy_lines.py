"""A file's lines, split a stretch at a time. Most versions of a file are read only around a few citations."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, repeat
from operator import sub

from forensics.text import source_lines

_BYTES = 2500


class Stretches:
    def __init__(self, content: bytes) -> None:
        self._content = content
        cuts = [content.find(b"\n", at, at + _BYTES) + 1 for at in range(_BYTES, len(content), _BYTES)]
        # Where each stretch begins, and how many lines stand before it. The last of each is for the end of the file.
        self._offsets = sorted({0, *cuts, len(content)})
        self._before = [0, *accumulate(map(content.count, repeat(b"\n"), self._offsets, self._offsets[1:]))]
        if content and not content.endswith(b"\n"):
            self._before[-1] += 1
        self.length = self._before[-1]
        # No line is longer than this.
        self.longest = max(map(sub, self._offsets[1:], self._offsets), default=0)
        self._lines: dict[int, list[str]] = {}

    def between(self, start: int, end: int) -> list[str]:
        """From line `start` to line `end`, as far as the file goes."""
        if start > end or start > self.length:
            return []
        index = bisect_right(self._before, start - 1) - 1
        before = self._before[index]
        found = (self._lines.get(index) or self._read(index))[start - 1 - before : end - before]
        while (before := self._before[index := index + 1]) < end and before < self.length:
            found += (self._lines.get(index) or self._read(index))[: end - before]
        return found

    def around(self, line: int) -> tuple[int, list[str]]:
        """The stretch that holds a line, after the number of its first."""
        index = bisect_right(self._before, line - 1) - 1
        return self._before[index] + 1, self._lines.get(index) or self._read(index)

    def lines_at(self, offsets: Iterable[int]) -> Iterator[int]:
        """The line of each of some rising offsets."""
        count, line, done = self._content.count, 1, 0
        for offset in offsets:
            if offset - done > _BYTES:
                index = bisect_right(self._offsets, offset) - 1
                line, done = self._before[index] + 1, self._offsets[index]
            line += count(b"\n", done, offset)
            done = offset
            yield line

    def _read(self, index: int) -> list[str]:
        stretch = self._content[self._offsets[index] : self._offsets[index + 1]]
        lines = self._lines[index] = source_lines(stretch)
        return lines


class Texts(dict[int, str]):
    """Each line without the whitespace around it, by its number. Line 0 is empty."""

    def __init__(self, stretches: Stretches) -> None:
        self[0], self._stretches = "", stretches

    def __missing__(self, line: int) -> str:
        first, lines = self._stretches.around(line)
        self.update(enumerate(map(str.strip, lines), first))
        return lines[line - first].strip()

    def between(self, start: int, end: int) -> list[str]:
        """From line `start` to line `end`, as far as the file goes."""
        return list(map(self.__getitem__, range(max(0, start), min(end, self._stretches.length) + 1)))
