"""An operator's files, parsed, and the definitions that each translation unit can see."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import TypeVar

from forensics import limits
from forensics.ascendc import vocabulary
from forensics.ascendc.operators import Operator
from forensics.ascendc.syntax import ir, macros
from forensics.ascendc.syntax.builds import operands_named
from forensics.ascendc.syntax.source import Class, Definition, Function, SourceFile
from forensics.text import decode_loosely

Found = TypeVar("Found", bound=Definition)
_PLAIN_FIELD = re.compile(r"\b(u?int(?:8|16|32|64)_t) {1,40}(\w+) ?[;={]")
_MACRO_FIELD = re.compile(r"FIELD_DEF\((u?int(?:8|16|32|64)_t), ?(\w+)\)")
_BRACE = re.compile(r"\)\s{0,99}(?:const\s{0,99})?\{|[{}]")
_FRAGMENT = f"void {ir.FRAGMENT}() {{"
_BASE_STEPS = 15_000
_STEPS_PER_INSTRUCTION = 200


# Operators that lie side by side share headers.
@lru_cache(maxsize=128)
def _parse(path: str, expanded: str) -> SourceFile:
    return SourceFile(path, expanded)


_take_macros = lru_cache(maxsize=128)(macros.take_macros)


class Program:
    def __init__(self, operator: Operator) -> None:
        self.operator = operator
        self._unexpanded = {
            path: _take_macros(content if len(content) <= limits.PARSED_SOURCE_BYTES else b"")
            for path, content in operator.contents.items()
        }
        # A header may rely on macros from whatever includes it.
        self._all_macros = self._macros(operator.contents)
        self._files: dict[str, SourceFile] = {}
        # Files that hold statements, and are included in the middle of a function.
        self._fragments = {
            included
            for path, names in operator.includes.items()
            for included in names
            if included.endswith(".inc")
            and _is_included_in_a_function(decode_loosely(operator.contents[path]), included)
        }

    def _macros(self, paths: Iterable[str]) -> dict[str, list[macros.Macro]]:
        found: dict[str, list[macros.Macro]] = {}
        for path in paths:
            for name, definitions in self._unexpanded[path].exported.items():
                found[name] = found[name] + definitions if name in found else definitions
        return found

    def file(self, path: str) -> SourceFile:
        if path not in self._files:
            inherited = self._all_macros | self._macros(self.operator.reach(path))
            text = macros.expand(self._unexpanded[path], inherited)
            self._files[path] = _parse(path, f"{_FRAGMENT}{text}}}" if path in self._fragments else text)
        return self._files[path]

    @cached_property
    def field_types(self) -> dict[str, int]:
        """The largest value of each field of the tiling data, or 0 where structures differ on it."""
        own = (self._unexpanded[path].text for path in self._unexpanded if "tiling" in path.rpartition("/")[2].lower())
        texts = [*own, *map(decode_loosely, self.operator.tiling_headers)]
        types: dict[str, int] = {}
        # What looks like a plain field may be some other variable, so the macro's word comes last.
        for pattern in (_PLAIN_FIELD, _MACRO_FIELD):
            found: dict[str, set[int]] = {}
            for kind, name in (pair for text in texts for pair in pattern.findall(text)):
                found.setdefault(name, set()).add(vocabulary.LARGEST[kind])
            types |= {name: sizes.pop() if len(sizes) == 1 else 0 for name, sizes in found.items()}
        return types

    def instantiations(self, template: Definition) -> list[tuple[str | int, ...]]:
        """The element types and numbers with which the operator's files instantiate or launch a template.

        There are none unless all are plain to see, so that no verdict rests on only some of them.
        """
        if not template.template:
            return []
        name, operator = template.name.encode("latin-1"), self.operator
        naming = [path for path in operator.own if name in operator.contents[path]]
        files = [self.file(path) for path in naming if template.file.path in operator.reach(path)]
        namesakes = [each for file in files for each in file.definitions if each.name == template.name]
        # A specialisation or an overload may be what an instantiation means.
        if any(each is not template for each in namesakes):
            return []
        found = [each for file in files for each in file.instantiations if each.name == template.name]
        lists = list(dict.fromkeys(tuple(map(_plain_argument, each.arguments or ())) for each in found))
        return lists if len(lists) <= limits.KERNEL_BUILDS and not any("" in each for each in lists) else []

    def unit(self, paths: Iterable[str]) -> "Unit":
        return Unit([self.file(path) for path in dict.fromkeys(paths)], self.field_types)


def _is_included_in_a_function(code: str, path: str) -> bool:
    place = re.search(rf"#[ \t]*include[^\n]*{re.escape(path.rpartition('/')[2])}", code)
    openings: list[bool] = []
    for mark in _BRACE.finditer(code, 0, place.start() if place else 0):
        openings = openings[:-1] if mark[0] == "}" else [*openings[:99], mark[0] != "{"]
    return any(openings)


def _plain_argument(argument: ir.Expression) -> str | int:
    """A number or an element type's name, or else empty."""
    if isinstance(argument, ir.Unary) and argument.operator == "+":
        argument = argument.operand
    if isinstance(argument, int):
        return argument
    return vocabulary.TYPE_NAMES.get(argument.name, "") if isinstance(argument, ir.Name) else ""


class Unit:
    """What a set of files defines, by name."""

    def __init__(self, files: Sequence[SourceFile], field_types: Mapping[str, int]) -> None:
        self.files, self.field_types = files, field_types
        self.globals: dict[str, list[Definition]] = {}
        # What a global name was found to mean, from a namespace in a file.
        self.nearest: dict[tuple[str, tuple[str, ...], SourceFile], list[Definition]] = {}
        self._outside: dict[tuple[str, str], list[Function]] = {}
        classes = {defined.name for file in files for defined in file.classes}
        for file in files:
            for definition in file.definitions:
                if isinstance(definition, Function) and definition.owner and definition.owner.name in classes:
                    self._outside.setdefault((definition.owner.name, definition.name), []).append(definition)
                else:
                    self.globals.setdefault(definition.name, []).append(definition)

    @property
    def allowance(self) -> int:
        """The work that a scan spends on it grows with the instructions that there are to judge."""
        instructions = sum(len(function.instructions) for file in self.files for function in file.functions)
        return min(limits.KERNEL_STEPS, _BASE_STEPS + _STEPS_PER_INSTRUCTION * instructions)

    @cached_property
    def has_pools(self) -> bool:
        return any(vocabulary.POOL_TYPE in file.expanded for file in self.files)

    @cached_property
    def operands(self) -> set[str]:
        """The inputs and outputs whose types it names."""
        return operands_named(self._entry_texts()) | self.inner_operands

    @cached_property
    def inner_operands(self) -> set[str]:
        """Those that it names elsewhere than in an entry point."""
        rest = reduce(lambda text, entry: text.replace(entry, ""), self._entry_texts(), self.files[0].expanded)
        return operands_named([rest, *(file.expanded for file in self.files[1:])])

    def _entry_texts(self) -> list[str]:
        return [function.text for function in self.files[0].functions if function.is_entry]

    def members(self, owner: Class, name: str) -> list[Definition]:
        outside = self._outside.get((owner.name, name))
        if not outside:
            return owner.members.get(name, [])
        return [*owner.members.get(name, ()), *nearest(outside, owner.namespace, owner.file)]

    def methods(self, owner: Class) -> list[Function]:
        names = dict.fromkeys((*owner.prototypes, *owner.members))
        return [member for name in names for member in self.members(owner, name) if isinstance(member, Function)]


def nearest(found: list[Found], namespace: tuple[str, ...], file: SourceFile) -> list[Found]:
    """Of definitions that share a name, those in the closest namespace, with the same file's first."""
    if len(found) < 2:
        return found
    depths = [len(each.namespace) if namespace[: len(each.namespace)] == each.namespace else -1 for each in found]
    deepest = max(depths)
    closest = [each for each, depth in zip(found, depths, strict=True) if depth == deepest]
    return sorted(closest, key=lambda each: each.file is not file)
