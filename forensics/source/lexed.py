"""One version of a file, as lines with and without their comments."""

from collections.abc import Sequence
from functools import cached_property

from forensics.source.symbols.languages import language_of
from forensics.source.symbols.lexing import code_lines
from forensics.text import source_lines


class Lexed:
    def __init__(self, path: str, content: bytes) -> None:
        self.path, self.content = path, content

    @cached_property
    def lines(self) -> Sequence[str]:
        return source_lines(self.content)

    @cached_property
    def language(self) -> str:
        return language_of(self.path, self.lines[0] if self.lines else "")

    @cached_property
    def bare(self) -> Sequence[str]:
        """The lines without their comments."""
        return code_lines(self.language, self.lines)
