"""A claim proves nothing about a number that its sentence gives and its check ignores."""

import ast
import re
from collections.abc import Iterator, Mapping, Set
from fractions import Fraction
from math import prod
from typing import Any

from forensics.prose.numbers import FIGURE, Reading, figure_from
from forensics.rules.claims.scope import Let, Names
from forensics.yamlfile import Node

_LITERAL = re.compile(r"0[xX][\da-fA-F]{1,32}|\d[\d_]{0,31}(?:\.\d{1,32})?(?:e-?\d\d?\b)?")
# A size is often written as one, as in 60 * 4.
_PRODUCT = re.compile(r"(?<![\w.])\d{1,18}(?: ?\* ?\d{1,18}){1,8}")
# Not a part of a name, a date, a version or a citation, nor the number of an issue or a section.
_STATED = re.compile(rf"(?<![A-Za-z\d_.:#!§])(?<![A-Za-z\d]-)(?!\d{{4}}-\d){FIGURE}(?![A-Za-z_\d])")


def written_numbers(node: Node, names: Names) -> frozenset[Fraction]:
    """Those in an expression, or a list of them, and in each `let` that it uses."""
    if not isinstance(node.value, str):
        inner = node.value.values() if isinstance(node.value, Mapping) else node.value
        return frozenset().union(*(written_numbers(each, names) for each in inner))
    literals = (each.replace("_", "") for each in _LITERAL.findall(node.value))
    numbers = {Fraction(int(each, 16) if each[1:2] in ("x", "X") else each) for each in literals}
    numbers |= {Fraction(prod(map(int, each.split("*")))) for each in _PRODUCT.findall(node.value)}
    # range(1, 5) goes up to 4.
    ends = {number - 1 for number in numbers} if "range(" in node.value else set()
    lets = (let for word in set(re.findall(r"\w+", node.value)) if isinstance(let := names.get(word), Let))
    return frozenset(numbers | ends).union(*(let.numbers for let in lets))


def equated_numbers(trace: Mapping[ast.AST, Any]) -> Iterator[Fraction]:
    """`len(kept) == 32 / 4` uses 8, though it does not write it."""
    for node in trace:
        if isinstance(node, ast.Compare) and any(isinstance(each, ast.Eq) for each in node.ops):
            for value in map(trace.get, (node.left, *node.comparators)):
                parts = (len(value), *value[:1], *value[-1:]) if isinstance(value, tuple) else (value,)
                yield from (abs(Fraction(each)) for each in parts if isinstance(each, int | Fraction))


def unused_numbers(sentence: str, used: Set[Fraction]) -> list[str]:
    """0 and 1 are mostly said in other ways, such as `not` and `any`. A figure may be scaled or rounded."""
    unused = []
    for match in _STATED.finditer(sentence):
        figure = figure_from(match)
        ranges = [figure.measured(Reading(kilo)) for kilo in (None, 1024, 1000)]
        is_used = any(each.low <= number <= each.high for each in ranges for number in used)
        if not (is_used or figure.approximate or figure.value in (0, 1)):
            unused.append(match[0])
    return list(dict.fromkeys(unused))
