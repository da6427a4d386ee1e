"""The builds of an operator: one for each column of element types in op_host/*_def.cpp."""

import re
from collections.abc import Collection, Iterable

from forensics import limits
from forensics.ascendc import vocabulary
from forensics.text import decode_loosely

# Which type each input and output has, by its name in capitals.
Build = dict[str, str]

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_WORDS = re.compile(
    r'(?:Input|Output)\(\s{0,99}"(?P<operand>\w+)"'
    r"|\.DataType(?P<any>List)?\(\s{0,99}(?P<types>\{[^{}();]{0,99999}+\}|\w+)"
    r"|\b(?P<list>\w++)\s{0,99}=?\s{0,99}(?P<items>\{\s{0,99}(?:ge::)?DT_[^{}();]{0,99999}+\})"
)
_OPERAND = re.compile(r'\b(Input|Output|Attr)\(\s{0,99}"(\w+)"')
_DATA_TYPE = re.compile(r"\bDT_\w+")
_MACRO = re.compile(r"DTYPE_(\w+)")


def operands_named(texts: Iterable[str]) -> set[str]:
    """The inputs and outputs whose types the code asks for."""
    return {name for text in texts for name in _MACRO.findall(text)}


def builds(definitions: Iterable[bytes], wanted: Collection[str]) -> list[Build]:
    """The builds that differ in the wanted operands. Of very many, a few that give each operand each of its types."""
    distinct: dict[tuple[tuple[str, str], ...], Build] = {}
    for definition in definitions:
        for table in _tables(definition):
            rows = {operand: types for operand, types in table.items() if operand in wanted and types}
            for column in range(max(map(len, rows.values()), default=0)):
                chosen = {operand: types[column % len(types)] for operand, types in rows.items()}
                if all(constant in vocabulary.DATA_TYPES for constant in chosen.values()):
                    build = {operand: vocabulary.DATA_TYPES[constant] for operand, constant in chosen.items()}
                    distinct[tuple(sorted(build.items()))] = build
    found = list(distinct.values())
    return _covering(found) if len(found) > limits.KERNEL_BUILDS else found or [{}]


def operands_in_order(definition: str) -> dict[str, list[str]]:
    """The names of the inputs, outputs and attributes, under "Input", "Output" and "Attr"."""
    found: dict[str, dict[str, None]] = {"Input": {}, "Output": {}, "Attr": {}}
    for kind, name in _OPERAND.findall(_COMMENT.sub("", definition)):
        found[kind][name] = None
    return {kind: list(names) for kind, names in found.items()}


def types_of_every_chip(definitions: Iterable[bytes]) -> dict[str, set[str]]:
    """For each operand, the types that all chips' tables give it."""
    common: dict[str, set[str]] = {}
    for table in (table for definition in definitions for table in _tables(definition)):
        for operand, constants in table.items():
            if types := {vocabulary.DATA_TYPES[each] for each in constants if each in vocabulary.DATA_TYPES}:
                common[operand] = common.get(operand, types) & types
    return common


def _tables(definition: bytes) -> list[dict[str, list[str]]]:
    """Each chip may have a table of its own, which begins where an operand is named again."""
    lists: dict[str, list[str]] = {}
    tables: list[dict[str, list[str]]] = [{}]
    operand = ""
    for match in _WORDS.finditer(_COMMENT.sub("", decode_loosely(definition))):
        if match["list"]:
            lists[match["list"]] = _DATA_TYPE.findall(match["items"])
        elif match["operand"]:
            operand = match["operand"].upper()
        else:
            types = lists.get(match["types"]) or _DATA_TYPE.findall(match["types"])
            if operand in tables[-1] and operand == next(iter(tables[-1])) and tables[-1][operand] != types:
                tables.append({})
            tables[-1].setdefault(operand, types)
    return [tables[0] | table for table in tables if _fits(tables[0], table)] + [
        table for table in tables if not _fits(tables[0], table)
    ]


def _fits(general: dict[str, list[str]], special: dict[str, list[str]]) -> bool:
    return len({len(types) for types in (general | special).values()} - {1}) <= 1


def _covering(candidates: list[Build]) -> list[Build]:
    chosen: list[Build] = []
    covered: set[tuple[str, str]] = set()
    while True:
        best = max(candidates, key=lambda build: len(build.items() - covered))
        if not best.items() - covered:
            return chosen
        chosen.append(best)
        covered |= best.items()
