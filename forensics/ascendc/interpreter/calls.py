"""Calls, which are followed wherever the operator's files have the function."""

from collections.abc import Sequence
from dataclasses import replace

from forensics import limits
from forensics.ascendc import vocabulary
from forensics.ascendc.instruction_set import INSTRUCTIONS
from forensics.ascendc.interpreter import framework, sdk, signals
from forensics.ascendc.interpreter.call_summaries import Invocation, is_kernel_class, unless_repeat
from forensics.ascendc.interpreter.expressions import contents, fill, locate
from forensics.ascendc.interpreter.instructions import tensors_in
from forensics.ascendc.interpreter.machine import Arguments, Frame, Handlers, Machine
from forensics.ascendc.interpreter.names import (
    bind_template,
    deduce,
    evaluate_all,
    find_global,
    find_member,
    functions_among,
    scope_of,
)
from forensics.ascendc.interpreter.objects import blank_value, converted, copied, field, forget, narrowed
from forensics.ascendc.interpreter.overloads import best_fit, declared_parameters
from forensics.ascendc.interpreter.trace import Access, Activation
from forensics.ascendc.interpreter.values import Buffer, Cell, Choice, Instance, Scope, Tensor, Type, Value, merge
from forensics.ascendc.pipes import Pipe
from forensics.ascendc.symbolic.terms import Number, Term, both, negate
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.source import Function

_NAMING = frozenset({ir.Name, ir.Member, ir.Index})


def arguments_of(machine: Machine, written: ir.Arguments, types: ir.Arguments | None, line: int) -> Arguments:
    # Every variable is found before any is read, since finding one may change another.
    places = [locate(machine, each) if type(each) in _NAMING else None for each in written] if written else []
    values = []
    for index, each in enumerate(written):
        place = places[index]
        if type(place) is Cell:
            values.append(machine.read(place))
        else:
            values.append(contents(machine, place) if type(each) in _NAMING else machine.evaluate(each))
    return Arguments(places, values, evaluate_all(machine, types) if types else (), line)


def _call(machine: Machine, call: ir.Call) -> Value:
    callee = call.callee
    if type(callee) is ir.Name:
        return _call_by_name(machine, callee, call)
    if type(callee) is ir.Member:
        target = machine.evaluate(callee.target)
        given = arguments_of(machine, call.arguments, callee.arguments, call.line)
        given.call = call
        if type(target) is not Choice and type(target) is not Term:
            return _call_method(machine, target, callee, given)
        return machine.across(target, lambda receiver: _call_method(machine, receiver, callee, given))
    given = arguments_of(machine, call.arguments, None, call.line)
    given.call = call
    return sdk.unknown_call(machine, "", given)


def _call_by_name(machine: Machine, callee: ir.Name, call: ir.Call) -> Value:
    frame, name = machine.frame, callee.name
    scope = frame.scope
    if callee.scope is not None:
        scope = None if callee.scope.name == vocabulary.NAMESPACE else scope_of(machine, machine.evaluate(callee.scope))
    if callee.scope is None and frame.this and machine.host and _is_virtual(scope, name):
        scope = frame.this.scope
    member = find_member(machine, scope, name) if scope else None
    found = member[1] if member else find_global(machine, callee)
    if not found and name in INSTRUCTIONS:
        given = Arguments((), evaluate_all(machine, call.arguments), evaluate_all(machine, callee.arguments), call.line)
    else:
        given = arguments_of(machine, call.arguments, callee.arguments, call.line)
    given.call = call
    is_own = member or (found and name not in framework.HELPERS)
    if machine.host and not is_own and (result := machine.host.call(machine, None, name, given)) is not None:
        return result
    if name in vocabulary.REGISTER_CALLS and callee.arguments and isinstance(callee.arguments[0], ir.Name):
        return _call_registers(machine, callee.arguments[0], given)
    owner = member[0] if member else None
    if found and (function := best_fit(machine, functions_among(found), owner, given.types, given.values)):
        if name in INSTRUCTIONS:
            machine.note_homonym(call)
        return invoke(machine, function, owner, frame.this if member else None, given)
    if (result := sdk.sdk_function(machine, callee, call, given)) is not None:
        return result
    named = machine.evaluate(callee)
    if isinstance(named, Type):
        return construct(machine, named, name, given)
    if isinstance(named, Instance):
        return _call_on(machine, named, ir.Member(callee, "operator()"), given)
    if isinstance(named, Tensor) and len(given.values) == 1:
        # `tensor(i)` reads one element.
        return sdk.tensor_method(machine, named, vocabulary.GET_VALUE, given)
    return sdk.unknown_call(machine, name, given)


def _is_virtual(scope: Scope | None, name: str) -> bool:
    if scope is None:
        return False
    declared = [*scope.definition.prototypes.get(name, ()), *functions_among(scope.definition.members.get(name, []))]
    return any(each.is_virtual for each in declared) or any(_is_virtual(base, name) for base in scope.bases)


def _call_registers(machine: Machine, name: ir.Name, given: Arguments) -> Value:
    """`VF_CALL<f>(...)` hands its arguments to register or SIMT code."""
    for function in functions_among(find_global(machine, name)):
        if function.uses_registers and len(function.parameters) == len(given.values):
            return invoke(machine, function, None, None, Arguments(given.places, given.values, (), given.line))
    step = machine.step(name.name, given.line)
    step.pipe, step.accesses = Pipe.VECTOR, tuple(Access(tensor, "?") for tensor in tensors_in(given.values))
    return 0


def _call_method(machine: Machine, receiver: Value, callee: ir.Member, given: Arguments) -> Value:
    name, values = callee.name, given.values
    if type(receiver) is Cell:
        return machine.across(machine.read(receiver), lambda on: _call_on(machine, on, callee, given))
    if name == vocabulary.SET_GLOBAL and values:
        place = locate(machine, callee.target)
        return machine.across(place, lambda cell: sdk.set_global(machine, cell, given))
    if type(receiver) is Tensor and name in vocabulary.REBINDING_METHODS:
        if isinstance(cell := locate(machine, callee.target), Cell):
            forget(machine, cell)
        return 0
    if type(receiver) is Buffer and name in (vocabulary.ALLOC, vocabulary.DEQUEUE) and values:
        # The form that fills in its argument.
        if isinstance(cell := given.places[0], Cell) and isinstance(values[0], Tensor):
            taken = sdk.buffer_method(machine, receiver, name, replace(given, values=(), types=(values[0].element,)))
            machine.write(cell, machine.label(taken, cell.short_name, given.line))
        return 0
    return _call_on(machine, receiver, callee, given)


def _call_on(machine: Machine, receiver: Value, callee: ir.Member, given: Arguments) -> Value:
    name, values = callee.name, given.values
    if type(receiver) is Buffer:
        return sdk.buffer_method(machine, receiver, name, given)
    if type(receiver) is Tensor:
        return sdk.tensor_method(machine, receiver, name, given)
    if name == vocabulary.GET_BY_BYTE and values:
        space = callee.target.name if isinstance(callee.target, ir.Member | ir.Name) else name
        return sdk.addressed(machine, space, given.types, values[0])
    if type(receiver) is Instance and receiver.scope and (member := find_member(machine, receiver.scope, name)):
        function = best_fit(machine, functions_among(member[1]), member[0], given.types, values)
        if function:
            return invoke(machine, function, member[0], receiver, given)
    if name == vocabulary.ALLOCATE and len(values) > 1:
        return machine.across(values[0], lambda buffer: sdk.allocate(machine, buffer, given))
    result = machine.host.call(machine, receiver, name, given) if machine.host else signals.call(machine, name, given)
    return sdk.unknown_call(machine, name, given) if result is None else result


def construct(machine: Machine, declared: Value, name: str, given: Arguments) -> Value:
    """An object or number of this type, from the arguments in parentheses or braces."""
    values = given.values
    if isinstance(declared, Type) and declared.name == vocabulary.LOCAL_TENSOR and len(values) == 3:
        position = str(values[0]).rpartition("::")[2]
        return sdk.addressed(
            machine, "UB" if position.startswith("VEC") else position, declared.arguments, values[1], position
        )
    made = blank_value(machine, declared, name, machine.tick())
    if not isinstance(made, Instance):
        if len(values) == 1:
            return converted(machine, values[0], declared, name, given.line)
        return made
    if made.scope and machine.frame.this is None and not machine.watch and is_kernel_class(made.scope):
        made.postponed = []
    if made.scope and initialise(machine, made, made.scope, given):
        return made
    if len(values) == 1 and isinstance(values[0], Instance) and not values[0].is_array:
        return copied(machine, values[0], name, made.born)
    if values:
        items = {str(index): Cell("", value) for index, value in enumerate(values)}
        fill(machine, made, Instance("", 0, None, items))
    return made


def initialise(machine: Machine, instance: Instance, scope: Scope, given: Arguments) -> bool:
    """Run the constructor that fits, if there is one."""
    constructors = functions_among(machine.unit.members(scope.definition, scope.definition.name))
    if function := best_fit(machine, constructors, scope, (), given.values):
        invoke(machine, function, scope, instance, given)
        return True
    # Constructors may be inherited.
    return not constructors and any(initialise(machine, instance, base, given) for base in scope.bases)


def invoke(machine: Machine, function: Function, scope: Scope | None, this: Instance | None, given: Arguments) -> Value:
    return unless_repeat(machine, Invocation(function, scope, this, given), _run)


def _run(machine: Machine, call: Invocation) -> Value:
    function, scope, this, given = call.function, call.scope, call.this, call.given
    caller = machine.frame
    if caller.depth >= limits.KERNEL_CALL_DEPTH or _is_running(caller.place, function):
        machine.skip(function.name, given.line)
        return sdk.unknown_call(machine, function.name, given)
    machine.spend(1)
    machine.called.add(function)
    values = [
        value if type(value) is int else machine.label(value, parameter.name, given.line, is_parameter=True)
        for parameter, value in zip(function.parameters, given.values, strict=False)
    ]
    bindings = _class_bindings(function, scope)
    place = Activation(function.name, function.file, bindings, caller.place, given.line)
    frame = machine.frame = Frame(function, place, bindings, scope, this, caller.depth + 1, len(machine.facts))
    try:
        if function.template:
            _bind_own_template(machine, function, scope, given)
        frame.variables = dict(bindings)
        _bind_parameters(machine, function, scope, values, given.places)
        if this and scope and function.name == scope.definition.name:
            _run_initializers(machine, function, scope, this)
        machine.execute(function.body)
    finally:
        machine.frame = caller
    return _result(machine, frame)


def _is_running(place: Activation | None, function: Function) -> bool:
    """Recursion is followed once more, because an overload may call another of its name."""
    count, name = 0, function.name
    while place is not None:
        if place.function == name and place.file is function.file:
            count += 1
        place = place.caller
    return count > 2


def _class_bindings(function: Function, scope: Scope | None) -> dict[str, Cell]:
    if scope is None:
        return {}
    if function.owner and function.owner.arguments and scope.definition.specialised is None:
        # Outside its class, a method may give the template's parameters other names.
        pairs = zip(function.owner.arguments, scope.bindings.values(), strict=False)
        return {written.name: cell for written, cell in pairs if isinstance(written, ir.Name)}
    return dict(scope.bindings)


def _bind_own_template(machine: Machine, function: Function, scope: Scope | None, given: Arguments) -> None:
    template = function.template
    bind_template(machine, template[: len(given.types)], given.types)
    for parameter, value in zip(function.parameters, given.values, strict=False):
        declared = parameter.type
        if isinstance(value, Tensor) and isinstance(declared, ir.Name):
            pattern = declared.arguments[0] if declared.arguments else declared if value.is_pointer else None
            if pattern is not None:
                deduce(machine, template, pattern, value.element)
            if declared.arguments and any(each.name == declared.name for each in template):
                kind = Type(vocabulary.GLOBAL_TENSOR if value.is_global else vocabulary.LOCAL_TENSOR, (value.element,))
                machine.frame.variables.setdefault(declared.name, Cell(declared.name, kind))
    for prototype in scope.definition.prototypes.get(function.name, ()) if scope and function.owner else ():
        if len(prototype.template) == len(template):
            bind_template(machine, tuple(each for each in prototype.template if each.value is not None), ())
    for parameter in template:
        if parameter.name not in machine.frame.variables and parameter.value is None:
            machine.frame.variables[parameter.name] = Cell(parameter.name, machine.lost(parameter.name))
    bind_template(machine, template, ())


def _bind_parameters(
    machine: Machine, function: Function, scope: Scope | None, values: Sequence[Value], places: Sequence[Value]
) -> None:
    variables, born = machine.frame.variables, machine.tick()
    for index, parameter in enumerate(function.parameters):
        if index >= len(values):
            default = declared_parameters(function, scope)[index].value
            value = machine.lost(parameter.name) if default is None else machine.evaluate(default)
        else:
            value = values[index]
            place = places[index] if index < len(places) else None
            is_shared = parameter.reference and not (
                parameter.constant and type(value) is not int and type(value) is not Term
            )
            if (
                is_shared
                and type(place) is Cell
                and place.name
                and not (parameter.constant and place.largest != _largest(parameter))
            ):
                variables[parameter.name] = place
                continue
        if type(value) is Instance and not (parameter.reference or parameter.pointer):
            value = copied(machine, value, parameter.name, born)
        elif type(value) is Term and isinstance(parameter.type, ir.Name) and parameter.type.name.endswith("Tensor"):
            value = converted(machine, value, machine.evaluate(parameter.type), parameter.name)
        if largest := _largest(parameter):
            value = narrowed(machine, value, largest, 0)
        elif type(value) is Term and value.largest:
            value = value.retyped(0)
        variables[parameter.name] = Cell(parameter.name, value, born, largest)


def _largest(parameter: ir.Declare) -> int:
    is_plain = isinstance(parameter.type, ir.Name) and not parameter.pointer and parameter.length is None
    return vocabulary.LARGEST.get(vocabulary.TYPE_NAMES.get(getattr(parameter.type, "name", ""), ""), 0) * is_plain


def _run_initializers(machine: Machine, function: Function, scope: Scope, this: Instance) -> None:
    for name, written in function.initializers:
        given = arguments_of(machine, written.items if isinstance(written, ir.Braces) else (), None, 0)
        if cell := field(machine, this, name.name):
            if isinstance(cell.value, Instance) and cell.value.scope:
                if not initialise(machine, cell.value, cell.value.scope, given) and len(given.values) == 1:
                    machine.write(cell, given.values[0])
            elif len(given.values) == 1:
                machine.write(cell, given.values[0])
        elif (base := scope_of(machine, machine.evaluate(name))) and base is not scope:
            initialise(machine, this, base, given)


def _result(machine: Machine, frame: Frame) -> Value:
    result = _merged_results(machine, frame)
    # The type that it returns is not looked at.
    return result.retyped(0) if type(result) is Term and result.largest else result


def _merged_results(machine: Machine, frame: Frame) -> Value:
    if not frame.results:
        return machine.lost()
    if len(frame.results) == 1:
        return frame.results[0][1]
    *earlier, (_, result) = frame.results
    for facts, value in reversed(earlier):
        condition: Number = 1
        for fact, holds in facts[frame.facts_outside :]:
            condition = both(condition, fact if holds else negate(fact))
        result = merge(condition, value, result) if isinstance(condition, Term) else value
    return result


def _convert(machine: Machine, convert: ir.Convert) -> Value:
    declared = machine.evaluate(convert.type)
    if isinstance(convert.value, ir.Braces):
        return initial_value(machine, declared, "", convert.value, 0)
    value = machine.evaluate(convert.value)
    is_object = type(value) is Cell and type(value.value) is Instance and value.name != "this"
    if convert.type is ir.UNKNOWN and is_object and isinstance(value, Cell) and not machine.host:
        # Through a pointer of another type, an object is filled in as bytes.
        forget(machine, value)
    return converted(machine, value, declared, line=convert.line)


def initial_value(machine: Machine, declared: Value, name: str, braces: ir.Braces, line: int) -> Value:
    if not braces.names:
        return construct(machine, declared, name, arguments_of(machine, braces.items, None, line))
    made, items = blank_value(machine, declared, name, machine.tick()), machine.evaluate(braces)
    if isinstance(made, Instance) and isinstance(items, Instance):
        fill(machine, made, items)
    return made


EVALUATORS: Handlers = {ir.Call: _call, ir.Convert: _convert}
