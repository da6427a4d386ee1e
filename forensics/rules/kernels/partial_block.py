"""DataCopy rounds its length down to 32 bytes, so the rest of a shorter block is never moved."""

import re
from collections.abc import Collection, Iterator
from math import gcd

from forensics.ascendc.instruction_set import InstructionKind
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Step
from forensics.ascendc.paths import own_facts
from forensics.ascendc.symbolic.algebra import leaves, remainder
from forensics.ascendc.symbolic.terms import Number, Term, show
from forensics.ascendc.tracing import Trace
from forensics.ascendc.vocabulary import BLOCK_BYTES
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.overlap import UNRESOLVED
from forensics.rules.kernels.step_result import StepResult
from forensics.rules.kernels.tally import gravest, instructions, unreached
from forensics.session import Session

TITLE = "A copy moves whole blocks"
ADVICE = "Use DataCopyPad, or make the length a multiple of 32 bytes."

_SERIAL = re.compile(r"#\d+$")
_WHOLE_BLOCKS = StepResult("partial-block", Verdict.HOLDS, say("it moves whole blocks"))
_UNSETTLED_LENGTH = StepResult("partial-block", Verdict.UNVERIFIED, say("the source does not settle its length"))


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    yield from gravest(trace, session, ((run, step, _judge(run, step)) for run, step in instructions(trace)))
    yield from unreached(trace, session, "partial-block", [InstructionKind.COPY])


def _judge(run: Run, step: Step) -> StepResult | None:
    if step.kind is not InstructionKind.COPY:
        return None
    if step.repeats is not None:
        return _WHOLE_BLOCKS
    if step.unresolved:
        return StepResult("partial-block", Verdict.UNVERIFIED, UNRESOLVED.observed)
    length = step.accesses[0].length if step.accesses else None
    left = None if length is None else remainder(length, BLOCK_BYTES, step.facts)
    if length is None or left is None:
        return _of_argument(step, length, () if run.is_partial else run.parameters) or _UNSETTLED_LENGTH
    if not left:
        return _WHOLE_BLOCKS
    observed = say("it asks for {length} bytes, so the last {left} are never moved", length=show(length), left=left)
    return StepResult("partial-block", Verdict.REFUTED, observed, tensors=(step.accesses[0].tensor,))


def _of_argument(step: Step, length: Number | None, arguments: Collection[str]) -> StepResult | None:
    """A count that the kernel is launched with, and never tests. No tiling function has rounded it."""
    if not isinstance(length, Term) or length.operator != "*":
        return None
    count, each = length.operands
    if not isinstance(count, Term) or not isinstance(each, int) or _SERIAL.sub("", count.key) not in arguments:
        return None
    if any(count in leaves(fact) for fact, _ in own_facts(step, None)):
        return None
    observed = say(
        "it moves whole blocks only; it is safe if {count} is a multiple of {multiple}",
        count=show(count),
        multiple=BLOCK_BYTES // gcd(each, BLOCK_BYTES),
    )
    cause = f"{step.place.file.path}: {observed}"
    return StepResult("partial-block", Verdict.DEPENDS, observed, tensors=(step.accesses[0].tensor,), cause=cause)
