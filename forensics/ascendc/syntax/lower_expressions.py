"""Expressions and types: from tree-sitter's nodes to the IR."""

import re
from collections.abc import Callable

from tree_sitter import Node

from forensics.ascendc import vocabulary
from forensics.ascendc.syntax import ir

_IDENTIFIER = re.compile(r"\b[A-Za-z_]\w*")
_ASSIGNED = re.compile(r"\b(\w++) ?(?:[-+*/%|&]?=(?!=)|\+\+|--)")
_STORED = re.compile(r"\b(?:DataCopy|Store)\w*+\s*+(?:<[^;()]{0,300}>)?\(\s*+(?:\([^;()]{0,99}\)\s*+)?(\w+)")
_INTEGER = re.compile(r"(-?)(0[xX][0-9a-fA-F]{1,16}|0[bB][01]{1,64}|\d{1,20})([uUlL]{0,3})")
_CASTS = frozenset({"static_cast", "reinterpret_cast", "const_cast"})
_SPELT_OUT = {"and": "&&", "or": "||", "not": "!"}


class ExpressionLowering:
    def __init__(self, text: str) -> None:
        self.source = text
        # What the innermost loop has been seen to do.
        self.assigned: set[str] = set()
        self.fills_array = False

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte]

    def expression(self, node: Node | None) -> ir.Expression:
        if node is None:
            return ir.UNKNOWN
        kind = node.type
        if kind == "identifier":
            return ir.Name(self.source[node.start_byte : node.end_byte])
        return _LOWER.get(kind, ExpressionLowering.opaque)(self, node)

    def part(self, node: Node, field: str) -> ir.Expression:
        return self.expression(node.child_by_field_name(field))

    def expressions(self, node: Node | None) -> ir.Arguments:
        return tuple([self.expression(child) for child in node.named_children]) if node else ()

    def opaque(self, node: Node) -> ir.Opaque:
        text = self.text(node)
        assigned = tuple(dict.fromkeys(_ASSIGNED.findall(text)))
        self.assigned.update(assigned)
        return ir.Opaque(tuple(dict.fromkeys(_IDENTIFIER.findall(text))), assigned, line_of(node))

    def register_code(self, node: Node) -> ir.Opaque:
        opaque = self.opaque(node)
        opaque.stored = frozenset(_STORED.findall(self.text(node)))
        return opaque

    def name(self, node: Node, scope: ir.Name | None = None) -> ir.Name:
        text = self.source[node.start_byte : node.end_byte]
        if text.isidentifier():
            return ir.Name(text, scope)
        if "<" not in text:
            for part in text.split("::"):
                scope = ir.Name(part.strip().removeprefix("template "), scope) if part else scope
            return scope or ir.Name("")
        parts = node.named_children
        if node.type == "qualified_identifier":
            return self.name(parts[-1], self.name(parts[0], scope) if len(parts) > 1 else scope)
        if len(parts) == 1:
            return self.name(parts[0], scope)
        if len(parts) == 2:
            return ir.Name(self.text(parts[0]), scope, self.expressions(parts[1]))
        return ir.Name(text, scope)

    def _number(self, node: Node) -> ir.Expression:
        match = _INTEGER.fullmatch(self.text(node).replace("'", ""))
        if not match:
            return ir.UNKNOWN
        sign, digits, suffix = match.groups()
        is_octal = digits[0] == "0" and set(digits) <= set("01234567")
        value = int(sign + digits, 8 if is_octal else 10 if digits.isdigit() else 0)
        # A bare literal is 32 bits wide.
        return ir.Unary("+", value) if "l" in suffix.lower() else value

    def _inner(self, node: Node) -> ir.Expression:
        return self.expression(node.named_child(0)) if node.named_child_count else ir.UNKNOWN

    def _member(self, node: Node) -> ir.Expression:
        parts = node.named_children
        field = self.name(parts[-1])
        return ir.Member(self.expression(parts[0]), field.name, field.arguments)

    def _index(self, node: Node) -> ir.Expression:
        parts = node.named_children
        return ir.Index(self.expression(parts[0]), self._inner(parts[-1]))

    def _call(self, node: Node) -> ir.Expression:
        parts = node.named_children
        callee = self.expression(parts[0])
        name = callee.name if isinstance(callee, ir.Name | ir.Member) else ""
        if name in vocabulary.INERT:
            return ir.UNKNOWN
        arguments = self.expressions(parts[-1])
        if arguments and isinstance(callee, ir.Name):
            if name in _CASTS and callee.arguments:
                return ir.Convert(callee.arguments[0], arguments[0], line_of(node))
            if name in vocabulary.TRANSPARENT:
                return arguments[0]
        if name == vocabulary.ALLOCATE:
            self.fills_array = True
        start = node.start_byte
        return ir.Call(callee, arguments, max(start, self.source.find(name, start, parts[0].end_byte)), line_of(node))

    def _unary(self, node: Node) -> ir.Expression:
        operator, *_, operand = node.children
        return ir.Unary(_SPELT_OUT.get(operator.type, operator.type), self.expression(operand))

    def _binary(self, node: Node) -> ir.Expression:
        parts = node.children
        if len(parts) != 3:
            return self.opaque(node)
        operator = parts[1].type
        return ir.Binary(
            _SPELT_OUT.get(operator, operator), self.expression(parts[0]), self.expression(parts[2]), line_of(node)
        )

    def _conditional(self, node: Node) -> ir.Expression:
        return ir.Conditional(
            self.part(node, "condition"), self.part(node, "consequence"), self.part(node, "alternative")
        )

    def _assignment(self, node: Node) -> ir.Expression:
        parts = node.children
        if len(parts) != 3:
            return self.opaque(node)
        value = self.expression(parts[2])
        # A tensor that goes through its queue is often given back to its own variable, which then has not changed.
        is_dequeued = type(value) is ir.Call and getattr(value.callee, "name", "") == vocabulary.DEQUEUE
        target = self.expression(parts[0]) if is_dequeued else self._target(parts[0])
        return ir.Assign(target, parts[1].type[:-1], value, line_of(node))

    def _update(self, node: Node) -> ir.Expression:
        first, *_, last = node.children
        operand, operator = (first, last) if first.is_named else (last, first)
        return ir.Assign(self._target(operand), operator.type[0], 1, line_of(node), postfix=first.is_named)

    def _target(self, node: Node) -> ir.Expression:
        target = self.expression(node)
        if isinstance(target, ir.Name):
            self.assigned.add(target.name)
        elif isinstance(target, ir.Index):
            self.fills_array = True
        return target

    def _cast(self, node: Node) -> ir.Expression:
        return ir.Convert(self.part(node, "type"), self.part(node, "value"), line_of(node))

    def _type(self, node: Node) -> ir.Expression:
        return ir.UNKNOWN if self.text(node).endswith("*") else self.part(node, "type")

    def _braces(self, node: Node) -> ir.Expression:
        items = node.named_children
        if items and all(item.type == "initializer_pair" for item in items):
            names = tuple(self.text(item.children[0]).lstrip(".") for item in items)
            return ir.Braces(tuple(self.part(item, "value") for item in items), names)
        return ir.Braces(self.expressions(node))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


_NAMES = """type_identifier field_identifier namespace_identifier primitive_type sized_type_specifier this
    qualified_identifier template_type template_function template_method dependent_name"""
_LOWER: dict[str, Callable[[ExpressionLowering, Node], ir.Expression]] = {
    **dict.fromkeys(_NAMES.split(), ExpressionLowering.name),
    "number_literal": ExpressionLowering._number,
    "true": lambda _, node: 1,
    "false": lambda _, node: 0,
    "null": lambda _, node: 0,
    "string_literal": lambda _, node: ir.UNKNOWN,
    "parenthesized_expression": ExpressionLowering._inner,
    "dependent_type": ExpressionLowering._inner,
    "condition_clause": lambda self, node: self.part(node, "value"),
    "field_expression": ExpressionLowering._member,
    "subscript_expression": ExpressionLowering._index,
    "call_expression": ExpressionLowering._call,
    "unary_expression": ExpressionLowering._unary,
    "pointer_expression": ExpressionLowering._unary,
    "sizeof_expression": lambda self, node: ir.Unary("sizeof", self._inner(node)),
    "decltype": lambda self, node: ir.UNKNOWN,
    "preproc_defined": lambda self, node: ir.Unary("defined", self._inner(node)),
    "binary_expression": ExpressionLowering._binary,
    "comma_expression": ExpressionLowering._binary,
    "conditional_expression": ExpressionLowering._conditional,
    "assignment_expression": ExpressionLowering._assignment,
    "update_expression": ExpressionLowering._update,
    "cast_expression": ExpressionLowering._cast,
    "compound_literal_expression": ExpressionLowering._cast,
    "type_descriptor": ExpressionLowering._type,
    "initializer_list": ExpressionLowering._braces,
    "argument_list": ExpressionLowering._braces,
}
