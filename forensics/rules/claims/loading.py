"""The claims in a file or block, compiled. A mistake in one claim leaves the others to be checked."""

import keyword
import unicodedata
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from forensics import limits, yamlfile
from forensics.errors import ForensicsError
from forensics.findings import Problem
from forensics.rules.claims.compiler import CONSTANTS
from forensics.rules.claims.declarations import Declaration
from forensics.rules.claims.expressions import Expression, compile_value
from forensics.rules.claims.scope import Let, Names, Variable
from forensics.rules.claims.unused_numbers import written_numbers
from forensics.yamlfile import Node

FILE_KEYS = ("let", "claims")
CLAIM_KEYS = ("id", "says", "check", "let", "for", "assume", "where", "source", "rivals")
RIVAL_KEYS = ("explanation", "source")
_KEYS_OF_A_CHECK = ("let", "for", "assume", "where")
_DECIDING = ("check", "for", "assume", "where")

Fields = Mapping[str, Node]


@dataclass(frozen=True)
class Axis:
    """A variable under `for` or `assume`, and the values that it takes."""

    variable: Variable
    node: Node
    values: Let


@dataclass(frozen=True)
class Rival:
    explanation: str
    source: Node


@dataclass(frozen=True, eq=False)
class Claim:
    node: Node
    id: str | None
    says: Node
    checks: tuple[Expression, ...]
    assumptions: tuple[Axis, ...]
    axes: tuple[Axis, ...]
    filters: tuple[Expression, ...]
    sources: tuple[Node, ...]
    rivals: tuple[Rival, ...]
    # Those that are written in all that decides it.
    numbers: frozenset[Fraction]

    @property
    def stated(self) -> str:
        return " ".join(self.says.text().split())


def load(declarations: Iterable[Declaration]) -> Iterator[Claim | Problem]:
    """The claims of one document. A file's `let` serves that file, and a block's the blocks after it too."""
    shared: dict[str, dict[str, Variable | Let]] = {}
    broken: set[str] = set()
    ids: dict[str, Node] = {}
    for declaration in declarations:
        # Its names are missing, so each later use of one would be reported as well.
        if declaration.path in broken:
            continue
        names = shared.setdefault(declaration.path, {})
        try:
            nodes = _read(declaration, names)
        except ForensicsError as error:
            broken.add(declaration.path)
            yield Problem(declaration.path, error.message, error.hint)
            continue
        for node in nodes:
            try:
                yield _claim(node, names, ids)
            except ForensicsError as error:
                yield Problem(declaration.path, error.message, error.hint)


def _read(declaration: Declaration, names: dict[str, Variable | Let]) -> tuple[Node, ...]:
    root = yamlfile.parse(
        declaration.text, declaration.path, FILE_KEYS + CLAIM_KEYS + RIVAL_KEYS, declaration.first_line
    )
    limits.require_within(_characters(root), limits.YAML_BYTES, f"characters in {root.path} once aliases are expanded")
    if isinstance(root.value, tuple) or (isinstance(root.value, Mapping) and "says" in root.value):
        raise root.error(
            "claims stand in a list under `claims:`", "begin with `claims:`, and each claim with `- says:`"
        )
    fields = root.fields(FILE_KEYS)
    _define(_entries(fields, "let"), names)
    return _items(fields, "claims")


def _characters(node: Node) -> int:
    if isinstance(node.value, str):
        return len(node.value)
    return sum(map(_characters, node.value if isinstance(node.value, tuple) else node.value.values()))


def _claim(node: Node, shared: Names, ids: dict[str, Node]) -> Claim:
    fields = node.fields(CLAIM_KEYS)
    _require_complete(node, fields)
    claim_id = _unique_id(fields["id"], ids) if "id" in fields else None
    own = _own_names(fields)
    variables = {name: Variable(name) for key in ("assume", "for") for name in own[key]}
    local: dict[str, Variable | Let] = dict(variables)
    names = ChainMap(local, shared)  # type: ignore[arg-type]
    _define(own["let"], names)
    axes = _axes({**own["assume"], **own["for"]}, variables, names)
    return Claim(
        node=node,
        id=claim_id,
        says=fields["says"],
        checks=_conditions(fields, "check", names),
        assumptions=axes[: len(own["assume"])],
        axes=axes[len(own["assume"]) :],
        filters=_conditions(fields, "where", names),
        sources=tuple(_filled(source, "source") for source in _items(fields, "source")),
        rivals=tuple(_rival(rival) for rival in _items(fields, "rivals")),
        numbers=frozenset().union(*(written_numbers(fields[key], names) for key in _DECIDING if key in fields)),
    )


def _require_complete(node: Node, fields: Fields) -> None:
    if "says" not in fields:
        raise node.error("this claim has no `says`", "give it the document's own words")
    _filled(fields["says"], "says")
    for key in ("check", "source", "rivals", "for", "assume", "where"):
        if key in fields and not fields[key].value:
            raise fields[key].error(f"`{key}` is empty", "fill it in, or remove it")
    if not fields.keys() & {"check", "source", "rivals"}:
        raise node.error("nothing would decide this claim", "give it a `check`, a `source` or `rivals`")
    for key in _KEYS_OF_A_CHECK:
        if key in fields and "check" not in fields:
            raise fields[key].error(f"`{key}` has no effect without a `check`")


def _unique_id(node: Node, ids: dict[str, Node]) -> str:
    first = ids.setdefault(_filled(node, "id").text(), node)
    if first is not node:
        raise node.error(f"the id {node.text()!r} is given twice", f"it is also at {first.path}:{first.line}")
    return node.text()


def _own_names(fields: Fields) -> dict[str, Fields]:
    own = {key: _entries(fields, key) for key in ("assume", "for", "let")}
    seen: dict[str, str] = {}
    for key, entries in own.items():
        for name, node in entries.items():
            if seen.setdefault(name, key) != key:
                raise node.error(f"{name} is already defined under `{seen[name]}`", "give it another name")
    return own


def _entries(fields: Fields, key: str) -> Fields:
    entries = fields[key].fields() if key in fields else {}
    for name, node in entries.items():
        if not name.isidentifier() or keyword.iskeyword(name) or name in CONSTANTS:
            raise node.error(f"{name!r} cannot be a name", "use letters, digits and _, and no word of the language")
    # Python's parser folds the names in an expression in the same way.
    return {unicodedata.normalize("NFKC", name): node for name, node in entries.items()}


def _items(fields: Fields, key: str) -> tuple[Node, ...]:
    return fields[key].items() if key in fields else ()


def _filled(node: Node, key: str) -> Node:
    if not node.text().strip():
        raise node.error(f"`{key}` is empty", "put it in quotes if it begins with #")
    return node


def _define(entries: Fields, names: dict[str, Variable | Let] | ChainMap[str, Variable | Let]) -> None:
    for name, node in entries.items():
        names[name] = Let(name, *compile_value(node, names), written_numbers(node, names))


def _axes(entries: Fields, variables: Mapping[str, Variable], names: Names) -> tuple[Axis, ...]:
    axes: list[Axis] = []
    earlier: set[Variable] = set()
    for name, node in entries.items():
        values, needs = compile_value(node, names)
        if later := sorted(variable.name for variable in needs - earlier):
            hint = "a variable may depend on those above it, and one under `for` on those under `assume`"
            raise node.error(f"the values of {name} depend on {later[0]}, which has no value yet", hint)
        axes.append(Axis(variables[name], node, Let(name, values, needs)))
        earlier.add(variables[name])
    return tuple(axes)


def _conditions(fields: Fields, key: str, names: Names) -> tuple[Expression, ...]:
    """Text is never a condition, so here a quoted item of a list is an expression too."""
    return tuple(Expression(node, names) for node in _items(fields, key))


def _rival(node: Node) -> Rival:
    fields = node.fields(RIVAL_KEYS)
    for key in RIVAL_KEYS:
        if key not in fields:
            raise node.error(f"this rival has no `{key}`", "each has an `explanation` and the `source` that gives it")
        _filled(fields[key], key)
    return Rival(" ".join(fields["explanation"].text().split()), fields["source"])
