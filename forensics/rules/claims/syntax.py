"""An expression's text as a syntax tree, and the way back from a part of the tree to its text."""

import ast
import re
import warnings
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

from forensics import limits
from forensics.errors import ForensicsError, LimitError
from forensics.rules.claims.showing import shortened
from forensics.rules.claims.values import Number, bits, exact, require_bits

_BRIEF = 50
COMMIT_HINT = """text needs quotes inside the expression, as in diff("0123abc", "HEAD") or base: '"0123abc"'"""
_COMMIT_ID = re.compile(r"(?<![\w\"'.])(?=[0-9a-f]{7,40}\b)(?:0|\d+[a-f])")
_FULL_WIDTH = re.compile("[（）［］，：“”‘’＝＜＞＋－＊／×÷≤≥≠　]")


class Syntax:
    def __init__(self, text: str) -> None:
        limits.require_within(len(text), limits.EXPRESSION_CHARACTERS, "characters in an expression")
        self.text = text.strip()
        if not self.text:
            raise ForensicsError("expected an expression")
        source = f"(\n{self.text}\n)".replace("\r", "\n") if len(self.text.splitlines()) > 1 else self.text
        self.tree = self._parse(source)
        self._source = source.encode()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._source.split(b"\n"))]

    def _parse(self, source: str) -> ast.expr:
        try:
            # Python warns of "\d", which is what a pattern means.
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(source, mode="eval").body
        except (SyntaxError, ValueError) as error:
            reason = str(getattr(error, "msg", error)).split(";")[0].split(". ")[0]
            raise ForensicsError(f"not a valid expression: {reason}", _advice(self.text)) from None
        except (RecursionError, MemoryError):
            raise too_deep() from None

    def source(self, node: ast.expr) -> str:
        """A part as its author wrote it, on one line."""
        return self._between(*self._range(node))

    def brief(self, node: ast.expr) -> str:
        """A long part loses the arguments of the shortest call that makes it short: `len(run(...).corrupt)`."""
        (start, end), whole = self._range(node), self.source(node)
        calls = [part for part in ast.walk(node) if isinstance(part, ast.Call) and part is not node]
        if len(whole) > _BRIEF:
            for call in sorted(calls, key=lambda call: len(self.source(call))):
                if len(whole) - len(self.source(call)) < _BRIEF // 2:
                    opening, closing = self._range(call.func)[1], self._range(call)[1]
                    return f"{self._between(start, opening)}(...){self._between(closing, end)}"
        return shortened(whole)

    def _range(self, node: ast.expr) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset is not None
        starts = self._line_starts
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset

    def _between(self, start: int, end: int) -> str:
        return re.sub(r"\n\s*", " ", self._source[start:end].decode())


def too_deep() -> LimitError:
    return LimitError(f"an expression nests more than {limits.EXPRESSION_DEPTH} levels deep")


def decimal(text: str) -> Number:
    """A decimal's exact value: 0.1 is a tenth."""
    try:
        number = Decimal(text)
        size = max(abs(number.adjusted()), len(text))
    except ArithmeticError:
        size = limits.NUMBER_BITS
    if size * 3 > limits.NUMBER_BITS:
        raise LimitError(f"the number {text[:40]} is too large: the limit is {limits.NUMBER_BITS:,} bits", COMMIT_HINT)
    value = exact(Fraction(number))
    require_bits(bits(value))
    return value


def _advice(text: str) -> str:
    unquoted = re.sub(r"\"[^\"]*\"|'[^']*'", '""', text)
    if mark := _FULL_WIDTH.search(unquoted):
        return f"write {mark[0]!r} as its ASCII form"
    if _COMMIT_ID.search(unquoted):
        return COMMIT_HINT
    if sum(map(unquoted.count, "([{")) != sum(map(unquoted.count, ")]}")) or '"' in unquoted.replace('""', ""):
        return "YAML ends a value at ` #`, and an item of a [list] at a comma: put the whole expression in quotes"
    if re.search(r"&&|\|\||!(?!=)", unquoted):
        return "write `and`, `or` and `not`"
    if re.search(r"(?<![=!<>])=(?!=)", re.sub(r"\(.*\)", "", unquoted, count=1)):
        return "compare with =="
    return "expressions are written as in Python"
