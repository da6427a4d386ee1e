"""Flags are paired with their waits and queue blocks with their release, and every core must come to a SyncAll."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Action, Signal, Step, Turn
from forensics.ascendc.paths import Moment, is_steady, may_be_equal, moments, own_facts, turn_after_turn
from forensics.ascendc.pipes import Pipe
from forensics.ascendc.shapes import Asker, Possibility
from forensics.ascendc.symbolic.algebra import leaves
from forensics.ascendc.symbolic.conditions import agree, all_of, as_numbers
from forensics.ascendc.symbolic.terms import negate
from forensics.ascendc.tracing import Trace
from forensics.findings import Finding, Related, Verdict
from forensics.messages import say
from forensics.rules.kernels.placing import placed, quoted
from forensics.rules.kernels.step_result import StepResult
from forensics.rules.kernels.tally import gravest
from forensics.session import Session

TITLE = "Every flag is set once and waited for once, every block is freed once, and every core reaches a SyncAll"
ADVICE = "Pair the call with its counterpart on every path."

_OPPOSITE = {Action.SET: Action.WAIT, Action.WAIT: Action.SET, Action.FREE: Action.ALLOC, Action.ALLOC: Action.FREE}
# A cube core's TPipe raises these itself.
_PRIMED = (Pipe.CUBE, Pipe.MTE1)
_LAUNCH = re.compile(r"^[^/\n]*\bSetBlockDim\(", re.MULTILINE)
_Found = Iterator[tuple[Step, StepResult]]


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    asker = Asker(trace)
    yield from gravest(trace, session, (each for run in trace.entered for each in _results(trace, asker, run)))
    yield from _unbatched(trace, session)


def _results(trace: Trace, asker: Asker, run: Run) -> Iterator[tuple[Run, Step, StepResult | None]]:
    """The calls that are sound count too, since a fault may need types that never take its path."""
    faults = list(_faults(trace, asker, run))
    faulty = {step.site for step, _ in faults}
    sound = {step.site: step for step in run.steps if step.signal and step.site not in faulty}
    yield from ((run, step, result) for step, result in faults)
    yield from ((run, step, None) for step in sound.values())


def _faults(trace: Trace, asker: Asker, run: Run) -> _Found:
    line = moments([step for step in run.steps if step.signal])
    yield from _repeated(trace, line, None)
    for loop, two_turns in turn_after_turn(
        line, lambda body: any(_signal(each).action in (Action.SET, Action.WAIT) for each in body)
    ):
        yield from _repeated(trace, two_turns, loop)
    for index, moment in enumerate(line):
        if result := _unpaired(line, index):
            yield moment.step, result
        elif _signal(moment).action is Action.MISPLACE:
            yield moment.step, _misplaced(_signal(moment), _signal(line[index + 1]))
    yield from _skipped_meetings(asker, run, line)


def _signal(moment: Moment) -> Signal:
    assert moment.step.signal
    return moment.step.signal


def _may_answer(signal: Signal, other: Signal) -> bool:
    """Whether `other` may be, or may hide, the counterpart of `signal`."""
    if other.action in (Action.UNKNOWN, Action.RESET):
        return other.action is Action.UNKNOWN or bool(signal.tensor)
    if signal.tensor:
        is_handed_over = other.action in (
            _OPPOSITE[signal.action],
            Action.DEQUEUE if signal.action is Action.FREE else None,
        )
        return is_handed_over and other.tensor is not None and other.tensor.buffer is signal.tensor.buffer
    is_same_flag = other.event in (None, signal.event) and may_be_equal(other.number, signal.number)
    return other.action is _OPPOSITE[signal.action] and is_same_flag


def _repeated(trace: Trace, line: Sequence[Moment], loop: Turn | None) -> _Found:
    """A second set, wait or release, with nothing since the first that may answer it."""
    for index, moment in enumerate(line):
        signal = _signal(moment)
        is_flag = signal.action in (Action.SET, Action.WAIT) and signal.event and is_steady(signal.number, loop)
        if not (is_flag or signal.action is Action.FREE) or (loop and not moment.is_next_turn):
            continue
        for position in reversed(range(index)):
            before = line[position]
            if not agree(moment.conditions, before.conditions):
                continue
            if _may_answer(signal, _signal(before)):
                break
            if _is_same(signal, _signal(before)) and _go_together(before.step, moment.step, loop):
                first = quoted(trace, before.step.place.file.path, before.step.line)
                result = _refuted(_twice(signal), moment.step, (first,))
                if signal.action is Action.SET:
                    yield moment.step, replace(result, verdict=Verdict.DEPENDS)
                elif signal.tensor or not _has_spare_sets(line[: index + 1]):
                    yield moment.step, result
                break


def _has_spare_sets(line: Sequence[Moment]) -> bool:
    """Whether the last wait follows two sets, which are reported themselves."""
    wait = _signal(line[-1])
    signals = [_signal(each) for each in line if agree(each.conditions, line[-1].conditions)]
    sets = sum(each.action is Action.SET and _may_answer(wait, each) for each in signals)
    return sets >= signals.count(wait)


def _is_same(one: Signal, other: Signal) -> bool:
    if one.tensor and other.tensor:
        return one.action is other.action and one.tensor.block == other.tensor.block > 0
    return one == other


def _go_together(first: Step, second: Step, loop: Turn | None) -> bool:
    own = own_facts(first, second, loop), own_facts(second, first, loop)
    return not all(own) and all(is_steady(fact) for facts in own for fact, _ in facts)


def _twice(signal: Signal) -> str:
    if signal.tensor:
        return say("it frees a block of {queue} that is free already", queue=signal.tensor.buffer.name)
    if signal.action is Action.SET:
        return say(
            "it sets {event} again with no wait in between; it is safe only if the chip counts both",
            event=_event(signal),
        )
    return say("it waits for {event} again with no set in between, so the kernel hangs", event=_event(signal))


def _unpaired(line: Sequence[Moment], index: int) -> StepResult | None:
    """A call whose counterpart is nowhere on its path."""
    moment, signal = line[index], _signal(line[index])
    step = moment.step
    is_flag = signal.action in (Action.SET, Action.WAIT) and signal.event not in (None, _PRIMED)
    if not is_flag and not (signal.action is Action.ALLOC and step.loops):
        return None
    # In a loop, the counterpart may be in another turn.
    around = (each for each in line if step.loops and each.step.loops[:1] == step.loops[:1])
    along = map(
        line.__getitem__, reversed(range(index)) if signal.action is Action.WAIT else range(index + 1, len(line))
    )
    if any(_may_answer(signal, _signal(each)) and agree(moment.conditions, each.conditions) for each in along):
        return None
    is_conditional = any(
        fact in step.facts[loop.facts_outside :] for loop in step.loops for fact in own_facts(step, None)
    )
    if (is_conditional or signal.tensor) and any(_may_answer(signal, _signal(each)) for each in around):
        return None
    if signal.tensor:
        queue = signal.tensor.buffer.name
        if not all(is_steady(fact) for fact, _ in own_facts(step, None)):
            observed = say("no block of {queue} is ever freed; it is safe only if few turns come here", queue=queue)
            return replace(_refuted(observed, step), verdict=Verdict.DEPENDS)
        return _refuted(say("no block of {queue} is ever freed, so a later turn waits for ever", queue=queue), step)
    if signal.action is Action.WAIT:
        return _refuted(say("nothing sets {event} before this wait, so the kernel hangs", event=_event(signal)), step)
    return _refuted(
        say("nothing waits for {event}, so it stays raised for the next kernel", event=_event(signal)), step
    )


def _misplaced(asked: Signal, freed: Signal) -> StepResult:
    assert asked.tensor and freed.tensor
    observed = say(
        "it gives a block of {owner} back to {queue}; it is safe only if the queues tolerate that",
        owner=freed.tensor.buffer.name,
        queue=asked.tensor.buffer.name,
    )
    return StepResult("event", Verdict.DEPENDS, observed, cause=observed)


def _event(signal: Signal) -> str:
    return "_".join(signal.event or ())


def _refuted(observed: str, step: Step, related: tuple[Related, ...] = ()) -> StepResult:
    return StepResult("event", Verdict.REFUTED, observed, related=related, cause=f"{step.place.file.path}: {observed}")


def _skipped_meetings(asker: Asker, run: Run, line: Sequence[Moment]) -> _Found:
    """A SyncAll under a test of the core's number, where the other cores have none to go to."""
    meetings = [each for each in line if _signal(each).action is Action.SYNC_ALL]
    for meeting in meetings:
        step = meeting.step
        by_core = [each for each in step.facts if any(x.key == vocabulary.BLOCK_INDEX for x in leaves(each[0]))]
        outside = [each for each in step.facts if each not in by_core]
        others = (each.step for each in line if _signal(each).action in (Action.SYNC_ALL, Action.UNKNOWN))
        if (
            not by_core
            or step.loops
            or any((fact, not holds) in other.facts for other in others for fact, holds in by_core)
        ):
            continue
        if any(holds and fact.operator == "==" for fact, holds in by_core) or any(
            not holds and fact.key == vocabulary.BLOCK_INDEX for fact, holds in by_core
        ):
            yield step, _refuted(say("only one core comes to it, so that core waits for ever"), step)
            continue
        answer = asker.ask(run, step, negate(all_of(as_numbers(by_core))), outside)
        if answer.possibility is Possibility.WITNESSED:
            yield (
                step,
                _refuted(say("{witness}: a core skips it, so the others wait for ever", witness=answer.witness), step),
            )


def _unbatched(trace: Trace, session: Session) -> Iterator[Finding]:
    """The vendor advises batch mode for a kernel whose cores wait for each other."""
    steps = (step for run in trace.runs for step in run.steps)
    meeting = next((step for step in steps if step.signal and step.signal.action is Action.SYNC_ALL), None)
    if meeting is None or any(b"__schedmode__" in content for content in trace.operator.contents.values()):
        return
    if any(b"SetScheduleMode" in content for content in trace.host.operator.contents.values()):
        return
    observed = say(
        "the kernel calls SyncAll and the host never calls SetScheduleMode; "
        "it is safe unless another such operator runs on another stream, where both may hang"
    )
    related = (quoted(trace, meeting.place.file.path, meeting.line),)
    cause = say("no batch mode for {path}", path=trace.operator.folder)
    result = StepResult("event", Verdict.DEPENDS, observed, related=related, cause=cause)
    for path, text in trace.host.texts.items():
        for launch in _LAUNCH.finditer(text) if path in trace.wanted else ():
            yield placed(trace, session, trace.line_at(path, text.count("\n", 0, launch.start()) + 1), result)
