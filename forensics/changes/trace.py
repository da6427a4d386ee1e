"""Follows lines from one snapshot to another, through renames."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from forensics.changes.git_diff import FOR_MAPPING, Record
from forensics.changes.hunks import read_hunks
from forensics.changes.linemap import LineMap
from forensics.changes.model import Fate, Stretch
from forensics.changes.trees import as_trees
from forensics.errors import ForensicsError, LimitError
from forensics.snapshots.base import REGULAR, SUBMODULE, Entry, Snapshot
from forensics.text import decode_loosely, encoded, require_lines, source_lines

# Shorter text, such as `return 0;`, turns up elsewhere by chance.
_DISTINCTIVE_CHARACTERS = 20


@dataclass(frozen=True)
class LineRange:
    path: str
    start: int
    end: int


@dataclass(frozen=True)
class Trace:
    old: LineRange
    # None if the lines are gone.
    new: LineRange | None
    changed: bool
    # Where the file itself went; None if it was deleted.
    file: str | None
    stretches: tuple[Stretch, ...]
    old_text: tuple[str, ...]
    new_text: tuple[str, ...]


class _OneFile(Snapshot):
    """A file under a fixed name, without what an editor does not show."""

    def __init__(self, snapshot: Snapshot, path: str) -> None:
        super().__init__(snapshot.name)
        self._content = snapshot.read(path).removeprefix(BOM_UTF8)
        require_lines(self._content, path)

    def _list(self) -> dict[str, Entry]:
        return {"file": Entry(REGULAR)}

    def read(self, path: str) -> bytes:
        return self._content

    def identity(self) -> str:
        return self.sha256("file").hex()


def trace(old: Snapshot, new: Snapshot, path: str, start: int, end: int) -> Trace:
    """Where lines `start` to `end` of `path` are in `new`, and whether their text is the same."""
    place = LineRange(path, start, end)
    text = _text_at(old, place)
    file, line_map = _follow_file(old, new, path)
    stretches = line_map.within(start, end) if file else (Stretch(Fate.REMOVED, range(start, end + 1), range(1, 1)),)
    span = line_map.new_span(start, end) if file else None
    found = LineRange(file, *span) if file and span else None
    new_text = _text_at(new, found) if found else ()
    if new_text != text and (moved := _moved_whole(old, new, text)):
        fate = Fate.UNCHANGED if moved.start == start else Fate.SHIFTED
        found, new_text = moved, text
        stretches = (Stretch(fate, range(start, end + 1), range(moved.start, moved.end + 1)),)
    return Trace(place, found, new_text != text, file, stretches, _legible(text), _legible(new_text))


def _lines(content: bytes) -> list[str]:
    """Bytes that are not UTF-8 are kept apart, or two comments in GBK could pass for the same."""
    return source_lines(content, errors="surrogateescape")


def _legible(text: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(decode_loosely(encoded(line)) for line in text)


def _text_at(snapshot: Snapshot, place: LineRange) -> tuple[str, ...]:
    if snapshot.entry(place.path).mode == SUBMODULE:
        raise ForensicsError(f"{place.path} in {snapshot.name} is a submodule, which has no lines")
    require_lines(content := snapshot.read(place.path), place.path)
    lines = _lines(content)
    if not 1 <= place.start <= place.end:
        raise ForensicsError(f"{place.start}-{place.end} is not a range of lines", "count from 1, lower number first")
    if place.end > len(lines):
        raise ForensicsError(f"{place.path} in {snapshot.name} has no line {place.end}: it ends at line {len(lines)}")
    return tuple(lines[place.start - 1 : place.end])


def _follow_file(old: Snapshot, new: Snapshot, path: str) -> tuple[str | None, LineMap]:
    file = path if path in new.files else None
    if file is None:
        file = next((record.path for record in _records(old, new) if record.old_path == path and record.new_mode), None)
    if file is None or new.entry(file).mode == SUBMODULE:
        return None, LineMap(())
    with as_trees(_OneFile(old, path), _OneFile(new, file)) as trees:
        text = "".join(patch.text for patch in trees.patches(*FOR_MAPPING, "-U0"))
    return file, LineMap(read_hunks(text, with_lines=False))


def _records(old: Snapshot, new: Snapshot) -> list[Record]:
    with as_trees(old, new) as trees:
        return trees.records()


def _moved_whole(old: Snapshot, new: Snapshot, text: tuple[str, ...]) -> LineRange | None:
    """A diff shows a moved block as removed. It is followed if the changed files held it once, and hold it once."""
    if len("".join("".join(text).split())) < _DISTINCTIVE_CHARACTERS:
        return None
    records = _records(old, new)
    before = list(_occurrences(old, [record.old_path for record in records if record.old_mode], text))
    after = list(_occurrences(new, [record.path for record in records if record.new_mode], text))
    return after[0] if len(before) == len(after) == 1 else None


def _occurrences(snapshot: Snapshot, paths: Sequence[str], text: tuple[str, ...]) -> Iterator[LineRange]:
    longest = encoded(max(text, key=len))
    for path in paths:
        try:
            content = snapshot.read(path) if snapshot.entry(path).is_file else b""
        except LimitError:
            continue
        lines = _lines(content) if longest in content else []
        for index, line in enumerate(lines):
            if line == text[0] and tuple(lines[index : index + len(text)]) == text:
                yield LineRange(path, index + 1, index + len(text))
