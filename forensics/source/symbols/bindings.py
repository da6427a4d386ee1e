"""The literal values that code gives to a name: a constant's, a field's, and the default of a parameter or option."""

import re
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

_NUMBER = r"-?(?:0[xX][\da-fA-F_]+|\d[\d_']*(?:\.\d+)?(?:[eE]-?\d\d?)?)(?:[uUlLfF]{1,3}|[uif](?:\d+|size))?"
_LITERAL = (
    rf"""(?P<literal>\(?{_NUMBER}(?: ?(?:\*|<<) ?{_NUMBER}){{0,5}}\)??|"[^"\\\n]*"|'[^'\\\n]*'"""
    r"|[Tt]rue|[Ff]alse|None|null|nil|(?:\w+(?:\.|::))?(?P<constant>[A-Z][A-Z\d]*_\w+|[dD]efault[A-Z]\w+))"
)
_ENDS = r"(?=[ \t]*(?:[,;)}\]]|$))"
# What follows the name.
_ASSIGNED = re.compile(
    rf"(?P<type>\??: ?[^=\n;(){{}}]{{1,80}}?| [a-z]\w*)? ?:?= ?"
    rf"(?:\(\s+|(?:[Ff]ield|Option)\(\s*(?:default=)?)?{_LITERAL}"
    rf"(?:\s*\))?{_ENDS}",
    re.MULTILINE,
)
_LISTED = re.compile(rf"""["']?: +{_LITERAL}{_ENDS}""", re.MULTILINE)
_DEFINED = re.compile(rf"[ \t]+{_LITERAL}\)?[ \t]*$", re.MULTILINE)
_FALLBACK = re.compile(rf"""(?:["'],\s*|["']?[)\]]? (?:or|\?\?|\|\|) ){_LITERAL}{_ENDS}""", re.MULTILINE)
_OPTION = re.compile(
    rf"""["'](?:"[^"\n]*"|'[^'\n]*'|[^"'()]){{0,400}}?(?:\bdefault ?[=:] ?|\)\.\s*Default\(){_LITERAL}{_ENDS}""",
    re.MULTILINE,
)
# What stands before it on its line.
_LOOKED_UP = re.compile(r"""(?i)(?:(?:get|env|flags?\.|var)\w*\(\s*(?:&[\w.]+, )?["']|\benv\.)$""")
_DECLARED = re.compile(r"(?:^|\b(?:const|constexpr|static|final|readonly)\b[\w\s:<>*&]*[ *&])$")
_SIGNATURE = re.compile(r"\b(?:def|function|fun|func) +(\w+)[^()\n]*$")
_REACH = 3000

Value = int | float | str | bool | None


class Binding(NamedTuple):
    line: int
    value: Value
    # The function of which it is a parameter.
    function: str = ""
    # The constant that stands for the value, if one does.
    constant: str = ""


def bindings(code: str, name: str) -> Iterator[Binding]:
    """`code` has no comments. An argument of a call and a function's own variable bind nothing."""
    for found in re.finditer(rf"{re.escape(name)}(?![\w-])", code):
        start, end = found.span()
        lead = code[max(code.rfind("\n", 0, start) + 1, start - 200) : start]
        if not re.search(r"[\w-]$", lead) and (bound := _bound(code, name, lead, start, end)):
            literal, function = bound
            value = None if literal["constant"] else _value(literal["literal"])
            yield Binding(code.count("\n", 0, start) + 1, value, function, literal["constant"] or "")


def _bound(code: str, name: str, lead: str, start: int, end: int) -> tuple[re.Match[str], str] | None:
    if found := _ASSIGNED.match(code, end):
        opening = _open_bracket(code, start)
        if signature := _SIGNATURE.search(opening):
            return found, signature[1]
        is_statement = not opening or opening.endswith(("const ", "var "))
        is_declared = _DECLARED.search(lead) or (not lead.strip() and (found["type"] or not name.islower()))
        return (found, "") if is_statement and is_declared else None
    found = (
        (_DEFINED.match(code, end) if lead.rstrip().endswith("define") else None)
        or (_FALLBACK.match(code, end) if _LOOKED_UP.search(code[max(0, start - 80) : start]) else None)
        or (_FALLBACK.match(code, end) if lead.endswith(".") and code.startswith(" ??", end) else None)
        or (_OPTION.match(code, end) if lead.endswith(("'", '"')) else None)
        or (_LISTED.match(code, end) if not lead.strip(" \t\"'") else None)
    )
    return (found, "") if found else None


def _open_bracket(code: str, offset: int) -> str:
    """The start of the line whose round bracket is open at an offset."""
    depth, reach = 0, max(0, offset - _REACH)
    for bracket in re.finditer(r"[()]", code[reach:offset][::-1]):
        depth += 1 if bracket[0] == ")" else -1
        if depth < 0:
            at = offset - bracket.end()
            return code[max(reach, code.rfind("\n", 0, at) + 1) : at] or " "
    return ""


def _value(literal: str) -> Value:
    if literal[0] in "\"'":
        return literal[1:-1]
    if literal[0].isalpha():
        return {"true": True, "false": False}.get(literal.lower())
    product, *shifts = (prod(map(_number, re.findall(_NUMBER, each))) for each in literal.split("<<"))
    return product * 2 ** min(int(sum(shifts)), 128) if shifts else product


def _number(text: str) -> int | float:
    digits = re.sub(r"[_']|[uif](?:\d+|size)$", "", text) if "x" not in text.lower() else text.replace("_", "")
    if "x" in digits.lower():
        return int(re.split("[uUlLi]", digits)[0][:40], 16)
    digits = digits.rstrip("uUlLfF")[:40]
    return int(digits) if digits.lstrip("-").isdigit() else float(digits.rstrip("eE-"))
