"""A table's text as values: numbers as numbers, and lists and mappings as they are written in Python or JSON."""

import ast
import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from forensics.errors import ForensicsError
from forensics.rules.claims.budget import Budget
from forensics.rules.claims.syntax import Syntax, decimal
from forensics.rules.claims.values import Number, Record, Row, Unclear, exact

MARKS = (".", ",")
_LONGEST_NUMBER = 100
_WORDS = {"true": True, "false": False}
_HEX = re.compile(r"0[xX][0-9a-fA-F]+")
_GROUP_SPACES = str.maketrans("\u00a0\u202f\u2009’−", "''''-")


def _number_form(point: str, group: str) -> re.Pattern[str]:
    """A leading zero, or an exponent after many digits, is more likely an id or a commit than a number."""
    whole = rf"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:[{group}'][0-9]{{3}})+|[1-9][0-9]{{0,2}}(?: [0-9]{{3}})+(?=[{point}])"
    return re.compile(
        rf"(?![0-9]{{4,}}e)[-+]?(?:(?:{whole})(?:[{point}][0-9]+)?|[{point}][0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?"
    )


_FORMS = {".": _number_form(".", ","), ",": _number_form(",", ".")}
_SPACED = re.compile(r"[-+]?[1-9][0-9]{0,2}(?: [0-9]{3})+")


def read_number(text: str, point: str) -> Number | None:
    """The number, if the text is one where `point` marks the decimals."""
    if len(text) > _LONGEST_NUMBER:
        return None
    text = unicodedata.normalize("NFKC", text.translate(_GROUP_SPACES))
    if _HEX.fullmatch(text):
        return int(text, 16)
    digits = text.removesuffix("%").rstrip()
    if not _FORMS[point].fullmatch(digits):
        return None
    number = decimal(re.sub(rf"[^-+0-9eE{point}]", "", digits).replace(",", "."))
    return number if digits == text else exact(Fraction(number, 100))


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The marks that some cell can only mean as a decimal point: "1,5" and "1.5" tell, and "1,234" does not."""
    marks: set[str] = set()
    for text in texts:
        if "." in text or "," in text:
            fitting = [mark for mark in MARKS if read_number(text, mark) is not None]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks


def make_rows(
    budget: Budget, header: Sequence[str], body: Sequence[tuple[str, Sequence[str]]], points: Sequence[str]
) -> tuple[Row, ...]:
    """`body` is each row's place and cells. A cell is unclear if the decimal marks in `points` disagree on it."""
    columns, rows = tuple(header), []
    for place, texts in body:
        row = Row(_value(text, place, points) for text in texts)
        row.columns = columns
        rows.append(budget.charge(row))
    return tuple(rows)


def _value(text: str, place: str, points: Sequence[str]) -> Any:
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) <= _LONGEST_NUMBER:
        return int(text)
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if len(readings := {read_number(text, point) for point in points}) > 1:
        hint = 'say which mark is the decimal point, as in csv(path, decimal=",") or decimal="."'
        return Unclear(f"{place}: {text} can be read in two ways", hint)
    if (number := readings.pop()) is not None:
        return number
    if _SPACED.fullmatch(text) and tuple(points) == (",",):
        return int(text.replace(" ", ""))
    return _nested(text) if text.startswith(("(", "[", "{")) else text


def _nested(text: str) -> Any:
    try:
        syntax = Syntax(text)
        # "(5)" is a remark or a negative amount more often than it is five.
        return (
            _literal(syntax, syntax.tree)
            if isinstance(syntax.tree, ast.List | ast.Tuple | ast.Set | ast.Dict)
            else text
        )
    except (ForensicsError, ValueError, RecursionError):
        return text


def _literal(syntax: Syntax, node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value=float()):
            return decimal(syntax.source(node))
        case ast.Constant(value=int() | str() | None):
            return node.value
        case ast.Name(id="true" | "false" | "null"):
            return _WORDS.get(node.id)
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float())):
            return -_literal(syntax, node.operand)
        case ast.List() | ast.Tuple():
            return tuple(_literal(syntax, item) for item in node.elts)
        case ast.Set():
            return frozenset(_literal(syntax, item) for item in node.elts)
        case ast.Dict():
            pairs = zip(node.keys, node.values, strict=True)
            return Record({_literal(syntax, key): _literal(syntax, item) for key, item in pairs})
    raise ValueError
