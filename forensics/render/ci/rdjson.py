"""Diagnostics for reviewdog, with each fix as a suggestion."""

from codecs import BOM_UTF8

from forensics.findings import Edit, Finding, Location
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
        data["location"] = {"path": at.path, "range": _range(review, at, entry.end)}
    if entry.finding and (suggestions := _suggestions(entry.finding, review)):
        data["suggestions"] = suggestions
    return data


def _suggestions(finding: Finding, review: Review) -> list[dict[str, object]]:
    """One for each line, since a forge replaces whole lines and two suggestions for one would undo each other."""
    edits = sorted(finding.fix.edits) if finding.fix else []
    if any(edit.at.path != finding.at.path for edit in edits):
        return []
    merged: list[Edit] = []
    for edit in edits:
        if merged and (last := merged[-1]).end.line == edit.at.line:
            between = review.line_text(edit.at.path, edit.at.line)[last.end.column - 1 : edit.at.column - 1]
            merged[-1] = Edit(last.at, last.old + between + edit.old, last.new + between + edit.new)
        else:
            merged.append(edit)
    return [{"range": _range(review, edit.at, edit.end), "text": edit.new} for edit in merged]


def _range(review: Review, start: Location, end: Location | None) -> dict[str, object]:
    """reviewdog counts columns in bytes of UTF-8, those of a byte order mark included."""

    def position(at: Location) -> dict[str, int]:
        before = review.line_text(at.path, at.line)[: at.column - 1] if at.column > 1 else ""
        mark = len(BOM_UTF8) if at.line == 1 and at.path in review.with_bom else 0
        return {"line": at.line, "column": mark + at.column + len(before.encode(errors="replace")) - len(before)}

    return {"start": position(start), "end": position(end)} if end else {"start": position(start)}
