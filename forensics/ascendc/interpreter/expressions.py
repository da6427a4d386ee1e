"""The value of each kind of expression but a call."""

from forensics.ascendc import vocabulary
from forensics.ascendc.instruction_set import OPERATORS
from forensics.ascendc.interpreter.call_summaries import note_assignment
from forensics.ascendc.interpreter.instructions import note_untraced_use, tensors_in
from forensics.ascendc.interpreter.machine import Arguments, Handlers, Machine
from forensics.ascendc.interpreter.names import ELEMENT_TYPES, outer_name, same_type
from forensics.ascendc.interpreter.objects import copied, field, find_variable, forget, narrowed
from forensics.ascendc.interpreter.sdk import tensor_method
from forensics.ascendc.interpreter.trace import Access
from forensics.ascendc.interpreter.values import (
    Cell,
    Choice,
    Handle,
    Instance,
    Tensor,
    Type,
    Value,
    is_lost,
    merge,
    width,
)
from forensics.ascendc.pipes import Pipe
from forensics.ascendc.symbolic.terms import INPUT, Narrowing, Number, Term, add, both, combine, either, negate
from forensics.ascendc.syntax import ir

_MOST_ITEMS_CHOSEN = 4
_ARITHMETIC = frozenset("+-*/%")


def locate(machine: Machine, expression: ir.Expression) -> Cell | Value:
    """The variable that an expression names. If it names none, its value in a variable of its own."""
    if type(expression) is ir.Name:
        if expression.name != "this" and (cell := find_variable(machine, expression)):
            return cell
    elif type(expression) is ir.Member:
        return _locate_member(machine, machine.evaluate(expression.target), expression.name)
    elif type(expression) is ir.Index:
        return _locate_item(machine, machine.evaluate(expression.target), expression.index)
    elif type(expression) is ir.Unary and expression.operator == "*":
        pointer = machine.evaluate(expression.operand)
        return pointer if isinstance(pointer, Cell) else _item(machine, pointer, 0)
    return Cell("", machine.evaluate(expression), machine.clock)


# These stand apart because a function that holds a lambda is slower on every path.
def _locate_member(machine: Machine, target: Value, name: str) -> Value:
    if type(target) is Instance or type(target) is Cell:
        return field(machine, target, name)
    return machine.across(target, lambda on: field(machine, on, name))


def _locate_item(machine: Machine, target: Value, position: ir.Expression) -> Value:
    return machine.across(target, lambda on: _item(machine, on, position))


def _item(machine: Machine, target: Value, position: ir.Expression) -> Value:
    if type(target) is Cell:
        target = machine.read(target)
    if type(target) is Tensor:
        return Cell("", _advanced(machine, target, position), machine.clock)
    index = machine.number(position)
    if type(target) is Term:
        return field(machine, target, f"[{index}]")
    if type(target) is not Instance:
        return None
    if isinstance(index, int):
        return target.fields.get(str(index))
    *others, chosen = list[Value](target.fields.values()) or [None]
    if isinstance(chosen, Cell) and isinstance(chosen.value, Instance):
        # Choosing among objects would double the work of each access to a field, so the array is given up.
        for cell in target.fields.values():
            machine.write(cell, machine.lost(cell.name))
    if isinstance(chosen, Cell) and is_lost(chosen.value):
        are_all_lost = all(is_lost(cell.value) for cell in target.fields.values())
        return field(machine, chosen.value, f"[{index}]") if are_all_lost else None
    if len(others) >= _MOST_ITEMS_CHOSEN:
        return None
    for number, other in reversed(list(enumerate(others))):
        if isinstance(condition := combine("==", index, number), Term):
            chosen = merge(condition, other, chosen)
    return chosen


def _advanced(machine: Machine, tensor: Tensor, position: ir.Expression) -> Tensor:
    distance = tensor.bytes_of(machine.number(position))
    return Tensor(tensor.buffer, tensor.element, add(tensor.offset, distance), *tensor[3:])


def contents(machine: Machine, place: Value) -> Value:
    """What `locate` found."""
    if type(place) is Cell:
        return machine.read(place)
    if type(place) is Choice:
        return machine.across(place, lambda cell: contents(machine, cell))
    return machine.lost()


def _name(machine: Machine, name: ir.Name) -> Value:
    frame, cell = machine.frame, None
    if name.scope is None:
        cell = frame.variables.get(name.name) or (frame.this.fields.get(name.name) if frame.this else None)
    if cell is None and name.name in ELEMENT_TYPES:
        return ELEMENT_TYPES[name.name]
    if cell := cell or (find_variable(machine, name) if frame.this else None):
        value = cell.value
        is_plain = value.operator != "?" if type(value) is Term else value is not None and type(value) is not Choice
        return value if is_plain else machine.read(cell)
    if name.name == "this":
        return Cell("this", machine.frame.this)
    return outer_name(machine, name)


def _member(machine: Machine, member: ir.Member) -> Value:
    target = machine.evaluate(member.target)
    if type(target) is Choice:
        return machine.across(target, lambda on: contents(machine, field(machine, on, member.name)))
    cell = field(machine, target, member.name)
    return machine.read(cell) if cell else machine.lost()


def _index(machine: Machine, index: ir.Index) -> Value:
    target = machine.evaluate(index.target)
    if type(target) is Tensor:
        return _advanced(machine, target, index.index)
    if machine.host and (type(target) is Handle or (type(target) is Instance and target.structure)):
        given = Arguments((), [machine.evaluate(index.index)], (), 0)
        item = machine.host.call(machine, target, "GetDim" if type(target) is Handle else "at", given)
        return machine.lost() if item is None else item
    return machine.across(target, lambda on: contents(machine, _item(machine, on, index.index)))


def _size_of(machine: Machine, operand: ir.Expression) -> Value:
    place = locate(machine, operand) if type(operand) is ir.Name else Cell("", machine.evaluate(operand))
    # A template's parameter is as old as can be, unlike a variable.
    is_type = type(operand) is ir.Name and type(place) is Cell and not (place.name and place.born)
    if type(place) is Cell and place.largest:
        return -(-place.largest.bit_length() // 8)
    return machine.across(
        contents(machine, place) if type(place) is Cell and place.name else getattr(place, "value", None),
        lambda each: width(each) if type(each) is Type or (type(each) is Term and is_type) else machine.lost(),
    )


def _unary(machine: Machine, unary: ir.Unary) -> Value:
    operator = unary.operator
    if operator == "sizeof":
        return _size_of(machine, unary.operand)
    if operator == "&":
        return locate(machine, unary.operand)
    if operator == "*":
        pointer = machine.evaluate(unary.operand)
        return machine.read(pointer) if isinstance(pointer, Cell) else pointer
    if operator == "defined":
        name = unary.operand.name if isinstance(unary.operand, ir.Name) else ""
        return 1 if name.startswith(vocabulary.DTYPE_PREFIXES) else Term(INPUT, f"defined({name})")
    operand = machine.number(unary.operand)
    if operator == "!":
        return negate(operand)
    return operand if operator == "+" else combine("-", 0 if operator == "-" else -1, operand)


def _binary(machine: Machine, binary: ir.Binary) -> Value:
    operator = binary.operator
    if operator in ("&&", "||"):
        first = machine.decide(machine.number(binary.left))
        if type(first) is int and bool(first) == (operator == "||"):
            return int(bool(first))
        return (both if operator == "&&" else either)(first, machine.number(binary.right))
    # This is `evaluate`, written out for the commonest of expressions.
    left, right, evaluators = binary.left, binary.right, machine.evaluators
    one = left if type(left) is int else evaluators[type(left)](machine, left)
    other = right if type(right) is int else evaluators[type(right)](machine, right)
    result = _operate(machine, operator, one, other)
    if type(result) is not Term or operator not in _ARITHMETIC:
        return result
    sizes = _promoted(left, one), _promoted(right, other)
    largest = max(sizes) if all(sizes) else 0
    if operator == "*" and 0 < largest <= vocabulary.UINT32_MAX:
        return result.retyped(largest, Narrowing(largest, machine.frame.place.file.path, binary.line))
    return result if result.largest == largest else result.retyped(largest)


def _promoted(written: ir.Expression, value: Value) -> int:
    """The end of the type in which an operand takes part. That of a named constant is not kept."""
    if type(written) is int:
        return vocabulary.INT32_MAX if written <= vocabulary.INT32_MAX else 0
    return max(value.largest, vocabulary.INT32_MAX) if type(value) is Term and value.largest else 0


def _operate(machine: Machine, operator: str, left: Value, right: Value) -> Value:
    if operator == ",":
        return right
    if (type(left) is int or type(left) is Term) and (type(right) is int or type(right) is Term):
        result = combine(operator, left, right)
        return machine.lost() if type(result) is int and abs(result) >> 64 else result
    if operator in ("==", "!=") and Type in (type(left), type(right)):
        same = same_type(left, right)
        return same if operator == "==" else negate(same)
    if machine.host and operator in ("==", "!=") and 0 in (left, right):
        return combine(operator, machine.as_number(left), machine.as_number(right))
    if type(left) is Tensor and left.is_pointer:
        # The pointer may have been cast, so the size of its step is not known.
        return left if right == 0 else left._replace(offset=add(left.offset, machine.lost()))
    return machine.lost()


def _conditional(machine: Machine, choice: ir.Conditional) -> Value:
    condition = machine.number(choice.condition)
    value: Value = machine.branch(
        condition, lambda: machine.evaluate(choice.then), lambda: machine.evaluate(choice.otherwise)
    )
    return value


def _is_vector_operation(machine: Machine, assign: ir.Assign, binary: ir.Binary) -> bool:
    """`a = b + c` is an instruction if they are tensors. If so, it is noted."""
    cell = find_variable(machine, assign.target) if type(assign.target) is ir.Name else None
    tensor = cell and cell.value
    if type(tensor) is not Tensor or tensor.is_pointer or binary.operator not in OPERATORS:
        return False
    step = machine.step(OPERATORS[binary.operator], assign.line)
    sources = tensors_in([machine.evaluate(binary.left), machine.evaluate(binary.right)])
    step.pipe, step.accesses = Pipe.VECTOR, (Access(tensor, "d"), *(Access(each, "x") for each in sources))
    return True


def _assign(machine: Machine, assign: ir.Assign) -> Value:
    target = assign.target
    if type(assign.value) is ir.Binary and _is_vector_operation(machine, assign, assign.value):
        return machine.evaluate(target)
    value = machine.evaluate(assign.value)
    if type(target) is ir.Call and len(target.arguments) == 1 and not assign.operator:
        tensor, index = machine.evaluate(target.callee), machine.evaluate(target.arguments[0])
        if type(tensor) is Tensor:
            tensor_method(machine, tensor, vocabulary.SET_VALUE, Arguments((), [index], (), assign.line))
        return value
    place = locate(machine, assign.target)
    if place is None and type(assign.target) is ir.Index:
        # Any item of the array may be the one.
        array = locate(machine, assign.target.target)
        for cell in array.value.fields.values() if type(array) is Cell and type(array.value) is Instance else ():
            forget(machine, cell)
    if type(place) is Cell:
        return _store(machine, place, assign, value)
    return machine.across(place, lambda cell: _store(machine, cell, assign, value) if type(cell) is Cell else value)


def _store(machine: Machine, cell: Cell, assign: ir.Assign, value: Value) -> Value:
    before = machine.read(cell)
    if assign.operator:
        value = _operate(machine, assign.operator, before, value)
    elif type(value) is Instance:
        if value.is_array and type(before) is Instance and type(assign.value) is ir.Braces:
            fill(machine, before, value)
            return before
        value = copied(machine, value, cell.name, cell.born)
    elif type(before) is Tensor and type(value) is Term:
        forget(machine, cell)
        return cell.value
    if not cell.name and type(before) is Tensor:
        # An element, through a raw pointer.
        note_untraced_use(machine, "=", assign.line, [before])
        return value
    if cell.largest:
        value = narrowed(machine, value, cell.largest, assign.line)
    name, this = cell.short_name, machine.frame.this
    if this and this.fields.get(name) is cell:
        note_assignment(machine, this, name, before, value)
    machine.write(cell, machine.label(value, name, assign.line))
    return before if assign.postfix else value


def fill(machine: Machine, instance: Instance, items: Instance) -> None:
    """Set an object's fields from braces, by name or in order."""
    order = list(instance.fields)
    if instance.scope:
        order = [name for name in instance.scope.definition.members if field(machine, instance, name)]
    for key, item in items.fields.items():
        name = order[int(key)] if key.isdigit() and int(key) < len(order) else key
        if cell := field(machine, instance, name):
            if type(item.value) is Instance and item.value.is_array and type(cell.value) is Instance:
                fill(machine, cell.value, item.value)
            else:
                machine.write(cell, item.value)


def _braces(machine: Machine, braces: ir.Braces) -> Value:
    born = machine.tick()
    names = braces.names or map(str, range(len(braces.items)))
    fields = {name: Cell(name, machine.evaluate(item), born) for name, item in zip(names, braces.items, strict=True)}
    return Instance("", born, None, fields, is_array=True)


def _note_opaque(machine: Machine, opaque: ir.Opaque) -> None:
    cells = {name: cell for name in opaque.names if (cell := find_variable(machine, ir.Name(name)))}
    step = machine.skip("", opaque.line) if opaque.stored is None else machine.step("", opaque.line)
    step.pipe = None if opaque.stored is None else Pipe.VECTOR
    step.accesses = tuple(
        Access(tensor, "!" if name in (opaque.stored or ()) else "?")
        for name, cell in cells.items()
        for tensor in tensors_in([cell.value])
    )


def _opaque(machine: Machine, opaque: ir.Opaque) -> Number:
    if opaque.names:
        _note_opaque(machine, opaque)
    for name in opaque.assigned:
        cell = find_variable(machine, ir.Name(name))
        if cell and not (type(cell.value) is Tensor and cell.value.is_pointer):
            forget(machine, cell)
    return machine.lost()


EVALUATORS: Handlers = {
    ir.Name: _name,
    ir.Member: _member,
    ir.Index: _index,
    ir.Unary: _unary,
    ir.Binary: _binary,
    ir.Conditional: _conditional,
    ir.Assign: _assign,
    ir.Braces: _braces,
    ir.Opaque: _opaque,
}
