"""One walk over a syntax tree, which each language steers with an Outline."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from forensics.source.symbols.model import Definition, DefinitionKind
from forensics.source.symbols.parsing import Parsed, first_line, last_line, text_of

if TYPE_CHECKING:
    from tree_sitter import Node


class Named(NamedTuple):
    """What a node defines."""

    name: Node
    kind: DefinitionKind
    # Where to look for the definitions inside it.
    body: Node | None = None
    # The scopes that are written with the name, as in `Pool::drain` or a Go receiver.
    owners: tuple[str, ...] = ()


Reader = Callable[["Node"], Iterable[Named]]


@dataclass(frozen=True)
class Outline:
    readers: Mapping[str, Reader]
    # Nodes that define nothing, but hold definitions.
    containers: frozenset[str]
    # Nodes that belong to the span of the definition inside them, such as `export` and `template`.
    wrappers: frozenset[str] = frozenset()
    # Function bodies are most of a file. They are entered only where this suggests a definition.
    nested: re.Pattern[bytes] | None = None
    separator: str = "."


def named(kind: DefinitionKind, name: str = "name", body: str = "body") -> Reader:
    """The usual reader: the name and the body are fields of the node."""

    def read(node: Node) -> Iterator[Named]:
        inside = node.child_by_field_name(body)
        for found in node.children_by_field_name(name):
            if found.is_named:
                yield Named(found, kind, inside)

    return read


def function_or_prototype(node: Node) -> Iterator[Named]:
    if name := node.child_by_field_name("name"):
        body = node.child_by_field_name("body")
        yield Named(name, DefinitionKind.FUNCTION if body else DefinitionKind.PROTOTYPE, body)


_PREAMBLES = frozenset({"comment", "line_comment", "block_comment", "attribute_item", "decorator"})
_LOCAL_KINDS = (DefinitionKind.FUNCTION, DefinitionKind.TYPE, DefinitionKind.IMPL, DefinitionKind.MACRO)
# Nobody names more scopes than this, and generated code can nest without end.
_DEEPEST = 12


class _Place(NamedTuple):
    node: Node
    scope: tuple[str, ...] = ()
    # Inside a function, where variables are not definitions.
    local: bool = False
    # Inside a type, where a variable is a field.
    member: bool = False
    # The start that a wrapper gives to what it holds.
    start: int | None = None


def walk(parsed: Parsed, outline: Outline) -> Iterator[Definition]:
    hints = [match.start() for match in outline.nested.finditer(parsed.source)] if outline.nested else []

    def is_hinted(node: Node) -> bool:
        index = bisect_left(hints, node.start_byte)
        return index < len(hints) and hints[index] < node.end_byte

    passable = outline.containers | outline.wrappers | {"ERROR"}
    pending = [_Place(parsed.root)]
    while pending:
        parent, scope, local, member, wrapper_start = pending.pop()
        children = parent.named_children
        for index, node in enumerate(children):
            node_type = node.type
            if node_type in _PREAMBLES or (local and not is_hinted(node)):
                continue
            reader = outline.readers.get(node_type)
            found = [item for item in reader(node) if not local or item.kind in _LOCAL_KINDS] if reader else []
            for item in found:
                path = (*scope, *item.owners, _spelling(item.name))[-_DEEPEST:]
                start = wrapper_start or _start(children, index)
                if path[-1]:
                    qualified = outline.separator.join(filter(None, path))
                    kind = DefinitionKind.FIELD if member and item.kind is DefinitionKind.VALUE else item.kind
                    yield Definition(path[-1], qualified, kind, start, first_line(item.name), last_line(node))
                if item.body and (item.kind is not DefinitionKind.FUNCTION or is_hinted(item.body)):
                    pending.append(
                        _Place(item.body, path, item.kind is DefinitionKind.FUNCTION, item.kind is DefinitionKind.TYPE)
                    )
            if node_type in outline.wrappers and not _is_group(node):
                pending.append(_Place(node, scope, local, member, wrapper_start or _start(children, index)))
            elif not found and node_type in passable:
                pending.append(_Place(node, scope, local, member))
            elif not found and is_hinted(node):
                pending.append(_Place(node, scope, True))


def _is_group(wrapper: Node) -> bool:
    """In Go's `const ( ... )`, each name has a start of its own."""
    return (second := wrapper.child(1) if wrapper.child_count > 1 else None) is not None and second.type == "("


def _spelling(name: Node) -> str:
    return " ".join(text_of(name).split()).strip("'\"")


def _start(siblings: list[Node], index: int) -> int:
    """The first line of the comments and attributes that stand directly above a node, on lines of their own."""
    start = first_line(siblings[index])
    while index and siblings[index - 1].type in _PREAMBLES and last_line(siblings[index - 1]) >= start - 1:
        index -= 1
        before = siblings[index - 1] if index else None
        if before and before.type not in _PREAMBLES and last_line(before) == first_line(siblings[index]):
            break
        start = first_line(siblings[index])
    return start
