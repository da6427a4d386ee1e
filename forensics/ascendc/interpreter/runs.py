"""Runs an operator: from each entry point in each build, and then from whatever no entry point reached."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from forensics import limits
from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter import calls, expressions, statements
from forensics.ascendc.interpreter.calls import invoke
from forensics.ascendc.interpreter.machine import Arguments, Frame, Machine, OutOfStepsError, Shared, Watch
from forensics.ascendc.interpreter.names import bind_template, inside, new_scope
from forensics.ascendc.interpreter.objects import blank_value, largest_of
from forensics.ascendc.interpreter.trace import Activation, Step
from forensics.ascendc.interpreter.values import Buffer, Instance, Memory, Scope, Tensor, Type, Value
from forensics.ascendc.symbolic.terms import INPUT, Number, Term
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.builds import Build, builds
from forensics.ascendc.syntax.program import Program, Unit
from forensics.ascendc.syntax.source import Class, Definition, Function

HANDLERS = ({**expressions.EVALUATORS, **calls.EVALUATORS}, statements.EXECUTORS)
# Code that no entry point reaches decides little, so it gets this fraction of the work.
_SHARE_OF_WHAT_IS_LEFT = 8


@dataclass(frozen=True, eq=False)
class Run:
    # The function or class at which it began.
    start: Definition
    unit: Unit
    steps: list[Step]
    first_turns: list[Step]
    carried: dict[Term, tuple[Term, Number]]
    keys_tested: dict[tuple[str, int], Number]
    named: list[Tensor]
    build: Build
    homonyms: set[tuple[str, int]]
    # It did not begin at an entry point.
    is_partial: bool
    # If it ran out of steps: the files that it may have left unfinished.
    cut_short: tuple[str, ...]

    @property
    def parameters(self) -> list[str]:
        """Those of the function at which it began."""
        return [each.name for each in self.start.parameters] if isinstance(self.start, Function) else []

    @property
    def all_steps(self) -> list[Step]:
        """For a rule that judges each step alone."""
        return self.first_turns + self.steps


class Interpreter:
    def __init__(self, program: Program, watch: Watch | None = None, assumed: Mapping[str, int] | None = None) -> None:
        self.program = program
        self.watch = watch
        self.shared = Shared(assumed=assumed or {})
        self.called: set[Function] = set()

    def runs(self, wanted: Collection[str]) -> Iterator[Run]:
        """Every run that may pass through the wanted files."""
        operator = self.program.operator
        for path in operator.own:
            reach = operator.reach(path)
            if path.endswith((".h", ".hpp")) and vocabulary.ENTRY_QUALIFIER.encode() not in operator.contents[path]:
                continue
            if any(name in wanted for name in reach):
                yield from self._from_entries(path, reach)
        for path in wanted:
            yield from self._from_what_is_left(path)

    def _from_entries(self, path: str, reach: list[str]) -> Iterator[Run]:
        entries = [function for function in self.program.file(path).functions if function.is_entry]
        if entries:
            unit = self._begin(reach)
            for build in builds(self.program.operator.definitions, unit.operands):
                for entry in entries:
                    for types in self._template_arguments(entry):
                        yield self._run(unit, build, entry, partial(_enter, function=entry, types=types))

    def _template_arguments(self, start: Definition) -> list[tuple[Value, ...]]:
        """Those of its explicit instantiations and launches, or else unknowns."""
        unknown = _unknown_arguments(start)
        return [
            (*(Type(each) if isinstance(each, str) else each for each in given), *unknown[len(given) :])
            for given in self.program.instantiations(start)
        ] or [unknown]

    def _begin(self, paths: list[str], share: int = 1) -> Unit:
        unit = self.program.unit(paths)
        self.shared.steps_left = limits.LIFETIME_STEPS if self.watch else unit.allowance // share
        return unit

    def _from_what_is_left(self, path: str) -> Iterator[Run]:
        """Classes that nothing instantiates and functions that nothing calls."""
        file = self.program.file(path)
        if all(function in self.called or not _has_tensors(function) for function in file.functions):
            return
        unit = self._begin(self.program.operator.reach(path), _SHARE_OF_WHAT_IS_LEFT)
        owners = {function.owner.name for function in file.functions if function.owner}
        classes = [each for other in unit.files for each in other.classes if other is file or each.name in owners]
        for defined in reversed(classes):
            methods = unit.methods(defined)
            if any(map(_has_tensors, methods)) and not any(method in self.called for method in methods):
                for types in self._template_arguments(defined):
                    yield self._run(unit, None, defined, partial(_exercise, defined=defined, types=types))
        for function in reversed(file.functions):
            if (
                function.name != ir.FRAGMENT
                and not function.is_method
                and function not in self.called
                and _has_tensors(function)
            ):
                for types in self._template_arguments(function):
                    yield self._run(unit, None, function, partial(_enter, function=function, types=types))

    def _run(self, unit: Unit, build: Build | None, start: Definition, action: Callable[[Machine], None]) -> Run:
        machine = Machine(self.shared, unit, build or {}, HANDLERS)
        machine.watch, machine.is_partial = self.watch, build is None
        machine.frame = Frame(start, Activation("", start.file, {}), {})
        machine.types_named_within = [
            Type(name) for operand, name in machine.build.items() if operand in unit.inner_operands
        ]
        cut_short: tuple[str, ...] = ()
        try:
            action(machine)
        except (OutOfStepsError, RecursionError):
            cut_short = tuple(file.path for file in unit.files)
        self.called |= machine.called
        return Run(
            start,
            unit,
            machine.steps,
            machine.first_turns,
            machine.carried,
            machine.keys_tested,
            machine.named,
            machine.build,
            machine.homonyms,
            machine.is_partial,
            cut_short,
        )


def _has_tensors(function: Function) -> bool:
    return not function.uses_registers and (vocabulary.LOCAL_TENSOR in function.text or bool(function.instructions))


def _unknown_arguments(template: Definition) -> tuple[Value, ...]:
    return tuple(Term(INPUT, parameter.name) for parameter in template.template)


def _enter(
    machine: Machine,
    function: Function,
    types: tuple[Value, ...],
    scope: Scope | None = None,
    this: Instance | None = None,
) -> None:
    """Call a function with arguments of which only the types are known."""
    with inside(machine, function, dict(scope.bindings) if scope else {}, scope):
        bind_template(machine, function.template, types)
        values = [_any_argument(machine, parameter) for parameter in function.parameters]
    invoke(machine, function, scope, this, Arguments((), values, types, 0))


def _any_argument(machine: Machine, parameter: ir.Declare) -> Value:
    declared = machine.evaluate(parameter.type) if parameter.type is not None and not parameter.pointer else None
    if isinstance(declared, Type) and declared.definition is None:
        value = blank_value(machine, declared, parameter.name, 0)
        if isinstance(value, Tensor) and declared.name == vocabulary.LOCAL_TENSOR:
            return value._replace(buffer=Buffer(parameter.name, Memory.PARAMETER))
        if isinstance(value, Tensor | Buffer):
            return value
    unknown = Term(INPUT, f"{parameter.name}#{machine.tick()}")
    unknown.largest = largest_of(declared)
    return machine.shared.assumed.get(parameter.name, unknown)


def _exercise(machine: Machine, defined: Class, types: tuple[Value, ...]) -> None:
    """Use a class as kernels are used: construct it, call Init, and then each method that no other calls."""
    with inside(machine, defined, {}) as frame:
        bind_template(machine, defined.template, types)
    scope = new_scope(machine, Type(defined.name, types, defined), defined, frame.variables)
    this = Instance(defined.name, 0, scope)
    methods = machine.unit.methods(defined)
    outermost = [
        each for each in methods if not any(other is not each and each.name in other.words for other in methods)
    ]
    constructors = [each for each in methods if each.name == defined.name]
    for method in constructors[-1:] + sorted(outermost, key=lambda each: "init" not in each.name.lower()):
        if method not in machine.called:
            # Its caller may do anything in between.
            machine.skip("", 0)
            _enter(machine, method, _unknown_arguments(method), scope, this)
