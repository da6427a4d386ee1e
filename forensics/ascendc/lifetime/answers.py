"""Who reads and writes a buffer, in order, and whether some lines may borrow it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import TypeVar

from forensics import limits
from forensics.ascendc.interpreter.machine import Watch
from forensics.ascendc.interpreter.runs import Interpreter, Run
from forensics.ascendc.interpreter.trace import Access, Activation, Step
from forensics.ascendc.interpreter.values import Link, Memory, Type
from forensics.ascendc.lifetime.liveness import Moment, State, Timeline
from forensics.ascendc.lifetime.model import Alias, Borrow, Lifetime, Line, Use, Variant
from forensics.ascendc.lifetime.uses import (
    Effect,
    Subject,
    Touch,
    executions,
    is_alias,
    lines_on_stack,
    subjects,
    touches,
)
from forensics.ascendc.operators import Operators, operator_folder
from forensics.ascendc.symbolic.algebra import at_most, show_expanded
from forensics.ascendc.symbolic.terms import Number, add, combine
from forensics.ascendc.syntax.program import Program
from forensics.errors import ForensicsError, LimitError, did_you_mean
from forensics.source.tree import SourceTree
from forensics.text import require_source, source_lines

Item = TypeVar("Item")
IN_USE = "in use"
_GRAVITY = [State.FREE, State.UNKNOWN, State.LIVE, IN_USE]


def lifetime(tree: SourceTree, path: str, name: str, borrow: tuple[int, int] | None = None) -> Lifetime:
    """Over every build and object in which the name stands for a buffer. It is free only if it is so in all."""
    operators = Operators(tree)
    if not operators.is_kernel(path):
        raise ForensicsError(f"{path} is not an AscendC kernel in {tree.name}")
    require_source(content := tree.read(path), path, tree.snapshot.is_unmerged)
    if borrow and not 1 <= borrow[0] <= borrow[1] <= len(source_lines(content)):
        raise ForensicsError(f"{path} has no lines {borrow[0]}-{borrow[1]}: it has {len(source_lines(content))}")
    watch = Watch(path, range(borrow[0], borrow[1] + 1) if borrow else range(0))
    timelines = _timelines(operators, watch, name)
    subject = timelines[0][1].subject
    links = (link for _, each in timelines for touch in each.touches for link in touch.access.tensor.links())
    aliases = {Alias(link.name, Line(link.path, link.line)): None for link in links if not link.is_parameter}
    return Lifetime(
        name,
        path,
        subject.tensor.buffer.name,
        _shown(subject.size),
        tuple(sorted(aliases, key=lambda alias: alias.at)),
        _variants([timeline for _, timeline in timelines]),
        _borrow(timelines, watch) if borrow else None,
    )


def _variants(timelines: Sequence[Timeline]) -> tuple[Variant, ...]:
    names: dict[tuple[tuple[Use, str], ...], dict[str, None]] = {}
    for timeline in timelines:
        if timeline.touches:
            names.setdefault(_in_order(timeline), {})[_instantiation(timeline.touches[0].step)] = None
    return tuple(Variant(tuple(filter(None, each)), uses) for uses, each in names.items())


def _in_order(timeline: Timeline) -> tuple[tuple[Use, str], ...]:
    """One row for each instruction, however many of its operands lie in the buffer."""
    states: dict[Use, str] = {}
    for _, group in groupby(enumerate(timeline.touches), key=lambda pair: pair[1].position):
        numbered = list(group)
        index, last = numbered[-1]
        use, effects = _use(last), {touch.effect for _, touch in numbered}
        if Effect.WRITE in effects and Effect.READ in effects:
            use = replace(use, effect=str(Effect.UPDATE))
        state = str(timeline.liveness(timeline.after(index)).state)
        states[use] = max(states.get(use, state), state, key=_GRAVITY.index)
    return tuple(states.items())


def _instantiation(step: Step) -> str:
    """The template arguments of the outermost function that has any."""
    place: Activation | None = step.place
    known: list[str] = []
    while place:
        values = ((name, cell.value) for name, cell in place.bindings.items() if isinstance(cell.value, Type | int))
        known = [f"{name} = {value.name if isinstance(value, Type) else value}" for name, value in values] or known
        place = place.caller
    return ", ".join(known)


def _timelines(operators: Operators, watch: Watch, name: str) -> list[tuple[Run, Timeline]]:
    operator = operators.load(operator_folder(watch.path))
    limits.require_within(len(operator.contents[watch.path]), limits.PARSED_SOURCE_BYTES, f"bytes in {watch.path}")
    runs = list(Interpreter(Program(operator), watch).runs([watch.path]))
    if any(run.cut_short for run in runs):
        raise LimitError(f"the operator of {watch.path} is too large to follow every path through it")
    every = [(run, Timeline(each, touches(run, each))) for run in runs for each in subjects(run, name, watch.path)]
    # An operator's other kernels often have a buffer of the same name.
    found = [pair for pair in every if _concerns(pair[1], watch.path)]
    found = [pair for pair in found if not pair[0].is_partial] or found
    if not found:
        links = (
            link for run in runs for each in run.named if each.buffer.memory is Memory.OWN for link in each.links()
        )
        known = {link.name for link in links if not link.is_parameter}
        message = f"no buffer or tensor named {name} could be traced in {watch.path}"
        raise ForensicsError(message, did_you_mean(name, known - {name}) if known - {name} else None)
    buffers = sorted({timeline.subject.tensor.buffer.name for _, timeline in found})
    if len(buffers) > 1:
        raise ForensicsError(f"{name} stands for several buffers", f"name one of them: {', '.join(buffers)}")
    for _, timeline in found:
        limits.require_within(len(timeline.touches), limits.BUFFER_USES, f"uses of {name}")
    return found


def _concerns(timeline: Timeline, path: str) -> bool:
    is_named_there = any(link.path == path for link in timeline.subject.tensor.links())
    return is_named_there or any(
        where == path for each in timeline.touches for _, where, _ in lines_on_stack(each.step)
    )


def _shown(size: Number | None) -> str | None:
    return None if size is None else show_expanded(size)


def _use(touch: Touch) -> Use:
    step, tensor = touch.step, touch.access.tensor
    (function, path, line), *callers = lines_on_stack(step)
    calls = tuple(Line(where, number) for _, where, number in reversed(callers))
    loops = tuple(Line(turn.path, turn.line) for turn in step.loops)
    alias = tensor.link.name if tensor.link else tensor.buffer.name
    return Use(str(touch.effect), Line(path, line), step.name, alias, function, calls, loops)


def _borrow(timelines: Sequence[tuple[Run, Timeline]], watch: Watch) -> Borrow:
    answers = [
        _answer(run.steps, stretch, timeline, watch)
        for run, timeline in timelines
        for stretch in executions(run.steps, watch.path, watch.lines)
        if _coexist(run.steps[stretch.start], timeline)
    ]
    if not answers:
        lines = f"{watch.lines[0]}-{watch.lines[-1]}"
        raise ForensicsError(
            f"no statement of {watch.path}:{lines} runs on a path that could be followed",
            "give lines inside a function that the kernel calls",
        )
    tightest = min(answers, key=lambda answer: [False, None, True].index(answer.fits))
    gravest = max(answers, key=lambda answer: (_GRAVITY.index(answer.state), answer.is_assumed))
    return replace(gravest, fits=tightest.fits, needs=tightest.needs)


def _shared_start(sequences: Sequence[tuple[Item, ...]]) -> tuple[Item, ...]:
    columns = zip(*sequences, strict=False)
    return tuple(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))


def _coexist(step: Step, timeline: Timeline) -> bool:
    """An entry point picks one of several objects, and the others' buffers do not exist then."""
    shared = _shared_start([touch.step.facts for touch in timeline.touches])
    return not any((fact, not holds) in step.facts for fact, holds in shared)


def _answer(steps: Sequence[Step], stretch: range, timeline: Timeline, watch: Watch) -> Borrow:
    running = steps[stretch.start : stretch.stop]
    facts, loops = _shared_start([step.facts for step in running]), _shared_start([step.loops for step in running])
    inside = [touch for touch in timeline.touches if touch.position in stretch]
    start = Moment(sum(touch.position < stretch.start for touch in timeline.touches), facts, loops)
    end = replace(start, index=start.index + len(inside))
    worst = max(map(timeline.liveness, (end, start)), key=lambda each: (_GRAVITY.index(each.state), each.is_assumed))
    state, obstacle = str(worst.state), worst.reader
    if owned := [touch for touch in inside if not _is_borrowed(touch.access, timeline.subject, watch)]:
        certain = [touch for touch in owned if touch.effect is not Effect.UNKNOWN]
        if certain or worst.state is State.FREE:
            state, obstacle = IN_USE if certain else str(State.UNKNOWN), (certain or owned)[0]
    neighbours = (obstacle, timeline.last_read(start, inside), timeline.next_write(end, inside))
    blocking, last_read, next_write = (_use(touch) if touch else None for touch in neighbours)
    borrowed = [(touch.step, touch.access) for touch in inside if touch not in owned]
    fits, needs = _fit(list(_demands(borrowed, running, timeline.subject, watch)), timeline.subject)
    first, last = watch.lines[0], watch.lines[-1]
    return Borrow(first, last, state, blocking, worst.is_assumed, last_read, next_write, fits, needs)


def _is_made_there(link: Link, watch: Watch) -> bool:
    return link.path == watch.path and link.line in watch.lines and not link.is_parameter


def _is_borrowed(access: Access, subject: Subject, watch: Watch) -> bool:
    """Code borrows a buffer by giving it a name of its own."""
    links = [link for link in access.tensor.links() if not link.is_parameter]
    if any(_is_made_there(link, watch) for link in links):
        return True
    is_retyped = access.tensor.element != subject.tensor.element and is_alias(access.tensor, subject)
    return is_retyped and not subject.is_whole_buffer and links[-1] is not subject.tensor.link


def _demands(
    borrowed: Sequence[tuple[Step, Access]], running: Sequence[Step], subject: Subject, watch: Watch
) -> Iterator[tuple[Step, Number | None]]:
    """How far the lines reach into the buffer. If they do not use it yet, into each view that they make and fill."""
    for step, (tensor, _, length, *_) in borrowed:
        yield step, None if length is None else add(combine("-", tensor.offset, subject.tensor.offset), length)
    for step in () if borrowed else running:
        for tensor, role, length, *_ in step.accesses:
            if role == "d" and any(_is_made_there(link, watch) for link in tensor.links()):
                skipped = combine("-", tensor.offset, tensor.region.start if tensor.region else 0)
                yield step, None if length is None else add(skipped, length)


def _fit(demands: Sequence[tuple[Step, Number | None]], subject: Subject) -> tuple[bool | None, str | None]:
    size = subject.size
    known = [(step, need) for step, need in demands if need is not None]
    if not known:
        return None, None
    largest = known[0][1]
    for _, need in known:
        largest = need if at_most(largest, need) else largest
    if size is None:
        return None, _shown(largest)
    unproved = [(step, need) for step, need in known if not at_most(need, size, step.facts)]
    for step, need in unproved:
        if at_most(add(size, 1), need, step.facts):
            return False, _shown(need)
    return (None if unproved or len(known) < len(demands) else True), _shown(unproved[0][1] if unproved else largest)
