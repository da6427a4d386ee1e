"""How far an instruction reaches into each operand, from its count or its parameters."""

from collections.abc import Sequence

from forensics.ascendc.instruction_set import MOST_REPEATS, STRUCTURES, Instruction, InstructionKind
from forensics.ascendc.interpreter.machine import Machine
from forensics.ascendc.interpreter.trace import Access, Parameter, Step
from forensics.ascendc.interpreter.values import Instance, Value, width, word_of
from forensics.ascendc.symbolic.terms import Number, Term, add, combine, multiply
from forensics.ascendc.vocabulary import BLOCK_BYTES, REPEAT_BYTES

_STREAMING = (InstructionKind.CONVERT, InstructionKind.ELEMENTWISE)
_MASKED = (*_STREAMING, InstructionKind.FILL)
_STREAMS = "dms"


def measured(
    machine: Machine,
    step: Step,
    instruction: Instruction,
    operands: list[Access],
    types: Sequence[Value],
    arguments: Sequence[Value],
) -> list[Access]:
    roles, kind = instruction.roles, instruction.kind
    if kind is InstructionKind.BROADCAST:
        return _broadcast(step, operands, arguments)
    if kind in (InstructionKind.COPY, InstructionKind.PADDED_COPY) and type((*arguments, 0)[2]) is Instance:
        return _bursts(step, operands, arguments, any(word_of(each) == "Compact" for each in types))
    # With `isSetMask` false, the count or mask that is written is a placeholder.
    position = 2 if kind is InstructionKind.CONVERT else 1
    is_set_outside = kind in _MASKED and len(types) > position and types[position] == 0
    strides = _strides(step, roles, arguments)
    if strides is not None:
        mask = machine.read(machine.mask) if is_set_outside else arguments[len(roles) - 1]
        return _strided(machine, step, operands, mask, arguments[len(roles)], strides)
    if "n" not in roles or len(arguments) != len(roles):
        return operands
    count = machine.read(machine.mask) if is_set_outside else arguments[roles.index("n")]
    if not isinstance(count, int | Term):
        return operands
    step.count = count
    operands = [_counted(access, count) for access in operands]
    if kind is InstructionKind.GATHER and len(operands) == 3 and isinstance(base := arguments[3], int | Term):
        step.table_base = base
    return operands


def _counted(access: Access, count: Number) -> Access:
    tensor, role = access.tensor, access.role
    if role in _STREAMS:
        return Access(tensor, role, tensor.bytes_of(count))
    return Access(tensor, role, {"e": tensor.bytes_of(1), "k": combine("divide up", count, 8)}.get(role))


def _numbers(step: Step, parameters: Value, structure: str) -> list[Number] | None:
    """The fields of a structure, which may be written as bare braces. The narrow ones are noted in the step."""
    if not isinstance(parameters, Instance) or parameters.scope:
        return None
    fields = STRUCTURES[parameters.structure or structure]
    given = [cell.value for cell in parameters.fields.values()]
    numbers = [each for each in given if isinstance(each, int | Term)] or [default for default, _ in fields.values()]
    if len(numbers) < max(len(given), len(fields)) or (not parameters.structure and not parameters.is_array):
        return None
    pairs = zip(fields.items(), numbers, strict=False)
    step.parameters += tuple([Parameter(name, value, largest) for (name, (_, largest)), value in pairs if largest])
    return numbers[: len(fields)]


def _broadcast(step: Step, operands: list[Access], arguments: Sequence[Value]) -> list[Access]:
    """Each repeat spreads 8 elements over 8 blocks."""
    repeats, parameters = (*arguments[2:], None, None)[:2]
    if len(operands) != 2 or not isinstance(repeats, int | Term):
        return operands
    step.repeats, step.parameters = repeats, (Parameter("repeatTime", repeats, MOST_REPEATS),)
    is_dense = _numbers(step, parameters, "BrcbRepeatParams") == [1, 8]
    written, read = operands
    return [
        written._replace(length=multiply(repeats, REPEAT_BYTES) if is_dense else None),
        read._replace(length=read.tensor.bytes_of(multiply(repeats, REPEAT_BYTES // BLOCK_BYTES))),
    ]


def _bursts(step: Step, operands: list[Access], arguments: Sequence[Value], is_compact: bool) -> list[Access]:
    parameters = arguments[2]
    assert isinstance(parameters, Instance)
    is_padded = step.kind is InstructionKind.PADDED_COPY
    # Bare braces with more fields are one of the structures that change the layout.
    if len(parameters.fields) not in (4, 4 + is_padded) or len(operands) != 2:
        return operands
    numbers = _numbers(step, parameters, "DataCopyExtParams" if is_padded else "DataCopyParams")
    if numbers is None or len(numbers) != 4:
        return operands
    step.repeats, length, source_gap, destination_gap = numbers
    pads = _padding(arguments) if is_padded and not is_compact else 0
    found = []
    for access, gap in zip(operands, (destination_gap, source_gap), strict=True):
        burst = length if is_padded else multiply(length, BLOCK_BYTES)
        if not (is_padded and access.tensor.is_global):
            gap = 0 if is_compact else multiply(gap, BLOCK_BYTES)
        if is_padded and not is_compact and not access.tensor.is_global:
            burst = add(burst, access.tensor.bytes_of(pads))
            burst = burst if step.repeats == 1 else combine("round up", burst, BLOCK_BYTES)
        span = add(multiply(step.repeats, burst), multiply(add(step.repeats, -1), gap))
        found.append(access._replace(length=span, has_gaps=gap != 0 and step.repeats != 1))
    return found


def _padding(arguments: Sequence[Value]) -> Number:
    """How many elements a load puts around each burst."""
    parameters = arguments[3] if len(arguments) > 3 else None
    cells = list(parameters.fields.values())[1:3] if isinstance(parameters, Instance) else []
    left, right = (*(cell.value for cell in cells if isinstance(cell.value, int | Term)), 0, 0)[:2]
    return add(left, right)


def _strides(step: Step, roles: str, arguments: Sequence[Value]) -> list[Number] | None:
    """Those between blocks and then those between repeats, if this is the form that takes them."""
    if step.kind is InstructionKind.FILL and len(arguments) == len(roles) + 3:
        numbers = [each for each in arguments[-2:] if isinstance(each, int | Term)]
        return numbers if len(numbers) == 2 else None
    if step.kind not in _STREAMING or len(arguments) != len(roles) + 2:
        return None
    is_binary = sum(role in _STREAMS for role in roles) == 3
    return _numbers(step, arguments[-1], "BinaryRepeatParams" if is_binary else "UnaryRepeatParams")


def _strided(
    machine: Machine, step: Step, operands: list[Access], mask: Value, repeats: Value, strides: list[Number]
) -> list[Access]:
    """With full, dense repeats it is the form with a count."""
    streams = [access for access in operands if access.role in _STREAMS]
    others = [access for access in operands if access.role not in _STREAMS]
    half = len(strides) // 2
    if len(streams) > half or not isinstance(repeats, int | Term):
        return operands
    streams = [each._replace(strides=(strides[index], strides[half + index])) for index, each in enumerate(streams)]
    counts_by_mask = machine.read(machine.counts_by_mask)
    if counts_by_mask == 0:
        step.repeats, step.parameters = repeats, (*step.parameters, Parameter("repeatTime", repeats, MOST_REPEATS))
    widths = [each for access in streams if isinstance(each := width(access.tensor.element), int)]
    if len(widths) < len(streams) or not isinstance(mask, int | Term) or any(x.tensor.is_packed for x in streams):
        return streams + others
    pace = REPEAT_BYTES // max(widths)
    is_dense = [access.strides for access in streams] == [(1, pace * each // BLOCK_BYTES) for each in widths]
    if counts_by_mask == 1 and is_dense:
        step.count = mask
    elif counts_by_mask == 0 and mask != 0:
        step.mask = min(mask, pace) if isinstance(mask, int) and mask > 0 else mask
        if repeats == 1 and type(mask) is int and mask > 0 and all(x.strides and x.strides[0] == 1 for x in streams):
            step.count = step.mask
        elif mask == pace and is_dense:
            step.count = multiply(repeats, pace)
        else:
            return [_spanned(access, step.mask, repeats) for access in streams] + others
    return [_counted(each, step.count) for each in operands] if step.count is not None else streams + others


def _spanned(access: Access, mask: Number, repeats: Number) -> Access:
    assert access.strides
    between_blocks, between_repeats = access.strides
    last = access.tensor.bytes_of(mask)
    if between_blocks != 1:
        if not isinstance(last, int) or last <= 0:
            return access
        blocks, rest = divmod(last - 1, BLOCK_BYTES)
        last = add(multiply(between_blocks, blocks * BLOCK_BYTES), rest + 1)
    elif isinstance(last, int) and last <= 0:
        return access
    start = multiply(multiply(add(repeats, -1), between_repeats), BLOCK_BYTES)
    return access._replace(length=add(start, last), has_gaps=True)
