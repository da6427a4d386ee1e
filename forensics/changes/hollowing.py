"""Empties the blocks of a source file that no hunk is in, since parsing them is most of a diff's time."""

from bisect import bisect_right
from collections.abc import Sequence

# C++ is left whole: with its macros and #if, indentation and braces need not agree.
_BRACE_LANGUAGES = frozenset({"rust", "go", "java", "csharp", "javascript", "typescript", "tsx"})
# Each level is searched again, so generated code that nests without end is left whole too.
_DEEPEST_INDENT = 24


def hollowed(language: str, lines: Sequence[str], code: Sequence[str], wanted: Sequence[int]) -> Sequence[str]:
    """The lines with every number kept, and with the same definitions around each of the sorted `wanted` lines.

    `code` is the lines without their comments.
    """
    if language not in _BRACE_LANGUAGES:
        return lines
    kept = list(lines)
    index = 0
    while index < len(code):
        closer = _closer(lines, code, index) if code[index].endswith("{") else None
        # As line numbers, the inside runs from index + 2 to closer.
        if closer and bisect_right(wanted, index + 1) == bisect_right(wanted, closer):
            inside = "".join(code[index + 1 : closer])
            if inside.count("{") == inside.count("}"):
                kept[index + 1 : closer] = [""] * (closer - index - 1)
                index = closer - 1
        index += 1
    return kept


def _closer(lines: Sequence[str], code: Sequence[str], opener: int) -> int | None:
    """The next line that is indented no further, if it closes a brace and neither line touches a comment."""
    indent = len(code[opener]) - len(code[opener].lstrip())
    if indent > _DEEPEST_INDENT or code[opener] != lines[opener]:
        return None
    for index in range(opener + 1, len(code)):
        if code[index][: indent + 1].strip():
            return index if code[index] == lines[index] and code[index][indent : indent + 1] == "}" else None
    return None
