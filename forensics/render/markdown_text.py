"""Other people's text, written so that Markdown shows it as it is, in a paragraph or in a table's cell."""

import re
from collections.abc import Iterable
from functools import lru_cache

from forensics.render.terminal import printable

# A pipe stays outside every word, because parsers disagree on how to escape it inside a code span.
_WORD = re.compile(r"([!-{}~]+)")
# A forge turns these into mentions, references, links and emoji after parsing, so a backslash does not stop it.
_LINKED = re.compile(
    r"""
    @ | [#!]\d | GH-\d | :// | www\.
    | :(?!\d{1,40}:)[\w+-]{1,40}: | :100: | :1234:  # an emoji, but not the line in a.md:3:7
    | \b(?=\d{0,39}[a-f])[0-9a-f]{7,40}\b           # a commit
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
# An underscore inside a word marks nothing up. GitLab reads % before a name as a milestone, and {+ as an insertion.
_MARKUP = re.compile(r"[\\`*\[\]<>&|~$]|%(?=[\w\"])|\{(?=[+-])|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+=#/]))")
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&|~$:.@{%]")
_BACKTICKS = re.compile("`+")


@lru_cache(maxsize=1 << 16)
def escape(text: str) -> str:
    pieces = _WORD.split(printable(text.replace("\t", " ")).strip())
    return _BLOCK_START.sub(r"\1\\", "".join(map(_escape_piece, pieces)))


def prose(text: str) -> str:
    """Like `escape`, but a sentence of a document keeps its code spans."""
    parts = split_at_code(printable(text.replace("\t", " ")).strip())
    # Two code spans that touch would run into one.
    if any(_LINKED.search(part) for part in parts[::2]):
        return escape(text)
    written = (code(part) if index % 2 else _escape_piece(part) for index, part in enumerate(parts))
    return _BLOCK_START.sub(r"\1\\", "".join(written))


def split_at_code(text: str) -> list[str]:
    """Words and code in turn, where it is plain which backticks pair up."""
    return [text] if text.count("`") % 2 or "``" in text else text.split("`")


def code(text: str) -> str:
    """`text` in a fixed-width font."""
    parts = printable(text.replace("\t", " ")).split("|")
    return "\\|".join(_code_span(part) if part.strip() else part for part in parts)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, _longest_backticks(text) + 1)
    return "\n".join((fence + language, *map(printable, text.split("\n")), fence))


def preformatted(lines: Iterable[str]) -> str:
    """A block that fits in a table's cell, where a fence does not. Markdown is still read inside it."""
    escaped = (_PUNCTUATION.sub(lambda match: f"&#{ord(match[0])};", printable(line.expandtabs(4))) for line in lines)
    return f"<pre><code>{'<br>'.join(escaped)}</code></pre>"


def _escape_piece(piece: str) -> str:
    if not _LINKED.search(piece):
        return _MARKUP.sub(r"\\\g<0>", piece)
    core = piece.lstrip("(")
    opening = piece.removesuffix(core)
    # A colon stays inside, where it cannot end the name of an emoji.
    word = core.rstrip(").,;")
    return opening + _code_span(word) + core.removeprefix(word)


def _code_span(text: str) -> str:
    ticks = "`" * (_longest_backticks(text) + 1)
    # Markdown drops one space from each end of a span that has both.
    padding = " " if text[0] == "`" or text[-1] == "`" or text[0] == text[-1] == " " else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def _longest_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)
