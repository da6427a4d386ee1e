"""One version of a cited file, with the indexes that the signals share. Each is built when first needed."""

from __future__ import annotations

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from forensics.anchors.squeezed import Squeezed
from forensics.snapshots.base import searchable, source_lines

if TYPE_CHECKING:
    from forensics.symbols.definitions import Definition

_TOKEN = re.compile(r"\w+")
_WORD = re.compile(r"\w\w")
_ONLY_SYNTAX = re.compile(r"\W*(?:(?:end|fi|done|esac|else|endif|try|pass|break|continue|return)\b\W*)?")
_WORD_BYTES = frozenset(map(str.encode, string.ascii_letters + string.digits + "_"))
_FEW_QUESTIONS = 8
_LONGEST_LINE = 5000
_LONGEST_STATEMENT = 12


def is_substantial(line: str) -> bool:
    """Whether a line says something of its own, unlike a blank or a closing brace."""
    return bool(_WORD.search(line)) and (len(line) > 40 or not _ONLY_SYNTAX.fullmatch(line))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def likeness(one: set[str], other: set[str]) -> float:
    """From 0 for sets of words with nothing in common, to 1 for equal ones."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def lines_with(word: str, content: bytes) -> Iterator[int]:
    """The line, from 0, of each place where a word stands whole. A pattern for each word would cost more to compile."""
    sought = _encoded(word)
    line = end = 0
    while sought and (at := content.find(sought, end)) >= 0:
        line += content.count(b"\n", end, at)
        end = at + len(sought)
        if content[at - 1 : at] not in _WORD_BYTES and content[end : end + 1] not in _WORD_BYTES:
            yield line


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _may_have_long_line(content: bytes) -> bool:
    """Such a line covers one of these stretches, so no line need be measured."""
    step = _LONGEST_LINE // 2
    return any(content.find(b"\n", at, at + step) < 0 for at in range(0, len(content) - step + 1, step))


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("//", "# ", "-- ", "/*", "* ", "/-", '"""', "% ", ";;"))


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class Source:
    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self.lines = source_lines(content)
        # Searched as bytes: one wide character would double the size of a string.
        self._content = searchable(content)
        # Minified code has lines of a megabyte, and nobody cites their ends.
        if _may_have_long_line(self._content):
            self.lines = [line[:_LONGEST_LINE] for line in self.lines]
            self._content = _encoded("\n".join(self.lines))
        self._counted = 0
        self._mentions: dict[str, list[int]] = {}

    def __len__(self) -> int:
        return len(self.lines)

    def __bool__(self) -> bool:
        """An empty file is still a file."""
        return True

    @cached_property
    def stripped(self) -> list[str]:
        """Indexed by line number."""
        return ["", *map(str.strip, self.lines)]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.stripped)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The last line that has each text."""
        return dict(zip(self.stripped, range(len(self.stripped)), strict=True))

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        from forensics.symbols.definitions import definitions

        return definitions(self.path, self.lines)

    @cached_property
    def definitions_by_name(self) -> dict[str, list[Definition]]:
        """By the last part of the name, which in Lean or Lua may have several."""
        found = defaultdict(list)
        for definition in self.definitions:
            found[definition.name.replace(":", ".").rpartition(".")[2]].append(definition)
        return found

    @cached_property
    def squeezed(self) -> Squeezed:
        return Squeezed(self.lines)

    @property
    def whole(self) -> Place:
        return Place(self, 1, len(self))

    def mentions(self, word: str) -> list[int]:
        """The lines on which a word stands whole."""
        if word not in self._mentions:
            self._mentions[word] = [line + 1 for line in dict.fromkeys(lines_with(word, self._content))]
        return self._mentions[word]

    def mentions_more_than(self, word: str, lines: float) -> bool:
        """Whether a word stands on more than so many lines. A plain count mostly rules that out."""
        may_be = word in self._mentions or self._content.count(_encoded(word)) > lines
        return may_be and len(self.mentions(word)) > lines

    def count(self, text: str) -> int:
        """How many lines are this text. Most old versions are asked about too few to repay counting them all."""
        self._counted += 1
        return self.counts[text] if self._counted > _FEW_QUESTIONS else self.stripped.count(text)

    def has(self, text: str) -> bool:
        return _encoded(text) in self._content

    def is_one_statement(self, one: int, other: int) -> bool:
        """Whether the later of two lines continues the earlier, or lies near the top of the block that it opens."""
        first, last = sorted((one, other))
        if last > len(self) or last - first > _LONGEST_STATEMENT or not self.lines[first - 1].strip():
            return False
        head, *rest = (line for line in self.lines[first - 1 : last] if line.strip())
        return bool(self.lines[last - 1].strip()) and all(indent(line) > indent(head) for line in rest)


class Place(NamedTuple):
    """Lines of a source, `end` included. They may lie past its end."""

    source: Source
    start: int
    end: int

    @property
    def lines(self) -> Sequence[str]:
        return self.source.lines[self.start - 1 : self.end]

    @property
    def length(self) -> int:
        return self.end - self.start + 1

    @property
    def exists(self) -> bool:
        return self.end <= len(self.source)

    def first_mention(self, word: str) -> int | None:
        """The first of these lines on which a word stands whole."""
        line = next(lines_with(word, _encoded("\n".join(self.lines))), None)
        return None if line is None else self.start + line

    def find(self, pieces: Sequence[str], reach: int) -> list[Place]:
        """Where texts with no whitespace stand in order in these lines, each within `reach` lines of the one before."""
        is_whole = self.start == 1 and self.end >= len(self.source)
        found = (self.source.squeezed if is_whole else Squeezed(self.lines)).find(pieces, reach)
        return [Place(self.source, self.start + first, self.start + last) for first, last in found]

    def widened(self, margin: int) -> Place:
        return Place(self.source, max(1, self.start - margin), self.end + margin)

    def distance(self, line: int) -> int:
        return max(self.start - line, line - self.end, 0)
