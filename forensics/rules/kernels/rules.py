"""The verdict on one step of a trace: the gravest of what the rules find."""

from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.symbolic.algebra import constant, difference, remainder, show_expanded
from forensics.ascendc.symbolic.terms import add, show
from forensics.ascendc.vocabulary import BLOCK_BYTES, InstructionKind
from forensics.findings import Verdict
from forensics.messages import say
from forensics.rules.kernels.overlap import UNRESOLVED, judge_overlap
from forensics.rules.kernels.step_result import StepResult

_WHOLE_BLOCKS = StepResult("partial-block", Verdict.HOLDS, say("it moves whole blocks"))
_UNSETTLED_LENGTH = StepResult("partial-block", Verdict.UNVERIFIED, say("the source does not settle its length"))
_ALIGNED = StepResult("misaligned", Verdict.HOLDS, say("it starts on a block boundary"))
_UNSETTLED_START = StepResult("misaligned", Verdict.UNVERIFIED, say("the source does not settle where it starts"))


def main_rule(kind: InstructionKind) -> str:
    """The rule under which an instruction is listed when none is broken."""
    return {
        InstructionKind.COPY: "partial-block",
        InstructionKind.PADDED_COPY: "misaligned",
        InstructionKind.FILL: "misaligned",
    }.get(kind, "overlap")


def judge(step: Step) -> StepResult:
    if step.kind is InstructionKind.COPY:
        main = _judge_length(step)
    elif step.kind in (InstructionKind.PADDED_COPY, InstructionKind.FILL):
        starts = [remainder(access.tensor.offset, BLOCK_BYTES, step.facts) for access in step.accesses]
        is_traced = not step.unresolved and all(access.tensor.buffer.is_traced for access in step.accesses)
        main = _ALIGNED if is_traced and None not in starts else _UNSETTLED_START
    else:
        main = judge_overlap(step)
    if main.verdict is not Verdict.REFUTED and step.count != 0 and step.repeats != 0:
        for access in step.accesses:
            if access.tensor.buffer.is_traced and (broken := _misaligned(step, access) or _overrun(access)):
                return broken
    return main


def _judge_length(step: Step) -> StepResult:
    if step.repeats is not None:
        return _WHOLE_BLOCKS
    if step.unresolved:
        return StepResult("partial-block", Verdict.UNVERIFIED, UNRESOLVED.observed)
    length = step.accesses[0].length if step.accesses else None
    left = None if length is None else remainder(length, BLOCK_BYTES, step.facts)
    if length is None or left is None:
        return _UNSETTLED_LENGTH
    if not left:
        return _WHOLE_BLOCKS
    observed = say("it asks for {length} bytes, so the last {left} are never moved", length=show(length), left=left)
    return StepResult("partial-block", Verdict.REFUTED, observed, tensors=(step.accesses[0].tensor,))


def _misaligned(step: Step, access: Access) -> StepResult | None:
    tensor = access.tensor
    # Gather's base address need only be aligned to an element.
    if tensor.offset == 0 or (step.kind is InstructionKind.GATHER and access.role == "x"):
        return None
    if not (past := remainder(tensor.offset, BLOCK_BYTES)):
        return None
    observed = say(
        "an operand starts at byte {offset} of {buffer}, {past} past a block boundary",
        offset=show_expanded(tensor.offset),
        buffer=tensor.buffer.name,
        past=past,
    )
    return StepResult("misaligned", Verdict.REFUTED, observed, tensors=(tensor,))


def _overrun(access: Access) -> StepResult | None:
    tensor, length = access.tensor, access.length
    if length is None or tensor.capacity is None or type(length) is not type(tensor.capacity):
        return None
    end = add(tensor.offset, length)
    excess = constant(difference(end, tensor.capacity))
    # InitBuffer rounds the size up to whole blocks.
    slack = -tensor.capacity % BLOCK_BYTES if isinstance(tensor.capacity, int) else BLOCK_BYTES - 1
    if excess is None or excess <= slack:
        return None
    observed = say(
        "it goes up to byte {end} of {buffer}, which has {size}",
        end=show_expanded(end),
        buffer=tensor.buffer.name,
        size=show_expanded(tensor.capacity),
    )
    return StepResult("overrun", Verdict.REFUTED, observed, tensors=(tensor,))
