"""Statements and declarations: from tree-sitter's nodes to the IR."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tree_sitter import Node

from forensics.ascendc import vocabulary
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.lower_expressions import ExpressionLowering, line_of

_NAME_NODES = frozenset({"identifier", "field_identifier", "type_identifier"})


class Lowering(ExpressionLowering):
    def __init__(self, text: str, expanded: str) -> None:
        """`text` is what was parsed, and `expanded` is the same with its qualifiers."""
        super().__init__(text)
        self.expanded = expanded

    def statement(self, node: Node | None) -> ir.Statement:
        if node is None:
            return ir.UNKNOWN
        if node.type != "compound_statement":
            return self.block([node])
        before = self.expanded[max(0, node.start_byte - 100) : node.start_byte]
        if before.rstrip().endswith(vocabulary.REGISTER_SCOPE):
            code = self.register_code(node)
            code.line -= before[len(before.rstrip()) :].count("\n")
            return code
        return self.block(node.named_children)

    def block(self, nodes: Iterable[Node]) -> ir.Block:
        statements, lines, scoped = [], [], False
        for node in nodes:
            for statement in _LOWER.get(node.type, Lowering._unknown)(self, node):
                statements.append(statement)
                lines.append((node.start_point[0] + 1, node.end_point[0] + 1))
                scoped = scoped or type(statement) is ir.Declare
        return ir.Block(tuple(statements), tuple(lines), scoped)

    def declarations(self, node: Node) -> list[ir.Declare]:
        """The variables of a declaration, a field declaration or a parameter."""
        written = node.child_by_field_name("type")
        if written is None:
            return []
        declared = None if written.type == "placeholder_type_specifier" else self._declared_type(written)
        constant = "const" in self.source[node.start_byte : written.start_byte]
        variables = []
        for declarator in node.children_by_field_name("declarator"):
            variable = ir.Declare("", declared, None, line_of(declarator), constant=constant)
            self._declarator(declarator, variable)
            variables.append(variable)
        variables = variables or [ir.Declare("", declared, None, line_of(node))]
        for default in node.children_by_field_name("default_value"):
            named = zip(variables, node.children_by_field_name("declarator") or [written], strict=False)
            owners = [variable for variable, declarator in named if declarator.end_byte <= default.start_byte]
            owners[-1].value = self.expression(default)
        return variables

    def _declared_type(self, node: Node) -> ir.Expression:
        if node.type in ("struct_specifier", "class_specifier", "enum_specifier", "union_specifier"):
            return self.part(node, "name")
        return self.expression(node)

    def _declarator(self, node: Node | None, variable: ir.Declare) -> None:
        while node is not None and (kind := node.type) not in _NAME_NODES:
            if kind == "init_declarator":
                variable.value = self.part(node, "value")
            elif kind == "array_declarator":
                variable.length = self.part(node, "size")
            elif kind == "function_declarator":
                # `Tensor x(a, b);` reads as the declaration of a function.
                parameters = node.named_children[1].named_children if node.named_child_count > 1 else []
                variable.value = ir.Braces(tuple(self._misread_argument(parameter) for parameter in parameters))
            variable.reference |= "reference" in kind
            variable.pointer |= "pointer" in kind
            node = node.child_by_field_name("declarator") or (node.named_child(0) if node.named_child_count else None)
        variable.name = self.text(node) if node else ""

    def _misread_argument(self, parameter: Node) -> ir.Expression:
        return self.part(parameter, "type") if parameter.named_child_count == 1 else ir.UNKNOWN

    def alias(self, node: Node) -> list[ir.Declare]:
        name = node.child_by_field_name("name") or node.child_by_field_name("declarator")
        if name is None or name.type not in ("type_identifier", "primitive_type"):
            return []
        return [ir.Declare(self.text(name), None, self.part(node, "type"), line_of(node), constant=True)]

    def _unknown(self, node: Node) -> list[ir.Statement]:
        return [self.opaque(node)]

    def _expression_statement(self, node: Node) -> list[ir.Statement]:
        expression = self._inner(node)
        if isinstance(expression, ir.Convert) and isinstance(expression.value, ir.Call):
            expression.value.is_statement = True
        if isinstance(expression, ir.Call):
            expression.is_statement = True
        if isinstance(expression, ir.Call) and isinstance(expression.callee, ir.Name):
            if expression.callee.name in vocabulary.ASSERTIONS and expression.arguments:
                return [ir.Assertion(expression.arguments[0])]
            position = vocabulary.TILING_MACROS.get(expression.callee.name, len(expression.arguments))
            for variable in expression.arguments[position : position + 1]:
                if isinstance(variable, ir.Name):
                    return [ir.Declare(variable.name, None, ir.Name(vocabulary.TILING_DATA), expression.line)]
        return [] if expression is ir.UNKNOWN else [expression]

    def _include(self, node: Node) -> list[ir.Statement]:
        return [ir.Include(self.text(node).split()[-1].strip('"').rpartition("/")[2], line_of(node))]

    def _if(self, node: Node) -> list[ir.Statement]:
        alternative = node.child_by_field_name("alternative")
        then = self.statement(node.child_by_field_name("consequence"))
        otherwise = self.statement(alternative.children[-1]) if alternative else None
        return [ir.If(self.part(node, "condition"), then, otherwise)]

    def _loop(self, node: Node) -> list[ir.Statement]:
        outer, outer_fills = self.assigned, self.fills_array
        start = node.child_by_field_name("initializer")
        setup: list[ir.Statement] = []
        if start is not None:
            setup += self.declarations(start) if start.type == "declaration" else [self.expression(start)]
        self.assigned, self.fills_array = set(), False
        test, update = node.child_by_field_name("condition"), node.child_by_field_name("update")
        condition = self.expression(test) if test else ir.UNKNOWN
        body = self.statement(node.child_by_field_name("body"))
        assigned = frozenset(self.assigned)
        step = self.expression(update) if update else None
        line = line_of(node)
        loop: ir.Statement
        if node.type != "do_statement":
            loop = ir.Loop(condition, step, body, line, assigned, self.fills_array, False)
        elif condition == 0:
            loop = _once(body, line, "break", "continue")
        else:
            # The test comes last, so it says nothing of the first turn.
            loop = ir.Loop(ir.UNKNOWN, None, body, line, assigned, False, True)
        self.assigned, self.fills_array = outer | self.assigned, outer_fills
        statements = (*setup, loop)
        return [ir.Block(statements, ((line, node.end_point[0] + 1),) * len(statements), bool(setup))]

    def _switch(self, node: Node) -> list[ir.Statement]:
        """A chain of ifs."""
        subject = self.part(node, "condition")
        cases = [case for case in node.children[-1].named_children if case.type == "case_statement"]
        arms: list[tuple[ir.Expression, ir.Statement]] = []
        default: ir.Statement | None = None
        following = ir.Block((), (), False)
        for case in reversed(cases):
            label = case.child_by_field_name("value")
            own = self.block(case.named_children[1 if label else 0 :])
            if not _leaves(own):
                own = ir.Block(own.statements + following.statements, own.lines + following.lines, True)
            following = own
            if label:
                arms.append((ir.Binary("==", subject, self.expression(label)), _without_last_break(own)))
            else:
                default = _without_last_break(own)
        chain = default
        for test, arm in arms:
            chain = ir.If(test, arm, chain)
        return [_once(chain, line_of(node), "break")] if chain else []

    def _preprocessor_if(self, node: Node) -> list[ir.Statement]:
        hoisted: list[ir.Statement] = []
        chain = self._preprocessor_branch(node, hoisted)
        return [*hoisted, chain]

    def _preprocessor_branch(self, node: Node, hoisted: list[ir.Statement]) -> ir.Statement:
        test = node.child_by_field_name("condition") or node.child_by_field_name("name")
        alternative = node.child_by_field_name("alternative")
        body = self.block(child for child in node.named_children if child not in (test, alternative))
        body.scoped = False
        for statement in body.statements:
            if isinstance(statement, ir.Declare):
                statement.hoisted = True
                hoisted.append(ir.Declare(statement.name, None, None, statement.line))
        if test is None:
            return body
        condition = self.expression(test)
        if node.type.endswith("def"):
            condition = ir.Unary("defined", condition)
            condition = ir.Unary("!", condition) if node.children[0].type.endswith("ndef") else condition
        return ir.If(condition, body, self._preprocessor_branch(alternative, hoisted) if alternative else None)


def _once(body: ir.Statement, line: int, *exits: str) -> ir.Statement:
    """A loop of one turn, if one of these keywords needs it. A loop would take a `return` for its own end."""
    return ir.Loop(0, None, body, line, frozenset(), False, True) if ir.leaves_by(body, exits) else body


def _without_last_break(statement: ir.Statement) -> ir.Statement:
    if isinstance(statement, ir.Block) and statement.statements:
        *others, last = statement.statements
        return replace(statement, statements=(*others, _without_last_break(last)))
    return ir.Block((), (), False) if isinstance(statement, ir.Leave) and statement.keyword == "break" else statement


def _leaves(statement: ir.Statement) -> bool:
    if isinstance(statement, ir.Block):
        return any(map(_leaves, statement.statements[-1:]))
    return isinstance(statement, ir.Leave)


_LOWER: dict[str, Callable[[Lowering, Node], Iterable[ir.Statement]]] = {
    "expression_statement": Lowering._expression_statement,
    "declaration": Lowering.declarations,
    "alias_declaration": Lowering.alias,
    "type_definition": Lowering.alias,
    "compound_statement": lambda self, node: [self.statement(node)],
    "preproc_include": Lowering._include,
    "if_statement": Lowering._if,
    **dict.fromkeys(("for_statement", "for_range_loop", "while_statement", "do_statement"), Lowering._loop),
    "switch_statement": Lowering._switch,
    "return_statement": lambda self, node: [ir.Leave("return", self._inner(node) if node.named_child_count else None)],
    "break_statement": lambda self, node: [ir.Leave("break")],
    "continue_statement": lambda self, node: [ir.Leave("continue")],
    **dict.fromkeys(("preproc_if", "preproc_ifdef"), Lowering._preprocessor_if),
    **dict.fromkeys(("using_declaration", "static_assert_declaration", "preproc_call"), lambda self, node: []),
}
