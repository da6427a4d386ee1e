"""Spares a scan the calls that would show nothing new. Lifetimes skip nothing.

An entry point may instantiate one class in hundreds of ways, and each calls its helpers dozens of times.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.machine import Arguments, Machine
from forensics.ascendc.interpreter.objects import forget
from forensics.ascendc.interpreter.values import (
    Buffer,
    Cell,
    Choice,
    Instance,
    Scope,
    Tensor,
    Type,
    Value,
    is_lost,
)
from forensics.ascendc.symbolic.terms import Term
from forensics.ascendc.syntax.source import Function

# Kernels branch on these by name. Other element types count only for their width.
_DISTINCT_TYPES = frozenset({"half", "bfloat16_t", "float", "int32_t", *vocabulary.PACKED_TYPES})
_RUNS_BEFORE_SUMMARY = 3
_WORTH_A_SUMMARY = 30


@dataclass(slots=True)
class Invocation:
    function: Function
    scope: Scope | None
    this: Instance | None
    given: Arguments


def unless_repeat(machine: Machine, call: Invocation, run: Callable[[Machine, Invocation], Value]) -> Value:
    this, function = call.this, call.function
    if machine.watch or machine.host or machine.frame.depth == 0:
        return run(machine, call)
    if this:
        machine.shared.callees[machine.frame.definition].add(function)
    if this and machine.frame.this is None:
        is_known = _is_known_instantiation(machine, call)
        if this.postponed is not None and is_known and function.returns_nothing:
            this.postponed.append(lambda: run(machine, call))
            return 0
        postponed, this.postponed = this.postponed, None
        for earlier in postponed or ():
            earlier()
        return run(machine, call)
    if not function.returns_nothing and call.scope is None and not function.has_references:
        return _remembering_constants(machine, call, run)
    if (
        machine.frame.depth == 1
        and function.returns_nothing
        and call.given.types
        and not any(map(_is_object, call.given.values))
    ):
        return _skipped(machine, call) if _is_known_instantiation(machine, call) else run(machine, call)
    return _once_for_each_shape(machine, call, run)


def note_assignment(machine: Machine, this: Instance, name: str, before: Value, after: Value) -> None:
    """A field that changes shape may change the verdicts in any method, as an argument would."""
    if _was_in_use(before, after) and _shape(before, {}, True, 0) != _shape(after, {}, True, 0):
        machine.reassigned.setdefault(this, set()).add(name)


def _was_in_use(before: Value, after: Value) -> bool:
    if type(before) is int:
        # A 0 that the host's value replaces is only a default.
        return before != 0 or type(after) is int
    return before.buffer.is_traced if type(before) is Tensor else type(before) is Term and not is_lost(before)


def _fields_named(machine: Machine, method: Function, this: Instance) -> list[str]:
    """The reassigned fields that stand in its text, or in that of a method which it has been seen to call."""
    reached = [method]
    for each in reached:
        reached += machine.shared.callees[each].difference(reached)
    return sorted({name for each in reached for name in each.words & machine.reassigned[this]})


def is_kernel_class(scope: Scope) -> bool:
    return scope.definition.owns_memory or any(map(is_kernel_class, scope.bases))


def _is_known_instantiation(machine: Machine, call: Invocation) -> bool:
    """Known, if each template parameter has had its value before.

    In an operator that casts within one buffer, where widths decide, the types must have been seen together too.
    """
    values, scope = call.given.values, call.this.scope if call.this else None
    if any(map(_carries_memory, values)):
        return False
    bound = [cell.value for cell in scope.bindings.values()] if scope else []
    constants = [value if type(value) is int else None for value in values]
    arguments = (*bound, *call.given.types, *constants, *machine.types_named_within)
    owner = scope.definition if scope else None
    features = {(owner, call.function, index, trait) for index, trait in enumerate((None, *_traits(arguments)))}
    together = (owner, call.function, _traits([each for each in arguments if isinstance(each, Type)]))
    seen = machine.shared.instantiated
    if features <= seen and (together in seen or not machine.shared.casts_in_one_buffer):
        return True
    seen |= {*features, together}
    return False


def _is_object(value: Value) -> bool:
    return isinstance(value.value if isinstance(value, Cell) else value, Instance)


def _carries_memory(value: Value) -> bool:
    value = value.value if isinstance(value, Cell) else value
    return isinstance(value, Buffer | Choice) or (isinstance(value, Tensor) and not value.is_global)


def _traits(values: Sequence[Value], depth: int = 3) -> tuple[object, ...]:
    traits: list[object] = []
    for value in values:
        if isinstance(value, Type):
            traits.append(
                value.name if value.name in _DISTINCT_TYPES else vocabulary.WIDTHS.get(value.name, value.name)
            )
            traits += _traits(value.arguments, depth - 1) if depth else ()
        else:
            traits.append(
                value if type(value) is int else value.key if type(value) is Term and "#" not in value.key else None
            )
    return tuple(traits)


def _remembering_constants(machine: Machine, call: Invocation, run: Callable[[Machine, Invocation], Value]) -> Value:
    given = call.given
    if not all(type(value) is int for value in given.values):
        return run(machine, call)
    key = (call.function, given.types, *given.values)
    if key not in machine.constants:
        result = run(machine, call)
        if type(result) is not int:
            return result
        machine.constants[key] = result
    return machine.constants[key]


def _once_for_each_shape(machine: Machine, call: Invocation, run: Callable[[Machine, Invocation], Value]) -> Value:
    """A call is not run again with arguments of the same shape if it changed no variable and shared no buffer."""
    scope = call.this.scope if call.this else call.scope
    buffers: dict[Buffer, object] = {}
    shapes = [_shape(value, buffers, call.this is not None, 2) for value in call.given.values]
    if call.this in machine.reassigned:
        fields = _fields_named(machine, call.function, call.this)
        shapes += [(name, _shape(call.this.fields[name].value, buffers, True, 0)) for name in fields]
    if scope and scope.traits is None:
        scope.traits = _traits([cell.value for cell in scope.bindings.values()])
    types = (scope and scope.traits, _traits((*call.given.types, *machine.types_named_within)))
    key = (call.function, scope and scope.definition, machine.is_partial, types, *shapes)
    if machine.shared.harmless[key] >= _RUNS_BEFORE_SUMMARY:
        return _skipped(machine, call)
    earlier = machine.effects.get((key, call.this))
    if earlier and earlier[0] >= _RUNS_BEFORE_SUMMARY and not machine.shared.casts_in_one_buffer:
        return _as_before(machine, call, earlier[1])
    start, born, delicate = len(machine.journal), machine.tick(), len(machine.aliased_steps)
    steps_left = machine.shared.steps_left
    result = run(machine, call)
    if delicate == len(machine.aliased_steps) and steps_left - machine.shared.steps_left > _WORTH_A_SUMMARY:
        written = {cell: None for cell, _ in machine.journal[start:] if cell.born < born}
        if not written and call.function.returns_nothing:
            machine.shared.harmless[key] += 1
        elif isinstance(result, int | Term):
            runs, before = earlier or (0, {})
            if all(isinstance(cell.value, int | Term | Instance) or _is_dequeued(cell.value) for cell in written):
                machine.effects[key, call.this] = (runs + 1, before | written)
    return result


def _skipped(machine: Machine, call: Invocation) -> int:
    machine.skip(call.function.name, call.given.line)
    return 0


def _is_dequeued(value: Value) -> bool:
    """One block of a queue serves as well as the next."""
    return isinstance(value, Tensor) and value.block != 0


def _as_before(machine: Machine, call: Invocation, written: Iterable[Cell]) -> Term:
    """In place of a long call that has been run before: whatever it changed then is now unknown."""
    _skipped(machine, call)
    pairs = zip(call.function.parameters, call.given.places, strict=False)
    shared = [place for parameter, place in pairs if parameter.reference and not parameter.constant]
    for cell in (*written, *shared, *call.given.values):
        if isinstance(cell, Cell) and isinstance(cell.value, int | Term) and not _is_host_value(cell.value):
            forget(machine, cell)
    return machine.lost(call.function.name + "()")


def _is_host_value(value: Value) -> bool:
    return isinstance(value, Term) and value.key == vocabulary.TILING_DATA


def _shape(value: Value, buffers: dict[Buffer, object], by_name: bool, depth: int) -> object:
    """All that a verdict can rest on when no buffer is shared: constants, types, and what divides a number."""
    if type(value) is int or value is None:
        return value
    if type(value) is Term:
        return ("multiple of", value.alignment)
    if type(value) is Tensor:
        if value.is_global:
            return _traits([value.element])
        buffer, offset = _shape(value.buffer, buffers, by_name, 0), _shape(value.offset, buffers, by_name, 0)
        return (buffer, offset, _traits([value.element]), value.capacity if type(value.capacity) is int else None)
    if type(value) is Buffer:
        # A method may meet the same buffer again through a field.
        return buffers.setdefault(value, (value.memory, value.name if by_name else len(buffers)))
    inner = [value.then, value.otherwise] if type(value) is Choice else []
    if type(value) is Cell or type(value) is Instance:
        inner = [cell.value for cell in value.fields.values()] if type(value) is Instance else [value.value]  # type: ignore[union-attr]
    return tuple(_shape(each, buffers, by_name, depth - 1) for each in inner) if depth else object()
