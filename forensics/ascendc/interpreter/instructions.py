"""From an instruction's arguments to a step of the trace: which bytes it reads and writes."""

from collections.abc import Sequence

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.machine import Machine
from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.interpreter.values import (
    GLOBAL_MEMORY,
    Buffer,
    Cell,
    Choice,
    Instance,
    Tensor,
    Type,
    Value,
    width,
)
from forensics.ascendc.symbolic.algebra import difference
from forensics.ascendc.symbolic.terms import Number, Term, add, combine, multiply
from forensics.ascendc.syntax import ir
from forensics.ascendc.vocabulary import BLOCK_BYTES, REPEAT_BYTES, Instruction, InstructionKind

_STREAMING = (InstructionKind.CONVERT, InstructionKind.ELEMENTWISE)


def note_instruction(machine: Machine, name: str, call: ir.Call, arguments: Sequence[Value]) -> None:
    """One step for each combination of tensors that the arguments may be."""
    for index, argument in enumerate(arguments):
        if type(argument) is Choice:
            before, after = arguments[:index], arguments[index + 1 :]
            machine.across(argument, lambda one: note_instruction(machine, name, call, [*before, one, *after]))  # noqa: B023
            return
    instruction = vocabulary.INSTRUCTIONS[name]
    step = machine.step(name, call.line, call.offset)
    step.kind = instruction.kind
    given = [pair for pair in zip(arguments, instruction.roles, strict=False) if pair[1] not in "-n"]
    operands = [Access(argument, role) for argument, role in given if type(argument) is Tensor]
    # Select's last source may be a scalar, which has no bytes to lose.
    needed = min(len(instruction.roles.replace("-", "").replace("n", "")), 3)
    step.unresolved = len(given) < needed or any(type(argument) is not Tensor for argument, _ in given[:needed])
    if not step.unresolved:
        if step.kind is InstructionKind.FILL:
            _note_fill(operands[0].tensor, arguments[1])
        elif step.kind is InstructionKind.GATHER:
            step.stays_in_block = operands[2].tensor.buffer.points_at_itself and operands[2].tensor.offset == 0
        _note_sharing(machine, step, [access.tensor for access in operands])
        operands = _measured(machine, step, instruction, operands, arguments)
    step.accesses = tuple([access for access in operands if access.tensor.buffer is not GLOBAL_MEMORY])


def _note_fill(tensor: Tensor, value: Value) -> None:
    """`Duplicate(offsets[8 * i], 32 * i, 8)` prepares a Gather that spreads each block's first element over it."""
    offset = tensor.offset
    tensor.buffer.points_at_itself = (
        type(value) is Term and type(offset) is Term and bool(value.operands) and not difference(value, offset)
    )


def _note_sharing(machine: Machine, step: Step, tensors: Sequence[Tensor]) -> None:
    for source in tensors[1:]:
        if source.buffer is tensors[0].buffer and step.kind is not InstructionKind.OTHER:
            machine.shared.casts_in_one_buffer |= step.kind is InstructionKind.CONVERT
            if step.kind is InstructionKind.CONVERT or source.offset is not tensors[0].offset:
                machine.aliased_steps.append(step)


def _measured(
    machine: Machine, step: Step, instruction: Instruction, operands: list[Access], arguments: Sequence[Value]
) -> list[Access]:
    roles, kind = instruction.roles, instruction.kind
    last = arguments[-1]
    if kind is InstructionKind.BROADCAST:
        return _broadcast(step, operands, arguments)
    if (
        kind in (InstructionKind.COPY, InstructionKind.PADDED_COPY)
        and len(arguments) > 2
        and type(arguments[2]) is Instance
    ):
        return _bursts(step, operands, arguments[2])
    if kind in _STREAMING and type(last) is Instance and len(arguments) == len(roles) + 2:
        return _strided(machine, step, operands, arguments)
    if roles[-1] != "n" or len(arguments) != len(roles) or not isinstance(last, int | Term):
        return operands
    step.count = last
    measured = [Access(tensor, role, None if role == "x" else tensor.bytes_of(last)) for tensor, role, _, _ in operands]
    if kind is InstructionKind.GATHER and len(measured) == 3 and isinstance(base := arguments[3], int | Term):
        table = measured[1].tensor
        measured[1] = Access(table._replace(offset=add(table.offset, base)), "x")
    return measured


def _numbers(parameters: Instance) -> list[Number | None]:
    return [cell.value if isinstance(cell.value, int | Term) else None for cell in parameters.fields.values()]


def _broadcast(step: Step, operands: list[Access], arguments: Sequence[Value]) -> list[Access]:
    """Each repeat spreads 8 elements over 8 blocks."""
    repeats, parameters = (*arguments[2:], None, None)[:2]
    if len(operands) != 2 or not isinstance(repeats, int | Term):
        return operands
    step.repeats = repeats
    is_dense = isinstance(parameters, Instance) and _numbers(parameters) in ([], [1, 8])
    written, read = operands
    return [
        written._replace(length=multiply(repeats, REPEAT_BYTES) if is_dense else None),
        read._replace(length=read.tensor.bytes_of(multiply(repeats, REPEAT_BYTES // BLOCK_BYTES))),
    ]


def _bursts(step: Step, operands: list[Access], parameters: Instance) -> list[Access]:
    numbers = _numbers(parameters)
    if len(numbers) not in (4, 5) or parameters.scope or len(operands) != 2:
        return operands
    bursts, length, source_gap, destination_gap = numbers[:4]
    if bursts is None or length is None:
        return operands
    step.repeats = bursts
    if step.kind is InstructionKind.COPY:
        length = multiply(length, BLOCK_BYTES)
    elif bursts != 1:
        length = combine("round up", length, BLOCK_BYTES)
    return [
        access._replace(length=multiply(bursts, length) if bursts == 1 or gap == 0 else None)
        for access, gap in zip(operands, (destination_gap, source_gap), strict=True)
    ]


def _strided(machine: Machine, step: Step, operands: list[Access], arguments: Sequence[Value]) -> list[Access]:
    """The form that takes a mask, repeats and strides. With full, dense repeats it is the form with a count."""
    mask, repeats, parameters = arguments[-3:]
    assert isinstance(parameters, Instance)
    streams = [access for access in operands if access.role != "x"]
    numbers = [number for number in _numbers(parameters) if number is not None]
    half = 3 if len(streams) == 3 or len(numbers) == 6 else 2
    numbers = numbers or [*[1] * half, *[8] * half]
    if len(numbers) < 2 * half or not isinstance(repeats, int | Term):
        return operands
    streams = [each._replace(strides=(numbers[index], numbers[half + index])) for index, each in enumerate(streams)]
    widths = [each for access in streams if isinstance(each := width(access.tensor.element), int)]
    if machine.read(machine.counts_by_mask) == 0:
        step.repeats = repeats
    if len(widths) == len(streams) and step.repeats is not None:
        pace = REPEAT_BYTES // max(widths)
        dense = [(1, pace * each // BLOCK_BYTES) for each in widths]
        if repeats == 1 and type(mask) is int and mask > 0 and all(a.strides and a.strides[0] == 1 for a in streams):
            step.count = min(mask, pace)
        elif mask == pace and [access.strides for access in streams] == dense:
            step.count = multiply(repeats, pace)
    if (count := step.count) is not None:
        streams = [Access(access.tensor, access.role, access.tensor.bytes_of(count)) for access in streams]
    return streams + [access for access in operands if access.role == "x"]


def note_untraced_use(machine: Machine, name: str, line: int, values: Sequence[Value]) -> None:
    """Code that is not followed got hold of these, and may read or write them."""
    if machine.watch and (tensors := [tensor for value in values for tensor in _tensors_in(value, 4)]):
        machine.step(name, line).accesses = tuple(Access(tensor, "?") for tensor in tensors)


def _tensors_in(value: Value, depth: int) -> list[Tensor]:
    if isinstance(value, Tensor):
        return [] if value.buffer is GLOBAL_MEMORY else [value]
    if isinstance(value, Buffer):
        return [Tensor(value, Type("uint8_t"), capacity=None, is_pointer=True)]
    inner: list[Value] = []
    if isinstance(value, Choice):
        inner = [value.then, value.otherwise]
    elif isinstance(value, Cell):
        inner = [value.value]
    elif isinstance(value, Instance):
        inner = [cell.value for cell in value.fields.values()]
    return [tensor for each in inner for tensor in _tensors_in(each, depth - 1)] if depth else []
