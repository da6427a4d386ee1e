"""Widens hunks to the functions that they edit, by our own parse: git only guesses where a function ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from forensics.changes.hunks import without_context
from forensics.changes.model import Change, FileChange, Hunk
from forensics.snapshots.base import Snapshot
from forensics.source.symbols.definitions import DefinitionKind, definitions, enclosing


def with_whole_functions(change: Change, new: Snapshot, context: int = 0) -> Change:
    return replace(change, files=tuple(_widened(file, new, context) for file in change.files))


def _widened(file: FileChange, new: Snapshot, context: int) -> FileChange:
    if not (file.hunks and file.old_lines and file.new_lines):
        return file
    lines = new.lines(file.path)
    functions = [each for each in definitions(file.path, lines) if each.kind is DefinitionKind.FUNCTION]

    def reach(edit: Hunk) -> range:
        first, stop = edit.new_first, edit.new_first + edit.new_count
        # What was removed from a function's end lies just after it.
        is_inside = _is_indented(edit) or enclosing(functions, first - 1) == enclosing(functions, first)
        ends = (first, stop - 1) if edit.new_count else (first - 1,) * is_inside
        around = [each for line in ends if (each := enclosing(functions, line))]
        start = min([max(1, first - context), *(each.start for each in around)])
        return range(start, max([min(len(lines) + 1, stop + context), *(each.end + 1 for each in around)]))

    edits = [replace(edit, symbol=hunk.symbol) for hunk in file.hunks for edit in without_context([hunk])]
    groups: list[tuple[range, list[Hunk]]] = []
    for edit in edits:
        shown, members = reach(edit), [edit]
        while groups and shown.start <= groups[-1][0].stop:
            earlier, before = groups.pop()
            shown, members = range(min(earlier.start, shown.start), max(earlier.stop, shown.stop)), before + members
        groups.append((shown, members))
    return replace(file, hunks=tuple(_hunk(shown, members, lines) for shown, members in groups))


def _is_indented(edit: Hunk) -> bool:
    return next((line[1].isspace() for line in edit.lines if line[1:].strip()), True)


def _hunk(shown: range, edits: Sequence[Hunk], lines: Sequence[str]) -> Hunk:
    first, last = edits[0], edits[-1]
    old_start = shown.start + first.old_first - first.new_first
    old_count = len(shown) + sum(edit.old_count - edit.new_count for edit in edits)
    return replace(
        last,
        old_start=old_start - (not old_count),
        old_count=old_count,
        new_start=shown.start - (not shown),
        new_count=len(shown),
        symbol=first.symbol,
        text="\n".join(_lines(shown, edits, lines)),
    )


def _lines(shown: range, edits: Sequence[Hunk], lines: Sequence[str]) -> Iterator[str]:
    at = shown.start
    for edit in edits:
        yield from (f" {line}" for line in lines[at - 1 : edit.new_first - 1])
        yield from edit.lines
        at = edit.new_first + edit.new_count
    yield from (f" {line}" for line in lines[at - 1 : shown.stop - 1])
