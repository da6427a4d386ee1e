"""The words of a source file's comments and docstrings, apart from its code, its strings and the comments' marks."""

import re
from collections.abc import Iterator

from forensics.source.symbols.lexing import comments_and_strings

# The start and end of each stretch of one comment that is left when its marks are taken out.
Comment = list[tuple[int, int]]

_BLOCK = re.compile(r"/\*++!?<?|<!--|/-[-!]?|\{-\|?|<#|#\[\[|--\[=*+\[")
_CLOSER = re.compile(r"(?:\*{1,200}/|-->|-/|-\}|#>|\]={0,9}\])\Z")
_LINE_MARK = re.compile(r"(?://++!?<?|#++[:']?|--++|%++|;++)(.*)")
# A script's first line, and a web address in the text of a page or a component.
_NO_COMMENT = re.compile(r"#!|(?<=\w:)//")
_STARS = re.compile(r"^[ \t]*+(\*(?!\S))?(.*)", re.MULTILINE)
_OPENS_LINE = re.compile(r"[ \t]*+[rRuU]?")
_ENDS_LINE = re.compile(r"[ \t]*+(?:#|$)", re.MULTILINE)
_YAML_BLOCK = re.compile(
    r"^(?P<indent> *+)(?:- ++)*+(?:[^\s#][^\n:]*+: ++)?(?:[!&]\S++ ++){0,2}[|>][-+\d]{0,2}(?: ++#.*+| *+)$"
    r"(?P<text>(?:\n(?:(?P=indent) .*+| *+$))*+)",
    re.MULTILINE,
)


def comments_of(language: str, text: str) -> list[Comment]:
    """In the order of the text. Lines that follow one another, with their marks in one column, are one comment."""
    if language == "yaml":
        text = _YAML_BLOCK.sub(
            lambda block: block[0][: block.start("text") - block.start()].ljust(len(block[0]), "\n"), text
        )
    found: list[Comment] = []
    last_end, last_column = 0, -1
    for start, end, is_docstring in _documentation(language, text):
        if is_docstring:
            found.append([(start + 3, end - 3)])
        elif opener := _BLOCK.match(text, start, end):
            closer = _CLOSER.search(text, max(opener.end(), end - 200), end)
            found.append(_without_stars(text, opener.end(), closer.start() if closer else end))
        else:
            for line in _LINE_MARK.finditer(text, start, end):
                column = line.start() - text.rfind("\n", 0, line.start())
                gap = text[last_end : line.start()]
                if not (column == last_column == len(gap) and gap.isspace()):
                    found.append([])
                if not _NO_COMMENT.match(text, line.start()):
                    found[-1].append(line.span(1))
                last_end, last_column = line.end(), column
    return [comment for comment in found if any(text[start:end].strip() for start, end in comment)]


def _documentation(language: str, text: str) -> Iterator[tuple[int, int, bool]]:
    """Comments, and the triple-quoted strings of Python that are statements of their own."""
    depth, done = 0, 0
    for start, end, is_comment in comments_and_strings(language, text):
        if language == "python":
            code, done = text[done:start], end
            depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
            if not (is_comment or depth) and _is_docstring(text, start, end):
                yield start, end, True
        if is_comment:
            yield start, end, False


def _is_docstring(text: str, start: int, end: int) -> bool:
    quotes = text[start : start + 3]
    if quotes not in ('"""', "'''") or not (text.endswith(quotes, start + 3, end) and _ENDS_LINE.match(text, end)):
        return False
    line = text.rfind("\n", 0, start) + 1
    return bool(_OPENS_LINE.fullmatch(text, line, start)) and not text.endswith("\\\n", 0, line)


def _without_stars(text: str, start: int, end: int) -> Comment:
    """A star at the start of every later line is the comment's margin. On only some lines, it marks a list."""
    lines = [line for line in _STARS.finditer(text, start + 1, end) if line[1] or line[2]]
    if not lines or not all(line[1] for line in lines):
        return [(start, end)]
    return [(start, lines[0].start()), *(line.span(2) for line in lines)]
