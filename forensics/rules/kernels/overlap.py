"""The operands of a cast or vector instruction are run through the byte model. Gather and Brcb may share none."""

from collections import Counter
from collections.abc import Iterator

from forensics.ascendc import vocabulary
from forensics.ascendc.instruction_set import (
    ACCUMULATING,
    InstructionKind,
)
from forensics.ascendc.interpreter.extents import lie_apart
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.interpreter.values import Memory, Tensor, Type, is_lost, width
from forensics.ascendc.operators import operator_folder
from forensics.ascendc.symbolic.algebra import at_most, constant, difference, leaves, show_inequality
from forensics.ascendc.symbolic.terms import INPUT, Number, Term, add, combine, multiply, show
from forensics.ascendc.symbolic.witness import Evaluate, find_witness
from forensics.ascendc.tracing import Site, Trace
from forensics.ascendc.vocabulary import REPEAT_BYTES
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.modelling import LARGEST_BYTES, lost_elements
from forensics.rules.kernels.placing import placed
from forensics.rules.kernels.step_result import Overlap, StepResult
from forensics.rules.kernels.tally import CUT_SHORT, gravest, instructions, unreached
from forensics.session import Session

TITLE = "An instruction does not overwrite its own unread input"
ADVICE = "Give the source a buffer of its own. `forensics lifetime` shows which buffers are free."


def _holds(observed: str) -> StepResult:
    return StepResult("overlap", Verdict.HOLDS, observed)


def _unverified(observed: str) -> StepResult:
    return StepResult("overlap", Verdict.UNVERIFIED, observed)


_SEPARATE = _holds(say("source and destination are in different buffers"))
_APART = _holds(say("source and destination are apart in one buffer"))
_NEVER_AHEAD = _holds(say("the writes never get ahead of the reads"))
_ONE_REPEAT = _holds(say("it fits in one repeat, which reads before it writes"))
UNRESOLVED = _unverified(say("an operand could not be traced to a buffer"))
_REGISTERS = _unverified(say("register and SIMT code is not read"))
_UNTRACED_OFFSET = _unverified(say("source and destination share a buffer, at offsets that could not be traced"))
_UNTRACED_SHAPE = _unverified(say("source and destination share a buffer, with strides that are not modelled"))


_KINDS = (
    InstructionKind.CONVERT,
    InstructionKind.ELEMENTWISE,
    InstructionKind.GATHER,
    InstructionKind.BROADCAST,
    InstructionKind.HIGH_LEVEL,
)
# Proofs are slow, so one instruction gets only so many, and fewer once one has failed.
_MOST_PROOFS = 100
_PROOFS_ONCE_OPEN = 3


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    yield from gravest(trace, session, _results(trace), by_type=False)
    yield from unreached(trace, session, "overlap", _KINDS)
    for path in trace.own:
        for line in (line for function in trace.program.file(path).functions for line in function.register_lines):
            yield placed(trace, session, trace.line_at(path, line), _REGISTERS)


def _results(trace: Trace) -> Iterator[tuple[Run, Step, StepResult]]:
    proofs: Counter[Site] = Counter()
    worst: dict[Site, StepResult] = {}
    for run, step in instructions(trace):
        site = step.site
        earlier = worst.get(site)
        if step.kind not in _KINDS or (earlier and earlier.overlap):
            continue
        if earlier and _needs_proof(step):
            proofs[site] += 1
            if proofs[site] > _PROOFS_ONCE_OPEN and earlier.verdict is not Verdict.HOLDS:
                continue
        result = _unverified(CUT_SHORT) if proofs[site] > _MOST_PROOFS else _judge(step)
        worst[site] = result if not earlier or result.gravity > earlier.gravity else earlier
        yield run, step, result


def _needs_proof(step: Step) -> bool:
    """Whether it reads the buffer that it writes, at a distance that is not plain to see."""
    tensors = [access.tensor for access in step.accesses]
    return any(
        read.buffer is written.buffer
        and read.offset != written.offset
        and Term in (type(read.offset), type(written.offset))
        for written in tensors[:1]
        for read in tensors[1:]
    )


def _judge(step: Step) -> StepResult:
    if step.unresolved or not step.accesses:
        return UNRESOLVED
    written, *others = step.accesses
    worst = _SEPARATE
    for read in others:
        if read.role in "sxek":
            result = _judge_pair(step, written, read)
            worst = result if worst is _SEPARATE or result.gravity > worst.gravity else worst
    return worst


def _judge_pair(step: Step, written: Access, read: Access) -> StepResult:
    if read.role == "x" and step.table_base != 0:
        read = read._replace(tensor=read.tensor._replace(offset=add(read.tensor.offset, step.table_base)))
    one, other = written.tensor, read.tensor
    if one.buffer is not other.buffer:
        both_own = one.buffer.memory is Memory.OWN and other.buffer.memory is Memory.OWN
        return _SEPARATE if both_own else UNRESOLVED
    if not one.buffer.name:
        return UNRESOLVED
    if one.block != other.block:
        return _SEPARATE if (one.block > 0) == (other.block > 0) else UNRESOLVED
    # Gather's offsets are read in step with its writes, like any other stream.
    widens_into_itself = written.role == "m" and width(one.element) != width(other.element)
    if step.kind is InstructionKind.HIGH_LEVEL or read.role in "ek":
        return _judge_forbidden(step, written, read)
    if step.kind is InstructionKind.BROADCAST or read.role == "x" or widens_into_itself:
        return _judge_sharing(step, written, read)
    return _judge_repeats(step, written, read) or _judge_stream(step, written, read)


def _judge_forbidden(step: Step, written: Access, read: Access) -> StepResult:
    """The vendor forbids sharing here, but whether anything is lost rests on an order that it does not give."""
    result = _judge_sharing(step, written, read)
    if result.verdict is not Verdict.REFUTED:
        return result
    observed = say(
        "the vendor forbids {instruction} to write over an input, and both are in {buffer}; "
        "it is safe only if that input is read first",
        instruction=step.name,
        buffer=written.tensor.buffer.name,
    )
    return StepResult("overlap", Verdict.DEPENDS, observed, tensors=result.tensors, cause=_cause(step))


def _cause(step: Step) -> str:
    return say(
        "{instruction} shares memory in {path}", instruction=step.name, path=operator_folder(step.place.file.path)
    )


def _judge_repeats(step: Step, written: Access, read: Access) -> StepResult | None:
    """What the vendor forbids in the form that takes repeats, although the model may lose nothing."""
    one, other = written.tensor, read.tensor
    gap = constant(difference(other.offset, one.offset))
    if step.kind is InstructionKind.CONVERT or step.mask is None or gap is None:
        return None
    strides = written.strides or (1, 8), read.strides or (1, 8)
    each = one.bytes_of(step.mask)
    if gap and isinstance(each, int) and abs(gap) < each and strides[0][0] == strides[1][0] == 1 and step.repeats == 1:
        observed = say("its operands overlap in part within a repeat; it is safe only if the chip tolerates that")
    elif not gap and 0 in (strides[0][1], strides[1][1]) and not at_most(step.repeats or 0, 1, step.facts):
        if step.name in ACCUMULATING and read is step.accesses[-1]:
            return _holds(say("its second source may read what an earlier repeat wrote"))
        observed = say("a repeat reads what an earlier one wrote; it is safe only if there is one repeat")
    else:
        return None
    return StepResult("overlap", Verdict.DEPENDS, observed, tensors=(one, other), cause=_cause(step))


def _judge_stream(step: Step, written: Access, read: Access) -> StepResult:
    one, other, count, facts = written.tensor, read.tensor, step.count, step.facts
    widths = (width(one.element), width(other.element))
    narrows = step.kind is not InstructionKind.CONVERT or (not other.is_packed and _is_no_wider(*widths))
    is_dense = written.strides is None
    if is_dense and count is None:
        return _APART if lie_apart(written, read, facts) else _UNTRACED_SHAPE
    if narrows and written.strides == read.strides and one.offset == other.offset:
        return _NEVER_AHEAD
    if step.repeats == 1:
        return _ONE_REPEAT
    if narrows and (is_dense or _trails(written, read)) and at_most(one.offset, other.offset, facts):
        return _NEVER_AHEAD
    if lie_apart(written, read, facts):
        return _APART
    if count is None or other.is_packed:
        return _UNTRACED_SHAPE
    if step.kind is not InstructionKind.CONVERT:
        widths = (widths[0], widths[0])
    if not (isinstance(widths[0], int) and isinstance(widths[1], int)):
        return _judge_unknown_width(step, written, read, count)
    return _judge_counted(step, written, read, count, (widths[0], widths[1]))


def _is_no_wider(one: Number, other: Number) -> bool:
    return one in (other, 1) or (isinstance(one, int) and isinstance(other, int) and one <= other)


def _trails(written: Access, read: Access) -> bool:
    """Each repeat writes no further on than the next one reads."""
    if not (written.strides and read.strides):
        return False
    (written_block, written_repeat), (read_block, read_repeat) = written.strides, read.strides
    is_ordered = at_most(written_repeat, read_repeat) and (written.strides == read.strides or at_most(8, read_repeat))
    return written_block == 1 and read_block == 1 and is_ordered


def _judge_unknown_width(step: Step, written: Access, read: Access, count: Number) -> StepResult:
    one, other = written.tensor, read.tensor
    if at_most(count, REPEAT_BYTES // max(vocabulary.WIDTHS.values()), step.facts):
        return _ONE_REPEAT
    if one.offset != other.offset:
        return _unverified(say("source and destination share a buffer, and an element type is not known"))
    observed = say(
        "it converts in place, which is safe only if {destination} is no wider than {source} or it takes one repeat",
        destination=_type_name(one),
        source=_type_name(other),
    )
    cause = f"{operator_folder(step.place.file.path)}: {observed}"
    return StepResult("overlap", Verdict.DEPENDS, observed, tensors=(one, other), cause=cause)


def _type_name(tensor: Tensor) -> str:
    return tensor.element.name if isinstance(tensor.element, Type) else show(tensor.element)


def _judge_counted(step: Step, written: Access, read: Access, count: Number, widths: tuple[int, int]) -> StepResult:
    one, other, facts = written.tensor, read.tensor, step.facts
    pace, growth = REPEAT_BYTES // max(widths), max(0, widths[0] - widths[1])
    if at_most(count, pace, facts) or (one.capacity is not None and at_most(one.capacity, REPEAT_BYTES)):
        return _ONE_REPEAT
    if at_most(add(one.offset, multiply(count, growth)), other.offset, facts):
        return _NEVER_AHEAD
    distance = difference(other.offset, one.offset)
    gap = constant(distance)

    def overlap_at(evaluate: Evaluate) -> Overlap:
        types = (_type_name(one), _type_name(other if step.kind is InstructionKind.CONVERT else one))
        return Overlap(*types, evaluate(other.offset) - evaluate(one.offset) if gap is None else gap, evaluate(count))

    def corrupts(evaluate: Evaluate) -> bool:
        overlap = overlap_at(evaluate)
        room = one.capacity if isinstance(one.capacity, int) else LARGEST_BYTES
        is_possible = 0 < overlap.count * max(widths) <= room and abs(overlap.gap) <= room
        return is_possible and overlap.gap % vocabulary.BLOCK_BYTES == 0 and bool(lost_elements(overlap))

    unknowns = {leaf for monomial in distance for leaf in leaves(*monomial)}
    # Where the code leaves room between the two, it relies on the host to keep the count within that room.
    leaves_no_room = gap is not None and growth > 0 and 0 <= gap < REPEAT_BYTES
    is_settled = unknowns == set(leaves(count)) and all(leaf.operator == INPUT for leaf in unknowns)
    if leaves_no_room or is_settled:
        if gap is not None and any(
            leaf.key.partition("#")[0].endswith("()") and is_lost(leaf) for leaf in leaves(count)
        ):
            # The count comes from code that is not followed, which may bound it.
            return _depends(written, read, count, widths)
        asked: list[Number] = [count] if gap is not None else [count, one.offset, other.offset]
        if witness := find_witness(asked, facts, corrupts, (pace + 1, pace + 8, pace + 16, pace + 32, 2 * pace)):
            return _refuted(step, one, other, overlap_at(witness))
        if gap is not None and isinstance(count, int) and 0 < count * max(widths) <= LARGEST_BYTES:
            return _NEVER_AHEAD if not lost_elements(overlap_at(lambda _: count)) else _UNTRACED_OFFSET
    if any(map(is_lost, unknowns)):
        return _UNTRACED_OFFSET
    return _depends(written, read, count, widths)


def _depends(written: Access, read: Access, count: Number, widths: tuple[int, int]) -> StepResult:
    one, other = written.tensor, read.tensor
    if one.offset == other.offset:
        condition = f"{show(count)} <= {REPEAT_BYTES // max(widths)}"
    elif at_most(other.offset, one.offset) or (widths[0] <= widths[1] and not at_most(one.offset, other.offset)):
        condition = show_inequality(multiply(count, widths[1]), combine("-", one.offset, other.offset))
    else:
        condition = show_inequality(multiply(count, widths[0] - widths[1]), combine("-", other.offset, one.offset))
    return _safe_if(condition, one, other)


def _safe_if(condition: str, one: Tensor, other: Tensor) -> StepResult:
    observed = say(
        "source and destination share {buffer}; it is safe if {condition}", buffer=one.buffer.name, condition=condition
    )
    cause = say("the layout of {buffer}", buffer=one.buffer.name)
    path = one.buffer.link.path if one.buffer.link else next((link.path for link in one.links()), "")
    return StepResult("overlap", Verdict.DEPENDS, observed, tensors=(one, other), cause=f"{path}: {cause}")


def _refuted(step: Step, one: Tensor, other: Tensor, overlap: Overlap) -> StepResult:
    spans = lost_elements(overlap)
    elements = {overlap.destination, overlap.source}
    bindings = step.place.bindings.items()
    types = [
        f"{name} = {cell.value.name}"
        for name, cell in bindings
        if isinstance(cell.value, Type) and cell.value.name in elements
    ]
    witness = ", ".join([*types, f"count = {overlap.count}"])
    first, total = spans[0][0], sum(end - start for start, end in spans)
    if total == 1:
        observed = say("{witness}: element {first} is lost", witness=witness, first=first)
    else:
        observed = say(
            "{witness}: {total} elements are lost, from {first} on", witness=witness, total=total, first=first
        )
    if overlap.gap == 0:
        cause = say(
            "it widens {source} to {destination} in place in {buffer}, so a repeat overwrites input of the later ones",
            source=overlap.source,
            destination=overlap.destination,
            buffer=one.buffer.name,
        )
    else:
        cause = say(
            "source and destination start {distance} bytes apart in {buffer}, and the writes reach unread input",
            distance=abs(overlap.gap),
            buffer=one.buffer.name,
        )
    return StepResult("overlap", Verdict.REFUTED, observed, (cause,), (one, other), overlap)


def _judge_sharing(step: Step, written: Access, read: Access) -> StepResult:
    one, other, facts = written.tensor, read.tensor, step.facts
    if lie_apart(written, read, facts):
        return _APART
    gap = constant(difference(other.offset, one.offset))
    if gap == 0 and step.stays_in_block:
        observed = say(
            "its offsets seem to stay within each block; it is safe if they do and the chip tolerates a Gather in place"
        )
        return StepResult("overlap", Verdict.DEPENDS, observed, tensors=(one, other), cause=_cause(step))
    lower = written if gap is None or gap >= 0 else read
    if gap == 0 or (gap is not None and isinstance(lower.length, int) and abs(gap) < lower.length):
        observed = say(
            "{instruction} may not share memory with its source, and both are in {buffer}, {distance} bytes apart",
            instruction=step.name,
            buffer=one.buffer.name,
            distance=abs(gap),
        )
        return StepResult("overlap", Verdict.REFUTED, observed, tensors=(one, other))
    if at_most(other.offset, one.offset, facts):
        lower = read
    higher = read if lower is written else written
    if lower.length is None or any(map(is_lost, leaves(one.offset, other.offset))):
        return _UNTRACED_OFFSET
    condition = show_inequality(add(lower.tensor.offset, lower.length), higher.tensor.offset)
    return _safe_if(condition, one, other)
