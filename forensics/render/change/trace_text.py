"""A trace as text."""

from forensics.changes.model import Hunk, Stretch
from forensics.changes.trace import LineRange, Trace
from forensics.render.change.text import hunk_lines, line_map_rows
from forensics.render.terminal import Terminal


def trace_text(trace: Trace, old_name: str, new_name: str, terminal: Terminal) -> str:
    after = f"{terminal.paint(_place(trace.new), 'bold')} in" if trace.new else "gone from"
    before = f"{terminal.paint(_place(trace.old), 'bold')} in"
    lines = [
        f"{before} {terminal.paint(old_name)} → {after} {terminal.paint(new_name)}",
        "  " + terminal.paint(_outcome(trace), "yellow" if trace.changed else "green"),
    ]
    if len(trace.stretches) > 1:
        lines += line_map_rows(trace.stretches, terminal, "en")
    digits = len(str(max(trace.old.end, trace.new.end if trace.new else 0)))
    lines.append("")
    for stretch in trace.stretches:
        lines += hunk_lines(_as_hunk(trace, stretch), digits, terminal)
    return "\n".join(lines) + "\n"


def _place(place: LineRange) -> str:
    return f"{place.path}:{place.start}" + (f"-{place.end}" if place.end > place.start else "")


def _outcome(trace: Trace) -> str:
    if trace.new is None:
        return "The lines were removed." if trace.file else "The file was deleted."
    text = "The text changed" if trace.changed else "The text is the same"
    if trace.new.path != trace.file:
        return f"{text}, and moved to another file."
    shift = trace.new.start - trace.old.start
    where = f", {abs(shift):,} {'line' if abs(shift) == 1 else 'lines'} {'down' if shift > 0 else 'up'}"
    return text + (where if shift else "") + ("; the file was renamed." if trace.file != trace.old.path else ".")


def _as_hunk(trace: Trace, stretch: Stretch) -> Hunk:
    old = [trace.old_text[number - trace.old.start] for number in stretch.old]
    new = [trace.new_text[number - trace.new.start] for number in stretch.new] if trace.new else []
    lines = (
        [" " + line for line in old] if stretch.is_kept else ["-" + line for line in old] + ["+" + line for line in new]
    )
    return Hunk(stretch.old.start - (not old), len(old), stretch.new.start - (not new), len(new), text="\n".join(lines))
