"""The tree-wide comparison of two snapshots."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from forensics.changes.git_diff import FOR_MAPPING, FOR_METRICS, Patch, Record
from forensics.changes.hunks import as_one, read_hunks, read_whole_file
from forensics.changes.linemap import LineMap
from forensics.changes.model import Change, FileChange, Status
from forensics.changes.trees import as_trees
from forensics.errors import LimitError
from forensics.snapshots.base import SUBMODULE, Snapshot
from forensics.snapshots.selection import require_matches, select

_IN_PLACE = ("--no-renames", "--diff-filter=MT")
# Git calls a file binary if this much of it holds a NUL.
_SNIFFED_BYTES = 8000


def compare(
    old: Snapshot,
    new: Snapshot,
    paths: Sequence[str] = (),
    context: int = 0,
    *,
    parse: bool = True,
    line_maps: bool = False,
) -> Change:
    """What differs under `paths`, which are from the snapshots' top.

    Without `parse`, hunks have no symbol and comment lines are not counted, which saves most of the time.
    """
    if paths:
        require_matches([*old.files, *new.files], paths, f"{old.name} or {new.name}")
    with as_trees(old, new, paths) as trees, ThreadPoolExecutor() as pool:
        # Finding renames is slow, so the files that stay in place are asked for apart, and read meanwhile.
        staying = pool.submit(trees.patches, *FOR_METRICS, f"-U{context}", *_IN_PLACE)
        moving = pool.submit(trees.patches, *FOR_METRICS, f"-U{context}", "--diff-filter=ADR")
        counting = pool.submit(trees.counts, *_IN_PLACE)
        mapping = pool.submit(trees.patches, *FOR_MAPPING, "-U0", "--diff-filter=MRT") if line_maps else None
        if parse:
            from forensics.changes.meaning import with_meaning
        common = [path for path in select(new.files, paths) if path in old.files]
        files = _files(staying.result(), counting.result(), new)
        has_edited_rename = any(patch.text and patch.record.is_on_both_sides for patch in moving.result())
        files += _files(moving.result(), trees.counts("--diff-filter=R") if has_edited_rename else {}, new)
        files.sort(key=lambda file: os.fsencode(file.path))
        if mapping:
            maps = {patch.record.path: patch.text for patch in mapping.result()}
            files = [_with_line_map(file, maps.get(file.path, "")) for file in files]
    if parse:
        files = with_meaning(files, old, new)
    changed = {file.path for file in files}
    return Change(old.name, new.name, tuple(files), tuple(path for path in common if path not in changed))


def _files(patches: list[Patch], counts: dict[str, tuple[int, int]], new: Snapshot) -> list[FileChange]:
    return [_file(patch, counts.get(patch.record.path), new) for patch in patches]


def _file(patch: Patch, counts: tuple[int, int] | None, new: Snapshot) -> FileChange:
    """`counts` are from --numstat. With no context git trims the files' common tail first, and its hunks can differ."""
    record = patch.record
    hunks = as_one(read_hunks(patch.text)) if record.is_on_both_sides else read_whole_file(patch.text)
    added, removed = counts or (sum(hunk.new_count for hunk in hunks), sum(hunk.old_count for hunk in hunks))
    new_lines = None
    is_binary = patch.binary
    if not is_binary and SUBMODULE not in (record.old_mode, record.new_mode):
        new_lines = added
        if record.is_on_both_sides:
            is_binary, new_lines = _kind_and_length(record, new)
    return FileChange(
        path=record.path,
        status=Status.of(record.old_mode, record.new_mode, record.old_path != record.path, record.same_content),
        old_path=record.old_path if record.old_path != record.path else None,
        binary=is_binary,
        old_mode=record.old_mode,
        new_mode=record.new_mode,
        added=added,
        removed=removed,
        old_lines=None if new_lines is None else new_lines - added + removed,
        new_lines=new_lines,
        hunks=hunks,
    )


def _kind_and_length(record: Record, new: Snapshot) -> tuple[bool, int | None]:
    """A patch does not say that a file is binary if only its name or mode changed."""
    try:
        content = new.read(record.path)
    except LimitError:
        return False, None
    if record.same_content and b"\0" in content[:_SNIFFED_BYTES]:
        return True, None
    return False, content.count(b"\n") + (content[-1:] not in (b"\n", b""))


def _with_line_map(file: FileChange, text: str) -> FileChange:
    if not (file.hunks and file.old_mode and file.new_mode) or file.old_lines is None:
        return file
    return replace(file, line_map=LineMap(as_one(read_hunks(text, with_lines=False)), file.old_lines).stretches)
