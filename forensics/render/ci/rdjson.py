"""Diagnostics for reviewdog, with each fix as a suggestion."""

from itertools import groupby

from forensics.findings import Finding
from forensics.render.ci.diagnostics import Diagnostic, diagnostics
from forensics.render.json_text import dump
from forensics.render.options import RenderOptions
from forensics.results import Review

_SEVERITIES = {"error": "ERROR", "warning": "WARNING", "note": "INFO"}


def render(review: Review, options: RenderOptions) -> str:
    entries = [_diagnostic(entry, review) for entry in diagnostics(review, options)]
    return dump({"source": {"name": "forensics"}, "diagnostics": entries})


def _diagnostic(entry: Diagnostic, review: Review) -> dict[str, object]:
    data: dict[str, object] = {
        "message": entry.message,
        "severity": _SEVERITIES[entry.level],
        "code": {"value": entry.rule},
    }
    if at := entry.at:
        text = review.line_text(at.path, at.line) if entry.finding else ""
        data["location"] = {"path": at.path, "range": _range(text, at.line, at.column, entry.end_column)}
    if entry.finding and (suggestions := _suggestions(entry.finding, review)):
        data["suggestions"] = suggestions
    return data


def _suggestions(finding: Finding, review: Review) -> list[dict[str, object]]:
    """One for each line, since a forge replaces whole lines and two suggestions for one would undo each other."""
    edits = sorted(finding.fix.edits) if finding.fix else []
    if any(edit.at.path != finding.at.path for edit in edits):
        return []
    suggestions: list[dict[str, object]] = []
    for line, group in groupby(edits, key=lambda edit: edit.at.line):
        on_line = list(group)
        text = review.line_text(finding.at.path, line)
        start = end = on_line[0].at.column
        replacement = ""
        for edit in on_line:
            replacement += text[end - 1 : edit.at.column - 1] + edit.new
            end = edit.at.column + len(edit.old)
        suggestions.append({"range": _range(text, line, start, end), "text": replacement})
    return suggestions


def _range(text: str, line: int, start: int, end: int | None) -> dict[str, object]:
    """reviewdog counts columns in bytes of UTF-8."""

    def position(column: int) -> dict[str, int]:
        before = text[: column - 1]
        return {"line": line, "column": column + len(before.encode(errors="replace")) - len(before)}

    return {"start": position(start), "end": position(end)} if end else {"start": position(start)}
