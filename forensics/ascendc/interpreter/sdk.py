"""What the SDK's own functions and methods do."""

from forensics.ascendc import pipes, vocabulary
from forensics.ascendc.instruction_set import INSTRUCTIONS
from forensics.ascendc.interpreter import signals
from forensics.ascendc.interpreter.instructions import note_global_fill, note_instruction, note_untraced_use
from forensics.ascendc.interpreter.machine import Arguments, Machine
from forensics.ascendc.interpreter.objects import element_of, forget
from forensics.ascendc.interpreter.trace import Access, Action, Signal, Step
from forensics.ascendc.interpreter.values import Buffer, Cell, Link, Memory, Region, Tensor, Value, width, word_of
from forensics.ascendc.symbolic.terms import INPUT, Number, Term, add, combine, multiply
from forensics.ascendc.syntax import ir

_QUEUE_ACTIONS = {
    vocabulary.ALLOC: Action.ALLOC,
    vocabulary.ENQUEUE: Action.ENQUEUE,
    vocabulary.DEQUEUE: Action.DEQUEUE,
    vocabulary.FREE: Action.FREE,
}


def sdk_function(machine: Machine, callee: ir.Name, call: ir.Call, given: Arguments) -> Value:
    """None if it is not one of the SDK's."""
    name, arguments = callee.name, given.values
    if name in vocabulary.ARITHMETIC and len(arguments) == 2 and not any(type(each) is Tensor for each in arguments):
        machine.note_homonym(call)
        return combine(vocabulary.ARITHMETIC[name], *map(machine.as_number, arguments))
    if name in ("InitGlobalMemory", "Fill") and arguments and type(arguments[0]) is Tensor and arguments[0].is_global:
        note_global_fill(machine, name, given, arguments[0])
        return 0
    if name in INSTRUCTIONS and not (callee.scope and callee.scope.name in vocabulary.REGISTER_NAMESPACES):
        if call.is_statement and arguments and not any(type(x) is Tensor and x.is_pointer for x in arguments[:2]):
            note_instruction(machine, name, call, given.types, arguments)
            return 0
        machine.note_homonym(call)
    if name == vocabulary.TILING_KEY_TEST and arguments:
        key = machine.keys_tested[machine.frame.place.file.path, call.offset] = machine.as_number(arguments[0])
        return combine("==", Term(INPUT, vocabulary.TILING_KEY), key)
    if name in vocabulary.STABLE_FUNCTIONS:
        return Term(INPUT, vocabulary.STABLE_FUNCTIONS[name])
    if _changes_state(machine, name, given):
        return 0
    return vocabulary.CONSTANT_FUNCTIONS.get(name) or signals.call(machine, name, given)


def _changes_state(machine: Machine, name: str, given: Arguments) -> bool:
    values = given.values
    if name in (vocabulary.COUNTER_MODE, vocabulary.NORMAL_MODE):
        machine.write(machine.counts_by_mask, int(name == vocabulary.COUNTER_MODE))
    elif name in (vocabulary.SET_MASK, "ResetMask"):
        # Two numbers are bits, unless the mode is to count.
        is_count = len(values) == 1 or (len(values) == 2 and machine.read(machine.counts_by_mask) == 1)
        machine.write(machine.mask, machine.as_number(values[-1]) if is_count else machine.lost())
    elif name == "swap" and len(given.places) == 2 and all(type(place) is Cell for place in given.places):
        for place, value in zip(given.places, reversed(values), strict=True):
            assert isinstance(place, Cell)
            machine.write(place, value)
    else:
        return False
    return True


def unknown_call(machine: Machine, name: str, given: Arguments) -> Term:
    """It may change what it gets a pointer to. A variable that is still 0 is likely there to take a result."""
    if not note_untraced_use(machine, name, given.line, given.values) and given.call and given.call.is_statement:
        machine.skip(name, given.line)
    for argument, place in zip(given.values, given.places, strict=False):
        if isinstance(argument, Cell):
            forget(machine, argument)
        elif argument == 0 and isinstance(place, Cell) and place.name:
            forget(machine, place)
    return machine.lost(name + "()")


def allocate(machine: Machine, buffer: Value, given: Arguments) -> Value:
    if not isinstance(buffer, Buffer):
        machine.skip(vocabulary.ALLOCATE, given.line)
        return 0
    size = machine.as_number(given.values[-1])
    if buffer.size.value is not None and not buffer.is_queue:
        buffer.block = machine.tick()
    buffer.link = Link(buffer.name, machine.frame.place.file.path, given.line, None)
    blocks = machine.as_number(given.values[1]) if len(given.values) > 2 else 1
    # Paths may differ on it.
    buffer.blocks = blocks if buffer.blocks in (0, blocks) else machine.lost()
    machine.write(buffer.size, size)
    whole = Tensor(buffer, element_of(machine, ()), capacity=size, link=buffer.link)
    machine.signal(vocabulary.ALLOCATE, given, Signal(Action.RESERVE, None, blocks, whole))
    return 0


def set_global(machine: Machine, cell: Value, given: Arguments) -> Value:
    if type(cell) is not Cell or type(tensor := cell.value) is not Tensor:
        return 0
    address = machine.as_number(given.values[0])
    # An offset in the address counts elements of a type that was not kept.
    key = (address, tensor.element if isinstance(address, Term) and address.operands else None)
    buffer = machine.global_memory.setdefault(key, Buffer(cell.short_name, Memory.GLOBAL, address=address))
    buffer.start = address
    is_sum = given.call and type(given.call.arguments[0]) is ir.Binary and given.call.arguments[0].operator == "+"
    if is_sum and isinstance(address, Term) and address.operator == "+":
        buffer.start = add(address.operands[0], tensor.bytes_of(address.operands[1]))
    size = tensor.bytes_of(machine.as_number(given.values[1])) if len(given.values) > 1 else None
    link = Link(cell.short_name, machine.frame.place.file.path, given.line, None)
    made = Tensor(buffer, tensor.element, capacity=size, link=link)
    machine.write(cell, made)
    step = machine.step(vocabulary.SET_GLOBAL, given.line, given.call.offset if given.call else -1)
    step.global_accesses = (Access(made._replace(buffer=Buffer(buffer.name, Memory.GLOBAL, address=address)), "-"),)
    return 0


def addressed(machine: Machine, space: str, types: tuple[Value, ...], address: Value, position: str = "") -> Tensor:
    """A tensor at a number, in memory that the code lays out itself."""
    if space not in machine.addressed:
        machine.addressed[space] = Buffer(space, Memory.ADDRESSED, positions=(position,))
    return Tensor(machine.addressed[space], element_of(machine, types), machine.as_number(address))


def buffer_method(machine: Machine, buffer: Buffer, name: str, given: Arguments) -> Value:
    size, arguments = machine.settled(buffer.size.value), given.values
    capacity = size if isinstance(size, int | Term) else None
    whole = Tensor(buffer, element_of(machine, given.types[-1:]), 0, buffer.block, capacity, None, buffer.link)
    if name in _QUEUE_ACTIONS:
        # A TBuf has these methods too, and there they do nothing.
        return _queue_method(machine, whole, name, given) if buffer.is_queue else whole
    if name not in (vocabulary.GET, vocabulary.GET_WITH_OFFSET):
        if name.startswith("Free"):
            machine.skip(name, given.line)
        return machine.lost()
    if not arguments:
        return whole
    start = machine.as_number(arguments[1]) if len(arguments) > 1 else 0
    region = Region(start, multiply(machine.as_number(arguments[0]), width(whole.element)))
    return whole._replace(offset=start, region=region)


def _queue_method(machine: Machine, whole: Tensor, name: str, given: Arguments) -> Tensor:
    buffer, action = whole.buffer, _QUEUE_ACTIONS[name]
    sent = given.values[0] if given.values else None
    if action is Action.FREE and isinstance(sent, Tensor) and sent.buffer.is_queue and sent.buffer is not buffer:
        # The block is released all the same, with this queue's event.
        machine.signal(name, given, Signal(Action.MISPLACE, tensor=whole))
        whole = sent
    if action is Action.ALLOC:
        block = machine.tick()
    elif action is Action.DEQUEUE:
        # With several blocks waiting, the order depends on paths and turns that the queue does not follow.
        block = buffer.waiting[0] if len(buffer.waiting) == 1 else -machine.tick()
        buffer.waiting.clear()
    else:
        block = sent.block if isinstance(sent, Tensor) and sent.buffer is whole.buffer else -machine.tick()
    if action is Action.ENQUEUE:
        buffer.waiting.append(block)
    event = pipes.queue_event(tuple(map(word_of, given.types[:2])) if len(given.types) > 1 else buffer.positions)
    if event and action in (Action.ALLOC, Action.FREE):
        event = event[1], event[0]
    tensor = whole._replace(block=block)
    machine.signal(name, given, Signal(action, event, tensor=tensor))
    return tensor


def tensor_method(machine: Machine, tensor: Tensor, name: str, given: Arguments) -> Value:
    arguments = given.values
    if name == vocabulary.REINTERPRET:
        return Tensor(tensor.buffer, element_of(machine, given.types), *tensor[2:])
    if name == vocabulary.ADDRESS and not tensor.is_global:
        return tensor._replace(is_pointer=True, offset=_offset_of(machine, tensor, arguments[0] if arguments else 0))
    if name == vocabulary.SET_VALUE and len(arguments) == 2:
        tensor.buffer.points_at_itself = _swaps_neighbours(*arguments)
    if name in (vocabulary.GET_VALUE, vocabulary.SET_VALUE) and arguments:
        element = tensor._replace(offset=_offset_of(machine, tensor, arguments[0]))
        _note_scalar(machine, name, given, Access(element, "x" if name[0] == "G" else "d", width(tensor.element)))
    value = Term(INPUT, f"{name}()#{machine.tick()}") if tensor.is_global else machine.lost(name + "()")
    if name == vocabulary.GET_SIZE and tensor.is_global:
        _note_scalar(machine, name, given, Access(tensor, "-")).value = value
    value.largest = vocabulary.LARGEST.get(getattr(tensor.element, "name", ""), 0) * (name == vocabulary.GET_VALUE)
    return value


def _offset_of(machine: Machine, tensor: Tensor, index: Value) -> Number:
    return add(tensor.offset, tensor.bytes_of(machine.as_number(index)))


def _note_scalar(machine: Machine, name: str, given: Arguments, access: Access) -> Step:
    step = machine.step(name, given.line, given.call.offset if given.call else -1)
    step.pipe = pipes.Pipe.SCALAR
    step.accesses, step.global_accesses = ((), (access,)) if access.tensor.is_global else ((access,), ())
    return step


def _swaps_neighbours(index: Value, value: Value) -> bool:
    """`offsets.SetValue(i, i ^ 1)` prepares a Gather that exchanges the elements of each pair."""
    return isinstance(value, Term) and value.operator == "^" and value.operands == (index, 1)
