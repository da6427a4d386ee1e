"""What can be told of a line of code in any language: its words, its depth, and whether it says anything."""

import re
import string
from collections.abc import Iterator, Set
from functools import lru_cache

from forensics.text import encoded

_TOKEN = re.compile(r"\w+")
_WORD = re.compile(r"\w\w")
_ONLY_SYNTAX = re.compile(r"\W*(?:(?:end|fi|done|esac|else|endif|try|pass|break|continue|return)\b\W*)?")
_WORD_BYTES = frozenset(map(str.encode, string.ascii_letters + string.digits + "_"))


@lru_cache(maxsize=4096)
def is_substantial(line: str) -> bool:
    """Whether a line says something of its own, unlike a blank or a closing brace."""
    return bool(_WORD.search(line)) and (len(line) > 40 or not _ONLY_SYNTAX.fullmatch(line))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def likeness(one: Set[str], other: Set[str]) -> float:
    """From 0 for sets of words with nothing in common, to 1 for equal ones."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def offsets_of(word: str, content: bytes) -> Iterator[int]:
    """Each place where a word stands whole. A pattern for each word would cost more to compile."""
    sought, end = encoded(word), 0
    while sought and (at := content.find(sought, end)) >= 0:
        end = at + len(sought)
        if content[at - 1 : at] not in _WORD_BYTES and content[end : end + 1] not in _WORD_BYTES:
            yield at


def lines_holding(text: str, content: bytes) -> Iterator[tuple[int, bytes]]:
    """Each line that holds a text, after its offset."""
    sought, end = encoded(text), -1
    while (at := content.find(sought, end + 1)) >= 0:
        start, end = content.rfind(b"\n", 0, at) + 1, content.find(b"\n", at)
        end = len(content) if end < 0 else end
        yield start, content[start:end]


def first_line_with(word: str, text: str) -> int | None:
    """The first line, from 0, on which a word stands whole."""
    content = encoded(text)
    at = next(offsets_of(word, content), None)
    return None if at is None else content.count(b"\n", 0, at)


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("//", "# ", "-- ", "/*", "* ", "/-", '"""', "% ", ";;"))


def is_preamble(line: str) -> bool:
    """Whether a line could belong to the definition below it."""
    return is_comment(line) or line.lstrip().startswith(("@", "#["))


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())
