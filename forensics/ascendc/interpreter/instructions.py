"""From an instruction's arguments to a step of the trace: what it reads and writes, and on which pipe."""

from collections.abc import Iterable, Sequence

from forensics.ascendc import pipes
from forensics.ascendc.instruction_set import (
    HIGH_LEVEL_UNARY,
    INSTRUCTIONS,
    MATRIX_FILLS,
    WITH_SCALAR,
    Instruction,
    InstructionKind,
)
from forensics.ascendc.interpreter.lengths import measured
from forensics.ascendc.interpreter.machine import Arguments, Machine
from forensics.ascendc.interpreter.trace import Access, Action, Signal, Step
from forensics.ascendc.interpreter.values import Buffer, Cell, Choice, Instance, Memory, Tensor, Type, Value
from forensics.ascendc.pipes import Pipe
from forensics.ascendc.symbolic.algebra import difference
from forensics.ascendc.symbolic.terms import Term
from forensics.ascendc.syntax import ir

_COPIES = (InstructionKind.COPY, InstructionKind.PADDED_COPY)
_FILL_SCRATCH = "the scratch of InitGlobalMemory"


def note_instruction(
    machine: Machine, name: str, call: ir.Call, types: Sequence[Value], arguments: Sequence[Value]
) -> None:
    """One step for each combination of tensors that the arguments may be."""
    for index, argument in enumerate(arguments):
        if type(argument) is Choice:
            before, after = arguments[:index], arguments[index + 1 :]
            machine.across(argument, lambda one: note_instruction(machine, name, call, types, [*before, one, *after]))  # noqa: B023
            return
    instruction = _form(name, types, arguments)
    step = machine.step(name, call.line, call.offset)
    step.kind, step.pipe = instruction.kind, instruction.pipe
    given = [pair for pair in zip(arguments, instruction.roles, strict=False) if pair[1] not in "-n?"]
    operands = [Access(argument, role) for argument, role in given if type(argument) is Tensor]
    # A third operand of these may be a scalar or a count, which has no bytes to lose.
    needed = given[: 2 if instruction.kind is InstructionKind.HIGH_LEVEL else 3]
    is_short = len(arguments) < min(len(instruction.roles.rstrip("-n")), 2)
    step.unresolved = is_short or any(type(argument) is not Tensor for argument, _ in needed)
    if not step.unresolved and instruction.kind is not InstructionKind.OTHER:
        _note_offsets(step, operands, arguments)
        _note_sharing(machine, step, [access.tensor for access in operands])
        operands = measured(machine, step, instruction, operands, types, arguments)
    step.pipe = step.pipe or _pipe(step, operands, arguments)
    roles = instruction.roles.ljust(len(arguments), "?")
    unlisted = (each for each, role in zip(arguments, roles, strict=False) if role in "-n?" or type(each) is not Tensor)
    operands += [Access(tensor, "?") for tensor in tensors_in(unlisted)]
    step.accesses = tuple([access for access in operands if not access.tensor.is_global])
    step.global_accesses = tuple([access for access in operands if access.tensor.is_global])


def _form(name: str, types: Sequence[Value], arguments: Sequence[Value]) -> Instruction:
    """The overload that these arguments select."""
    instruction = INSTRUCTIONS[name]
    _, second, third = (type(each) is Tensor for each in (*arguments, 0, 0)[:3])
    if name == "Exp" and (third or len(types) > 2 or (len(types) == 2 and types[1] not in (0, 1))):
        instruction = HIGH_LEVEL_UNARY
    roles = instruction.roles
    if instruction is HIGH_LEVEL_UNARY and third:
        roles = "dstn"
    elif name in WITH_SCALAR and third:
        is_first = any(type(each) is Instance and next(iter(each.fields.values())).value == 0 for each in types)
        roles = "d-sn" if not second else "desn" if is_first else "dsen"
    elif name.startswith("Shift") and third:
        roles = "dssn"
    elif name == "Duplicate" and second:
        roles = "den"
    elif name == "Compare" and not third and len(arguments) == 5 and type(arguments[-1]) is Instance:
        roles = "xx"
    elif name == "Select" and len(arguments) == 5:
        return Instruction(InstructionKind.OTHER, "dxx")
    elif name == "DeInterleave" and len(arguments) == 4:
        roles = "ddx"
    return instruction if roles is instruction.roles else Instruction(instruction.kind, roles, instruction.pipe)


def _pipe(step: Step, operands: Sequence[Access], arguments: Sequence[Value]) -> Pipe | None:
    spaces = [access.tensor.buffer.space for access in operands]
    if step.kind is InstructionKind.PADDED_COPY and spaces == [pipes.UB] and len(arguments) > 1:
        # Its other side, which was not traced, is global memory.
        return Pipe.MTE2 if type(arguments[0]) is Tensor else Pipe.MTE3
    if step.kind in _COPIES:
        return None if step.unresolved else pipes.copy_pipe(spaces[0], spaces[1])
    if step.name in MATRIX_FILLS and spaces:
        return {pipes.L1: Pipe.MTE2, "L0A": Pipe.MTE1, "L0B": Pipe.MTE1}.get(spaces[0])
    if step.name.startswith("Load") and len(spaces) > 1:
        return {pipes.GM: Pipe.MTE2, pipes.L1: Pipe.MTE1}.get(spaces[1])
    return None


def _note_offsets(step: Step, operands: Sequence[Access], arguments: Sequence[Value]) -> None:
    """`Duplicate(offsets[8 * i], 32 * i, 8)` prepares a Gather that spreads each block's first element over it."""
    if step.kind is InstructionKind.FILL:
        tensor, value = operands[0].tensor, arguments[1] if len(arguments) > 1 else None
        step.value = value if isinstance(value, int | Term) else None
        is_moving = type(value) is Term and type(tensor.offset) is Term and bool(value.operands)
        tensor.buffer.points_at_itself = is_moving and isinstance(value, Term) and not difference(value, tensor.offset)
    elif step.kind is InstructionKind.GATHER and len(operands) > 2:
        step.stays_in_block = operands[2].tensor.buffer.points_at_itself and operands[2].tensor.offset == 0


def _note_sharing(machine: Machine, step: Step, tensors: Sequence[Tensor]) -> None:
    for source in tensors[1:]:
        if source.buffer is tensors[0].buffer:
            machine.shared.casts_in_one_buffer |= step.kind is InstructionKind.CONVERT
            if step.kind is InstructionKind.CONVERT or source.offset != tensors[0].offset:
                machine.aliased_steps.append(step)


def note_global_fill(machine: Machine, name: str, given: Arguments, tensor: Tensor) -> None:
    """It fills hidden memory on the chip and copies that out. Filling it with the same value again harms nothing."""
    buffer = machine.addressed.setdefault(_FILL_SCRATCH, Buffer(_FILL_SCRATCH, Memory.OWN))
    scratch, offset = Tensor(buffer, tensor.element), given.call.offset if given.call else -1
    value = given.values[-1]
    # A floating-point value is not followed, and is nearly always 0.
    value = value if type(value) is int else 0
    if buffer.size.value != value:
        fill = machine.step(name, given.line, offset)
        fill.pipe, fill.accesses = Pipe.VECTOR, (Access(scratch, "d"),)
    machine.write(buffer.size, value)
    for action in (Action.ENQUEUE, Action.DEQUEUE):
        machine.signal(name, given, Signal(action, (Pipe.VECTOR, Pipe.MTE3), tensor=scratch))
    store = machine.step(name, given.line, offset)
    length = tensor.bytes_of(machine.as_number(given.values[1])) if len(given.values) > 2 else None
    store.pipe, store.accesses = Pipe.MTE3, (Access(scratch, "s"),)
    store.global_accesses = (Access(tensor, "d", length),)


def note_untraced_use(machine: Machine, name: str, line: int, values: Sequence[Value]) -> bool:
    """Code that is not followed got hold of these, and may read or write them. False if they hold no tensor."""
    if tensors := tensors_in(values):
        machine.skip(name, line).accesses = tuple(Access(tensor, "?") for tensor in tensors)
    return bool(tensors)


def tensors_in(values: Iterable[Value], depth: int = 4) -> list[Tensor]:
    """Those on the chip."""
    found: list[Tensor] = []
    for value in values if depth >= 0 else ():
        if type(value) is Tensor:
            found += [] if value.is_global else [value]
        elif type(value) is Buffer:
            found.append(Tensor(value, Type("uint8_t"), is_pointer=True))
        elif type(value) is Choice:
            found += tensors_in([value.then, value.otherwise], depth - 1)
        elif type(value) is Cell:
            found += tensors_in([value.value], depth - 1)
        elif type(value) is Instance and not value.structure:
            found += tensors_in([cell.value for cell in value.fields.values()], depth - 1)
    return found
