"""Finds code however it is indented, spaced or wrapped."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

_MOST_MATCHES = 500
# While the whitespace is taken out, a NUL marks the end of each line.
_MARK_ENDS = bytes.maketrans(b"\n", b"\0")
_DROPPED = b"\0 \t\r"


def squeeze(text: str) -> str:
    # Splitting alone would do, but it makes a string of every word.
    return "".join(text.replace(" ", "").split())


class Squeezed:
    """Some lines without their whitespace."""

    def __init__(self, content: bytes) -> None:
        bare = "".join(content.translate(_MARK_ENDS, _DROPPED).decode(errors="replace").split()).split("\0")
        self._text, self._ends = "".join(bare), array("L", accumulate(map(len, bare)))

    def find(self, pieces: Sequence[str], reach: int) -> list[tuple[int, int]]:
        """The first and last line, from 0, of each place where the pieces stand in order, within `reach` lines."""
        text, ends = self._text, self._ends
        found: list[tuple[int, int]] = []
        start = text.find(pieces[0])
        for _ in range(_MOST_MATCHES):
            if start < 0:
                break
            if end := self._end_of(pieces[1:], start + len(pieces[0]), reach):
                first, last = bisect_right(ends, start), bisect_right(ends, end - 1)
                # Of several beginnings that lead to one end, the nearest is meant.
                if found and len(pieces) > 1 and found[-1][1] == last:
                    found.pop()
                found.append((first, last))
                start = ends[first] - 1
            start = text.find(pieces[0], start + 1)
        return found

    def _end_of(self, pieces: Sequence[str], end: int, reach: int) -> int | None:
        for piece in pieces:
            limit = self._ends[min(bisect_right(self._ends, end - 1) + reach, len(self._ends) - 1)] + len(piece)
            if (at := self._text.find(piece, end, limit)) < 0:
                return None
            end = at + len(piece)
        return end
