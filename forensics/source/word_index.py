"""Which files of a tree have a word in their code."""

import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from forensics.errors import ForensicsError
from forensics.limits import PARSED_SOURCE_BYTES
from forensics.source.roles import FileRole, role_of
from forensics.source.symbols.languages import language_of
from forensics.source.symbols.lexing import without_comments
from forensics.text import decode_loosely, encoded

_DASH = ord("-")
_IN_WORD = (string.ascii_letters + string.digits + "_-").encode()
_SPACED = bytes(byte if byte in _IN_WORD else ord(" ") for byte in range(256))


def words_in(content: bytes) -> set[bytes]:
    """`--max-wait` gives itself, `max-wait`, `max` and `wait`."""
    words = set(content.translate(_SPACED).split())
    dashed = b" " + b" ".join([word for word in words if _DASH in word])
    words.update(dashed.replace(b" --", b" ").split(), dashed.replace(b"-", b" ").split())
    return words


def is_searchable(content: bytes) -> bool:
    return len(content) <= PARSED_SOURCE_BYTES and b"\0" not in content[:1000]


def code_of(path: str, content: bytes) -> str:
    """A file's text, with its lines in place and its comments gone."""
    text = decode_loosely(content)
    return without_comments(language_of(path, text[:100].partition("\n")[0]), text)


class WordIndex:
    """Comments are left out: they outlive the names that they speak of, and may be under review themselves."""

    def __init__(self, paths: Iterable[str], read: Callable[[str], bytes]) -> None:
        holders: dict[bytes, list[str]] = defaultdict(list)
        for path in paths:
            if role_of(path) is FileRole.CONTENT:
                continue
            try:
                content = read(path)
            except ForensicsError:
                continue
            if is_searchable(content):
                for word in words_in(encoded(code_of(path, content))):
                    holders[word].append(path)
        self._holders = holders

    def __contains__(self, word: str) -> bool:
        return encoded(word) in self._holders

    def holders(self, word: str) -> Sequence[str]:
        return self._holders.get(encoded(word), ())

    def lacking(self, words: set[bytes]) -> set[bytes]:
        return {word for word in words if word not in self._holders}
