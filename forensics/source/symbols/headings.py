"""Markdown's headings, each spanning its section."""

import re
from collections.abc import Iterator, Sequence

from forensics.source.symbols.model import Definition, DefinitionKind

_FENCE = re.compile(r"\s*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(`{3,}+(?!.*`)|~{3,})")
_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,}) *$")


def heading_definitions(lines: Sequence[str]) -> Iterator[Definition]:
    opened: list[tuple[int, int, str]] = []
    for index, level, title in (*_headings(lines), (len(lines), 0, "")):
        end = index
        while end and not lines[end - 1].strip():
            end -= 1
        while opened and opened[-1][1] >= level:
            first, _, name = opened.pop()
            yield Definition(name, name, DefinitionKind.HEADING, first + 1, first + 1, end)
        opened.append((index, level, title))


def _headings(lines: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The index, level and title of each heading outside front matter, code and comments."""
    fence, in_comment = "", False
    first = lines.index("---", 1) + 1 if lines and lines[0] == "---" and "---" in lines[1:] else 0
    for index in range(first, len(lines)):
        line = lines[index]
        if in_comment or (not fence and line.startswith("<!--")):
            in_comment = "-->" not in line
        elif marker := _FENCE.match(line):
            closes = marker[1].startswith(fence) and line.strip() == marker[1]
            fence = marker[1] if not fence else "" if closes else fence
        elif fence:
            continue
        elif hashes := _HASHES.match(line):
            title = line[hashes.end() :].strip()
            unclosed = title.rstrip("#")
            yield index, len(hashes[1]), unclosed.strip() if unclosed.endswith(" ") else title
        elif index > first and _UNDERLINE.match(line) and lines[index - 1][:1].isalnum():
            yield index - 1, 1 if line[0] == "=" else 2, lines[index - 1].strip()
