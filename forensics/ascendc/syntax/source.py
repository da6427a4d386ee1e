"""One parsed file: its classes, functions and constants. A function's body is lowered when it is first called."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from forensics.ascendc import vocabulary
from forensics.ascendc.instruction_set import INSTRUCTIONS, InstructionKind
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.lower_expressions import line_of
from forensics.ascendc.syntax.lower_statements import Lowering
from forensics.source.symbols.cpp_dialect import plain_cpp

Parameters = tuple[ir.Declare, ...]
_WORD = re.compile(r"\w+")
# Scalar helpers often have the names of these.
_UNCOUNTED = (InstructionKind.OTHER, InstructionKind.HIGH_LEVEL)
_CHECKED = [name for name, each in INSTRUCTIONS.items() if each.kind not in _UNCOUNTED]
_INSTRUCTION = re.compile(rf"({'|'.join(_CHECKED)}|{vocabulary.REGISTER_SCOPE})(?=\s{{0,99}}[<({{])")
_REGISTER_SCOPE = re.compile(vocabulary.REGISTER_SCOPE)
_VIRTUAL = re.compile(r"\b(?:virtual|override)\b")
_FOREIGN = re.compile(rf"(?:\.|->|template |(?<!{vocabulary.NAMESPACE})::)\Z")
# A bracket of the arguments in `template class K<half>;`, `template void k<half>(...);` and `k<half><<<...>>>(...)`.
_INSTANTIATION = re.compile(r"template\s++(?:(?:__\w++|inline)\s++){0,9}+(?:class|struct|void)\s++[\w:]{1,200}+ ?(<)")
_LAUNCH = re.compile(r"(>)\s{0,99}+<<<")
_OWNED = frozenset({vocabulary.GLOBAL_TENSOR, *vocabulary.BUFFER_TYPES})
_CONTAINERS = ("declaration_list", "linkage_specification", "compound_statement", "ERROR", "preproc_if", "preproc_el")


@dataclass(eq=False)
class Definition:
    name: str
    file: SourceFile
    namespace: tuple[str, ...]
    template: Parameters = ()
    # The arguments after the name of a specialisation.
    specialised: ir.Arguments | None = None


@dataclass(eq=False, kw_only=True)
class Variable(Definition):
    """A constant, an enumerator or a type alias."""

    declaration: ir.Declare


@dataclass(eq=False, kw_only=True)
class Class(Definition):
    bases: ir.Arguments = ()
    members: dict[str, list[Definition]] = field(default_factory=dict)
    # Prototypes hold the default arguments of the methods that are defined outside the class.
    prototypes: dict[str, list[Function]] = field(default_factory=dict)
    is_enum: bool = False

    @cached_property
    def owns_memory(self) -> bool:
        members = (member for found in self.members.values() for member in found)
        types = (member.declaration.type for member in members if isinstance(member, Variable))
        return any(isinstance(each, ir.Name) and each.name in _OWNED for each in types)


@dataclass(eq=False, kw_only=True)
class Function(Definition):
    node: Node
    declarator: Node
    # For a method defined outside its class: the class, as in `Kernel<T>::`.
    owner: ir.Name | None = None
    is_method: bool = False

    @cached_property
    def parameters(self) -> Parameters:
        listed = self.declarator.child_by_field_name("parameters")
        nodes = [node for node in listed.named_children if self.file.lowering.text(node) != "void"] if listed else []
        return tuple(variable for node in nodes for variable in self.file.lowering.declarations(node))

    @cached_property
    def initializers(self) -> list[tuple[ir.Name, ir.Expression]]:
        lowering = self.file.lowering
        lists = (child for child in self.node.named_children if child.type == "field_initializer_list")
        pairs = (item.named_children for listed in lists for item in listed.named_children)
        return [(lowering.name(pair[0]), lowering.expression(pair[-1])) for pair in pairs if len(pair) > 1]

    @cached_property
    def body(self) -> ir.Statement:
        node = self.node.child_by_field_name("body")
        if node is None or node.type != "compound_statement":
            return ir.UNKNOWN
        return self.file.lowering.register_code(node) if self.uses_registers else self.file.lowering.statement(node)

    @cached_property
    def text(self) -> str:
        """With the qualifiers before it, which the parser never saw."""
        expanded, start = self.file.expanded, self.node.start_byte
        window = max(0, start - 200)
        return expanded[max(window, *(expanded.rfind(mark, window, start) for mark in ";{}")) : self.node.end_byte]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.file.expanded, self.declarator.end_byte, self.node.end_byte))

    @cached_property
    def instructions(self) -> list[tuple[int, str]]:
        """The offset and name of each call that reads like an instruction, found without lowering the body."""
        if self.uses_registers:
            return []
        text, found, resume = self.file.expanded, [], 0
        for match in _INSTRUCTION.finditer(text, self.declarator.end_byte, self.node.end_byte):
            # A leading \b would say the same, but keeps the search from skipping ahead.
            if _WORD.match(text, match.start() - 1, match.start()):
                continue
            if match[1] == vocabulary.REGISTER_SCOPE:
                block = self.node.descendant_for_byte_range(brace := text.find("{", match.end()), brace + 1)
                resume = block.parent.end_byte if block and block.parent else resume
            elif match.start() >= resume and not _FOREIGN.search(text, max(0, match.start() - 20), match.start()):
                found.append((match.start(), match[1]))
        return found

    @property
    def register_lines(self) -> list[int]:
        """Where its register or SIMT code begins."""
        if self.uses_registers:
            return [line_of(self.declarator)]
        text, start = self.file.expanded, self.node.start_byte
        scopes = _REGISTER_SCOPE.finditer(text, start, self.node.end_byte)
        return [line_of(self.node) + text.count("\n", start, scope.start()) for scope in scopes]

    @cached_property
    def returns_nothing(self) -> bool:
        returned = self.node.child_by_field_name("type")
        return returned is None or self.file.lowering.text(returned) == "void"

    @cached_property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.file.expanded, self.node.start_byte, self.declarator.end_byte))

    @cached_property
    def has_references(self) -> bool:
        return any(parameter.reference and not parameter.constant for parameter in self.parameters)

    @cached_property
    def is_entry(self) -> bool:
        return vocabulary.ENTRY_QUALIFIER in self.text

    @cached_property
    def uses_registers(self) -> bool:
        """Whether all of it is register or SIMT code, which has pointers instead of tensors."""
        text = self.text
        if vocabulary.REGISTER_SCOPE in text or vocabulary.LOCAL_TENSOR in text:
            return False
        return any(word in text for word in vocabulary.REGISTER_WORDS)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


class SourceFile:
    def __init__(self, path: str, expanded: str) -> None:
        self.path = path
        self.expanded = expanded
        plain = plain_cpp(expanded.encode("latin-1"))
        self.lowering = Lowering(plain.decode("latin-1"), expanded)
        self.definitions: list[Definition] = []
        self.functions: list[Function] = []
        self.classes: list[Class] = []
        self.tree = _parser().parse(plain)
        self.is_too_deep = False
        try:
            self.definitions = self._contents(self.tree.root_node, (), None)
        except RecursionError:
            self.is_too_deep, self.functions, self.classes = True, [], []

    @cached_property
    def instantiations(self) -> list[ir.Name]:
        """The templates that it instantiates explicitly or launches, with their arguments."""
        names = []
        for match in (*_INSTANTIATION.finditer(self.expanded), *_LAUNCH.finditer(self.expanded)):
            bracket = self.tree.root_node.descendant_for_byte_range(*match.span(1))
            arguments = bracket.parent if bracket else None
            if arguments and arguments.type == "template_argument_list" and arguments.parent:
                with suppress(RecursionError):
                    names.append(self.lowering.name(arguments.parent))
        return names

    def _contents(self, parent: Node, namespace: tuple[str, ...], owner: Class | None) -> list[Definition]:
        return [found for node in parent.named_children for found in self._define(node, namespace, owner, ())]

    def _define(
        self, node: Node, namespace: tuple[str, ...], owner: Class | None, template: Parameters
    ) -> list[Definition]:
        kind = node.type
        if kind == "function_definition":
            return [*self._function(node, namespace, owner, template)]
        if kind == "template_declaration":
            return self._define(
                node.children[-1 - (node.children[-1].type == ";")], namespace, owner, self._template(node)
            )
        if kind in ("declaration", "field_declaration"):
            return self._declaration(node, namespace, owner, template)
        if kind in ("class_specifier", "struct_specifier"):
            return self._class(node, namespace, template)
        if kind == "enum_specifier":
            return self._enum(node, namespace)
        if kind in ("alias_declaration", "type_definition"):
            return self._variables(self.lowering.alias(node), namespace, template)
        if kind == "namespace_definition":
            name = node.child_by_field_name("name")
            inner = (*namespace, *self.lowering.text(name).split("::")) if name else namespace
            return self._contents(node.children[-1], inner, None)
        return self._contents(node, namespace, owner) if kind.startswith(_CONTAINERS) else []

    def _variables(self, found: list[ir.Declare], namespace: tuple[str, ...], template: Parameters) -> list[Definition]:
        return [Variable(each.name, self, namespace, template, declaration=each) for each in found if each.name]

    def _template(self, node: Node) -> Parameters:
        listed = node.child_by_field_name("parameters")
        parameters = []
        for parameter in listed.named_children if listed else ():
            if parameter.type in ("parameter_declaration", "optional_parameter_declaration"):
                parameters += self.lowering.declarations(parameter)
                continue
            # One that is a template itself has its name a level down.
            named = parameter.named_children[-1] if parameter.type.startswith("template_template") else parameter
            names = [child for child in named.named_children if child.type == "type_identifier"]
            default = parameter.child_by_field_name("default_type")
            value = self.lowering.expression(default) if default else None
            parameters.append(ir.Declare(self.lowering.text(names[0]) if names else "", None, value, line_of(node)))
        return tuple(parameters)

    def _declaration(
        self, node: Node, namespace: tuple[str, ...], owner: Class | None, template: Parameters
    ) -> list[Definition]:
        if prototypes := self._function(node, namespace, owner, template):
            if owner:
                owner.prototypes.setdefault(prototypes[0].name, []).extend(prototypes)
            return []
        written = node.child_by_field_name("type")
        nested = self._define(written, namespace, owner, template) if written else []
        return nested + self._variables(self.lowering.declarations(node), namespace, template)

    def _function(
        self, node: Node, namespace: tuple[str, ...], owner: Class | None, template: Parameters
    ) -> list[Function]:
        declarator = node.child_by_field_name("declarator")
        while declarator and declarator.type in ("reference_declarator", "pointer_declarator"):
            declarator = declarator.children[-1]
        if declarator is None or declarator.type != "function_declarator":
            return []
        name = self.lowering.name(declarator.children[0])
        above = node.parent and node.parent.parent
        if name.scope and name.scope.arguments is not None and not (above and above.type == "template_declaration"):
            template = ()  # The only template line is the class's.
        function = Function(
            name.name, self, namespace, template, name.arguments, node=node, declarator=declarator, owner=name.scope
        )
        function.is_method = bool(owner or name.scope)
        if node.type == "function_definition":
            self.functions.append(function)
        return [function]

    def _class(self, node: Node, namespace: tuple[str, ...], template: Parameters) -> list[Definition]:
        written, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if written is None or body is None:
            return []
        name = self.lowering.name(written)
        clauses = (child for child in node.named_children if child.type == "base_class_clause")
        bases = [base for clause in clauses for base in clause.named_children if base.type != "access_specifier"]
        defined = Class(name.name, self, namespace, template, name.arguments)
        defined.bases = tuple(self.lowering.expression(base) for base in bases)
        for member in self._contents(body, namespace, defined):
            defined.members.setdefault(member.name, []).append(member)
        self.classes.append(defined)
        return [defined]

    def _enum(self, node: Node, namespace: tuple[str, ...]) -> list[Definition]:
        written, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        enumerators: list[ir.Declare] = []
        base: ir.Expression = 0
        steps = 0
        for item in body.named_children if body else ():
            if item.type == "enumerator":
                if explicit := item.child_by_field_name("value"):
                    base, steps = self.lowering.expression(explicit), 0
                name = self.lowering.text(item.children[0])
                enumerators.append(ir.Declare(name, None, ir.Binary("+", base, steps), line_of(item), constant=True))
                steps += 1
        variables = self._variables(enumerators, namespace, ())
        if written is None or body is None:
            return variables
        members = {variable.name: [variable] for variable in variables}
        enum = Class(self.lowering.text(written), self, namespace, members=members, is_enum=True)
        return [enum] if node.children[1].type in ("class", "struct") else [enum, *variables]
