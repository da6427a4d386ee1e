"""Strips of bytes: what each operation did to a buffer, and a close-up of the steps at which an overlap begins."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from forensics.memory.buffers import Buffer
from forensics.memory.evidence import Mark, Picture, Segment, Strip, cells
from forensics.memory.hazards import HazardKind
from forensics.memory.instructions import Copy, Instruction, Read, Slot, Writer
from forensics.memory.provenance import State
from forensics.memory.simulator import Result
from forensics.memory.spans import Span, clipped, merged, without
from forensics.memory.wording import LONGEST_NAME, Names
from forensics.messages import say

Row = tuple[str, list[Segment]]

_BUFFERS = 3
_SEGMENTS = 128
# How many steps a close-up shows before the first that loses something.
_LEAD = 3

_MARKS = {
    State.INPUT: Mark.INPUT,
    State.UNINITIALISED: Mark.EMPTY,
    State.DATA: Mark.DATA,
    State.PADDING: Mark.PADDING,
    State.POLLUTED: Mark.PADDING,
    State.DAMAGED: Mark.DAMAGED,
    State.STALE: Mark.STALE,
}


def pictures(result: Result, shown: Sequence[int], names: Names) -> Iterator[Picture]:
    """`shown` are the operations to draw. A buffer that is only read, and safely, is not worth a picture."""
    for index in [index for index in shown if index in result.lost][:1]:
        if isinstance(op := result.ops[index], Writer):
            yield _close_up(result, index, op, names)
    troubled = [hazard.buffer for hazard in result.found if hazard.buffer]
    changed = [op.dst.buffer for op in result.ops if isinstance(op, Writer) and op.name != "store"]
    changed += [op.place.buffer for op in result.ops if isinstance(op, Slot)]
    chosen = list(dict.fromkeys([*troubled, *changed]))[:_BUFFERS]
    for buffer in result.memory:
        if buffer in chosen and (picture := _overview(result, buffer, shown, names)):
            yield picture


def _overview(result: Result, buffer: Buffer, shown: Sequence[int], names: Names) -> Picture | None:
    rows = [row for index in shown for row in _rows(result.ops[index], index, buffer, result) if row[1]]
    if not rows:
        return None
    start, end = _extent(rows)
    # The start and the end of the buffer are drawn too, unless that would squeeze what happens.
    margin = (end - start) * (4 if buffer.space == "gm" else 0.25)
    start = 0 if start <= margin else start
    end = max(end, buffer.bytes) if buffer.bytes - end <= margin else end
    if any(isinstance(op, Writer) and op.dst.buffer is buffer for op in result.ops):
        runs = result.memory[buffer].between(start, end)
        rows.append((say("at the end"), [Segment(a, b, _MARKS[state]) for a, b, (state, _) in runs if state in _MARKS]))
    title = say("{name}, {size:,} B", name=names[buffer], size=buffer.bytes)
    return Picture(title, start, end, buffer.bytes, tuple(_strip(*row, start, end) for row in rows))


def _rows(op: Instruction, index: int, buffer: Buffer, result: Result) -> Iterator[Row]:
    number, name = index + 1, op.name[:LONGEST_NAME]
    if isinstance(op, Slot):
        if op.place.buffer is buffer:
            pairs = [hazard.spans for hazard in result.of_kind(HazardKind.SLOT_OVERLAP) if hazard.buffer is buffer]
            shared = [part for one, other in pairs if op.span in (one, other) for part in clipped([one], *other)]
            yield say("{number}. slot", number=number), _marked([op.span], Mark.SLOT) + _marked(shared, Mark.SHARED)
        return
    reads, lost = [read for read in op.reads() if read.buffer is buffer], result.lost.get(index, ())
    marks = _read_marks(reads, lost)
    for hazard in result.of_kind(HazardKind.PADDING_READ):
        marks += _marked(hazard.spans if (hazard.culprit, hazard.buffer) == (index, buffer) else (), Mark.PADDING)
    yield say("{number}. {name} reads", number=number, name=name), marks
    if isinstance(op, Writer) and op.dst.buffer is buffer:
        yield say("{number}. {name} writes", number=number, name=name), _write_marks(op, lost)


def _read_marks(reads: Sequence[Read], lost: Sequence[Span]) -> list[Segment]:
    clobbered = [
        (read.start + (first - read.first) * read.width, read.start + (last - read.first) * read.width)
        for read in reads
        for first, last in clipped(lost, *read.items_in(read.start, read.end))
    ]
    return _marked([(read.start, read.end) for read in reads], Mark.READ) + _marked(clobbered, Mark.CLOBBERED)


def _write_marks(op: Writer, lost: Sequence[Span]) -> list[Segment]:
    writes = op.writes()
    if not isinstance(op, Copy):
        ruined = [(op.dst.address(first), op.dst.address(last)) for first, last in lost]
        return _marked(writes, Mark.DATA) + _marked(ruined, Mark.DAMAGED)
    payloads = [(start, start + op.payload) for start, _ in writes]
    excess = without(
        merged((start + op.payload, start + max(op.asked, op.moved)) for start, _ in writes), merged(payloads)
    )
    return _marked(payloads, Mark.DATA) + _marked(excess, Mark.PADDING if op.moved > op.asked else Mark.STALE)


def _close_up(result: Result, index: int, op: Writer, names: Names) -> Picture:
    """The reads and writes around the first loss, in the order in which they happen."""
    size, ahead, order = result.schedule
    lost, buffer = result.lost[index], op.dst.buffer
    steps = result.schedule.in_order(op.step_count(size))
    first_loss = steps.index(op.step_of(lost[0][0] if order == "up" else lost[-1][1] - 1, size))
    shown = range(max(first_loss - min(ahead + 1, _LEAD), 0), min(first_loss + 2, len(steps)))
    # Each is keyed by its moment: a read at twice its place in the order, and its write `ahead` reads later.
    events: dict[int, Row] = {}
    for position in shown:
        step = op.step(steps[position], size)
        reads = _read_marks([read for read in step.reads if read.buffer is buffer], lost)
        events[2 * position] = say("step {k} reads", k=steps[position]), reads
        writes = [Segment(*step.write, Mark.DAMAGED if clipped(lost, *step.items) else Mark.DATA)]
        events[2 * (position + ahead) + 1] = say("step {k} writes", k=steps[position]), writes
    start, end = _extent(events.values())
    if earlier := steps[: min(shown.start, first_loss - ahead)]:
        written = _marked(clipped(_written_by(op, earlier, size), start, end), Mark.DATA)
        events[2 * (len(earlier) + ahead) - 1] = say("earlier steps write"), written
    strips = tuple(_strip(*events[moment], start, end) for moment in sorted(events) if events[moment][1])
    title = say("{name}, where operation {number} begins to overwrite its source", name=names[buffer], number=index + 1)
    return Picture(title, start, end, buffer.bytes, strips)


def _written_by(op: Writer, steps: range, size: int) -> list[Span]:
    if isinstance(op, Copy) and op.bursts > 1:
        return merged(op.step(step, size).write for step in steps)
    ends = [*op.step(steps[0], size).write, *op.step(steps[-1], size).write]
    return [(min(ends), max(ends))]


def _marked(spans: Iterable[Span], mark: Mark) -> list[Segment]:
    return [Segment(start, end, mark) for start, end in merged(spans)]


def _extent(rows: Iterable[Row]) -> Span:
    segments = [segment for _, row in rows for segment in row]
    return min(segment.start for segment in segments), max(segment.end for segment in segments)


def _strip(label: str, segments: Sequence[Segment], start: int, end: int) -> Strip:
    """Too many segments are redrawn at a coarser grain."""
    if len(segments) <= _SEGMENTS:
        return Strip(label, tuple(segments))
    width = -((start - end) // _SEGMENTS)
    coarse, at = [], start
    for mark, same in groupby(cells(segments, start, width, -((start - end) // width))):
        stop = min(at + width * len(list(same)), end)
        if mark:
            coarse.append(Segment(at, stop, mark))
        at = stop
    return Strip(label, tuple(coarse))
