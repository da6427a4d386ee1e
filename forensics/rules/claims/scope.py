"""Names, and the values that they have at one point of a sweep."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from forensics.rules.claims.context import Context


@dataclass(frozen=True, eq=False)
class Variable:
    """A name that a sweep or a comprehension sets."""

    name: str


@dataclass(frozen=True, eq=False)
class Let:
    """A name whose value is computed when it is first needed."""

    name: str
    evaluate: Evaluate
    # The variables of the sweep on which it depends, directly or through other names.
    variables: frozenset[Variable]
    # Those that are written in it, or in the names that it uses.
    numbers: frozenset[Fraction] = frozenset()


Names = Mapping[str, Variable | Let]


class Scope:
    """One for each claim. A `let` that depends on no variable keeps its value from point to point."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.budget = context.budget
        self.values: dict[Variable | Let, Any] = {}
        # The last value of each part of a traced expression.
        self.trace: dict[ast.AST, Any] = {}
        self._constants: dict[Variable | Let, Any] = {}
        self._constant_runs: dict[Any, None] = {}

    def move_to(self, point: Mapping[Variable, Any]) -> None:
        self.values = self._constants.copy()
        self.values.update(point.items())
        self.context.runs.current = list(self._constant_runs)
        self.budget.start_point()

    def force(self, let: Let) -> Any:
        if let not in self.values:
            earlier = len(self.context.runs.current)
            value = self.values[let] = let.evaluate(self)
            if not let.variables:
                self._constants[let] = value
                self._constant_runs |= dict.fromkeys(self.context.runs.current[earlier:])
                self.budget.keep(value)
        return self.values[let]


Evaluate = Callable[[Scope], Any]
