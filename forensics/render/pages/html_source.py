"""Source lines as HTML, with their syntax highlighted and changed words marked."""

from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from pathlib import PurePosixPath
from textwrap import dedent

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String, _TokenType

from forensics.render.change.marking import Pieces, marked_lines
from forensics.render.terminal import printable
from forensics.render.wording import clip

# Lexers are regular expressions. Only these well-worn ones see strangers' code, and only a little of it at a time.
_SUFFIXES = {
    "bash": ".sh .bash",
    "cmake": ".cmake",
    "cpp": ".c .cc .cpp .cxx .h .hh .hpp .inl .cu .cuh .asc .cce",
    "csharp": ".cs",
    "go": ".go",
    "java": ".java",
    "javascript": ".js .mjs .cjs .jsx",
    "json": ".json",
    "kotlin": ".kt .kts",
    "protobuf": ".proto",
    "python": ".py .pyi",
    "ruby": ".rb",
    "rust": ".rs",
    "sql": ".sql",
    "swift": ".swift",
    "toml": ".toml",
    "typescript": ".ts .mts .tsx",
    "yaml": ".yaml .yml",
}
_LANGUAGES = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_LONGEST_LINE = 400
_LINES_AT_A_TIME = 100
_CLASSES = ((Comment.Preproc, "k"), (Comment, "c"), (String, "s"), (Number, "m"), (Keyword, "k"), (Name.Function, "f"))

# A line in pieces, each with its CSS class or "".
_Tokens = list[tuple[str, str]]


def excerpt_html(path: str, lines: Sequence[str], first_line: int, cited: range, highlight: bool) -> str:
    shown = dedent("\n".join(map(_shown, lines))).split("\n") if lines else []
    return "".join(
        _line(number, "cited" if number in cited else "", _spans(tokens))
        for number, tokens in enumerate(_tokenize(path, shown, highlight), first_line)
    )


def hunk_html(path: str, lines: Sequence[str], old_start: int, new_start: int, highlight: bool) -> str:
    """Each side is lexed by itself, since the two together are not a program."""
    shown = [_shown(line) for line in lines]
    old, new = (
        enumerate(_tokenize(path, [line[1:] for line in shown if line[0] != other], highlight), start)
        for other, start in (("+", old_start), ("-", new_start))
    )
    words = marked_lines(shown) if highlight else [[(line[1:], False)] for line in shown]
    rows = []
    for line, pieces in zip(shown, words, strict=True):
        if line[0] == " ":
            next(old)
        number, tokens = next(old if line[0] == "-" else new)
        rows.append(_line(number, {"-": "removed", "+": "added"}.get(line[0], ""), _marked(tokens, pieces)))
    return "".join(rows)


def _shown(line: str) -> str:
    return printable(clip(line, _LONGEST_LINE))


def _line(number: int, style: str, content: str) -> str:
    attribute = f' class="{style}"' if style else ""
    return f'<span data-n="{number}"{attribute}>{content}</span>'


def _spans(tokens: _Tokens) -> str:
    return "".join(
        f'<span class="{style}">{escape(text, False)}</span>' if style else escape(text, False)
        for text, style in tokens
    )


def _marked(tokens: _Tokens, pieces: Pieces) -> str:
    parts, start = [], 0
    for text, changed in pieces:
        html = _spans(list(_between(tokens, start, start + len(text))))
        parts.append(f"<mark>{html}</mark>" if changed else html)
        start += len(text)
    return "".join(parts)


def _between(tokens: _Tokens, start: int, end: int) -> Iterator[tuple[str, str]]:
    offset = 0
    for text, style in tokens:
        if part := text[max(start - offset, 0) : max(end - offset, 0)]:
            yield part, style
        offset += len(text)


def _tokenize(path: str, lines: Sequence[str], highlight: bool) -> Iterator[_Tokens]:
    language = _LANGUAGES.get(PurePosixPath(path).suffix.lower()) if highlight else None
    for start in range(0, len(lines), _LINES_AT_A_TIME):
        some = lines[start : start + _LINES_AT_A_TIME]
        rows = _lex(_lexer(language), some) if language else []
        # A lexer may drop what it cannot place in a fragment. Colour is not worth a missing character.
        is_faithful = ["".join(text for text, _ in row) for row in rows] == list(some)
        yield from rows if is_faithful else ([(line, "")] for line in some)


def _lex(lexer: Lexer, lines: Sequence[str]) -> list[_Tokens]:
    rows: list[_Tokens] = [[]]
    for _, kind, value in lexer.get_tokens_unprocessed("\n".join(lines) + "\n"):
        style = _class_of(kind)
        for index, text in enumerate(value.split("\n")):
            if index:
                rows.append([])
            if rows[-1] and rows[-1][-1][1] == style:
                rows[-1][-1] = (rows[-1][-1][0] + text, style)
            elif text:
                rows[-1].append((text, style))
    return rows[:-1]


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


@cache
def _class_of(kind: _TokenType) -> str:
    return next((style for family, style in _CLASSES if kind[: len(family)] == family), "")
