"""A version of a file as tokens and definitions, so that layout and comments make no difference."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from forensics import limits
from forensics.changes.model import Change, FileChange, Status
from forensics.errors import ForensicsError
from forensics.snapshots.base import Snapshot
from forensics.source.lexed import Lexed
from forensics.source.roles import Role, role_of
from forensics.source.symbols.definitions import Definition, DefinitionKind, definitions, enclosing

TOKEN = re.compile(r"\w+|->|::|[-+*/%&|^<>=!]=|&&|\|\||\+\+|--|[^\w\s\\]")
_SNIFFED_BYTES = 8000
_WRAPPED_LINES, _CONTINUED = 2, tuple("(,+-*/=&|")


class Code(Lexed):
    """Tokens are counted from 0, and lines from 1."""

    @cached_property
    def role(self) -> Role:
        return role_of(self.path, self.content)

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        return definitions(self.path, self.lines) if self.content else ()

    @cached_property
    def _lexed(self) -> tuple[list[str], list[int]]:
        tokens: list[str] = []
        starts = []
        for line in self.bare:
            starts.append(len(tokens))
            tokens += TOKEN.findall(line)
        return tokens, [*starts, len(tokens)]

    @property
    def tokens(self) -> list[str]:
        return self._lexed[0]

    def positions(self, first: int, last: int) -> range:
        """Of the tokens on these lines, as far as the file goes."""
        starts = self._lexed[1]
        return range(starts[min(first, len(starts)) - 1], starts[min(last, len(starts) - 1)])

    def line_of(self, position: int) -> int:
        return bisect_right(self._lexed[1], position)

    def statement_of(self, positions: range) -> tuple[int, int]:
        """The lines of these tokens, from where the first one's statement begins if that is near."""
        first, last = self.line_of(positions.start), self.line_of(max(positions.start, positions.stop - 1))
        earliest = max(1, first - _WRAPPED_LINES)
        while first > earliest and self.bare[first - 2].rstrip().endswith(_CONTINUED):
            first -= 1
        return first, last

    def tokens_on(self, first: int, last: int) -> list[str]:
        return TOKEN.findall("\n".join(self.bare[first - 1 : last]))

    def function_at(self, line: int) -> Definition | None:
        return enclosing((each for each in self.definitions if each.kind is DefinitionKind.FUNCTION), line)

    def holders(self, lines: Sequence[int]) -> dict[int, Definition]:
        """The innermost definition around each of these lines, which are in order, if it has one."""
        return {
            line: definition
            for definition in self.definitions
            for line in lines[bisect_left(lines, definition.start) : bisect_right(lines, definition.end)]
        }

    def role_at(self, line: int) -> Role:
        return Role.TEST if any(line in lines for lines in self._test_modules) else self.role

    @cached_property
    def _test_modules(self) -> list[range]:
        """Rust keeps tests in the file that they test."""
        if self.language != "rust" or b"#[cfg(test)]" not in self.content:
            return []
        return [
            range(each.start, each.end + 1)
            for each in self.definitions
            if "#[cfg(test)]" in map(str.strip, self.lines[each.start - 1 : each.line])
        ]


def read_text(snapshot: Snapshot, path: str) -> bytes:
    """Empty for what is absent, a link, binary, unreadable, or too large to be written by hand."""
    entry = snapshot.files.get(path)
    try:
        content = snapshot.read(path) if entry and entry.is_file else b""
    except ForensicsError:
        return b""
    return b"" if len(content) > limits.PARSED_SOURCE_BYTES or b"\0" in content[:_SNIFFED_BYTES] else content


def versions(old: Snapshot, new: Snapshot, file: FileChange) -> tuple[Code, Code]:
    old_path = file.old_path or file.path
    before = b"" if file.status is Status.ADDED else read_text(old, old_path)
    return Code(old_path, before), Code(file.path, read_text(new, file.path))


def edited_sources(old: Snapshot, new: Snapshot, change: Change) -> Iterator[tuple[FileChange, Code, Code]]:
    """The source files that both sides have, and whose lines differ."""
    for file in change.files:
        if file.hunks and file.old_mode and file.new_mode and role_of(file.path) is Role.SOURCE:
            before, after = versions(old, new, file)
            if before.content and after.role is Role.SOURCE:
                yield file, before, after
