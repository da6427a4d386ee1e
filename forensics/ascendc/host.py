"""Runs the host's tiling function, with the shapes of the inputs as unknowns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from forensics import limits
from forensics.ascendc import targets
from forensics.ascendc.interpreter.calls import construct, invoke
from forensics.ascendc.interpreter.framework import CONTEXT, NOT_CAPABLE, SUCCESS, Framework
from forensics.ascendc.interpreter.machine import Arguments, Frame, Machine, OutOfStepsError, Shared
from forensics.ascendc.interpreter.names import find_member, functions_among
from forensics.ascendc.interpreter.objects import HOST_DATA
from forensics.ascendc.interpreter.runs import HANDLERS
from forensics.ascendc.interpreter.trace import Activation
from forensics.ascendc.interpreter.values import Instance, Type, Value
from forensics.ascendc.operators import Operator
from forensics.ascendc.symbolic.terms import Number, Term, combine
from forensics.ascendc.syntax.builds import Build, builds, operands_in_order
from forensics.ascendc.syntax.program import Program, Unit
from forensics.ascendc.syntax.source import Class, Function
from forensics.ascendc.targets import Target
from forensics.text import decode_loosely

_ENTRY = re.compile(r"\bIMPL_OP\w*\([^;]{0,400}?\.Tiling\(\s*(?:\w+::)*(\w+)[^;]{0,400}")
_PREPARATION = re.compile(r"\.TilingParse<[^;>]*>\s*\(\s*(?:\w+::)*(\w+)")
_REGISTRATION = re.compile(r"\bREGISTER_\w*TILING_TEMPLATE\w*\([^,;]*,\s*(?:\w+::)*(\w+)\s*,[^;]*?(\d*)\s*\)")
# The framework's macros, which a repository uses without defining them.
_PRELUDE = "\n".join(
    [
        *(
            f"#define {name}(test, log, action) if (test) {{ action; }}"
            for name in ("OP_CHECK_IF", "OP_TILING_CHECK", "OP_CHECK", "OPS_ERR_IF", "OPS_CHECK")
        ),
        "#define OP_LOGE_IF(test, result, ...) if (test) { return result; }",
        *(
            f"#define {name}(...)"
            for name in """OP_CHECK_NULL_WITH_CONTEXT OPS_CHECK_NULL_WITH_CONTEXT OPS_LOG_E_IF_NULL
            BEGIN_TILING_DATA_DEF TILING_DATA_FIELD_DEF TILING_DATA_FIELD_DEF_ARR TILING_DATA_FIELD_DEF_STRUCT
            REGISTER_TILING_DATA_CLASS""".split()  # noqa: SIM905
        ),
        "#define END_TILING_DATA_DEF",
    ]
).encode()
_MOST_BUILDS = 4


@dataclass(frozen=True, eq=False)
class Tiling:
    """What the host gives the kernel, on one chip and for one column of types."""

    target: Target
    build: Build
    # By their bare names.
    fields: dict[str, Number]
    framework: Framework


class Host:
    def __init__(self, operator: Operator) -> None:
        # The registry of tiling classes is the framework's to run.
        contents = {path: b"" if "registry" in path else content for path, content in operator.contents.items()}
        self.operator = replace(operator, contents={"": _PRELUDE, **contents}, includes={"": (), **operator.includes})
        self.texts = {path: decode_loosely(operator.contents[path]) for path in operator.own}
        self._tilings: dict[tuple[object, ...], Tiling | None] = {}

    @cached_property
    def _program(self) -> Program:
        return Program(self.operator)

    @cached_property
    def _operands(self) -> dict[str, list[str]]:
        return operands_in_order(self.operator.definition)

    @cached_property
    def _builds(self) -> list[Build]:
        operands = [name.upper() for name in (*self._operands["Input"], *self._operands["Output"])]
        return builds(self.operator.definitions, operands)[:_MOST_BUILDS]

    def tilings(self, target: Target, build: Build) -> Iterator[Tiling]:
        """Those that go with a build of the kernel, which gives only the types that the kernel names."""
        for column in [each for each in self._builds if build.items() <= each.items()]:
            key = (target, *column.items())
            if key not in self._tilings:
                self._tilings[key] = self._run(target, column)
            if tiling := self._tilings[key]:
                yield tiling

    def _run(self, target: Target, build: Build) -> Tiling | None:
        is_950 = target.title == "950"
        paths = [path for path in self.texts if is_950 or not targets.is_for_950(path)]
        paths.sort(key=lambda path: not targets.is_for_950(path))
        entries = [(path, match) for path in paths for match in _ENTRY.finditer(self.texts[path])]
        defined = targets.operator_names(self.operator.definition)
        entries = [each for each in entries if defined == {re.split(r"[()]", each[1][0])[1].strip()}] or entries
        # With several operators in one folder, it is not known which kernel each one tiles.
        if len({match[0].partition(")")[0] for _, match in entries}) != 1:
            return None
        path, entry = entries[0]
        unit = self._program.unit(reached for each in (path, *paths) for reached in self.operator.reach(each))
        tile, prepare = (
            _function(unit, match[1]) if match else None for match in (entry, _PREPARATION.search(entry[0]))
        )
        if tile is None:
            return None
        machine = Machine(Shared(limits.KERNEL_STEPS // 8), unit, build, HANDLERS)
        machine.frame = Frame(tile, Activation("", tile.file, {}), {})
        classes = _registered(unit, [self.texts[each] for each in paths])
        framework = machine.host = Framework(target, self._operands, lambda: _first_capable(machine, classes))
        try:
            for function in filter(None, (prepare, tile)):
                result = machine.as_number(invoke(machine, function, None, None, _WITH_CONTEXT))
                framework.checks.append(combine("==", result, SUCCESS) if function is tile else 1)
        except (OutOfStepsError, RecursionError):
            return None
        return None if 0 in framework.checks else Tiling(target, build, _fields(machine), framework)


_WITH_CONTEXT = Arguments((), (CONTEXT,), (), 0)


def _function(unit: Unit, name: str) -> Function | None:
    return next(iter(functions_among(unit.globals.get(name, []))), None)


def _registered(unit: Unit, texts: Sequence[str]) -> list[Class | None]:
    """In order of priority. None stands for one that cannot be found or placed."""
    found = [match.groups() for text in texts for match in _REGISTRATION.finditer(text)]
    if len(found) > 1 and not all(priority for _, priority in found):
        return [None]
    names = [name for name, _ in sorted(found, key=lambda pair: int(pair[1][:9] or 0))]
    return [next((each for each in unit.globals.get(name, ()) if isinstance(each, Class)), None) for name in names]


def _first_capable(machine: Machine, classes: Sequence[Class | None]) -> Value:
    if not classes:
        return NOT_CAPABLE
    made = classes[0] and construct(machine, Type(classes[0].name, (), classes[0]), classes[0].name, _WITH_CONTEXT)
    member = find_member(machine, made.scope, "DoTiling") if isinstance(made, Instance) and made.scope else None
    if not member or not isinstance(made, Instance) or not (functions := functions_among(member[1])):
        return machine.lost()
    result = machine.as_number(invoke(machine, functions[0], member[0], made, Arguments((), (), (), 0)))
    chosen: Value = machine.branch(
        combine("==", result, NOT_CAPABLE), lambda: _first_capable(machine, classes[1:]), lambda: result
    )
    return chosen


def _fields(machine: Machine) -> dict[str, Number]:
    """A name that two parts of the data have is left out."""
    found: dict[str, list[Value]] = {}
    for key, cell in machine.fields.items():
        if key.startswith(f"{HOST_DATA}."):
            found.setdefault(key.rpartition(".")[2], []).append(cell.value)
    fields = {name: values[0] for name, values in found.items() if len(values) == 1}
    return {name: value for name, value in fields.items() if isinstance(value, int | Term)}
