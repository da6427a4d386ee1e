"""Running a loop: turn by turn if it is short and that matters, and otherwise once, as any of its turns."""

from collections.abc import Mapping

from forensics.ascendc.interpreter.framework import MOST_DIMENSIONS, RANK
from forensics.ascendc.interpreter.machine import Machine
from forensics.ascendc.interpreter.objects import find_variable, forget
from forensics.ascendc.interpreter.trace import Turn
from forensics.ascendc.interpreter.values import Cell, Instance, Tensor, Value, is_lost, is_unset, same_place
from forensics.ascendc.symbolic.algebra import Fact, at_most, leaves, split_fact
from forensics.ascendc.symbolic.terms import COUNTER, Number, Term, add, combine, multiply
from forensics.ascendc.syntax import ir

_MOST_TURNS = 8
_MOST_ATTEMPTS = 4


def run_loop(machine: Machine, loop: ir.Loop) -> Number:
    if loop.condition == 0:
        if loop.tests_last:
            machine.execute(loop.body)
        return 1
    if _is_over_dimensions(machine, loop):
        return _unroll_on_host(machine, loop, MOST_DIMENSIONS)
    if (loop.fills_array or machine.host) and _unroll(machine, loop):
        return 1
    if not loop.tests_last and _first_test(machine, loop) == 0:
        return 1
    _run_any_turn(machine, loop)
    _bound_what_is_left(machine, loop)
    return 1


def _unroll_on_host(machine: Machine, loop: ir.Loop, turns_left: int) -> Number:
    """Turn by turn, each under its test. It gives the condition under which no turn returned."""

    def turn() -> Number:
        goes_on = machine.execute(loop.body)
        rest: Number = machine.branch(goes_on, following, lambda: 0)
        return rest

    def following() -> Number:
        assert loop.step is not None
        machine.evaluate(loop.step)
        return _unroll_on_host(machine, loop, turns_left - 1)

    result: Number = machine.branch(machine.number(loop.condition) if turns_left else 0, turn, lambda: 1)
    return result


def _is_over_dimensions(machine: Machine, loop: ir.Loop) -> bool:
    """A loop on the host that a rank bounds has few turns, and a shape's size is usually computed by one."""
    if not machine.host or loop.step is None or ir.leaves_by(loop.body, ("break", "continue")):
        return False
    test = _first_test(machine, loop)
    return any(leaf.key.startswith(RANK) for leaf in leaves(test))


def _bound_what_is_left(machine: Machine, loop: ir.Loop) -> None:
    """After `while (left > tile)`, no more than a tile is left."""
    test = loop.condition
    if type(test) is not ir.Binary or test.operator not in (">", ">=") or type(test.left) is not ir.Name:
        return
    cell = find_variable(machine, test.left)
    if cell and type(left := cell.value) is Term and is_lost(left) and not ir.leaves_by(loop.body, ("break",)):
        most = add(machine.number(test.right), -(test.operator == ">="))
        machine.write(cell, machine.label(combine("min", left, most), cell.short_name, loop.line))


def _first_test(machine: Machine, loop: ir.Loop) -> Number:
    start, steps = len(machine.journal), len(machine.steps)
    condition = machine.decide(machine.number(loop.condition))
    machine.undo(start, machine.tick())
    del machine.steps[steps:]
    return condition


def _unroll(machine: Machine, loop: ir.Loop) -> bool:
    """Run a short loop with constant bounds turn by turn. False, with nothing done, if it is not one."""
    if loop.step is None:
        return False
    start, turns = len(machine.journal), 0
    while type(test := machine.number(loop.condition)) is int and test and turns <= _MOST_TURNS:
        machine.evaluate(loop.step)
        turns += 1
    machine.undo(start, machine.tick())
    counter = _counter_name(loop)
    if test != 0 or counter is None or counter.name in loop.assigned:
        return False
    for _ in range(turns):
        if machine.execute(loop.body) != 1:
            # It may have left early, so the turns that follow are not certain.
            _run_any_turn(machine, loop)
            break
        machine.evaluate(loop.step)
    return True


def _counter_name(loop: ir.Loop) -> ir.Name | None:
    step = loop.step
    return step.target if isinstance(step, ir.Assign) and isinstance(step.target, ir.Name) else None


def _run_any_turn(machine: Machine, loop: ir.Loop) -> None:
    """Run the body once, as any of its turns: what a turn can change is unknown when it begins.

    Calls may change more than the body shows. Then the body is run again without knowledge of that too.
    """
    learnt = machine.shared.carried.setdefault(loop, set())
    named = [find_variable(machine, ir.Name(name)) for name in sorted(loop.assigned)]
    named += [machine.frame.variables.get(name) or machine.fields.get(name) for name in sorted(learnt)]
    changing = dict.fromkeys(cell for cell in named if cell)
    results = len(machine.frame.results)
    for attempts_left in reversed(range(_MOST_ATTEMPTS)):
        start, steps, born = len(machine.journal), len(machine.steps), machine.tick()
        firsts, delicate = {cell: cell.value for cell in changing}, len(machine.aliased_steps)
        for cell in changing:
            if not is_unset(cell.value):
                forget(machine, cell)
        number = Term(COUNTER, f"{getattr(_counter_name(loop), 'name', 'turn')}#{machine.tick()}")
        for cell, first in firsts.items():
            if isinstance(first, int | Term) and isinstance(cell.value, Term):
                machine.carried[cell.value] = (number, first)
        counter = _advance_counter(machine, loop, number)
        settled = len(machine.journal)
        _run_turn(machine, loop, born)
        became = machine.undo(settled, born)
        missed = [cell for cell, value in became.items() if cell not in changing and _matters(cell.value, value)]
        missed = [cell for cell in missed if cell is not counter]
        if not missed or not attempts_left:
            break
        machine.undo(start, born)
        del machine.frame.results[results:]
        machine.first_turns += machine.steps[steps:]
        del machine.steps[steps:]
        changing |= dict.fromkeys(missed)
        learnt.update(cell.name for cell in missed)
    if len(machine.aliased_steps) > delicate and not machine.watch:
        bounds = _never_growing(firsts, became)
        for step in machine.aliased_steps[delicate:]:
            step.facts += bounds
    for cell, value in became.items():
        is_number = type(value) is int or type(value) is Term
        machine.write(cell, machine.lost(cell.name) if is_number and value != cell.value else value)


def _never_growing(firsts: Mapping[Cell, Value], became: Mapping[Cell, Value]) -> tuple[Fact, ...]:
    """For each number that no turn takes above its first value, the fact that it is no larger."""
    bounds: tuple[Fact, ...] = ()
    for cell, first in firsts.items():
        during, after = cell.value, became.get(cell)
        if first and isinstance(first, int | Term) and isinstance(during, Term) and isinstance(after, int | Term):
            bound = split_fact(combine("<=", during, first), True)
            if not _plainly_grows(after) and at_most(after, first, bound):
                bounds += bound
    return bounds


def _plainly_grows(after: Number) -> bool:
    """Most that a loop changes are running sums, and a proof that fails is slow."""
    return type(after) is Term and after.operator == "+" and not (type(last := after.operands[1]) is int and last < 0)


def _matters(before: Value, after: Value) -> bool:
    """Whether the next turn would begin with less knowledge than this one did."""
    if is_unset(before) or before is after or is_lost(before):
        return False
    if type(before) is Tensor and type(after) is Tensor:
        return not same_place(before, after)
    return type(before) is not Instance and before != after


def _advance_counter(machine: Machine, loop: ir.Loop, turn: Term) -> Cell | None:
    """`for (i = a; ...; i += s)` has i = a + s * k, for the turn's number k."""
    name, step = _counter_name(loop), loop.step
    cell = find_variable(machine, name) if name else None
    if cell and isinstance(step, ir.Assign) and step.operator == "+" and isinstance(first := cell.value, int | Term):
        value = add(first, multiply(machine.number(step.value), turn))
        machine.write(cell, machine.label(value, cell.name, loop.line))
        return cell
    return None


def _run_turn(machine: Machine, loop: ir.Loop, began: int) -> None:
    outer, facts_outside = machine.loops, len(machine.facts)

    def turn() -> None:
        path = machine.frame.place.file.path
        machine.loops = (*outer, Turn(machine.tick(), path, loop.line, facts_outside, len(machine.facts), began))
        machine.execute(loop.body)
        if loop.step is not None:
            machine.evaluate(loop.step)

    machine.assuming(machine.number(loop.condition), True, turn)
    machine.loops = outer
