"""Syntax trees from tree-sitter. A grammar is loaded when its first file is met."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from forensics.limits import PARSED_SOURCE_BYTES

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_GRAMMARS = {
    "cpp": ("tree_sitter_cpp", "language"),
    "python": ("tree_sitter_python", "language"),
    "rust": ("tree_sitter_rust", "language"),
    "go": ("tree_sitter_go", "language"),
    "javascript": ("tree_sitter_javascript", "language"),
    "typescript": ("tree_sitter_typescript", "language_typescript"),
    "tsx": ("tree_sitter_typescript", "language_tsx"),
    "java": ("tree_sitter_java", "language"),
    "csharp": ("tree_sitter_c_sharp", "language"),
}
# Past these a file is minified or is not source, and a parser's recovery from errors can take quadratic time.
_LONGEST_LINE = 20_000
_MOST_UNCLOSED = 1000


class Parsed(NamedTuple):
    root: Node
    source: bytes


def parse(language: str, lines: Sequence[str]) -> Parsed | None:
    """None where there is no grammar, or the file is too large or too unlike source."""
    if language not in _GRAMMARS or max(map(len, lines), default=0) > _LONGEST_LINE:
        return None
    source = "\n".join([*lines, ""]).encode(errors="replace")
    unclosed = sum(abs(source.count(opener) - source.count(closer)) for opener, closer in (b"()", b"[]", b"{}"))
    if len(source) > PARSED_SOURCE_BYTES or unclosed > _MOST_UNCLOSED:
        return None
    return _parse(language, source)


# A tree is some thirty times the size of its source, so only the latest is kept.
@lru_cache(maxsize=1)
def _parse(language: str, source: bytes) -> Parsed:
    from tree_sitter import Parser

    if language == "cpp":
        from forensics.source.symbols.cpp_dialect import plain_cpp

        source = plain_cpp(source)
    # A parser has state, so threads must not share one.
    return Parsed(Parser(grammar(language)).parse(source).root_node, source)


@cache
def grammar(language: str) -> Language:
    from tree_sitter import Language

    module, function = _GRAMMARS[language]
    return Language(getattr(import_module(module), function)())


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    """Some nodes, such as a `#define`, take in the line feed after them."""
    row, column = node.end_point
    return row + 1 if column else max(row, first_line(node))
