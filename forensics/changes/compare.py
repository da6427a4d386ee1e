"""The tree-wide comparison of two snapshots."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from forensics.changes.git_diff import FOR_MAPPING, FOR_METRICS, Patch, Record
from forensics.changes.hunks import as_one, read_hunks
from forensics.changes.linemap import LineMap
from forensics.changes.model import Change, FileChange, Status
from forensics.changes.trees import as_trees
from forensics.errors import LimitError
from forensics.snapshots.base import SUBMODULE, Snapshot
from forensics.snapshots.selection import require_matches, select
from forensics.workers import spread

_IN_PLACE = ("--no-renames", "--diff-filter=MT")
# Git calls a file binary if this much of it holds a NUL.
_SNIFFED_BYTES = 8000
_USUAL_FILE = 40_000
# Below this much work, starting other processes costs more than it saves.
_WORTH_SPREADING = 600_000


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
    with as_trees(old, new, paths) as trees, ThreadPoolExecutor(2) as pool:
        # Finding renames is slow, so it has one core to itself, and the files that stay in place have another.
        moving = pool.submit(trees.patches, *FOR_METRICS, f"-U{context}", "--diff-filter=ADR")
        staying = pool.submit(trees.patches, *FOR_METRICS, f"-U{context}", *_IN_PLACE)
        counting = pool.submit(trees.counts, *_IN_PLACE)
        mapping = pool.submit(trees.patches, *FOR_MAPPING, "-U0", "--diff-filter=MRT") if line_maps else None
        if parse:
            from forensics.changes.meaning import with_meaning
        common = [path for path in select(new.files, paths) if path in old.files]
        has_edited_rename = any(patch.hunks and patch.record.is_on_both_sides for patch in moving.result())
        counts = counting.result() | (trees.counts("--diff-filter=R") if has_edited_rename else {})
        maps = {patch.record.path: patch.text for patch in mapping.result()} if mapping else {}
        patches = sorted(staying.result() + moving.result(), key=_work, reverse=True)

    def measure(patch: Patch) -> FileChange:
        file = _file(patch, counts.get(patch.record.path), new)
        file = _with_line_map(file, maps.get(file.path, "")) if line_maps else file
        return with_meaning(file, old, new) if parse else file

    is_large = parse and sum(map(_work, patches)) > _WORTH_SPREADING
    files = spread(measure, patches, _work) if is_large else map(measure, patches)
    in_order = tuple(sorted(files, key=lambda file: os.fsencode(file.path)))
    changed = {file.path for file in in_order}
    return Change(old.name, new.name, in_order, tuple(path for path in common if path not in changed))


def _work(patch: Patch) -> int:
    """Roughly how many characters are read for a file. An edited one is parsed, however small its patch."""
    is_edited = patch.hunks and patch.record.is_on_both_sides
    return 4 * len(patch.hunks) + _USUAL_FILE if is_edited else len(patch.hunks)


def _file(patch: Patch, counts: tuple[int, int] | None, new: Snapshot) -> FileChange:
    """`counts` are from --numstat. With no context git trims the files' common tail first, and its hunks can differ."""
    record = patch.record
    hunks = as_one(read_hunks(patch.text))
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
