"""What parsing adds to a diff: each hunk's function, and how many changed lines are only comments."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from operator import countOf

from forensics.changes.hunks import without_context
from forensics.changes.model import FileChange, Hunk
from forensics.errors import LimitError
from forensics.snapshots.base import EXECUTABLE, REGULAR, Snapshot
from forensics.source.lexed import Lexed
from forensics.source.symbols.definitions import Definition, DefinitionKind, definitions, enclosing


class _Version(Lexed):
    """One side of a changed file, split and parsed only if a hunk asks."""

    def __init__(self, snapshot: Snapshot, path: str, mode: str | None) -> None:
        super().__init__(path, b"")
        with suppress(LimitError):
            self.content = snapshot.read(path) if mode in (REGULAR, EXECUTABLE) else b""

    def holders(self, numbers: list[int]) -> dict[int, Definition | None]:
        """The innermost definition around each of these lines."""
        if not numbers:
            return {}
        numbers = sorted(numbers)
        around: dict[int, list[Definition]] = {number: [] for number in numbers}
        for definition in definitions(self.path, self.lines):
            for number in numbers[bisect_left(numbers, definition.start) : bisect_right(numbers, definition.end)]:
                around[number].append(definition)
        return {number: _holder(found, number) for number, found in around.items()}

    def count_comments(self, runs: Iterable[tuple[int, int]]) -> int:
        """Of these runs, each a first line and a count."""
        return sum(
            countOf(map(str.strip, self.bare[first - 1 : first - 1 + count]), "") for first, count in runs if count
        )


def _holder(around: list[Definition], line: int) -> Definition | None:
    """A member that has no body stands for its class."""
    inner = enclosing(around, line)
    if inner and inner.kind not in (DefinitionKind.FUNCTION, DefinitionKind.TYPE):
        outer = enclosing((each for each in around if each is not inner), line)
        return outer if outer and outer.kind is DefinitionKind.TYPE else inner
    return inner


def with_meaning(file: FileChange, old: Snapshot, new: Snapshot) -> FileChange:
    if not file.hunks:
        return file
    before, after = _Version(old, file.old_path or file.path, file.old_mode), _Version(new, file.path, file.new_mode)
    hunks, edits = file.hunks, [list(without_context([hunk])) for hunk in file.hunks]
    if file.old_mode and file.new_mode:
        symbols = _symbols([first for first, *_ in edits], before, after)
        hunks = tuple(replace(hunk, symbol=name) for hunk, name in zip(hunks, symbols, strict=True))
    added = after.count_comments((edit.new_first, edit.new_count) for edit in chain(*edits))
    removed = before.count_comments((edit.old_first, edit.old_count) for edit in chain(*edits))
    return replace(file, added_comments=added, removed_comments=removed, hunks=hunks)


def _symbols(edits: list[Hunk], before: _Version, after: _Version) -> list[str | None]:
    places = list(map(_place, edits))
    in_new = after.holders([new for _, new in places])
    # Lines removed from the body of a function that remains were its own, and the old file need not be parsed.
    places = [(None if _is_in_body(in_new[new], new) else old, new) for old, new in places]
    in_old = before.holders([old for old, _ in places if old])
    return [holder.name if (holder := in_old[old] if old else in_new[new]) else None for old, new in places]


def _place(edit: Hunk) -> tuple[int | None, int]:
    """An edit is where its first added line of any text is. Failing that it has an old line too: its first such."""
    lines = edit.lines
    added, removed = _first_text(lines[edit.old_count :]), _first_text(lines[: edit.old_count])
    if added is not None or (edit.new_count and removed is None):
        return None, edit.new_first + (added or 0)
    return edit.old_first + (removed or 0), edit.new_first


def _is_in_body(holder: Definition | None, line: int) -> bool:
    return holder is not None and holder.kind is DefinitionKind.FUNCTION and holder.line < line


def _first_text(lines: Sequence[str]) -> int | None:
    return next((index for index, line in enumerate(lines) if line[1:].strip()), None)
