"""Running statements. Each gives the condition under which the one after it is reached."""

from collections.abc import Mapping

from forensics.ascendc.interpreter.calls import initial_value
from forensics.ascendc.interpreter.expressions import fill, locate
from forensics.ascendc.interpreter.framework import MOST_DIMENSIONS, RANK
from forensics.ascendc.interpreter.machine import Handlers, Machine
from forensics.ascendc.interpreter.objects import blank_array, converted, copied, find_variable, forget, largest_of
from forensics.ascendc.interpreter.trace import Activation, Turn
from forensics.ascendc.interpreter.values import Cell, Instance, Tensor, Value, is_lost, is_unset, same_place
from forensics.ascendc.symbolic.algebra import Fact, at_most, leaves, split_fact
from forensics.ascendc.symbolic.terms import COUNTER, Number, Term, add, both, combine, multiply
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.source import Function

# The name of the step that marks the passing of a watched line.
WATCHED = "watched line"
_MOST_TURNS = 8
_MOST_ATTEMPTS = 4
# Many early returns make a condition that costs more to carry than it ever decides.
_DEEPEST_CONDITION = 12
_NO_ARGUMENTS = ir.Braces(())


def _declare(machine: Machine, declare: ir.Declare) -> Number:
    variables, name = machine.frame.variables, declare.name
    if declare.reference and isinstance(declare.value, ir.Name | ir.Member | ir.Index | ir.Unary):
        place = locate(machine, declare.value)
        if type(place) is Cell and place.name and not (declare.constant and type(place.value) is Tensor):
            variables[name] = place
            return 1
    declared = None if declare.type is None or declare.pointer else machine.evaluate(declare.type)
    value = machine.label(_first_value(machine, declare, declared), name, declare.line)
    if declare.hoisted and name in variables:
        machine.write(variables[name], value)
    else:
        variables[name] = Cell(
            name,
            value,
            0 if declare.type is None and declare.constant else machine.tick(),
            largest_of(declared) if declare.length is None else 0,
        )
    return 1


def _first_value(machine: Machine, declare: ir.Declare, declared: Value) -> Value:
    name, written = declare.name, declare.value
    if declare.type is None or declare.pointer:
        return None if written is None else copied(machine, machine.evaluate(written), name, machine.tick())
    if declare.length is not None:
        items = machine.evaluate(written) if written is not None else None
        length = len(items.fields) if declare.length is ir.UNKNOWN and type(items) is Instance else declare.length
        array = blank_array(machine, declared, machine.evaluate(length), name, machine.tick())
        if type(array) is Instance and type(items) is Instance:
            fill(machine, array, items)
        return array
    if written is None or type(written) is ir.Braces:
        return initial_value(machine, declared, name, written or _NO_ARGUMENTS, declare.line)
    value = machine.evaluate(written)
    if type(value) is Instance and not declare.reference:
        return copied(machine, value, name, machine.tick())
    return converted(machine, value, declared, name, declare.line)


def _block(machine: Machine, block: ir.Block) -> Number:
    machine.spend(len(block.statements))
    if not block.scoped:
        return _run_from(machine, block, 0)
    frame = machine.frame
    outer, frame.variables = frame.variables, dict(frame.variables)
    goes_on = _run_from(machine, block, 0)
    frame.variables = outer
    return goes_on


def _run_from(machine: Machine, block: ir.Block, start: int) -> Number:
    watch = machine.watch if machine.watch and machine.watch.path == machine.frame.place.file.path else None
    statements, executors = block.statements, machine.executors
    for index in range(start, len(statements)):
        if watch and (line := block.lines[index][0]) in watch.lines:
            machine.step(WATCHED, line)
        statement = statements[index]
        executor = executors.get(type(statement))
        goes_on = executor(machine, statement) if executor else machine.execute(statement)
        if type(goes_on) is Term:
            return _run_rest_if(machine, goes_on, block, index + 1)
        if not goes_on:
            return 0
    return 1


def _run_rest_if(machine: Machine, condition: Term, block: ir.Block, start: int) -> Number:
    goes_on = machine.lost() if condition.depth > _DEEPEST_CONDITION else condition
    rest: Number = machine.branch(goes_on, lambda: _run_from(machine, block, start), lambda: 1)
    return both(goes_on, machine.assuming(goes_on, True, lambda: machine.settled(rest)))


def _if(machine: Machine, statement: ir.If) -> Number:
    condition, otherwise = machine.number(statement.condition), statement.otherwise
    if type(condition) is int:
        taken = statement.then if condition else otherwise
        return 1 if taken is None else machine.execute(taken)
    goes_on: Number = machine.branch(
        condition,
        lambda: machine.execute(statement.then),
        lambda: 1 if otherwise is None else machine.execute(otherwise),
    )
    return goes_on


def _leave(machine: Machine, leave: ir.Leave) -> Number:
    if leave.value is not None:
        result = machine.evaluate(leave.value)
        if machine.host and machine.host.rejects(machine, result):
            # No accepted input comes this way, so what follows need not be told apart from it.
            return 1
        machine.frame.results.append((machine.facts, result))
    return 0


def _assert(machine: Machine, assertion: ir.Assertion) -> Number:
    condition = machine.decide(machine.number(assertion.condition))
    return condition if type(condition) is Term else 1


def _include(machine: Machine, include: ir.Include) -> Number:
    fragments = machine.unit.globals.get(ir.FRAGMENT, ())
    found = [each for each in fragments if each.file.path.rpartition("/")[2] == include.file_name]
    frame, outer = machine.frame, machine.frame.place
    if len(found) != 1 or not isinstance(fragment := found[0], Function) or outer.file is fragment.file:
        machine.skip("", include.line)
        return 1
    machine.called.add(fragment)
    frame.place = Activation(outer.function, fragment.file, outer.bindings, outer, include.line)
    goes_on = _run_from(machine, fragment.body, 0) if isinstance(fragment.body, ir.Block) else 1
    frame.place = outer
    return goes_on


def _loop(machine: Machine, loop: ir.Loop) -> Number:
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
        counter = _advance_counter(machine, loop)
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


def _advance_counter(machine: Machine, loop: ir.Loop) -> Cell | None:
    """`for (i = a; ...; i += s)` has i = a + s * k, for the turn's number k."""
    name, step = _counter_name(loop), loop.step
    cell = find_variable(machine, name) if name else None
    if cell and isinstance(step, ir.Assign) and step.operator == "+" and isinstance(first := cell.value, int | Term):
        turn = Term(COUNTER, f"{cell.name}#{machine.tick()}")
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


EXECUTORS: Handlers = {
    ir.Declare: _declare,
    ir.Block: _block,
    ir.If: _if,
    ir.Leave: _leave,
    ir.Loop: _loop,
    ir.Assertion: _assert,
    ir.Include: _include,
}
