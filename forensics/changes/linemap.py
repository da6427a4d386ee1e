"""Where the lines of one version of a file are in the next. Pure: hunks in, line numbers out."""

from collections.abc import Iterable, Iterator

from forensics.changes.model import ENDLESS, Fate, Hunk, Stretch


class LineMap:
    """Made from hunks that have no context, in order."""

    def __init__(self, hunks: Iterable[Hunk], old_lines: int | None = None) -> None:
        self.stretches = tuple(_stretches(hunks, ENDLESS if old_lines is None else old_lines))

    def within(self, start: int, end: int) -> tuple[Stretch, ...]:
        """What became of the old lines from `start` to `end`, with what was inserted between them."""
        parts = []
        for stretch in self.stretches:
            old = range(max(stretch.old.start, start), min(stretch.old.stop, end + 1))
            if old and stretch.is_kept:
                parts.append(Stretch(stretch.fate, old, range(old.start + stretch.shift, old.stop + stretch.shift)))
            elif old:
                parts.append(_part_of_edit(stretch, old))
            elif not stretch.old and start < stretch.old.start <= end:
                parts.append(stretch)
        return tuple(parts)

    def new_span(self, start: int, end: int) -> tuple[int, int] | None:
        """The first and last of the lines that stand where these stood, or None if all were removed."""
        present = [stretch.new for stretch in self.within(start, end) if stretch.old and stretch.new]
        return (present[0].start, present[-1].stop - 1) if present else None


def _part_of_edit(edit: Stretch, old: range) -> Stretch:
    """An edit of as many lines as it replaces is read line for line. Any other cannot be divided."""
    if len(edit.old) == len(edit.new):
        return Stretch(edit.fate, old, range(old.start + edit.shift, old.stop + edit.shift))
    return Stretch(edit.fate, old, edit.new)


def _stretches(hunks: Iterable[Hunk], old_lines: int) -> Iterator[Stretch]:
    old = new = 1
    for hunk in hunks:
        yield from _kept(old, new, hunk.old_first - old)
        old, new = hunk.old_first + hunk.old_count, hunk.new_first + hunk.new_count
        fate = Fate.INSERTED if not hunk.old_count else Fate.REPLACED if hunk.new_count else Fate.REMOVED
        yield Stretch(fate, range(hunk.old_first, old), range(hunk.new_first, new))
    yield from _kept(old, new, old_lines + 1 - old)


def _kept(old: int, new: int, count: int) -> Iterator[Stretch]:
    if count > 0:
        yield Stretch(Fate.UNCHANGED if old == new else Fate.SHIFTED, range(old, old + count), range(new, new + count))
