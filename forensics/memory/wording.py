"""The model's operations and hazards, in words."""

from collections.abc import Mapping, Sequence

from forensics.memory.buffers import Buffer, View
from forensics.memory.evidence import Ranges
from forensics.memory.hazards import Hazard, HazardKind
from forensics.memory.instructions import Compute, Copy, Instruction, Use
from forensics.memory.simulator import Result
from forensics.memory.spans import Span, total
from forensics.messages import joined, say

Names = Mapping[Buffer, str]

_SPANS = 6
_SOURCES = 4
LONGEST_NAME = 40


def ranges(spans: Sequence[Span]) -> Ranges:
    return Ranges(total(spans), tuple(spans[:_SPANS]), max(len(spans) - _SPANS, 0))


def span_text(span: Span) -> str:
    return f"[{span[0]}, {span[1]})"


def ranges_text(numbers: Ranges) -> str:
    shown = " ".join(map(span_text, numbers.spans))
    return say("{shown} and {n:more range|more ranges}", shown=shown, n=numbers.more) if numbers.more else shown


def operation_text(op: Instruction, names: Names) -> str:
    if isinstance(op, Copy):
        return _copy_text(op, names)
    if isinstance(op, Use):
        return say("read {n:element|elements} of {src}", n=op.count, src=_typed(op.src, names))
    if not isinstance(op, Compute):
        return say("slot of {size} B at {place}", size=op.bytes, place=_place(op.place, names))
    name, dst = op.name[:LONGEST_NAME], _typed(op.dst, names)
    if not op.sources:
        return say("{name} {n:element|elements} of {dst}", name=name, n=op.count, dst=dst)
    sources = joined([_typed(source, names) for source in op.sources[:_SOURCES]], " & ")
    return say("{name} {n:element|elements} from {src} to {dst}", name=name, n=op.count, src=sources, dst=dst)


def _copy_text(op: Copy, names: Names) -> str:
    size: str = f"{op.asked} B"
    if op.moved < op.asked:
        size = say("{asked} B (rounded down to {moved})", asked=op.asked, moved=op.moved)
    elif op.moved > op.asked and op.pad is None:
        size = say("{asked} B (rounded up to {moved})", asked=op.asked, moved=op.moved)
    elif op.moved > op.asked:
        size = say("{asked} B (padded to {moved})", asked=op.asked, moved=op.moved)
    src, dst = _place(op.src, names), _place(op.dst, names)
    if op.bursts != 1:
        size = say("{n:,} bursts of {size}", n=op.bursts, size=size)
        src = say("{place} (stride {stride})", place=src, stride=op.src_stride)
        dst = say("{place} (stride {stride})", place=dst, stride=op.dst_stride)
    return say("copy {size} from {src} to {dst}", size=size, src=src, dst=dst)


def _place(view: View, names: Names) -> str:
    return f"{names[view.buffer]}+{view.at}" if view.at else names[view.buffer]


def _typed(view: View, names: Names) -> str:
    return say("{dtype} at {place}", dtype=view.dtype.name, place=_place(view, names))


def hazard_text(hazard: Hazard, result: Result, names: Names) -> str:
    start, end = hazard.spans[0]
    if hazard.buffer is None:
        return say("the buffers need {needed:,} B on chip, and there are {held:,} B", needed=end, held=start)
    name, numbers = names[hazard.buffer], ranges(hazard.spans)
    match hazard.kind:
        case HazardKind.OVERLAP:
            return say(
                "overwrites {n:element|elements} of its source before reading: {ranges}",
                n=numbers.count,
                ranges=ranges_text(numbers),
            )
        case HazardKind.MISALIGNED:
            return say(
                "byte {at} of {name} is not on a {block} B boundary", at=start, name=name, block=result.bounds.block
            )
        case HazardKind.SLOT_OVERLAP:
            first, second = map(span_text, hazard.spans)
            return say("the slots {first} and {second} of {name} share bytes", first=first, second=second, name=name)
        case HazardKind.SHORT_TRANSFER:
            return say("moves {size} B, less than a cache line of {line} B", size=end - start, line=result.bounds.line)
    return _bytes_text(hazard.kind, numbers, name, hazard.buffer.bytes)


def _bytes_text(kind: HazardKind, numbers: Ranges, name: str, size: int) -> str:
    values = {"n": numbers.count, "name": name, "ranges": ranges_text(numbers)}
    match kind:
        case HazardKind.OVERRUN:
            return say("goes {n:,} B past the end of {name}, which has {size:,} B: {ranges}", size=size, **values)
        case HazardKind.OVERREAD:
            return say("reads {n:,} B past the end of {name}, which has {size:,} B: {ranges}", size=size, **values)
        case HazardKind.PADDING_LEFT:
            return say("leaves {n:,} B of padding in the data of {name}: {ranges}", **values)
        case HazardKind.PADDING_READ:
            return say("takes {n:,} B of padding in {name} for data: {ranges}", **values)
        case HazardKind.TRUNCATED:
            return say("rounds down, so {n:,} B never reach {name}: {ranges}", **values)
    return say("reads {n:,} B of {name} that nothing wrote: {ranges}", **values)
