"""The definitions in part of a file. A citation asks about one or two, so only the sections that hold them are parsed.

A section is a run of whole top-level items, and is found by its layout. If it does not parse cleanly, the file does.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from forensics.symbols.definitions import Definition, clean_definitions, definitions
from forensics.symbols.languages import language_of
from forensics.symbols.suggesting import may_define


class _Layout(NamedTuple):
    # Ends where a section begins.
    cut: str
    # How the last line before it begins, if that ends an item. A decorator does not.
    closers: tuple[str, ...]
    # What opens and closes text that spans lines. In such text, code is not code.
    marks: tuple[tuple[str, str], ...]


_LAYOUTS = {
    "python": _Layout(r"\n\n(?=(?:async def|def|class) |@)", (" ", "\t"), (('"""', '"""'), ("'''", "'''"))),
    "rust": _Layout(r"\n\}\n\n", ("}",), (('"', '"'), ("/*", "*/"))),
    "go": _Layout(r"\n\}\n\n", ("}",), (("`", "`"), ("/*", "*/"))),
}


class Sections:
    def __init__(self, path: str, lines: Sequence[str]) -> None:
        self._path, self._lines = path, lines
        self._language = language_of(path, lines[0] if lines else "")
        self._parsed: dict[int, _Section] = {}

    def overlapping(self, first: int, last: int) -> list[Definition]:
        """The definitions that share a line with these, each before those inside it."""
        sections = self._sections(range(self._index(first), self._index(last) + 1))
        return [each for section in sections for each in section.all if each.start <= last and first <= each.end]

    def named(self, name: str, mentions: Iterable[int]) -> list[Definition]:
        """The definitions of a name, given the lines that have it. Most only use it, which takes no parse to tell."""
        lines = (line for line in mentions if may_define(self._language, self._lines[line - 1], name))
        sections = self._sections(dict.fromkeys(map(self._index, lines)))
        return [each for section in sections for each in section.by_name.get(name, ())]

    @cached_property
    def _starts(self) -> list[int]:
        """How many lines stand before each section."""
        return [0, *_cuts(self._lines, _LAYOUTS[self._language])] if self._language in _LAYOUTS else [0]

    def _index(self, line: int) -> int:
        return bisect_right(self._starts, line - 1) - 1

    def _sections(self, indexes: Iterable[int]) -> list["_Section"]:
        sections = list(map(self._section, indexes))
        return [self._whole] if vars(self).get("_whole") in sections else sections

    def _section(self, index: int) -> "_Section":
        if len(self._starts) == 1:
            return self._whole
        if index not in self._parsed:
            start, stop = [*self._starts[index : index + 2], len(self._lines)][:2]
            found = clean_definitions(self._language, self._lines[start:stop])
            self._parsed[index] = self._whole if found is None else _Section([each.shifted(start) for each in found])
        return self._parsed[index]

    @cached_property
    def _whole(self) -> "_Section":
        return _Section(definitions(self._path, self._lines))


class _Section:
    def __init__(self, found: Sequence[Definition]) -> None:
        self.all = found
        # By the last part of the name, which in Lean or Lua may have several.
        self.by_name: dict[str, list[Definition]] = {}
        for each in found:
            self.by_name.setdefault(each.name.replace(":", ".").rpartition(".")[2], []).append(each)


def _cuts(lines: Sequence[str], layout: _Layout) -> Iterator[int]:
    text = "\n".join(lines)
    marks = [(opener, closer) for opener, closer in layout.marks if opener in text]
    unclosed = [0] * len(marks)
    line = done = 0
    for cut in re.finditer(layout.cut, text):
        passed, done = text[done : cut.end()], cut.end()
        line += passed.count("\n")
        for index, (opener, closer) in enumerate(marks):
            count = unclosed[index] + passed.count(opener)
            unclosed[index] = count % 2 if opener == closer else max(0, count - passed.count(closer))
        if not any(unclosed) and passed.rstrip().rpartition("\n")[2].startswith(layout.closers):
            yield line
