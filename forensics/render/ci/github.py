"""Annotations for GitHub Actions, as workflow commands."""

from collections import Counter

from forensics.messages import say, translate
from forensics.render.ci.diagnostics import Diagnostic, diagnostics
from forensics.render.options import RenderOptions
from forensics.render.terminal import printable
from forensics.render.wording import coverage
from forensics.results import Review

# For the job's summary.
DETAILED = True
# Of each level, for one step. The rest still reach the log.
SHOWN = 10
_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(review: Review, options: RenderOptions) -> str:
    entries = diagnostics(review, options)
    lines = [_command(entry) for entry in entries]
    if unseen := sum(max(0, count - SHOWN) for count in Counter(entry.level for entry in entries).values()):
        notice = say(
            "GitHub shows {shown} annotations of each level. The log and the job summary have {unseen:,} more.",
            shown=SHOWN,
            unseen=unseen,
        )
        # It goes first, so that it is not itself among those cut.
        lines.insert(0, f"::notice title=forensics::{translate(notice, options.language)}")
    return "\n".join([*lines, translate(coverage(review), options.language)]) + "\n"


def _command(entry: Diagnostic) -> str:
    properties: dict[str, object] = {}
    message = entry.message
    if at := entry.at:
        properties = {"file": at.path, "line": at.line, "col": at.column}
        # GitHub takes an end column only within one line.
        if entry.end and entry.end.line == at.line:
            properties["endColumn"] = entry.end.column
    if entry.finding:
        # The log shows a command's message without its properties.
        message = f"{printable(str(at))}: {message}"
    properties["title"] = f"forensics ({entry.rule})"
    listed = ",".join(f"{name}={printable(str(value).translate(_IN_PROPERTY))}" for name, value in properties.items())
    return f"::{_COMMANDS[entry.level]} {listed}::{message.translate(_IN_MESSAGE)}"
