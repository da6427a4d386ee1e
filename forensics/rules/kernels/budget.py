"""The sizes given to InitBuffer are added up for each memory, with the host's tiling where it can be followed."""

from collections.abc import Iterator, Sequence

from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Action, Step
from forensics.ascendc.interpreter.values import Tensor
from forensics.ascendc.paths import Moment, moments, own_facts
from forensics.ascendc.shapes import Asker, Possibility
from forensics.ascendc.symbolic.conditions import agree, all_of, as_numbers
from forensics.ascendc.symbolic.terms import Number, add, choose, combine, multiply
from forensics.ascendc.tracing import Trace
from forensics.ascendc.vocabulary import BLOCK_BYTES
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.step_result import StepResult, witnessed
from forensics.rules.kernels.tally import gravest
from forensics.session import Session

TITLE = "A kernel's buffers fit in the chip's memory"
ADVICE = "Make the host divide the memory by all the buffers that the kernel asks for, or shrink one."

_UNSETTLED = StepResult("budget", Verdict.UNVERIFIED, say("the source does not settle how much the buffers take"))
_BAR = 40


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    asker = Asker(trace, wants_proof=True)
    results = (
        (run, chain[-1], _judge(trace, asker, run, chain, is_whole))
        for run in trace.entered
        for chain, is_whole in _chains(run)
    )
    return gravest(trace, session, results)


def _tensor(step: Step) -> Tensor:
    assert step.signal and step.signal.tensor
    return step.signal.tensor


def _chains(run: Run) -> Iterator[tuple[list[Step], bool]]:
    """The calls that may go before each last InitBuffer of a memory, and whether the trace shows them all."""
    wanted = (Action.RESERVE, Action.RESET, Action.UNKNOWN)
    line = moments([step for step in run.steps if step.signal and step.signal.action in wanted])
    followed: set[Step] = set()
    for index in reversed(range(len(line))):
        last = line[index].step
        if last.signal and last.signal.action is Action.RESERVE and last not in followed:
            chain, is_whole = _chain(line[:index], line[index])
            followed.update(each for each in chain if not own_facts(last, each))
            yield chain, is_whole


def _chain(earlier: Sequence[Moment], last: Moment) -> tuple[list[Step], bool]:
    chain, space = [last.step], _tensor(last.step).buffer.space
    for moment in reversed(earlier):
        step = moment.step
        if step.signal and agree(last.conditions, moment.conditions):
            if step.signal.action is not Action.RESERVE:
                # Code that is not followed may take the buffers back.
                return chain[::-1], step.signal.action is Action.RESET
            chain += [step] if _tensor(step).buffer.space == space else []
    return chain[::-1], True


def _size(step: Step, last: Step) -> Number:
    assert step.signal
    size = multiply(step.signal.number, combine("round up", _tensor(step).capacity or 0, BLOCK_BYTES))
    return choose(all_of(as_numbers(fact for fact in step.facts if fact not in last.facts)), size, 0)


def _judge(trace: Trace, asker: Asker, run: Run, chain: Sequence[Step], is_whole: bool) -> StepResult:
    last, space = chain[-1], _tensor(chain[-1]).buffer.space
    targets = trace.targets(last)
    # A pool's buffers are cut from memory that is counted already.
    if space not in targets[0].memories or run.unit.has_pools:
        return _UNSETTLED
    sizes = [_size(step, last) for step in chain]
    total: Number = 0
    for size in sizes:
        total = add(total, size)
    least = sum(size for size in sizes if isinstance(size, int))
    roomiest = max(targets, key=lambda target: target.memories[space])
    if least > (room := roomiest.memories[space]):
        observed = say("on {chip}: {fault}", chip=roomiest.title, fault=_fault(least, space, room))
        values = [size if isinstance(size, int) else 0 for size in sizes]
        return StepResult("budget", Verdict.REFUTED, observed, _picture(chain, values, room))
    is_complete = is_whole and not any(step.loops for step in chain)
    if total == least <= min(target.memories[space] for target in targets):
        fits = say("the buffers take {total:,} bytes of {space}", total=least, space=space)
        return StepResult("budget", Verdict.HOLDS, fits) if is_complete else _UNSETTLED
    room = targets[0].memories[space]
    answer = asker.ask(run, last, combine(">", total, room))
    if answer.possibility is Possibility.NEVER and is_complete:
        fits = say(
            "the buffers fit in {space} on {chip} for every shape that the host accepts",
            space=space,
            chip=targets[0].title,
        )
        return StepResult("budget", Verdict.HOLDS, fits)
    if answer.evaluate is None:
        return _UNSETTLED
    picture = _picture(chain, [answer.value(size) for size in sizes], room)
    return witnessed("budget", answer, _fault(answer.value(total), space, room), notes=picture)


def _fault(total: int, space: str, room: int) -> str:
    return say("the buffers take {total:,} bytes of {space}, which has {room:,}", total=total, space=space, room=room)


def _picture(chain: Sequence[Step], sizes: Sequence[int], room: int) -> tuple[str, ...]:
    """Each buffer where it lies, with `!` past the memory's end."""
    rows, start, scale = [], 0, _BAR / sum(sizes)
    names = [f"{_tensor(step).buffer.name}:{step.line}" for step in chain]
    for name, size in zip(names, sizes, strict=True):
        first = min(int(start * scale), _BAR - 1)
        cells = range(first, max(first + 1, int((start + size) * scale)))
        start += size
        bar = "".join("!" if start > room and (cell + 1) / scale > room else "#" for cell in cells)
        rows += [f" {name:<{max(map(len, names))}} |{' ' * first + bar:<{_BAR}}| {size:,}"] if size else []
    return tuple(rows)
