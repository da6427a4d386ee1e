"""What the SDK's own functions and methods do."""

from collections.abc import Sequence

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.instructions import note_instruction, note_untraced_use
from forensics.ascendc.interpreter.machine import Arguments, Machine
from forensics.ascendc.interpreter.objects import element_of, forget
from forensics.ascendc.interpreter.trace import Access
from forensics.ascendc.interpreter.values import GLOBAL_MEMORY, Buffer, Cell, Link, Memory, Region, Tensor, Value, width
from forensics.ascendc.symbolic.terms import INPUT, Number, Term, add, combine, multiply
from forensics.ascendc.syntax import ir


def sdk_function(machine: Machine, callee: ir.Name, call: ir.Call, arguments: Sequence[Value]) -> Value:
    """None if it is not one of the SDK's."""
    name = callee.name
    if name in vocabulary.ARITHMETIC and len(arguments) == 2 and not any(type(each) is Tensor for each in arguments):
        machine.note_homonym(call)
        return combine(vocabulary.ARITHMETIC[name], *map(machine.as_number, arguments))
    if name in vocabulary.INSTRUCTIONS and not (callee.scope and callee.scope.name in vocabulary.REGISTER_NAMESPACES):
        if len(arguments) > 1 and not any(type(each) is Tensor and each.is_pointer for each in arguments[:2]):
            note_instruction(machine, name, call, arguments)
            return 0
        machine.note_homonym(call)
    if name == vocabulary.TILING_KEY_TEST and arguments:
        return combine("==", Term(INPUT, vocabulary.TILING_KEY), machine.as_number(arguments[0]))
    if name in (vocabulary.COUNTER_MODE, vocabulary.NORMAL_MODE):
        machine.write(machine.counts_by_mask, int(name == vocabulary.COUNTER_MODE))
        return 0
    if name in vocabulary.STABLE_FUNCTIONS:
        return Term(INPUT, f"{name}()")
    return vocabulary.CONSTANT_FUNCTIONS.get(name)


def unknown_call(machine: Machine, name: str, given: Arguments) -> Term:
    """It may change what it gets a pointer to. A variable that is still 0 is likely there to take a result."""
    note_untraced_use(machine, name, given.line, given.values)
    for argument, place in zip(given.values, given.places, strict=False):
        if isinstance(argument, Cell):
            forget(machine, argument)
        elif argument == 0 and isinstance(place, Cell) and place.name:
            forget(machine, place)
    return machine.lost(name + "()")


def allocate(machine: Machine, buffer: Value, size: Value, line: int) -> Value:
    if isinstance(buffer, Buffer):
        buffer.link = Link(buffer.name, machine.frame.place.file.path, line, None)
        machine.write(buffer.size, machine.as_number(size))
    return 0


def addressed(machine: Machine, space: str, types: tuple[Value, ...], address: Value) -> Tensor:
    """A tensor at a number, in memory that the code lays out itself."""
    if space not in machine.addressed:
        machine.addressed[space] = Buffer(space, Memory.ADDRESSED)
    return Tensor(machine.addressed[space], element_of(machine, types), machine.as_number(address))


def buffer_method(
    machine: Machine, buffer: Buffer, name: str, types: tuple[Value, ...], arguments: Sequence[Value]
) -> Value:
    if name == vocabulary.ENQUEUE:
        sent = arguments[0] if arguments else None
        buffer.waiting.append(sent.block if isinstance(sent, Tensor) else -machine.tick())
        return 0
    size = machine.settled(buffer.size.value)
    capacity = size if isinstance(size, int | Term) else None
    whole = Tensor(buffer, element_of(machine, types[-1:]), 0, 0, capacity, None, buffer.link)
    if name == vocabulary.ALLOC:
        return whole._replace(block=machine.tick())
    if name == vocabulary.DEQUEUE:
        # With several blocks waiting, the order depends on paths and turns that the queue does not follow.
        block = buffer.waiting[0] if len(buffer.waiting) == 1 else -machine.tick()
        buffer.waiting.clear()
        return whole._replace(block=block)
    if name not in (vocabulary.GET, vocabulary.GET_WITH_OFFSET):
        return 0 if name == vocabulary.FREE else machine.lost()
    if not arguments:
        return whole
    start = machine.as_number(arguments[1]) if len(arguments) > 1 else 0
    region = Region(start, multiply(machine.as_number(arguments[0]), width(whole.element)))
    return whole._replace(offset=start, region=region)


def tensor_method(
    machine: Machine, tensor: Tensor, name: str, types: tuple[Value, ...], arguments: Sequence[Value], line: int
) -> Value:
    if name == vocabulary.REINTERPRET:
        return Tensor(tensor.buffer, element_of(machine, types), *tensor[2:])
    if tensor.buffer is GLOBAL_MEMORY:
        return Term(INPUT, f"{name}()#{machine.tick()}")
    if name == vocabulary.ADDRESS:
        return tensor._replace(is_pointer=True)
    if name == vocabulary.SET_VALUE and len(arguments) == 2:
        tensor.buffer.points_at_itself = _swaps_neighbours(*arguments)
    if name in (vocabulary.GET_VALUE, vocabulary.SET_VALUE) and arguments and machine.watch:
        size: Number = width(tensor.element)
        element = tensor._replace(offset=add(tensor.offset, multiply(machine.as_number(arguments[0]), size)))
        machine.step(name, line).accesses = (Access(element, "x" if name == vocabulary.GET_VALUE else "d", size),)
    return machine.lost(name + "()")


def _swaps_neighbours(index: Value, value: Value) -> bool:
    """`offsets.SetValue(i, i ^ 1)` prepares a Gather that exchanges the elements of each pair."""
    return isinstance(value, Term) and value.operator == "^" and value.operands == (index, 1)
