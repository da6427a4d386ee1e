"""The larger pieces from which the compiler builds an evaluator."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from forensics.errors import ForensicsError, did_you_mean
from forensics.rules.claims import registry
from forensics.rules.claims.operators import cell, subscript, truth
from forensics.rules.claims.scope import Evaluate, Scope
from forensics.rules.claims.showing import show
from forensics.rules.claims.values import SIZED, Record, Row, adopt, kind_of, members, require_size

Assign = Callable[[Scope, Any], None]
Stream = Callable[[Scope], Iterator[Any]]


def recording(node: ast.expr, evaluate: Evaluate) -> Evaluate:
    def record(scope: Scope) -> Any:
        value = scope.trace[node] = evaluate(scope)
        return value

    return record


def field_of(scope: Scope, value: Any, name: str) -> Any:
    if isinstance(value, Row):
        return cell(value, name)
    if isinstance(value, Record):
        return subscript(scope.budget, value, name)
    known = registry.fields(value)
    if name not in known:
        raise ForensicsError(
            f"{kind_of(type(value))} has no field {name}", did_you_mean(name, known) if known else None
        )
    found = getattr(value, name)
    # A field's list is of one kind, so thousands of indexes need not each be looked at, at every point of a sweep.
    if type(found) is list and found and type(found[0]) is int:
        require_size(len(found))
        scope.budget.spend(len(found))
        return tuple(found)
    return scope.budget.charge(adopt(found))


def calling(
    function: registry.Function, arguments: Sequence[tuple[registry.Accept, Evaluate]], keywords: Sequence[str]
) -> Evaluate:
    call, takes_context, positional = function.call, function.takes_context, len(arguments) - len(keywords)
    reads_items = function.name != "len"

    def evaluate(scope: Scope) -> Any:
        values = []
        for accept, argument in arguments:
            values.append(value := accept(argument(scope)))
            if reads_items and isinstance(value, SIZED):
                scope.budget.charge(value)
        named = dict(zip(keywords, values[positional:], strict=True)) if keywords else {}
        given = [scope.context, *values[:positional]] if takes_context else values[:positional]
        return scope.budget.charge(adopt(call(*given, **named)))

    return evaluate


def unpacking(parts: Sequence[Assign]) -> Assign:
    def assign(scope: Scope, value: Any) -> None:
        if not isinstance(value, tuple) or len(value) != len(parts):
            raise ForensicsError(f"cannot split {show(value)} into {len(parts)} names")
        for part, item in zip(parts, value, strict=True):
            part(scope, item)

    return assign


def looping(loops: Sequence[tuple[Evaluate, Assign, list[Evaluate]]], element: Evaluate, cost: int) -> Stream:
    (source, assign, tests), inner = loops[0], looping(loops[1:], element, cost) if loops[1:] else None

    def stream(scope: Scope) -> Iterator[Any]:
        collection = source(scope)
        items = collection if isinstance(collection, tuple) else scope.budget.charge(members(collection))
        for item in items:
            scope.budget.spend(cost)
            assign(scope, item)
            if not tests or all(truth(test(scope)) for test in tests):
                if inner:
                    yield from inner(scope)
                else:
                    yield element(scope)

    return stream
