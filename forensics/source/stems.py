"""Words as prose and code share them: `retryLimit`, RETRY_LIMIT and "limited retries" have the same two stems."""

import re
from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from itertools import accumulate, repeat

from forensics.text import encoded

_HUMP = re.compile(rb"[A-Z](?:(?<=[a-z0-9].)|(?<=[A-Z].)(?=[a-z]{2}))")
# Letters become small, and all else in ASCII but digits and the line feed becomes a space.
_FOLDED = bytes(
    byte if byte > 127 or byte == 10 else ord(chr(byte).lower()) if chr(byte).isalnum() else 32 for byte in range(256)
)
_WORD = re.compile(r"[a-z][a-z0-9]{2,}|[0-9]{3,}|(?=([\u3400-\u9fff]{2}))")
_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ions?|ings?|ie[sd]|e[sd]|ly|[ey])$|(?<=\w{2}[^s])s$")
_LONGEST = 7
_FILLER_WORDS = (
    "about after again also and any are because been before being both but can cannot could did does each either else "
    "every for from had has have here how however instead into its just line lines may more most must neither never "
    "nor not now once one onto other our out over own per rather same see should since some source still such than "
    "that the their them then there these they this those though through thus too two under until upon use used uses "
    "using very via was were what when where whether which while who whose why will with within without would yet you "
    "your "
)
_FILLERS = frozenset(_FILLER_WORDS.split())


def _folded(content: bytes) -> bytes:
    """The text line for line, in small letters, with a space on either side of each word or part of a name."""
    return b" " + _HUMP.sub(rb" \g<0>", content).translate(_FOLDED).replace(b"\n", b" \n ") + b" "


class StemIndex:
    """How often a file has each stem, and where."""

    def __init__(self, content: bytes) -> None:
        self._text = _folded(content)
        self._lines = self._text.split(b"\n")
        self._counts = Counter(self._text.split())
        self._words = sorted(self._counts)
        self._places: dict[bytes, list[int]] = {}

    def frequency(self, stem: bytes) -> int:
        if not stem.isascii():
            return self._text.count(stem)
        word = stem.strip()
        if stem.endswith(b" "):
            return self._counts[word]
        begun = self._words[bisect_left(self._words, word) : bisect_left(self._words, word + b"\xff")]
        return sum(map(self._counts.__getitem__, begun))

    def lines_with(self, stem: bytes) -> list[int]:
        if stem not in self._places:
            gaps = self._text.split(stem)[:-1]
            self._places[stem] = list(accumulate(map(bytes.count, gaps, repeat(b"\n")), initial=1))[1:]
        return self._places[stem]

    def between(self, start: int, end: int) -> bytes:
        """Some lines, in the form in which stems are sought."""
        return b"".join(self._lines[max(0, start - 1) : end])

    def spelt(self, stem: bytes, line: int) -> str:
        """The whole word that a stem begins on a line."""
        text = self.between(line, line)
        return (text[text.index(stem) :].split()[0] if stem.isascii() else stem).decode(errors="replace")


def stems(text: str) -> tuple[bytes, ...]:
    """What to look for in folded text, each once. Chinese has no spaces, so it gives each pair of characters."""
    words = (found[1] or found[0] for found in _WORD.finditer(_folded(encoded(text)).decode(errors="replace")))
    return tuple(dict.fromkeys(_stem(word) for word in words if word not in _FILLERS))


@lru_cache(maxsize=4096)
def _stem(word: str) -> bytes:
    """A short word must stand whole, and a longer one need only begin a word."""
    if not word.isascii():
        return word.encode()
    stem = _ENDING.sub("", word)[:_LONGEST]
    return f" {stem}{' ' * (len(stem) < 4 or stem.isdigit())}".encode()
