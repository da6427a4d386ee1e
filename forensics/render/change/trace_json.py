"""A trace as JSON data."""

from dataclasses import asdict
from typing import Any

from forensics.changes.trace import Trace
from forensics.render.change.json import stretch_data


def trace_data(trace: Trace, old_name: str, new_name: str) -> dict[str, Any]:
    return {
        "old": {"snapshot": old_name, **asdict(trace.old), "lines": list(trace.old_text)},
        "new": {"snapshot": new_name, **asdict(trace.new), "lines": list(trace.new_text)} if trace.new else None,
        "changed": trace.changed,
        "file": trace.file,
        "line_map": [stretch_data(stretch) for stretch in trace.stretches],
    }
