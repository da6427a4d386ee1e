"""Why a check came out as it did, in words, from the values that its parts left in a trace."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from forensics.messages import joined, say
from forensics.rules.claims.budget import Budget
from forensics.rules.claims.operators import COMPARISONS
from forensics.rules.claims.showing import is_plain, show
from forensics.rules.claims.syntax import Syntax

_MOST_PARTS = 4
_SHORT_LIST = 4
_LOOPS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_OPPOSITES: Mapping[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.GtE,
    ast.GtE: ast.Lt,
    ast.Gt: ast.LtE,
    ast.LtE: ast.Gt,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
_MIRRORED: Mapping[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
}


class Explanation:
    """`reason` is one sentence. `details` are the operands behind it, and how two lists differ."""

    def __init__(self, syntax: Syntax, trace: Mapping[ast.AST, Any], stated: Iterable[str] = ()) -> None:
        self._syntax = syntax
        self._trace = trace
        # The names whose values the reader has been told already.
        self._stated = set(stated)
        self._decimals = _prefers_decimals(syntax.tree)
        self._details: dict[str, None] = {}
        self.reason = self._why(syntax.tree)
        self.details = tuple(self._details)[:_MOST_PARTS]

    def _why(self, node: ast.expr) -> str:
        if isinstance(node, ast.BoolOp):
            return self._logical(node)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self._why(node.operand)
        if isinstance(node, ast.IfExp):
            return self._why(node.body if self._trace[node.test] else node.orelse)
        if isinstance(node, ast.Compare):
            return self._comparison(node)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("all", "any") and node.args:
            loop = node.args[0]
            if isinstance(loop, ast.GeneratorExp | ast.ListComp):
                return self._quantifier(node, loop)
        return self._statement(node)

    def _logical(self, node: ast.BoolOp) -> str:
        decisive = isinstance(node.op, ast.Or)
        if bool(self._trace[node]) is decisive:
            return self._why(next(part for part in node.values if bool(self._trace[part]) is decisive))
        return joined(self._why(part) for part in node.values[:_MOST_PARTS])

    def _quantifier(self, call: ast.Call, loop: ast.GeneratorExp | ast.ListComp) -> str:
        is_any = getattr(call.func, "id", "") == "any"
        if self._trace[call] is is_any:
            self._stated.update(self._source(each.target) for each in loop.generators)
            targets = (f"{self._source(each.target)} = {self._shown(each.target)}" for each in loop.generators)
            return say("for {item}, {reason}", item=", ".join(targets), reason=self._why(loop.elt))
        if loop.elt not in self._trace:
            return say("there is no item on which to test {condition}", condition=self._source(loop.elt))
        if is_any:
            return say("{condition} is false of every item", condition=self._source(loop.elt))
        return say("{condition} is true of every item", condition=self._source(loop.elt))

    def _comparison(self, node: ast.Compare) -> str:
        # Sets are only partly ordered, so "less than" would mislead.
        if isinstance(self._trace[node.left], frozenset) and isinstance(node.ops[0], _ORDERINGS):
            self._details |= dict.fromkeys(_differences(self._trace[node.left], self._trace[node.comparators[0]]))
            return self._statement(node)
        operands = [node.left, *node.comparators]
        links = list(zip(operands, node.ops, operands[1:], strict=False))
        if self._trace[node]:
            return joined(self._relation(left, type(op), right) for left, op, right in links[:_MOST_PARTS])
        left, op, right = next(link for link in links if not self._holds(*link))
        return self._relation(left, _OPPOSITES[type(op)], right)

    def _holds(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> bool:
        return bool(COMPARISONS[type(op)](Budget(), self._trace[left], self._trace[right]))

    def _relation(self, left: ast.expr, op: type[ast.cmpop], right: ast.expr) -> str:
        """`op` is what is true of the two."""
        if _is_literal(left) and not _is_literal(right) and op in _MIRRORED:
            left, op, right = right, _MIRRORED[op], left
        if op is ast.Eq:
            return self._statement(left) if _is_literal(right) else self._equal(left, right)
        if op is ast.NotEq:
            self._details |= dict.fromkeys(_differences(self._trace[left], self._trace[right]))
        if op is ast.NotEq and not _is_literal(right) and not _is_figure(right):
            return say("{left}, but {right}", left=self._statement(left), right=self._statement(right))
        other = self._shown(right) if _is_literal(right) or op is ast.NotEq else self._labelled(right)
        if op is ast.NotEq:
            return say("{statement}, not {other}", statement=self._statement(left), other=other)
        relation = _relation_in_words(op, other)
        if _is_literal(left):
            return say("{value} is {relation}", value=self._shown(left), relation=relation)
        return say("{statement}, which is {relation}", statement=self._statement(left), relation=relation)

    def _equal(self, left: ast.expr, right: ast.expr) -> str:
        if _is_figure(right):
            return self._statement(left)
        value = self._shown(left)
        return say(
            "{left} and {right} are both {value}", left=self._source(left), right=self._source(right), value=value
        )

    def _statement(self, node: ast.expr) -> str:
        self._details |= dict.fromkeys(self._operands(node))
        value, source = self._trace[node], self._source(node)
        if isinstance(value, bool):
            return say("{source} is true", source=source) if value else say("{source} is false", source=source)
        if isinstance(value, tuple | frozenset) and not value:
            return say("{source} is empty", source=source)
        if isinstance(value, tuple | frozenset) and ".." in self._shown(node):
            return say("{source} is {value} ({n:item|items})", source=source, value=self._shown(node), n=len(value))
        return say("{source} is {value}", source=source, value=self._shown(node))

    def _operands(self, node: ast.expr) -> Iterator[str]:
        """The named values in a calculation. Those in a loop or a branch may not have been computed."""
        parts = [node.left, node.right] if isinstance(node, ast.BinOp) else []
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("len", "sum", "min", "max"):
            parts = node.args
        for part in parts:
            if isinstance(part, ast.BinOp):
                yield from self._operands(part)
            elif not isinstance(part, _LOOPS) and not _is_figure(part) and self._source(part) not in self._stated:
                yield from self._described(part)

    def _described(self, node: ast.expr) -> Iterator[str]:
        """An empty list tells no more than its length did."""
        if is_plain(value := self._trace[node]) and value != ():
            yield say("{source} is {value}", source=self._source(node), value=self._shown(node))

    def _labelled(self, node: ast.expr) -> str:
        return f"{self._source(node)} = {self._shown(node)}"

    def _source(self, node: ast.expr) -> str:
        return self._syntax.brief(node)

    def _shown(self, node: ast.expr) -> str:
        return show(self._trace[node], self._decimals)


def _relation_in_words(op: type[ast.cmpop], other: str) -> str:
    if op is ast.In:
        return say("in {other}", other=other)
    if op is ast.NotIn:
        return say("not in {other}", other=other)
    if op is ast.Lt:
        return say("less than {other}", other=other)
    if op is ast.Gt:
        return say("more than {other}", other=other)
    return say("not more than {other}", other=other) if op is ast.LtE else say("not less than {other}", other=other)


def _differences(found: Any, stated: Any) -> Iterator[str]:
    """Short lists speak for themselves."""
    if not isinstance(found, tuple | frozenset) or not isinstance(stated, tuple | frozenset):
        return
    if max(len(found), len(stated)) <= _SHORT_LIST or not found or not stated:
        return
    if isinstance(found, tuple) and isinstance(stated, tuple):
        index = next((at for at, pair in enumerate(zip(found, stated, strict=False)) if pair[0] != pair[1]), None)
        if index is None:
            yield say("they agree until one ends: {found} items against {stated}", found=len(found), stated=len(stated))
        else:
            one, other = show(found[index]), show(stated[index])
            yield say("they first differ at index {index}: {one} against {other}", index=index, one=one, other=other)
    elif isinstance(found, frozenset) and isinstance(stated, frozenset):
        if extra := found - stated:
            yield say("only the first has {items}", items=show(extra))
        if lacking := stated - found:
            yield say("only the second has {items}", items=show(lacking))


def _is_literal(node: ast.expr) -> bool:
    """Its value is its text, so there is nothing to say of it."""
    literal = (ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp)
    return all(isinstance(part, literal) for part in ast.walk(node) if isinstance(part, ast.expr))


def _is_figure(node: ast.expr) -> bool:
    """What the author stated rather than measured: 7 / 8, or list(range(8, 512))."""
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") in ("list", "range", "set") and all(map(_is_figure, node.args))
    if isinstance(node, ast.BinOp):
        return _is_figure(node.left) and _is_figure(node.right)
    return _is_literal(node)


def _prefers_decimals(tree: ast.expr) -> bool:
    """Answer in the author's notation: a fraction for `== 7 / 8`, a decimal for `== 0.875`."""
    parts = list(ast.walk(tree))
    has_decimal = any(isinstance(part, ast.Constant) and isinstance(part.value, float) for part in parts)
    return has_decimal or not any(isinstance(part, ast.Div) for part in parts)
