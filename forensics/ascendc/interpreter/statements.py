"""Running statements. Each gives the condition under which the one after it is reached."""

from forensics.ascendc.interpreter import containers
from forensics.ascendc.interpreter.calls import initial_value
from forensics.ascendc.interpreter.expressions import fill, locate
from forensics.ascendc.interpreter.loops import run_loop
from forensics.ascendc.interpreter.machine import Handlers, Machine
from forensics.ascendc.interpreter.objects import blank_array, converted, copied, largest_of
from forensics.ascendc.interpreter.trace import Activation
from forensics.ascendc.interpreter.values import Cell, Instance, Tensor, Value
from forensics.ascendc.symbolic.terms import Number, Term, both
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.source import Function

# The name of the step that marks the passing of a watched line.
WATCHED = "watched line"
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
    if (
        machine.host
        and type(written) is ir.Braces
        and isinstance(declare.type, ir.Name)
        and declare.type.name in containers.NAMES
    ):
        return containers.table(machine, written) or machine.lost(name)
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
    if leave.keyword == "return" and machine.loops and machine.loops[-1].facts_outside >= machine.frame.facts_outside:
        # The trace goes on after the loop, as if from here too.
        machine.skip("", machine.loops[-1].line)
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


EXECUTORS: Handlers = {
    ir.Declare: _declare,
    ir.Block: _block,
    ir.If: _if,
    ir.Leave: _leave,
    ir.Loop: run_loop,
    ir.Assertion: _assert,
    ir.Include: _include,
}
