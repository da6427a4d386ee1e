"""The calls in a source file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from forensics.source.symbols.languages import language_of
from forensics.source.symbols.lexing import code_lines, without_strings
from forensics.source.symbols.model import Call
from forensics.source.symbols.parsing import Parsed, first_line, grammar, parse, text_of
from forensics.source.symbols.regex_outline import outline_definitions

if TYPE_CHECKING:
    from tree_sitter import Node, Query

__all__ = ["Call", "calls"]

_CALL = "(call_expression function: (_) @callee)"
_SCRIPT = _CALL + "(new_expression constructor: (_) @callee)"
_QUERIES = {
    "cpp": _CALL,
    "python": "(call function: (_) @callee)",
    # A macro's arguments are bare tokens, among which a call is a name before a bracket.
    "rust": _CALL + '(macro_invocation macro: (_) @callee) (token_tree (identifier) @callee . (token_tree . "("))',
    "go": _CALL,
    "javascript": _SCRIPT,
    "typescript": _SCRIPT,
    "tsx": _SCRIPT,
    "java": "(method_invocation name: (_) @callee) (object_creation_expression type: (_) @callee)",
    "csharp": "(invocation_expression function: (_) @callee) (object_creation_expression type: (_) @callee)",
}
# The fields that lead from a callee such as `a.b<T>` to its name.
_NAME_FIELDS = ("name", "field", "attribute", "property", "function")
_NAME_HOLDERS = ("dependent_name", "generic_name", "generic_type")
_NOT_CALLS = frozenset(
    {"if", "elif", "elseif", "for", "foreach", "while", "until", "switch", "catch", "return", "function", "func", "fn"}
    | {"and", "or", "not", "in", "sizeof", "static_cast", "reinterpret_cast", "const_cast", "dynamic_cast"}
)
_NAME_AND_BRACKET = re.compile(r"\b([^\W\d]\w*+)\(")


def calls(path: str, lines: Sequence[str]) -> tuple[Call, ...]:
    """In the order in which their names are written."""
    language = language_of(path, lines[0] if lines else "")
    parsed = parse(language, lines)
    found = _parsed_calls(language, parsed) if parsed else _neutral_calls(language, lines)
    return tuple(call for call in found if call.name not in _NOT_CALLS)


def _parsed_calls(language: str, parsed: Parsed) -> Iterator[Call]:
    from tree_sitter import QueryCursor

    callees = QueryCursor(_query(language)).captures(parsed.root).get("callee", [])
    names = (name for name in map(_name, callees) if name.type.endswith("identifier"))
    for name in sorted(names, key=lambda name: name.start_byte):
        yield Call(text_of(name), first_line(name))


@cache
def _query(language: str) -> Query:
    from tree_sitter import Query

    return Query(grammar(language), _QUERIES[language])


def _name(node: Node) -> Node:
    while True:
        inner = next(filter(None, map(node.child_by_field_name, _NAME_FIELDS)), None)
        if node.type in _NAME_HOLDERS:
            inner = node.named_child(0)
        # In `f()()`, the outer call has no name of its own.
        if inner is None or node.type.startswith(("call", "invocation")):
            return node
        node = inner


def _neutral_calls(language: str, lines: Sequence[str]) -> Iterator[Call]:
    defined = {(definition.name, definition.line) for definition in outline_definitions(language, lines)}
    code = without_strings(language, "\n".join(code_lines(language, lines)))
    for number, line in enumerate(code.split("\n"), 1):
        yield from (Call(name, number) for name in _NAME_AND_BRACKET.findall(line) if (name, number) not in defined)
