"""The lines that hold no code."""

from collections.abc import Sequence

from forensics.source.symbols.languages import language_of
from forensics.source.symbols.lexing import code_lines


def comment_lines(path: str, lines: Sequence[str]) -> frozenset[int]:
    """The numbers of the lines that are blank or only a comment. Python's docstrings count as comments."""
    code = code_lines(language_of(path, lines[0] if lines else ""), lines)
    return frozenset(number for number, line in enumerate(code, 1) if not line or line.isspace())
