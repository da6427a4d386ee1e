"""A model's evidence as JSON. A range is [start, end], counted from 0, and `end` is not part of it."""

from dataclasses import asdict
from math import isfinite

from forensics.memory.evidence import ModelEvidence, Operation, Output, Ranges, Window


def model_data(evidence: ModelEvidence) -> dict[str, object]:
    assumed = evidence.assumptions
    return {
        "title": evidence.title or None,
        **({"claims": list(map(asdict, evidence.claims))} if evidence.claims else {}),
        "assumptions": {"step": assumed.step, "ahead": assumed.ahead, "order": assumed.order, "chip": assumed.chip},
        "corrupt": _ranges(evidence.corrupt),
        "overrun": evidence.overrun,
        "hazard_count": evidence.hazard_count,
        "hazards": [
            {"kind": danger.kind, "operation": danger.operation, "message": danger.message}
            for danger in evidence.hazards
        ],
        "operation_count": evidence.operation_count,
        "operations": list(map(_operation, evidence.operations)),
        "outputs": list(map(_output, evidence.outputs)),
    }


def _operation(operation: Operation) -> dict[str, object]:
    steps = [
        {
            "step": step.number,
            operation.unit: list(step.items),
            "reads": list(map(_window, step.reads)),
            "write": _window(step.write),
            "overwritten": _ranges(step.lost),
        }
        for step in operation.steps
    ]
    return {"number": operation.number, "text": operation.text, "step_count": operation.step_count, "steps": steps}


def _output(output: Output) -> dict[str, object]:
    fates = {
        group.fate: _ranges(group.elements)
        | {"blocks": [{"rows": list(block.rows), "columns": list(block.columns)} for block in group.blocks]}
        for group in output.groups
    }
    values = [
        {"element": sample.index, "expected": _number(sample.expected), "actual": _number(sample.actual)}
        for sample in output.samples
    ]
    place = {"buffer": output.buffer, "dtype": output.dtype, "at": output.at}
    return place | {"count": output.count, "columns": output.columns, "fates": fates, "values": values}


def _ranges(numbers: Ranges) -> dict[str, object]:
    return {"count": numbers.count, "ranges": list(map(list, numbers.spans)), "more_ranges": numbers.more}


def _window(window: Window) -> dict[str, object]:
    return {"buffer": window.buffer, "bytes": [window.start, window.end]}


def _number(value: int | float | None) -> int | float | str | None:
    """JSON has no infinity and no NaN, so they are given as text."""
    return value if value is None or isfinite(value) else str(value)
