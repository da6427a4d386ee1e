"""The sentences and tables that every format of a model's evidence shares."""

from collections.abc import Iterable, Sequence

from forensics.findings import Verdict
from forensics.memory.evidence import Block, Danger, Group, Mark, ModelEvidence, Operation, Output, Picture, Window
from forensics.memory.spans import Span
from forensics.memory.wording import ranges_text, span_text
from forensics.messages import joined, say
from forensics.render.wording import clip, verdict_label

_LONGEST_SAYING = 200
MARK_NAMES = {
    Mark.EMPTY: say("uninitialised"),
    Mark.INPUT: say("untouched input"),
    Mark.SLOT: say("slot"),
    Mark.READ: say("bytes read"),
    Mark.DATA: say("written data"),
    Mark.PADDING: say("padding"),
    Mark.STALE: say("not copied"),
    Mark.SHARED: say("in two slots"),
    Mark.DAMAGED: say("damaged"),
    Mark.CLOBBERED: say("read after being overwritten"),
}
_FATES = {
    "intact": say("intact"),
    "damaged": say("damaged"),
    "padding": say("padding"),
    "unwritten": say("never written"),
}


def titles(evidence: ModelEvidence) -> list[str]:
    lines = [evidence.title] if evidence.title else []
    for claim in evidence.claims:
        verdict = verdict_label(Verdict(claim.verdict))
        line = say("{says}: {verdict}", says=clip(claim.says, _LONGEST_SAYING), verdict=verdict)
        lines.append(say("{line} (here {point})", line=line, point=claim.point) if claim.point else line)
    return lines


def assumptions(evidence: ModelEvidence) -> str:
    assumed = evidence.assumptions
    sentence = say(
        "A model, not a measurement. Assumed: step={step} B, ahead={ahead}, order={order}.",
        step=assumed.step,
        ahead=assumed.ahead,
        order=assumed.order,
    )
    return say("{sentence} Chip: {chip}.", sentence=sentence, chip=assumed.chip) if assumed.chip else sentence


def operation_heading(operation: Operation) -> str:
    if operation.step_count > 1:
        return say("{text}, in {n:,} steps", text=operation.text, n=operation.step_count)
    return operation.text


def has_table(operation: Operation) -> bool:
    """The heading of an operation that takes one step says all that its table would."""
    return operation.step_count > 1


def step_table(operation: Operation) -> list[list[str]]:
    """A header and rows. A row of one cell stands for steps that were left out."""
    unit = say("bytes") if operation.unit == "bytes" else say("elements")
    losses = any(step.lost.count for step in operation.steps)
    table: list[list[str]] = [[say("step"), unit, say("reads"), say("writes"), say("overwritten before the read")]]
    for step in operation.steps:
        if step.skipped:
            table.append([say("({n:step|steps} not shown)", n=step.skipped)])
        reads = ", ".join(map(_window, step.reads))
        table.append([str(step.number), span_text(step.items), reads, _window(step.write), ranges_text(step.lost)])
    return table if losses else [row[:4] for row in table]


def operations_left_out(evidence: ModelEvidence) -> str:
    more = evidence.operation_count - len(evidence.operations)
    return say("({n:operation|operations} not shown)", n=more) if more else ""


def output_heading(output: Output) -> str:
    place = f"{output.buffer}+{output.at}" if output.at else output.buffer
    heading = say("{place} at the end, as {n:,} × {dtype}", place=place, n=output.count, dtype=output.dtype)
    return say("{heading} in rows of {n:,}", heading=heading, n=output.columns) if output.columns else heading


def fate_row(group: Group) -> list[str]:
    row = [_FATES[group.fate], f"{group.elements.count:,}", ranges_text(group.elements)]
    blocks = [*map(_block, group.blocks), *(["…"] if group.elements.more else [])]
    return [*row, joined(blocks)] if group.blocks else row


def fate_header(output: Output) -> list[str]:
    return [say("fate"), say("count"), say("elements"), *([say("rows and columns")] if output.columns else [])]


def sample_table(output: Output) -> list[list[str]]:
    return [
        [say("element"), *(str(sample.index) for sample in output.samples)],
        [say("should be"), *(_number(sample.expected) for sample in output.samples)],
        [say("would be"), *(_number(sample.actual) for sample in output.samples)],
    ]


def hazard_heading(evidence: ModelEvidence) -> str:
    if not evidence.hazard_count:
        return say("No hazard under these assumptions.")
    return say("{n:hazard|hazards} under these assumptions:", n=evidence.hazard_count)


def hazard_sentence(danger: Danger) -> str:
    if danger.operation is None:
        return danger.message
    return say("operation {number}: {message}", number=danger.operation, message=danger.message)


def hazards_left_out(evidence: ModelEvidence) -> str:
    more = evidence.hazard_count - len(evidence.hazards)
    return say("({n:hazard|hazards} not shown)", n=more) if more else ""


def marks_in(pictures: Iterable[Picture]) -> Sequence[Mark]:
    used = {segment.mark for picture in pictures for strip in picture.strips for segment in strip.segments}
    return [mark for mark in Mark if mark in used]


def _window(window: Window) -> str:
    return f"{window.buffer}{span_text((window.start, window.end))}"


def _block(block: Block) -> str:
    (top, bottom), (left, right) = block.rows, block.columns
    rows = say("row {n}", n=top) if bottom - top == 1 else say("rows {span}", span=_inclusive(block.rows))
    columns = say("column {n}", n=left) if right - left == 1 else say("columns {span}", span=_inclusive(block.columns))
    return say("{rows}, {columns}", rows=rows, columns=columns)


def _inclusive(span: Span) -> str:
    return f"{span[0]}-{span[1] - 1}"


def _number(value: int | float | None) -> str:
    return "?" if value is None else str(value) if isinstance(value, int) else f"{value:.7g}"
