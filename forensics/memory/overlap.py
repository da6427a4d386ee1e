"""Which of its own inputs an instruction overwrites before it reads them."""

from forensics.memory.instructions import Copy, Read, Writer
from forensics.memory.runs import Runs, Work
from forensics.memory.schedule import Schedule
from forensics.memory.spans import Span, clipped, merged


def overwritten(op: Writer, schedule: Schedule, work: Work) -> list[Span]:
    """The items that have a source byte which an earlier step of `op` wrote."""
    each, width = (schedule.step, 1) if isinstance(op, Copy) else (op.items_per_step(schedule.step), op.dst.dtype.size)
    if op.dst.buffer not in [source.buffer for source in op.sources] or not (writes := op.writes()):
        return []
    start, end = writes[0][0], writes[-1][1]
    shared = [read for read in op.reads() if read.buffer is op.dst.buffer and read.start < end and read.end > start]
    if not shared:
        return []
    if op.bursts > 1 if isinstance(op, Copy) else op.offsets is not None:
        return _step_through(op, schedule, work)
    lost = merged([span for read in shared for span in _solve(read, writes[0], each, width, schedule, work)])
    # The last step may be short, and has no items beyond the end.
    return clipped(lost, 0, op.payload if isinstance(op, Copy) else op.count)


def _step_through(op: Writer, schedule: Schedule, work: Work) -> list[Span]:
    order = schedule.in_order(op.step_count(schedule.step))
    work.spend(len(order))
    steps = [op.step(index, schedule.step) for index in order]
    written = Runs(False, work)
    lost = []
    # Just before a step is read, the one that is `ahead` + 1 behind it has been written.
    for behind, step in zip(steps, steps[schedule.ahead + 1 :], strict=False):
        written.put(*behind.write, True)
        for read in step.reads:
            runs = written.between(read.start, read.end)
            work.spend(len(runs))
            lost += [read.items_in(start, end) for start, end, is_written in runs if is_written]
    return merged(lost)


def _solve(read: Read, write: Span, each: int, width: int, schedule: Schedule, work: Work) -> list[Span]:
    """The same answer as stepping, for operands with no gaps.

    When step k is read, what has been written is one stretch of bytes. Its ends and those of the read are linear in k,
    so the steps that lie wholly inside it or wholly outside form ranges. Only those that straddle an end are visited.
    """
    stride, pace = each * read.width, each * width
    count = -(-(write[1] - write[0]) // pace)
    # The written stretch is [low + k * low_rate, high + k * high_rate), for the steps before which anything is written.
    if schedule.order == "up":
        steps = range(schedule.ahead + 1, count)
        low, low_rate, high, high_rate = write[0], 0, write[0] - schedule.ahead * pace, pace
    else:
        steps = range(count - schedule.ahead - 1)
        low, low_rate, high, high_rate = write[0] + (schedule.ahead + 1) * pace, pace, write[1], 0
    above_low, below_high = stride - low_rate, high_rate - stride
    touched = _positive(_positive(steps, above_low, read.start + stride - low), below_high, high - read.start)
    inside = _positive(_positive(touched, above_low, read.start - low + 1), below_high, high - read.start - stride + 1)
    work.spend(len(touched) - len(inside))
    lost = [(inside.start * each, inside.stop * each)] if inside else []
    for k in (*range(touched.start, inside.start), *range(inside.stop, touched.stop)) if inside else touched:
        start = read.start + k * stride
        lost.append(read.items_in(max(start, low + k * low_rate), min(start + stride, high + k * high_rate)))
    return lost


def _positive(steps: range, slope: int, offset: int) -> range:
    """Those k for which slope * k + offset > 0."""
    if slope > 0:
        return range(max(steps.start, -offset // slope + 1), steps.stop)
    if slope < 0:
        return range(steps.start, min(steps.stop, -(offset // slope)))
    return steps if offset > 0 else range(0)
