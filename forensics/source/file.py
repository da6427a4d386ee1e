"""One version of a file, with the indexes that rules share. Each is built when first needed."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from forensics.source.lazy_lines import Stretches, Texts
from forensics.source.stems import StemIndex
from forensics.source.whitespace_search import Squeezed
from forensics.source.words import indent, lines_holding, offsets_of
from forensics.text import decode_loosely, encoded, source_lines

if TYPE_CHECKING:
    from forensics.source.symbols.definitions import Definition

# An index of all lines costs about as much as this many searches.
_SEARCHES_PER_INDEX = 30
_LONGEST_LINE = 5000
_LONGEST_STATEMENT = 12
PROSE_ENDINGS = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt")


class Source:
    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        # Searched as bytes: one wide character would double the size of a string.
        self.content = content.removeprefix(BOM_UTF8)
        self._stretches = Stretches(self.content)
        # Minified code has lines of a megabyte, and nobody cites their ends.
        if self._stretches.longest > _LONGEST_LINE:
            self.content = encoded("".join(f"{line[:_LONGEST_LINE]}\n" for line in source_lines(content)))
            self._stretches = Stretches(self.content)
        self.texts = Texts(self._stretches)
        self._found: dict[str, list[int]] = {}
        self._effort = 0
        self._mentions: dict[str, list[int]] = {}
        self._occurrences: dict[str, int] = {}

    def __len__(self) -> int:
        return self._stretches.length

    def __bool__(self) -> bool:
        """An empty file is still a file."""
        return True

    def line(self, number: int) -> str:
        first, lines = self._stretches.around(number)
        return lines[number - first]

    def between(self, start: int, end: int) -> list[str]:
        """Some lines, `end` included, as far as the file goes."""
        return self._stretches.between(start, end)

    @cached_property
    def stripped(self) -> list[str]:
        """All the `texts` at once, indexed by line number."""
        return ["", *map(str.strip, source_lines(self.content))]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.stripped)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The last line that has each text."""
        return dict(zip(self.stripped, range(len(self.stripped)), strict=True))

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        from forensics.source.symbols.definitions import definitions

        return definitions(self.path, source_lines(self.content))

    @cached_property
    def _by_name(self) -> dict[str, list[Definition]]:
        """By the last part of the name, which in Lean or Lua may have several."""
        found = defaultdict(list)
        for definition in self.definitions:
            found[definition.name.replace(":", ".").rpartition(".")[2]].append(definition)
        return found

    def definitions_of(self, name: str) -> list[Definition]:
        return self._by_name.get(name, []) if self.mentions(name) else []

    @cached_property
    def squeezed(self) -> Squeezed:
        return Squeezed(self.content)

    @cached_property
    def stems(self) -> StemIndex:
        return StemIndex(self.content)

    @cached_property
    def is_prose(self) -> bool:
        return self.path.lower().endswith(PROSE_ENDINGS)

    @property
    def whole(self) -> Place:
        return Place(self, 1, len(self))

    def mentions(self, word: str) -> list[int]:
        """The lines on which a word stands whole."""
        if word not in self._mentions:
            self._mentions[word] = list(dict.fromkeys(self._stretches.lines_at(offsets_of(word, self.content))))
        return self._mentions[word]

    def mentions_more_than(self, word: str, lines: float) -> bool:
        """Whether a word stands on more than so many lines. A plain count mostly rules that out."""
        if word not in self._mentions and word not in self._occurrences:
            self._occurrences[word] = self.content.count(encoded(word))
        return (word in self._mentions or self._occurrences[word] > lines) and len(self.mentions(word)) > lines

    def count(self, text: str) -> int:
        """How many lines are this text."""
        found = self._search(text)
        return self.counts[text] if found is None else len(found)

    def only_line(self, text: str) -> int | None:
        """The line that is this text, if just one is."""
        found = self._search(text)
        if found is None:
            return self.numbers[text] if self.counts[text] == 1 else None
        return next(self._stretches.lines_at(found)) if len(found) == 1 else None

    def _search(self, text: str) -> list[int] | None:
        """Where each line that is this text begins. None once searching has cost as much as an index of all lines."""
        if text not in self._found:
            if "counts" in vars(self) or self._effort > len(self) or not text or "\ufffd" in text:
                return None
            holding = dict(lines_holding(text, self.content))
            self._effort += len(holding) + len(self) // _SEARCHES_PER_INDEX
            self._found[text] = [at for at, line in holding.items() if decode_loosely(line).strip() == text]
        return self._found[text]

    def has(self, text: str) -> bool:
        return encoded(text) in self.content

    def is_one_statement(self, one: int, other: int) -> bool:
        """Whether the later of two lines continues the earlier, or lies near the top of the block that it opens."""
        first, last = sorted((one, other))
        if last > len(self) or last - first > _LONGEST_STATEMENT or not self.line(first).strip():
            return False
        head, *rest = (line for line in self.between(first, last) if line.strip())
        return bool(self.line(last).strip()) and all(indent(line) > indent(head) for line in rest)


class Place(NamedTuple):
    """Lines of a source, `end` included. They may lie past its end."""

    source: Source
    start: int
    end: int

    @property
    def lines(self) -> Sequence[str]:
        source, start, end = self
        return source.between(start, end)

    @property
    def numbers(self) -> range:
        return range(self.start, self.end + 1)

    @property
    def length(self) -> int:
        return self.end - self.start + 1

    @property
    def exists(self) -> bool:
        return self.end <= len(self.source)

    def find(self, pieces: Sequence[str], reach: int) -> list[Place]:
        """Where texts with no whitespace stand in order in these lines, each within `reach` lines of the one before."""
        is_whole = self.start == 1 and self.end >= len(self.source)
        found = (self.source.squeezed if is_whole else Squeezed(encoded("\n".join(self.lines)))).find(pieces, reach)
        return [Place(self.source, self.start + first, self.start + last) for first, last in found]

    def widened(self, margin: int) -> Place:
        return Place(self.source, max(1, self.start - margin), self.end + margin)

    def distance(self, line: int) -> int:
        return max(self.start - line, line - self.end, 0)
