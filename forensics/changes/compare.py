"""The tree-wide comparison of two snapshots."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from forensics.changes.git_diff import FOR_MAPPING, FOR_METRICS, Record
from forensics.changes.hunks import as_one, read_hunks
from forensics.changes.linemap import LineMap
from forensics.changes.model import Change, FileChange, Status
from forensics.changes.trees import as_trees
from forensics.errors import LimitError
from forensics.snapshots.base import SUBMODULE, Snapshot
from forensics.snapshots.selection import require_matches, select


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
        counting = pool.submit(trees.counts)
        patching = pool.submit(trees.patches, *FOR_METRICS, f"-U{context}")
        mapping = pool.submit(trees.patches, *FOR_MAPPING, "-U0", "--diff-filter=MR") if line_maps else None
        common = [path for path in select(new.files, paths) if path in old.files]
        counts = counting.result()
        files = [_file(record, text, counts[record.path], new) for record, text in patching.result()]
        if mapping:
            maps = {record.path: text for record, text in mapping.result()}
            files = [_with_line_map(file, maps.get(file.path)) for file in files]
    if parse:
        from forensics.changes.meaning import with_meaning

        files = with_meaning(files, old, new)
    unchanged = tuple(path for path in common if path not in counts)
    return Change(old.name, new.name, tuple(files), unchanged)


def _file(record: Record, text: str, counts: tuple[int, int] | None, new: Snapshot) -> FileChange:
    added, removed = counts or (0, 0)
    is_text = counts is not None and SUBMODULE not in (record.old_mode, record.new_mode)
    new_lines = _new_length(record, added, new) if is_text else None
    return FileChange(
        path=record.path,
        status=Status.of(record.old_mode, record.new_mode, record.old_path != record.path, record.same_content),
        old_path=record.old_path if record.old_path != record.path else None,
        binary=counts is None,
        old_mode=record.old_mode,
        new_mode=record.new_mode,
        added=added,
        removed=removed,
        old_lines=None if new_lines is None else new_lines - added + removed,
        new_lines=new_lines,
        hunks=as_one(read_hunks(text)) if counts else (),
    )


def _new_length(record: Record, added: int, new: Snapshot) -> int | None:
    if record.old_mode is None or record.new_mode is None:
        return added
    try:
        content = new.read(record.path)
    except LimitError:
        return None
    return content.count(b"\n") + (content[-1:] not in (b"\n", b""))


def _with_line_map(file: FileChange, text: str | None) -> FileChange:
    if text is None or file.old_lines is None:
        return file
    return replace(file, line_map=LineMap(read_hunks(text, with_lines=False), file.old_lines).stretches)
