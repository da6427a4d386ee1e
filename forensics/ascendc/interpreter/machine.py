"""The state of one run through a kernel: its variables, what is known on this path, and the steps so far."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from forensics.ascendc.interpreter.trace import Action, Activation, Signal, Step, Turn
from forensics.ascendc.interpreter.values import (
    Buffer,
    Cell,
    Choice,
    Handle,
    Instance,
    Link,
    Scope,
    Tensor,
    Type,
    Value,
    merge,
)
from forensics.ascendc.symbolic.algebra import Fact, split_fact
from forensics.ascendc.symbolic.conditions import Conditions, conditions_of
from forensics.ascendc.symbolic.terms import LOST, Number, Term
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.builds import Build
from forensics.ascendc.syntax.program import Unit
from forensics.ascendc.syntax.source import Definition, Function

Handlers = Mapping[type, Callable[["Machine", Any], Any]]


class OutOfStepsError(Exception):
    """The operator has used up its share of work."""


@dataclass(slots=True, eq=False)
class Frame:
    definition: Definition
    place: Activation
    variables: dict[str, Cell]
    scope: Scope | None = None
    this: Instance | None = None
    depth: int = 0
    # How many facts were known on entry, and each `return` with the facts that were known at it.
    facts_outside: int = 0
    results: list[tuple[tuple[Fact, ...], Value]] = field(default_factory=list)


@dataclass(slots=True)
class Arguments:
    """A call's arguments: the variables that they name, which references share, and their values."""

    places: Sequence[Value]
    values: Sequence[Value]
    types: tuple[Value, ...]
    line: int
    # The call, if it stands in the source.
    call: ir.Call | None = None


@dataclass(frozen=True)
class Watch:
    """What a question about lifetimes wants noted: the tensors that get a name, and the passing of some lines."""

    path: str
    lines: range


@dataclass(slots=True)
class Shared:
    """What the runs of one operator have in common: their allowance of work, and what earlier ones learnt."""

    steps_left: int = 0
    # The values that the user gave to fields of the tiling data.
    assumed: Mapping[str, int] = field(default_factory=dict)
    # For each loop, the variables that it was found to change through calls.
    carried: dict[ir.Loop, set[str]] = field(default_factory=dict)
    # What `call_summaries` remembers.
    instantiated: set[tuple[object, ...]] = field(default_factory=set)
    harmless: Counter[tuple[object, ...]] = field(default_factory=Counter)
    callees: defaultdict[Definition, set[Function]] = field(default_factory=lambda: defaultdict(set))
    casts_in_one_buffer: bool = False


class Host(Protocol):
    """The framework around a tiling function, while that runs in place of a kernel."""

    def call(self, machine: Machine, receiver: Value, name: str, given: Arguments) -> Value:
        """None if the call is not the framework's."""

    def name(self, name: ir.Name) -> Value: ...

    def rejects(self, machine: Machine, result: Value) -> bool:
        """Whether returning this fails the whole tiling. If so, the path is noted."""


class Machine:
    frame: Frame

    def __init__(self, shared: Shared, unit: Unit, build: Build, handlers: tuple[Handlers, Handlers]) -> None:
        self.shared = shared
        self.unit = unit
        self.build = build
        self.evaluators, self.executors = handlers
        self.watch: Watch | None = None
        self.steps: list[Step] = []
        # Those of a loop's first turn, where it had to be run again to stand for any turn.
        self.first_turns: list[Step] = []
        # For what a loop changes from turn to turn: the number of the turn, and its value in the first.
        self.carried: dict[Term, tuple[Term, Number]] = {}
        self.host: Host | None = None
        # With a watch: every tensor as it was named.
        self.named: list[Tensor] = []
        self.called: set[Function] = set()
        # Calls that have an instruction's name and turned out to be something else.
        self.homonyms: set[tuple[str, int]] = set()
        # Whether this run began somewhere other than an entry point, and so may have missed some set-up.
        self.is_partial = False
        self.facts: tuple[Fact, ...] = ()
        self.known: Conditions = {}
        self.loops: tuple[Turn, ...] = ()
        # Each write, with the value from before.
        self.journal: list[tuple[Cell, Value]] = []
        self.clock = 0
        self.fields: dict[str, Cell] = {}
        self.constants: dict[object, Value] = {}
        self.scopes: dict[Type, Scope] = {}
        self.addressed: dict[str, Buffer] = {}
        self.global_memory: dict[object, Buffer] = {}
        # The build's types that are named elsewhere than in an entry point.
        self.types_named_within: list[Type] = []
        # For calls of one shape on one object: how often they were run, and the variables that they changed.
        self.effects: dict[object, tuple[int, dict[Cell, None]]] = {}
        # The fields that were given one value and then another, which a method may read in place of an argument.
        self.reassigned: dict[Instance, set[str]] = {}
        # The steps whose verdict rests on how two numbers compare.
        self.aliased_steps: list[Step] = []
        self.counts_by_mask = Cell("mask mode", 0)
        self.holds_event_ids = False
        self.mask = Cell("vector mask", None)
        # What each TILING_KEY_IS asked for, by its place.
        self.keys_tested: dict[tuple[str, int], Number] = {}

    def evaluate(self, expression: ir.Expression) -> Value:
        if type(expression) is int:
            return expression
        value: Value = self.evaluators[type(expression)](self, expression)
        return value

    def execute(self, statement: ir.Statement) -> Number:
        """Gives the condition under which the next statement is reached."""
        if executor := self.executors.get(type(statement)):
            goes_on: Number = executor(self, statement)
            return goes_on
        self.evaluate(statement)  # type: ignore[arg-type]
        return 1

    def spend(self, steps: int) -> None:
        self.shared.steps_left -= steps
        if self.shared.steps_left < 0:
            raise OutOfStepsError

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def lost(self, name: str = "") -> Term:
        self.clock += 1
        return Term(LOST, f"{name}#{self.clock}")

    def number(self, expression: ir.Expression) -> Number:
        if type(expression) is int:
            return expression
        value = self.evaluators[type(expression)](self, expression)
        return value if type(value) is int or type(value) is Term else self.as_number(value)

    def as_number(self, value: Value) -> Number:
        if type(value) is int or type(value) is Term:
            return value
        # The host tests every pointer.
        if isinstance(value, Handle):
            return value.is_given
        return 1 if self.host and isinstance(value, Cell | Instance) else self.lost()

    def read(self, cell: Cell) -> Value:
        value = cell.value
        if value is None:
            value = cell.value = self.lost(cell.name)
        if value.operator == "?" if type(value) is Term else type(value) is Choice:
            return self.settled(value)
        return value

    def settled(self, value: Value) -> Value:
        """`value`, with the choices made that this path decides."""
        while True:
            if type(value) is Choice:
                condition, then, otherwise = value.condition, value.then, value.otherwise
            elif type(value) is Term and value.operator == "?":
                condition, then, otherwise = value.operands  # type: ignore[assignment]
            else:
                return value
            decided = self.decide(condition)
            if type(decided) is not int:
                return value
            value = then if decided else otherwise

    def write(self, cell: Cell, value: Value) -> None:
        self.journal.append((cell, cell.value))
        cell.value = value

    def label(self, value: Value, name: str, line: int, is_parameter: bool = False) -> Value:
        """`value`, remembering that it got this name here."""
        if type(value) is Tensor:
            link = Link(name, self.frame.place.file.path, line, value.link, is_parameter)
            value = Tensor(*value[:6], link, value.is_pointer)
            if self.watch:
                self.named.append(value)
        elif type(value) is Term:
            value.label = value.label or name
        elif type(value) is Choice:
            then, otherwise = (self.label(arm, name, line, is_parameter) for arm in (value.then, value.otherwise))
            value = Choice(value.condition, then, otherwise, value.depth)
        return value

    def decide(self, condition: Number) -> Number:
        """0 or 1 if this path settles the condition, or else the condition."""
        if type(condition) is not Term:
            return condition
        if (known := self.known.get(condition.key)) is not None:
            return int(known)
        if condition.operator == "!":
            inner = self.decide(condition.operands[0])
            return int(not inner) if type(inner) is int else condition
        if condition.operator == "&&":
            left, right = self.decide(condition.operands[0]), self.decide(condition.operands[1])
            if type(left) is int and type(right) is int:
                return int(bool(left and right))
            return 0 if 0 in (left, right) else condition
        if condition.operator == "==" and type(value := condition.operands[1]) is int:
            equals = self.known.get(f"={condition.operands[0]}")
            return condition if equals is None else int(equals == value)
        return condition

    def assuming(self, condition: Number, holds: bool, action: Callable[[], Any]) -> Any:
        facts, known = self.facts, self.known
        learnt = split_fact(condition, holds)
        self.facts, self.known = facts + learnt, known | conditions_of(learnt)
        try:
            return action()
        finally:
            self.facts, self.known = facts, known

    def branch(self, condition: Number, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Any:
        """Run each arm that is possible, and leave every variable as the choice between their results."""
        condition = self.decide(condition)
        if type(condition) is not Term:
            return then() if condition else otherwise()
        start, born = len(self.journal), self.tick()
        first = self.assuming(condition, True, then)
        after_first = self.undo(start, born)
        second = self.assuming(condition, False, otherwise)
        after_second = self.undo(start, born)
        for cell in after_first | after_second:
            merged = merge(condition, after_first.get(cell, cell.value), after_second.get(cell, cell.value))
            if type(merged) is Term and not merged.label:
                merged.label, merged.largest = cell.short_name, cell.largest
            self.write(cell, merged)
        return first if first is second else merge(condition, first, second)

    def undo(self, start: int, born: int) -> dict[Cell, Value]:
        """Take back the writes since `start` to variables older than `born`, and give what they had become."""
        became: dict[Cell, Value] = {}
        while len(self.journal) > start:
            cell, before = self.journal.pop()
            if cell.born < born:
                became.setdefault(cell, cell.value)
                cell.value = before
        return became

    def across(self, value: Value, action: Callable[[Value], Value]) -> Value:
        """`action` on a value, or on each that it may be."""
        value = self.settled(value)
        if type(value) is not Choice:
            return action(value)
        self.spend(1)
        result: Value = self.branch(
            value.condition, lambda: self.across(value.then, action), lambda: self.across(value.otherwise, action)
        )
        return result

    def note_homonym(self, call: ir.Call) -> None:
        self.homonyms.add((self.frame.place.file.path, call.offset))

    def step(self, name: str, line: int, offset: int = -1) -> Step:
        step = Step(name, None, self.frame.place, line, offset, self.facts, self.loops)
        self.steps.append(step)
        return step

    def signal(self, name: str, given: Arguments, signal: Signal) -> None:
        self.step(name, given.line, given.call.offset if given.call else -1).signal = signal

    def skip(self, name: str, line: int) -> Step:
        """Note that some code ran here which the trace does not show."""
        step = self.step(name, line)
        step.signal = Signal(Action.UNKNOWN)
        return step
