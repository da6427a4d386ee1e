"""An expression of a claims file: compiled once, and blamed by its line when it goes wrong."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from forensics.errors import ForensicsError, UnreadableError
from forensics.messages import say
from forensics.rules.claims.compiler import Compiler
from forensics.rules.claims.failures import PlacedError, UndecidedError
from forensics.rules.claims.scope import Evaluate, Names, Scope, Variable
from forensics.rules.claims.showing import show
from forensics.rules.claims.syntax import Syntax
from forensics.yamlfile import Node

_SPAN = re.compile(r"(\d{1,18})-(\d{1,18})")


def placed(node: Node, error: ForensicsError) -> PlacedError:
    if isinstance(error, PlacedError):
        return error
    return PlacedError(node.error(error.message).message, error.hint)


class Expression:
    def __init__(self, node: Node, names: Names) -> None:
        self.node = node
        text = node.text()
        try:
            self.syntax = Syntax(text)
            self._compiler = Compiler(self.syntax, names)
            self._plain = self._compiler.compile(self.syntax.tree)
        except ForensicsError as error:
            raise placed(node, error) from None
        self.variables = frozenset(self._compiler.variables)

    @cached_property
    def _traced(self) -> Evaluate:
        return Compiler(self.syntax, self._compiler.used, traced=True).compile(self.syntax.tree)

    def evaluate(self, scope: Scope, traced: bool = False) -> Any:
        try:
            return (self._traced if traced else self._plain)(scope)
        except UnreadableError as error:
            raise UndecidedError(say("a file cannot be read: {reason}", reason=error.message), error.gap) from None
        except ForensicsError as error:
            raise placed(self.node, error) from None
        except RecursionError:
            raise placed(self.node, ForensicsError("too many names depend on one another in a chain")) from None

    def test(self, scope: Scope, traced: bool = False) -> bool:
        value = self.evaluate(scope, traced)
        if not isinstance(value, bool):
            hint = "compare it with what the document says, as in len(x) == 3; `not x` tests that a list is empty"
            raise placed(self.node, ForensicsError(f"expected true or false, but this is {show(value)}", hint))
        return value


def compile_value(node: Node, names: Names) -> tuple[Evaluate, frozenset[Variable]]:
    """An expression, or a YAML list of them in which a quoted item is text; and the variables that it depends on."""
    if isinstance(node.value, Mapping):
        raise node.error("expected an expression or a list", "put quotes around one that begins with { or holds `: `")
    if isinstance(node.value, str):
        if (span := _SPAN.fullmatch(node.value)) and int(span[1]) < int(span[2]):
            hint = f"write range({span[1]}, {int(span[2]) + 1}) in place of the list, or put spaces around the minus"
            raise node.error(f"{node.value} would be a subtraction", hint)
        expression = Expression(node, names)
        return expression.evaluate, expression.variables
    items = [_compile_item(item, names) for item in node.value]

    def evaluate(scope: Scope) -> tuple[Any, ...]:
        values = tuple([item(scope) for item, _ in items])
        try:
            return scope.budget.charge(values)
        except ForensicsError as error:
            raise placed(node, error) from None

    return evaluate, frozenset().union(*(variables for _, variables in items))


def _compile_item(node: Node, names: Names) -> tuple[Evaluate, frozenset[Variable]]:
    return ((lambda scope: node.value), frozenset()) if node.quoted else compile_value(node, names)
