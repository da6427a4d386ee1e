"""What defines a name in each language that has a grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from forensics.source.symbols.cpp_outline import CPP
from forensics.source.symbols.model import DefinitionKind
from forensics.source.symbols.parsing import text_of
from forensics.source.symbols.walk import Named, Outline, Reader, function_or_prototype, named

if TYPE_CHECKING:
    from tree_sitter import Node


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _each(node_types: str, reader: Reader) -> dict[str, Reader]:
    return dict.fromkeys(node_types.split(), reader)


def _bare_type(node: Node) -> Node:
    """`Pool` in `&'a mut net::Pool<T>` and in `*Pool[T]`."""
    while inner := node.child_by_field_name("type") or node.child_by_field_name("name"):
        node = inner
    return _bare_type(node.named_children[0]) if node.type == "pointer_type" and node.named_children else node


def _python_assignment(node: Node) -> Iterator[Named]:
    if target := node.child_by_field_name("left"):
        names = target.named_children if target.type in ("pattern_list", "tuple_pattern", "type") else [target]
        yield from (Named(name, DefinitionKind.VALUE) for name in names if name.type == "identifier")


_PYTHON = Outline(
    readers={
        "function_definition": named(DefinitionKind.FUNCTION),
        "class_definition": named(DefinitionKind.TYPE),
        **_each("assignment type_alias_statement", _python_assignment),
    },
    containers=_words("block if_statement elif_clause else_clause try_statement except_clause"),
    wrappers=_words("decorated_definition expression_statement"),
    nested=re.compile(rb"def \w+[(\[]|class \w+[(:\[]"),
)


def _rust_impl(node: Node) -> Iterator[Named]:
    if implemented := node.child_by_field_name("type"):
        yield Named(_bare_type(implemented), DefinitionKind.IMPL, node.child_by_field_name("body"))


_RUST = Outline(
    readers={
        **_each("function_item function_signature_item", function_or_prototype),
        **_each("struct_item enum_item union_item trait_item type_item associated_type", named(DefinitionKind.TYPE)),
        **_each("const_item static_item", named(DefinitionKind.VALUE)),
        "impl_item": _rust_impl,
        "mod_item": named(DefinitionKind.MODULE),
        "macro_definition": named(DefinitionKind.MACRO),
        "field_declaration": named(DefinitionKind.FIELD),
        "enum_variant": named(DefinitionKind.VARIANT),
    },
    containers=_words("foreign_mod_item declaration_list"),
    nested=re.compile(rb"fn \w|struct \w|enum \w|macro_rules!"),
    separator="::",
)


def _go_method(node: Node) -> Iterator[Named]:
    receiver = node.child_by_field_name("receiver")
    parameters = receiver.named_children if receiver else []
    owners = tuple(text_of(_bare_type(parameter)) for parameter in parameters if parameter.type != "comment")
    return (item._replace(owners=owners) for item in function_or_prototype(node))


_GO = Outline(
    readers={
        **_each("function_declaration method_elem", function_or_prototype),
        **_each("type_spec type_alias", named(DefinitionKind.TYPE, body="type")),
        **_each("const_spec var_spec", named(DefinitionKind.VALUE)),
        "method_declaration": _go_method,
        "field_declaration": named(DefinitionKind.FIELD),
    },
    containers=_words("field_declaration_list var_spec_list"),
    wrappers=_words("type_declaration const_declaration var_declaration"),
    nested=re.compile(rb"(?<=\ttype )\w"),
)

_SCRIPT_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_SCRIPT_CASTS = ("as_expression", "satisfies_expression", "parenthesized_expression")
_SCRIPT_NAMES = ("identifier", "property_identifier", "private_property_identifier", "string")


def _script_binding(name_field: str, value_field: str, plain: DefinitionKind | None) -> Reader:
    """A name that is given a value, which decides what kind of thing it is."""

    def read(node: Node) -> Iterator[Named]:
        name, value = node.child_by_field_name(name_field), node.child_by_field_name(value_field)
        if name and name.type == "member_expression":
            name = name.child_by_field_name("property")
        while value and value.type in _SCRIPT_CASTS and value.named_children:
            value = value.named_children[0]
        if not name or name.type not in _SCRIPT_NAMES:
            return
        if value and (value.type in _SCRIPT_FUNCTIONS or value.type == "class"):
            yield Named(
                name,
                DefinitionKind.TYPE if value.type == "class" else DefinitionKind.FUNCTION,
                value.child_by_field_name("body"),
            )
        elif plain:
            yield Named(name, plain, value if value and value.type in ("object", "call_expression") else None)

    return read


def _script_enumerator(node: Node) -> Iterator[Named]:
    if node.parent and node.parent.type == "enum_body":
        yield Named(node.child_by_field_name("name") or node, DefinitionKind.VARIANT)


_SCRIPT = Outline(
    readers={
        **_each("function_declaration generator_function_declaration function_expression", function_or_prototype),
        **_each("method_definition method_signature", function_or_prototype),
        **_each("function_signature abstract_method_signature", function_or_prototype),
        **_each("class_declaration abstract_class_declaration", named(DefinitionKind.TYPE)),
        **_each("interface_declaration enum_declaration", named(DefinitionKind.TYPE)),
        **_each("internal_module module", named(DefinitionKind.MODULE)),
        **_each("enum_assignment property_identifier", _script_enumerator),
        "type_alias_declaration": named(DefinitionKind.TYPE, body="value"),
        "property_signature": named(DefinitionKind.FIELD),
        "variable_declarator": _script_binding("name", "value", DefinitionKind.VALUE),
        "public_field_definition": _script_binding("name", "value", DefinitionKind.FIELD),
        "field_definition": _script_binding("property", "value", DefinitionKind.FIELD),
        "pair": _script_binding("key", "value", DefinitionKind.FIELD),
        "assignment_expression": _script_binding("left", "right", None),
    },
    containers=_words("object_type"),
    wrappers=_words(
        "export_statement lexical_declaration variable_declaration ambient_declaration expression_statement"
    ),
    nested=re.compile(rb"function\b|class \w|[=:] (?:async )?(?:\(|\w+ =>)|\n[ \t]+(?:async )?\w+\(.{0,200} \{\n"),
)

_JAVA = Outline(
    readers={
        **_each("method_declaration constructor_declaration compact_constructor_declaration", function_or_prototype),
        **_each(
            "class_declaration interface_declaration enum_declaration record_declaration", named(DefinitionKind.TYPE)
        ),
        "annotation_type_declaration": named(DefinitionKind.TYPE),
        "annotation_type_element_declaration": named(DefinitionKind.FIELD),
        "variable_declarator": named(DefinitionKind.FIELD),
        "enum_constant": named(DefinitionKind.VARIANT),
    },
    containers=_words("enum_body_declarations"),
    wrappers=_words("field_declaration constant_declaration"),
)

_CSHARP = Outline(
    readers={
        **_each("method_declaration constructor_declaration destructor_declaration", function_or_prototype),
        **_each("class_declaration struct_declaration interface_declaration", named(DefinitionKind.TYPE)),
        **_each("enum_declaration record_declaration delegate_declaration", named(DefinitionKind.TYPE)),
        **_each("property_declaration event_declaration variable_declarator", named(DefinitionKind.FIELD)),
        "local_function_statement": function_or_prototype,
        "namespace_declaration": named(DefinitionKind.MODULE),
        "enum_member_declaration": named(DefinitionKind.VARIANT),
    },
    containers=_words("file_scoped_namespace_declaration preproc_if preproc_else preproc_elif"),
    wrappers=_words("field_declaration event_field_declaration variable_declaration global_statement"),
)

OUTLINES = {
    "cpp": CPP,
    "python": _PYTHON,
    "rust": _RUST,
    "go": _GO,
    "javascript": _SCRIPT,
    "typescript": _SCRIPT,
    "tsx": _SCRIPT,
    "java": _JAVA,
    "csharp": _CSHARP,
}
