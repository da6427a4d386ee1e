"""The change's part of the templates' context."""

from typing import Any

from forensics.changes.linemap import LineMap
from forensics.changes.model import Change, FileChange, Hunk, Status
from forensics.investigate.model import Outline
from forensics.messages import translate
from forensics.render.change import wording
from forensics.render.change.json import change_data
from forensics.render.pages.links import file_url
from forensics.results import Forge


def change_context(change: Change, outline: Outline | None, forge: Forge | None, language: str) -> dict[str, Any]:
    """What the JSON has, with the changed lines and with its figures put into words."""
    data = change_data(change, outline, list_unchanged=True)
    data["summary"] = translate(wording.totals_phrase(change), language)
    for file, file_data in zip(change.files, data["files"], strict=True):
        file_data |= {
            "status_label": translate(wording.status_phrase(file.status), language),
            "summary": translate(wording.file_phrase(file), language),
            "url": None if file.status is Status.DELETED else file_url(forge, file.path),
            "line_map": [translate(phrase, language) for phrase in _line_map(file)],
        }
        for hunk, hunk_data in zip(file.hunks, file_data["hunks"], strict=True):
            hunk_data |= _hunk(hunk, language)
    return data


def _hunk(hunk: Hunk, language: str) -> dict[str, Any]:
    note = translate(wording.ending_phrase(hunk) or "", language)
    return {"ranges": wording.hunk_ranges(hunk), "lines": hunk.lines, "note": note}


def _line_map(file: FileChange) -> list[str]:
    if not (file.hunks and file.old_lines and file.new_lines):
        return []
    stretches = file.line_map or LineMap(file.hunks, file.old_lines).stretches
    return [wording.stretch_phrase(stretch) for stretch in stretches]
