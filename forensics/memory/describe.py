"""From the result of a run to evidence that can be shown."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from forensics.memory.buffers import Buffer
from forensics.memory.evidence import Assumptions, Danger, ModelEvidence, Operation, StepRow, Window
from forensics.memory.instructions import Copy, Read, Writer
from forensics.memory.outputs import outputs
from forensics.memory.pictures import pictures
from forensics.memory.simulator import Result
from forensics.memory.spans import Span, clipped
from forensics.memory.wording import LONGEST_NAME, Names, hazard_text, operation_text, ranges

_OPERATIONS = 10
_HAZARDS = 12
_READS = 3
# A table this short is shown whole.
_STEPS = 8


def describe(result: Result, names: Mapping[Buffer, str] | None = None, title: str = "") -> ModelEvidence:
    """`names` says what the user calls each buffer, where the buffer has no name of its own."""
    known = _names(result, names or {})
    shown = _shown(result)
    return ModelEvidence(
        assumptions=Assumptions(*result.schedule, result.chip.title if result.chip else None),
        operations=tuple(_operation(result, index, known) for index in shown),
        outputs=tuple(outputs(result, known)),
        hazards=tuple(_dangers(result, known)),
        pictures=tuple(pictures(result, shown, known)),
        operation_count=len(result.ops),
        hazard_count=len(result.found),
        corrupt=ranges(result.corrupt_spans),
        overrun=result.overrun,
        title=title,
    )


def _names(result: Result, given: Mapping[Buffer, str]) -> Names:
    names = {buffer: (buffer.name or given.get(buffer) or buffer.space)[:LONGEST_NAME] for buffer in result.memory}
    uses, seen = Counter(names.values()), Counter[str]()
    for buffer, name in names.items():
        if uses[name] > 1:
            seen[name] += 1
            names[buffer] = f"{name}#{seen[name]}"
    return names


def _shown(result: Result) -> list[int]:
    """Of a long run, the operations that are to blame come first."""
    blamed = [hazard.culprit for hazard in result.found if hazard.culprit is not None]
    return sorted(list(dict.fromkeys([*blamed, *range(len(result.ops))]))[:_OPERATIONS])


def _dangers(result: Result, names: Names) -> Iterator[Danger]:
    """The first of each kind is always kept."""
    seen = Counter[str]()
    ranked = []
    for place, hazard in enumerate(result.found):
        seen[hazard.kind] += 1
        ranked.append((seen[hazard.kind], place))
    kept = [result.found[place] for _, place in sorted(ranked)[:_HAZARDS]]
    for hazard in sorted(kept, key=lambda hazard: -1 if hazard.culprit is None else hazard.culprit):
        number = None if hazard.culprit is None else hazard.culprit + 1
        yield Danger(hazard.kind.value, number, hazard_text(hazard, result, names))


def _operation(result: Result, index: int, names: Names) -> Operation:
    op, size = result.ops[index], result.schedule.step
    text = operation_text(op, names)
    if not isinstance(op, Writer) or not op.sources:
        return Operation(index + 1, text)
    lost = result.lost.get(index, ())
    order = result.schedule.in_order(op.step_count(size))
    rows, previous = [], -1
    for position in _positions(op, order, lost, size):
        step = op.step(order[position], size)
        reads = tuple(Window(names[read.buffer], read.start, read.end) for read in _few(step.reads))
        write = Window(names[op.dst.buffer], *step.write)
        losses = ranges(clipped(lost, *step.items))
        rows.append(StepRow(order[position], position - previous - 1, step.items, reads, write, losses))
        previous = position
    return Operation(index + 1, text, "bytes" if isinstance(op, Copy) else "elements", len(order), tuple(rows))


def _positions(op: Writer, order: range, lost: Sequence[Span], size: int) -> Sequence[int]:
    """The steps worth a row: the first two, the last, and those on either side of where the loss starts and ends."""
    if len(order) <= _STEPS:
        return range(len(order))
    wanted = {0, 1, len(order) - 1}
    if lost:
        first, last = sorted(order.index(op.step_of(item, size)) for item in (lost[0][0], lost[-1][1] - 1))
        wanted |= {first - 1, first, first + 1, last, last + 1}
    # A line that says one step was left out is no shorter than the step.
    wanted |= {position + 1 for position in wanted if position + 2 in wanted}
    return sorted(position for position in wanted if 0 <= position < len(order))


def _few(reads: Sequence[Read]) -> Sequence[Read]:
    """The scattered reads of a gather are shown as the stretch that holds them all."""
    if len(reads) <= _READS:
        return [read for read in reads if read.start < read.end]
    hulls: dict[Buffer, Read] = {}
    for read in reads:
        hull = hulls.get(read.buffer, read)
        hulls[read.buffer] = hull._replace(start=min(hull.start, read.start), end=max(hull.end, read.end))
    return list(hulls.values())[:_READS]
