"""The bytes that an instruction reads or writes are compared with the size given to InitBuffer."""

from collections.abc import Iterator

from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.symbolic.algebra import constant, difference, show_expanded
from forensics.ascendc.symbolic.terms import add
from forensics.ascendc.tracing import Trace
from forensics.ascendc.vocabulary import BLOCK_BYTES
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.step_result import StepResult
from forensics.rules.kernels.tally import each_instruction
from forensics.session import Session

TITLE = "An access stays inside its buffer"
ADVICE = "Enlarge the buffer, or reduce the count or the offset."


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    return each_instruction(trace, session, _judge)


def _judge(step: Step) -> StepResult | None:
    return next(filter(None, map(_overrun, step.traced_accesses)), None)


def _overrun(access: Access) -> StepResult | None:
    tensor, length = access.tensor, access.length
    if length is None or tensor.capacity is None:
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
