"""Which files of a tree hold some words."""

import string
from collections.abc import Iterable, Set

from forensics.investigate.code import read_text
from forensics.snapshots.base import Snapshot
from forensics.text import encoded

_WORD_BYTES = (string.ascii_letters + string.digits + "_").encode()
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def holders(snapshot: Snapshot, paths: Iterable[str], words: Set[str]) -> dict[str, list[str]]:
    """For each word, those of the files in which it stands whole. One pass serves any number of words."""
    sought = {encoded(word): word for word in words}
    wanted = frozenset(sought)
    found: dict[str, list[str]] = {word: [] for word in words}
    for path in paths if words else ():
        for word in wanted.intersection(words_in(snapshot, path)):
            found[sought[word]].append(path)
    return found


def words_in(snapshot: Snapshot, path: str) -> Iterable[bytes]:
    return read_text(snapshot, path).translate(_ONLY_WORDS).split()
