"""Which files of a tree have a word in their code."""

import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from forensics.errors import ForensicsError, Gap
from forensics.limits import PARSED_SOURCE_BYTES
from forensics.source.roles import Part, part_of
from forensics.source.symbols.languages import language_of
from forensics.source.symbols.lexing import without_comments
from forensics.text import decode_loosely, encoded
from forensics.workers import spread

# In files.
_WORTH_SPREADING = 1500
_DASH = ord("-")
_IN_WORD = (string.ascii_letters + string.digits + "_-").encode()
_SPACED = bytes(byte if byte in _IN_WORD else ord(" ") for byte in range(256))


class FileWords(NamedTuple):
    content_hash: int
    # With spaces between them.
    words: bytes
    is_unfetched: bool = False


def words_in(content: bytes) -> set[bytes]:
    """`--max-wait` gives itself, `max-wait`, `max` and `wait`."""
    words = set(content.translate(_SPACED).split())
    if _DASH in content:
        dashed = b" " + b" ".join([word for word in words if _DASH in word])
        words.update(dashed.replace(b" --", b" ").split(), dashed.replace(b"-", b" ").split())
    return words


def is_searchable(content: bytes) -> bool:
    return len(content) <= PARSED_SOURCE_BYTES and b"\0" not in content[:1000]


def code_of(path: str, content: bytes) -> str:
    """A file's text, with its lines in place and its comments gone."""
    text = decode_loosely(content)
    return without_comments(language_of(path, text[:100].partition("\n")[0]), text)


def _read(read: Callable[[str], bytes], known: Mapping[str, FileWords], path: str) -> FileWords:
    try:
        content = read(path)
    except ForensicsError as error:
        return FileWords(0, b"", error.gap is Gap.OBJECT)
    if path in known and known[path].content_hash == hash(content):
        return known[path]
    words = words_in(encoded(code_of(path, content))) if is_searchable(content) else ()
    return FileWords(hash(content), b" ".join(words))


class WordIndex:
    """Comments are left out: they outlive the names that they speak of, and may be under review themselves."""

    def __init__(self, files: Mapping[str, FileWords]) -> None:
        holders: dict[bytes, list[str]] = defaultdict(list)
        for path, found in files.items():
            for word in found.words.split():
                holders[word].append(path)
        self._files, self._holders = files, dict(holders)
        # The files that a partial clone did not fetch.
        self.unfetched = [path for path, found in files.items() if found.is_unfetched]

    def refreshed(self, paths: Iterable[str], read: Callable[[str], bytes]) -> "WordIndex":
        """The index of these files. It is this very one if their content is the same."""
        code = [path for path in paths if part_of(path) is not Part.CONTENT]
        is_large = len(code) - len(self._files) > _WORTH_SPREADING
        files = dict(zip(code, (spread if is_large else map)(partial(_read, read, self._files), code), strict=True))
        return self if files == self._files else WordIndex(files)

    def __contains__(self, word: str) -> bool:
        return encoded(word) in self._holders

    def holders(self, word: str) -> Sequence[str]:
        return self._holders.get(encoded(word), ())

    def lacking(self, words: set[bytes]) -> set[bytes]:
        return words.difference(self._holders)
