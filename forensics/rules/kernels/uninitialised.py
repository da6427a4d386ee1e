"""A read is refuted if no step that may come before it writes any of its buffer, and its result is used."""

from collections.abc import Iterator
from functools import cache, partial

from forensics.ascendc import pipes, vocabulary
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Action, Step
from forensics.ascendc.interpreter.values import GLOBAL_MEMORY, Buffer, Memory
from forensics.ascendc.symbolic.algebra import leaves
from forensics.ascendc.symbolic.terms import Term
from forensics.ascendc.tracing import Trace
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.step_result import StepResult
from forensics.rules.kernels.tally import gravest
from forensics.session import Session

TITLE = "A result does not depend on bytes that nothing wrote"
ADVICE = "Fill the buffer first, with Duplicate or a copy. Give SetGlobalBuffer a size before asking for it."

_Found = Iterator[tuple[Run, Step, StepResult | None]]


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    sizes = (found for run in trace.runs for found in _sizes(run))
    # A pool hands the same bytes to several buffers.
    reads = (found for run in trace.entered if not run.unit.has_pools for found in _reads(run))
    return gravest(trace, session, (*sizes, *reads))


def _sizes(run: Run) -> _Found:
    deciding = cache(partial(_deciding, run))
    for step in run.steps:
        for tensor, *_ in step.global_accesses if step.name == vocabulary.GET_SIZE else ():
            is_unsized = tensor.capacity is None and tensor.buffer is not GLOBAL_MEMORY
            if is_unsized and tensor.link and step.value in deciding():
                observed = say(
                    "SetGlobalBuffer gave {name} no size, so this is whatever memory held", name=tensor.link.name
                )
                cause = f"{step.place.file.path}: {observed}"
                yield run, step, StepResult("uninitialised", Verdict.REFUTED, observed, tensors=(tensor,), cause=cause)


def _deciding(run: Run) -> set[Term]:
    """The unknowns that choose a path, or the bytes of an access. A size that is only handed on does no harm."""
    accesses = [access for step in run.steps for access in (*step.accesses, *step.global_accesses)]
    tests = (fact for step in run.steps for fact, _ in step.facts)
    return set(leaves(*tests, *(each.tensor.offset for each in accesses), *(each.length or 0 for each in accesses)))


def _reads(run: Run) -> _Found:
    """Conditions are left out of account, and a write later in a loop may serve its next turn."""
    last_in_loop = {step.loops[0]: index for index, step in enumerate(run.steps) if step.loops}
    first_write: dict[Buffer, int] = {}
    last_read: dict[Buffer, int] = {}
    # From here on, anything may have been written.
    horizon, has_reserved = len(run.steps), False
    for index, step in enumerate(run.steps):
        action = step.signal and step.signal.action
        has_reserved |= action is Action.RESERVE
        is_untraced = step.unresolved or any(access.tensor.buffer.memory is not Memory.OWN for access in step.accesses)
        is_elsewhere = action in (Action.UNKNOWN, Action.RESET) or step.name.startswith("CrossCore")
        if has_reserved and (is_untraced or is_elsewhere):
            horizon = min(horizon, index)
        for access in step.accesses:
            if access.role in "dmt?!":
                first_write.setdefault(access.tensor.buffer, index)
            if access.role not in "dt":
                last_read[access.tensor.buffer] = last_in_loop[step.loops[0]] + 1 if step.loops else index
    for index, step in enumerate(run.steps):
        latest = last_in_loop[step.loops[0]] if step.loops else index - 1
        if not step.pipe or max(latest, index) >= horizon:
            continue
        results = [access.tensor.buffer for access in step.accesses if access.role in "dm"]
        if results and all(last_read.get(buffer, index) <= index for buffer in results):
            continue
        for tensor, role, *_ in step.traced_accesses:
            if role in "sx" and tensor.buffer.space == pipes.UB and first_write.get(tensor.buffer, latest + 1) > latest:
                observed = say("it reads {buffer}, which nothing has written", buffer=tensor.buffer.name)
                cause = f"{step.place.file.path}: {observed}"
                yield run, step, StepResult("uninitialised", Verdict.REFUTED, observed, tensors=(tensor,), cause=cause)
