"""Turns a syntax tree into closures. Only what has a method here is allowed; nothing is passed to `eval`."""

import ast
from collections import ChainMap
from collections.abc import Callable
from typing import Any

from forensics import limits
from forensics.errors import ForensicsError, did_you_mean
from forensics.rules.claims import registry
from forensics.rules.claims.closures import Assign, Stream, calling, field_of, looping, recording, unpacking
from forensics.rules.claims.operators import ARITHMETIC, COMPARISONS, UNARY, subscript, truth
from forensics.rules.claims.scope import Evaluate, Let, Names, Scope, Variable
from forensics.rules.claims.showing import shortened
from forensics.rules.claims.syntax import Syntax, decimal, too_deep
from forensics.rules.claims.values import bits, require_bits, require_size

CONSTANTS = {"true": True, "false": False, "null": None}
Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


class Compiler:
    """With `traced`, every part leaves its value in `Scope.trace`, from which a verdict is explained."""

    def __init__(self, syntax: Syntax, names: Names, traced: bool = False) -> None:
        self.syntax = syntax
        self.names = names
        self.traced = traced
        # The variables of the sweep that the expression turned out to depend on.
        self.variables: set[Variable] = set()
        # What each name meant when it was compiled: a later `let` may reuse it.
        self.used: dict[str, Variable | Let] = {}
        self._locals: ChainMap[str, Variable] = ChainMap()
        self._depth = 0

    def compile(self, node: ast.expr) -> Evaluate:
        method = _METHODS.get(type(node))
        if method is None:
            raise self._forbidden(node)
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise too_deep()
        evaluate = method(self, node)
        self._depth -= 1
        return recording(node, evaluate) if self.traced else evaluate

    def _forbidden(self, node: ast.expr, hint: str = "docs/claims.md lists what is") -> ForensicsError:
        return ForensicsError(f"{shortened(self.syntax.source(node))} is not allowed in a claim", hint)

    def _constant(self, node: ast.Constant) -> Evaluate:
        value = decimal(self.syntax.source(node)) if isinstance(node.value, float) else node.value
        if isinstance(value, int):
            require_bits(bits(value))
        elif isinstance(value, bytes | complex) or value is ...:
            raise self._forbidden(node)
        return lambda scope: value

    def _name(self, node: ast.Name) -> Evaluate:
        if local := self._locals.get(node.id):
            return lambda scope: scope.values[local]
        if binding := self.names.get(node.id):
            self.used[node.id] = binding
        if isinstance(binding, Let):
            self.variables |= binding.variables
            return lambda scope: scope.force(binding)
        if binding:
            self.variables.add(binding)
            return lambda scope: scope.values[binding]
        if node.id in CONSTANTS:
            return lambda scope: CONSTANTS[node.id]
        hint = did_you_mean(node.id, [*self._locals, *self.names])
        if not hint.startswith("did you mean"):
            hint = f"""define it under `let` before it is used; as text it is written '"{node.id}"' or ["{node.id}"]"""
        raise ForensicsError(f"unknown name {node.id}", hint)

    def _list(self, node: ast.List | ast.Tuple) -> Evaluate:
        items = [self.compile(item) for item in node.elts]
        return lambda scope: scope.budget.charge(tuple([item(scope) for item in items]))

    def _set(self, node: ast.Set) -> Evaluate:
        items = [self.compile(item) for item in node.elts]
        return lambda scope: scope.budget.make_set(scope.budget.charge(tuple([item(scope) for item in items])))

    def _dict(self, node: ast.Dict) -> Evaluate:
        if None in node.keys:
            raise self._forbidden(node)
        pairs = [
            (self.compile(key), self.compile(item)) for key, item in zip(node.keys, node.values, strict=True) if key
        ]
        return lambda scope: scope.budget.make_record(
            scope.budget.charge(tuple([(key(scope), item(scope)) for key, item in pairs]))
        )

    def _unary(self, node: ast.UnaryOp) -> Evaluate:
        apply, operand = UNARY[type(node.op)], self.compile(node.operand)
        return lambda scope: apply(operand(scope))

    def _binary(self, node: ast.BinOp) -> Evaluate:
        if type(node.op) not in ARITHMETIC:
            raise self._forbidden(node)
        if isinstance(node.op, ast.BitXor) and self.syntax.source(node.left) in ("2", "10"):
            raise self._forbidden(node, "write a power with **; for exclusive or, write the number in hex")
        apply, left, right = ARITHMETIC[type(node.op)], self.compile(node.left), self.compile(node.right)
        return lambda scope: apply(scope.budget, left(scope), right(scope))

    def _logical(self, node: ast.BoolOp) -> Evaluate:
        # `n == 3 or 4` and `32 or 256` read as choices, and are none. `row.count or 0` means what it says.
        *first, last = node.values
        if any(map(_is_number_or_text, first)) or (_is_number_or_text(last) and isinstance(first[-1], ast.Compare)):
            raise self._forbidden(node, "list the choices, as in n in [3, 4]")
        operands, decisive = [self.compile(value) for value in node.values], isinstance(node.op, ast.Or)

        def evaluate(scope: Scope) -> Any:
            for operand in operands:
                if truth(value := operand(scope)) is decisive:
                    break
            return value

        return evaluate

    def _comparison(self, node: ast.Compare) -> Evaluate:
        if any(type(op) not in COMPARISONS for op in node.ops):
            raise self._forbidden(node, "compare with == or !=")
        first = self.compile(node.left)
        links = [
            (COMPARISONS[type(op)], self.compile(each)) for op, each in zip(node.ops, node.comparators, strict=True)
        ]

        def evaluate(scope: Scope) -> bool:
            left = first(scope)
            for compare, operand in links:
                if not compare(scope.budget, left, right := operand(scope)):
                    return False
                left = right
            return True

        return evaluate

    def _conditional(self, node: ast.IfExp) -> Evaluate:
        test, body, otherwise = self.compile(node.test), self.compile(node.body), self.compile(node.orelse)
        return lambda scope: body(scope) if truth(test(scope)) else otherwise(scope)

    def _subscript(self, node: ast.Subscript) -> Evaluate:
        value = self.compile(node.value)
        if not isinstance(node.slice, ast.Slice):
            key = self.compile(node.slice)
            return lambda scope: subscript(scope.budget, value(scope), key(scope))
        ends = [self.compile(end) if end else None for end in (node.slice.lower, node.slice.upper, node.slice.step)]
        return lambda scope: subscript(
            scope.budget, value(scope), slice(*[end(scope) if end else None for end in ends])
        )

    def _attribute(self, node: ast.Attribute) -> Evaluate:
        if node.attr.startswith("_"):
            raise self._forbidden(node, 'no field begins with _; a column that does is taken as row["_name"]')
        value = self.compile(node.value)
        return lambda scope: field_of(scope, value(scope), node.attr)

    def _call(self, node: ast.Call) -> Evaluate:
        if not isinstance(node.func, ast.Name):
            raise self._forbidden(node, "there are no methods; docs/claims.md lists the functions")
        keywords = [keyword.arg for keyword in node.keywords if keyword.arg]
        if len(set(keywords)) < len(node.keywords):
            raise self._forbidden(node, "name each argument once")
        function = registry.function(node.func.id)
        acceptors = function.acceptors(len(node.args), keywords)
        if function.name in ("all", "any") and node.args and isinstance(node.args[0], ast.GeneratorExp | ast.ListComp):
            # These stop at the deciding item, which is then the last one traced.
            stream, decide = self._stream(node.args[0]), all if function.name == "all" else any
            return lambda scope: decide(map(truth, stream(scope)))
        arguments = [self.compile(argument) for argument in (*node.args, *(keyword.value for keyword in node.keywords))]
        return calling(function, list(zip(acceptors, arguments, strict=True)), keywords)

    def _comprehension(self, node: Comprehension) -> Evaluate:
        stream = self._stream(node)

        def collect(scope: Scope) -> tuple[Any, ...]:
            items = []
            for item in stream(scope):
                items.append(item)
                require_size(len(items))
            return scope.budget.charge(tuple(items))

        if isinstance(node, ast.DictComp):
            return lambda scope: scope.budget.make_record(collect(scope))
        return (lambda scope: scope.budget.make_set(collect(scope))) if isinstance(node, ast.SetComp) else collect

    def _stream(self, node: Comprehension) -> Stream:
        limits.require_within(len(node.generators), limits.EXPRESSION_DEPTH, "loops in a comprehension")
        outer, loops = self._locals, []
        for loop in node.generators:
            if loop.is_async:
                raise self._forbidden(node)
            source = self.compile(loop.iter)
            self._locals = self._locals.new_child()
            loops.append((source, self._target(loop.target), [self.compile(test) for test in loop.ifs]))
        if isinstance(node, ast.DictComp):
            key, item = self.compile(node.key), self.compile(node.value)
            element: Evaluate = lambda scope: (key(scope), item(scope))  # noqa: E731
        else:
            element = self.compile(node.elt)
        self._locals = outer
        return looping(loops, element, cost=1 + sum(isinstance(part, ast.expr) for part in ast.walk(node)) // 4)

    def _target(self, node: ast.expr) -> Assign:
        if isinstance(node, ast.Name):
            variable = self._locals[node.id] = Variable(node.id)
            assign: Assign = lambda scope, value: scope.values.__setitem__(variable, value)  # noqa: E731
        elif isinstance(node, ast.Tuple | ast.List):
            assign = unpacking([self._target(part) for part in node.elts])
        else:
            raise self._forbidden(node)

        def record(scope: Scope, value: Any) -> None:
            scope.trace[node] = value
            assign(scope, value)

        return record if self.traced else assign


def _is_number_or_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float, str)


_METHODS: dict[type[ast.expr], Callable[[Compiler, Any], Evaluate]] = {
    ast.Constant: Compiler._constant,
    ast.Name: Compiler._name,
    ast.List: Compiler._list,
    ast.Tuple: Compiler._list,
    ast.Set: Compiler._set,
    ast.Dict: Compiler._dict,
    ast.UnaryOp: Compiler._unary,
    ast.BinOp: Compiler._binary,
    ast.BoolOp: Compiler._logical,
    ast.Compare: Compiler._comparison,
    ast.IfExp: Compiler._conditional,
    ast.Subscript: Compiler._subscript,
    ast.Attribute: Compiler._attribute,
    ast.Call: Compiler._call,
    ast.ListComp: Compiler._comprehension,
    ast.SetComp: Compiler._comprehension,
    ast.DictComp: Compiler._comprehension,
    ast.GeneratorExp: Compiler._comprehension,
}
