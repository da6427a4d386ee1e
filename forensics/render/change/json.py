"""A change as JSON data."""

from dataclasses import asdict
from typing import Any

from forensics.changes.model import Change, FileChange, Hunk, Stretch
from forensics.investigate.model import Outline
from forensics.render.change.investigation_json import outline_data


def change_data(change: Change, outline: Outline | None = None, list_unchanged: bool = False) -> dict[str, Any]:
    data: dict[str, Any] = {
        "old": change.old_name,
        "new": change.new_name,
        "totals": asdict(change.totals),
        "files": [_file_data(file) for file in change.files],
    }
    if outline:
        data["outline"] = outline_data(outline)
    if change.patches:
        data["patches"] = change.patches
    if list_unchanged:
        data["unchanged"] = list(change.unchanged)
    return data


def stretch_data(stretch: Stretch) -> dict[str, Any]:
    old, new = (
        {"start": lines.start, "end": None if stretch.is_endless else lines.stop - 1} if lines else None
        for lines in (stretch.old, stretch.new)
    )
    return {"fate": stretch.fate.value, "old": old, "new": new}


def _file_data(file: FileChange) -> dict[str, Any]:
    data: dict[str, Any] = {
        "path": file.path,
        "old_path": file.old_path,
        "status": file.status.value,
        "binary": file.binary,
        "old_mode": file.old_mode,
        "new_mode": file.new_mode,
        "added": file.added,
        "removed": file.removed,
        "net": file.added - file.removed,
        "added_comments": file.added_comments,
        "removed_comments": file.removed_comments,
        "old_lines": file.old_lines,
        "new_lines": file.new_lines,
        "hunks": [_hunk_data(hunk) for hunk in file.hunks],
    }
    if file.line_map:
        data["line_map"] = [stretch_data(stretch) for stretch in file.line_map]
    return data


def _hunk_data(hunk: Hunk) -> dict[str, Any]:
    return {
        "old_start": hunk.old_start,
        "old_count": hunk.old_count,
        "new_start": hunk.new_start,
        "new_count": hunk.new_count,
        "symbol": hunk.symbol,
    }
