"""What defines a name in C and C++."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from forensics.source.symbols.model import DefinitionKind
from forensics.source.symbols.parsing import text_of
from forensics.source.symbols.walk import Named, Outline, named

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMES = ("identifier", "field_identifier", "type_identifier", "destructor_name", "operator_name", "primitive_type")
_RECORDS = ("class_specifier", "struct_specifier", "union_specifier", "enum_specifier")
_TEMPLATES = ("template_type", "template_function", "template_method")


def _unqualified(node: Node | None) -> tuple[Node | None, tuple[str, ...]]:
    """`A<T>::f<int>` is the name f with the owner A."""
    owners = []
    while node and node.type in ("qualified_identifier", *_TEMPLATES):
        if scope := node.child_by_field_name("scope"):
            # A macro before the return type makes the parser invent a `::` after that type.
            invented = any(child.is_missing for child in node.children)
            owners += [] if invented else [text_of(scope.child_by_field_name("name") or scope)]
        node = node.child_by_field_name("name")
    return node, tuple(owners)


def _declared(node: Node | None) -> tuple[Node | None, tuple[str, ...], bool]:
    """The name inside a declarator, its owners, and whether it is a function rather than a pointer to one."""
    is_function = False
    while node and node.type.endswith("_declarator"):
        if node.type not in ("parenthesized_declarator", "attributed_declarator"):
            is_function = node.type == "function_declarator"
        inner = (child for child in node.named_children if child.type.endswith(("declarator", "identifier", "name")))
        node = node.child_by_field_name("declarator") or next(inner, None)
    name, owners = _unqualified(node)
    if name and name.type == "operator_cast":
        return name.child_by_field_name("type"), (*owners, "operator"), True
    return (name if name and name.type in _NAMES else None), owners, is_function


def _function(node: Node) -> Iterator[Named]:
    declarator, body = node.child_by_field_name("declarator"), node.child_by_field_name("body")
    name, owners, is_function = _declared(declarator)
    result = node.child_by_field_name("type")
    if not name or not declarator:
        return
    if not is_function:
        # `class EXPORTED Pool { ... }` reads as a function Pool that returns a class.
        if result and result.type in _RECORDS:
            yield Named(name, DefinitionKind.TYPE, body)
    elif not result and (arguments := _macro_arguments(name, declarator)):
        yield Named(arguments[-1], DefinitionKind.FUNCTION, body, tuple(map(text_of, arguments[:-1])))
    else:
        has_body = body or node.named_children[-1].type == "try_statement"
        yield Named(name, DefinitionKind.FUNCTION if has_body else DefinitionKind.PROTOTYPE, body, owners)


def _macro_arguments(name: Node, declarator: Node) -> list[Node]:
    """`TEST_F(Suite, name) { ... }` is known by its arguments, since every test shares the macro."""
    parameters = declarator.child_by_field_name("parameters")
    if not parameters or not text_of(name).isupper():
        return []
    arguments = parameters.named_children
    return arguments if all(text_of(argument).isidentifier() for argument in arguments) else []


def _record(node: Node) -> Iterator[Named]:
    name, owners = _unqualified(node.child_by_field_name("name"))
    if name and (body := node.child_by_field_name("body")):
        yield Named(name, DefinitionKind.TYPE, body, owners)


def _declaration(node: Node) -> Iterator[Named]:
    kind = {"field_declaration": DefinitionKind.FIELD, "type_definition": DefinitionKind.TYPE}.get(
        node.type, DefinitionKind.VALUE
    )
    result = node.child_by_field_name("type")
    body = result.child_by_field_name("body") if result else None
    if result and body and result.child_by_field_name("name"):
        yield from _record(result)
        body = None
    for declarator in node.children_by_field_name("declarator"):
        name, owners, is_function = _declared(declarator)
        value = declarator.child_by_field_name("value")
        if name and value and value.type == "lambda_expression":
            yield Named(name, DefinitionKind.FUNCTION, value.child_by_field_name("body"), owners)
        elif name and (result or not text_of(name).isupper()):
            yield Named(
                name,
                DefinitionKind.PROTOTYPE if is_function and kind is not DefinitionKind.TYPE else kind,
                body,
                owners,
            )
            body = None


def _namespace(node: Node) -> Iterator[Named]:
    if name := node.child_by_field_name("name"):
        *owners, last = name.named_children or [name]
        yield Named(last, DefinitionKind.MODULE, node.child_by_field_name("body"), tuple(map(text_of, owners)))


_CONDITIONALS = ("preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif", "preproc_elifdef")
_LISTS = ("declaration_list", "field_declaration_list", "enumerator_list")

CPP = Outline(
    readers={
        "function_definition": _function,
        **dict.fromkeys(_RECORDS, _record),
        **dict.fromkeys(("declaration", "field_declaration", "type_definition"), _declaration),
        "namespace_definition": _namespace,
        "alias_declaration": named(DefinitionKind.TYPE),
        "concept_definition": named(DefinitionKind.TYPE),
        "enumerator": named(DefinitionKind.VARIANT),
        "preproc_def": named(DefinitionKind.MACRO),
        "preproc_function_def": named(DefinitionKind.MACRO),
    },
    # In a class that was read as a function, `public:` is a label.
    containers=frozenset(
        {*_CONDITIONALS, *_LISTS, *_RECORDS, "namespace_definition", "field_declaration", "labeled_statement"}
    ),
    wrappers=frozenset({"template_declaration", "linkage_specification", "friend_declaration"}),
    nested=re.compile(rb"struct \w+ [{:]|class \w+ [{:]|= \[[&=\]t]|#define "),
    separator="::",
)
