"""The bytes that an instruction reads or writes are compared with the size of its buffer, input or output."""

from collections.abc import Iterator

from forensics.ascendc.instruction_set import InstructionKind
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.interpreter.values import Tensor
from forensics.ascendc.shapes import Asker, Possibility, bytes_behind
from forensics.ascendc.symbolic.algebra import constant, difference, leaves, show_expanded
from forensics.ascendc.symbolic.conditions import substitution
from forensics.ascendc.symbolic.terms import add, both, combine
from forensics.ascendc.tracing import Trace
from forensics.ascendc.vocabulary import BLOCK_BYTES
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.step_result import StepResult, witnessed
from forensics.rules.kernels.tally import gravest, instructions
from forensics.session import Session

TITLE = "An access stays inside its buffer"
ADVICE = "Enlarge the buffer, or reduce the count or the offset."


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    asker = Asker(trace)
    results = ((run, step, _judge(asker, run, step)) for run, step in instructions(trace))
    yield from gravest(trace, session, results)
    of_operands = Asker(trace)
    copies = ((run, step) for run, step in instructions(trace) if step.kind is InstructionKind.COPY)
    yield from gravest(trace, session, ((run, step, _past_operand(of_operands, run, step)) for run, step in copies))


def _past_operand(asker: Asker, run: Run, step: Step) -> StepResult | None:
    """DataCopy moves whole blocks, so its count is often rounded up past the end of an input or output."""
    if len(step.global_accesses) != 1 or (length := step.global_accesses[0].length) is None:
        return None
    tensor = step.global_accesses[0].tensor
    bases = [leaf for leaf in leaves(tensor.buffer.start) if leaf.key.partition("#")[0] in run.parameters]
    if len(bases) != 1:
        return None
    name = bases[0].key.partition("#")[0]
    start = substitution(lambda leaf: 0 if leaf == bases[0] else leaf)(tensor.buffer.start)
    length = combine("round down", length, BLOCK_BYTES)
    end = add(add(start, tensor.offset), length)
    answer = asker.ask(run, step, both(length, combine(">", end, bytes_behind(name))))
    # Hosts often leave it to the caller that two shapes agree.
    if answer.operands != 1:
        return None
    reached, size = f"{answer.value(end):,}", f"{answer.value(bytes_behind(name)):,}"
    fault = say("it goes up to byte {end} of {buffer}, which has {size}", end=reached, buffer=name, size=size)
    if answer.possibility is Possibility.WITNESSED:
        fault = say("{fault}; it is safe only if the memory behind it is spare", fault=fault)
    cause = say("copies past the end of an operand in {path}", path=step.place.file.path)
    return witnessed("overrun", answer, fault, is_sure=False, tensors=(tensor,), cause=cause)


def _judge(asker: Asker, run: Run, step: Step) -> StepResult | None:
    in_global_memory = step.global_accesses if step.count != 0 and step.repeats != 0 else ()
    accesses = (*step.traced_accesses, *in_global_memory)
    return next(filter(None, (_overrun(asker, run, step, access) for access in accesses)), None)


def _overrun(asker: Asker, run: Run, step: Step, access: Access) -> StepResult | None:
    tensor, length, size = access.tensor, access.length, access.tensor.capacity
    if length is None or size is None:
        return None
    if step.kind is InstructionKind.COPY and (isinstance(length, int) or tensor.is_global):
        length = combine("round down", length, BLOCK_BYTES)
    end = add(tensor.offset, length)
    # InitBuffer rounds the size up to whole blocks.
    slack = 0 if tensor.is_global else -size % BLOCK_BYTES if isinstance(size, int) else BLOCK_BYTES - 1
    excess = constant(difference(end, size))
    if excess is not None:
        verdict = Verdict.DEPENDS if tensor.is_global else Verdict.REFUTED
        fault = _fault(tensor, show_expanded(end), show_expanded(size)) if excess > slack else ""
        return StepResult("overrun", verdict, fault, tensors=(tensor,), cause=_cause(step, tensor)) if fault else None
    answer = asker.ask(run, step, both(length, combine(">", end, add(size, slack))))
    if answer.possibility is not Possibility.WITNESSED:
        return None
    fault = _fault(tensor, f"{answer.value(end):,}", f"{answer.value(size):,}")
    return witnessed(
        "overrun", answer, fault, is_sure=not tensor.is_global, tensors=(tensor,), cause=_cause(step, tensor)
    )


def _fault(tensor: Tensor, end: str, size: str) -> str:
    if tensor.is_global:
        return say(
            "it goes up to byte {end} of {buffer}, which was given {size}; it is safe only if the memory is larger",
            end=end,
            buffer=tensor.link.name if tensor.link else tensor.buffer.name,
            size=size,
        )
    return say("it goes up to byte {end} of {buffer}, which has {size}", end=end, buffer=tensor.buffer.name, size=size)


def _cause(step: Step, tensor: Tensor) -> str:
    return say("the size of {buffer} in {path}", buffer=tensor.buffer.name, path=step.place.file.path)
