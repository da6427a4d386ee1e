"""Each access is compared with the latest on every other pipe, in its own turn of a loop and in the turn before."""

from collections.abc import Iterator

from forensics.ascendc.interpreter.trace import Access, Step
from forensics.ascendc.ordering import WRITING, Race, races
from forensics.ascendc.paths import own_facts
from forensics.ascendc.pipes import Pipe
from forensics.ascendc.tracing import Trace
from forensics.findings import Finding, Related, Span, Verdict
from forensics.messages import say
from forensics.rules.kernels.placing import quoted
from forensics.rules.kernels.step_result import StepResult
from forensics.rules.kernels.tally import gravest
from forensics.session import Session

TITLE = "An event, a barrier or a queue orders two pipes that touch the same bytes"
ADVICE = "Put SetFlag and WaitFlag for the missing event between the two, or pass the tensor through a queue."


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    finished = (run for run in trace.runs if not run.cut_short)
    found = ((run, race) for run in finished for race in races(run.steps, trace.has_auto_sync))
    return gravest(trace, session, ((run, race.later, _result(trace, race)) for run, race in found), by_type=False)


def _result(trace: Trace, race: Race) -> StepResult:
    earlier, later, buffer = race.earlier, race.later, race.later_access.tensor.buffer.name
    event = f"PipeBarrier<PIPE_{later.pipe}>" if earlier.pipe is later.pipe else f"{earlier.pipe}_{later.pipe}"
    observed = say(
        "it {does} {buffer} on {pipe} while {other} may still run on {other_pipe}: no {event} orders them",
        does=_verb(race.later_access),
        buffer=buffer,
        pipe=later.pipe,
        other=earlier.name or say("register code"),
        other_pipe=earlier.pipe,
        event=event,
    )
    if race.loop:
        observed = say("in the next turn of the loop at line {line}, {fault}", line=race.loop.line, fault=observed)
    verdict = Verdict.REFUTED
    if earlier.pipe is Pipe.SCALAR:
        # The vendor asks for the event, but the scalar pipe issues the later instruction, and is seldom overtaken.
        verdict, observed = (
            Verdict.DEPENDS,
            say("it is safe only if the scalar store lands first: {fault}", fault=observed),
        )
    elif later.pipe is Pipe.SCALAR and race.earlier_access.role in "?!":
        verdict = Verdict.DEPENDS
        observed = say(
            "it is safe only if the code that is not read leaves this element alone: {fault}", fault=observed
        )
    elif own_facts(earlier, later) and own_facts(later, earlier):
        verdict, observed = (
            Verdict.DEPENDS,
            say("it is safe unless both branches are taken, where {fault}", fault=observed),
        )
    rival = Related(
        Span(earlier.place.file.path, earlier.line, earlier.line),
        say("{name} {does} {buffer}", name=_name(earlier), does=_verb(race.earlier_access), buffer=buffer),
    )
    cause = say("no {event} for {buffer} in {path}", event=event, buffer=buffer, path=later.place.file.path)
    tensors = (race.later_access.tensor,)
    return StepResult(
        "race",
        verdict,
        observed,
        _lanes(earlier, later),
        tensors,
        related=(rival, *dict.fromkeys(_callers(trace, earlier) + _callers(trace, later))),
        cause=cause,
    )


def _callers(trace: Trace, step: Step) -> list[Related]:
    """A helper that copies or waits is called from many places."""
    caller = step.place.caller
    return (
        [quoted(trace, caller.file.path, step.place.called_at)]
        if caller and caller.caller and step.place.called_at
        else []
    )


def _name(step: Step) -> str:
    return step.name or say("register code")


def _verb(access: Access) -> str:
    return say("writes") if access.role in WRITING else say("uses") if access.role == "?" else say("reads")


def _lanes(earlier: Step, later: Step) -> tuple[str, ...]:
    """A lane for each pipe, with time running to the right."""
    first, second = (f"[ {step.name or 'VF'}:{step.line} " for step in (earlier, later))
    return (
        f" {earlier.pipe:<4} |{first}{'=' * (len(second) // 2 + 4)}]",
        f" {later.pipe:<4} |{' ' * len(first)}{second}====]",
    )
