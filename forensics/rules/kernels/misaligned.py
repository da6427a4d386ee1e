"""Vector instructions and copies need on-chip addresses that are multiples of 32 bytes."""

from collections.abc import Iterator

from forensics.ascendc.instruction_set import InstructionKind
from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.symbolic.algebra import remainder, show_expanded
from forensics.ascendc.tracing import Trace
from forensics.ascendc.vocabulary import BLOCK_BYTES
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.step_result import StepResult
from forensics.rules.kernels.tally import each_instruction, unreached
from forensics.session import Session

TITLE = "An on-chip operand starts on a block boundary"
ADVICE = "Round the offset up to 32 bytes."

# No other rule gives these a verdict when they are sound.
_COUNTED = (InstructionKind.PADDED_COPY, InstructionKind.FILL)
_ALIGNED = StepResult("misaligned", Verdict.HOLDS, say("it starts on a block boundary"))
_UNSETTLED_START = StepResult("misaligned", Verdict.UNVERIFIED, say("the source does not settle where it starts"))


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    yield from each_instruction(trace, session, _judge)
    yield from unreached(trace, session, "misaligned", _COUNTED)


def _judge(step: Step) -> StepResult | None:
    broken = next(filter(None, (_misaligned(step, access) for access in step.traced_accesses)), None)
    if broken or step.kind not in _COUNTED:
        return broken
    starts = [remainder(access.tensor.offset, BLOCK_BYTES, step.facts) for access in step.accesses]
    is_traced = not step.unresolved and all(access.tensor.buffer.is_traced for access in step.accesses)
    return _ALIGNED if is_traced and None not in starts else _UNSETTLED_START


def _misaligned(step: Step, access: Access) -> StepResult | None:
    tensor = access.tensor
    if tensor.offset == 0 or access.role in "e?":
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
