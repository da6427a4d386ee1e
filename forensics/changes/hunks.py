"""From the text of one file's hunks to `Hunk`s."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from unidiff.patch import PatchSet

from forensics.changes.model import Ending, Hunk

# unidiff misreads many real file names, so it sees none.
_HEADER = ["--- old", "+++ new"]
_UNSIGNED_LINE = re.compile(r"\n(?![-+ ])")


def read_hunks(text: str, with_lines: bool = True) -> tuple[Hunk, ...]:
    """`text` is whole hunks, each from its `@@` line to a final line feed."""
    if not text:
        return ()
    text = text.removesuffix("\n")
    # Its line objects cost four times as much as the ranges, and are only the text again.
    (ranges,) = PatchSet([*_HEADER, *text.split("\n")], metadata_only=True)
    hunks = []
    for found, body in zip(ranges, text.split("\n@@ "), strict=True):
        span = (found.source_start, found.source_length, found.target_start, found.target_length)
        hunks.append(_hunk(span, body) if with_lines else Hunk(*span))
    return tuple(hunks)


def read_whole_file(text: str) -> tuple[Hunk, ...]:
    """The one hunk of an added or deleted file. Such files are most of a large diff, and leave nothing to parse."""
    if not text:
        return ()
    hunk = _hunk((0, 0, 0, 0), text.removesuffix("\n"))
    if hunk.text[0] == "+":
        return (replace(hunk, new_start=1, new_count=hunk.length),)
    return (replace(hunk, old_start=1, old_count=hunk.length),)


def _hunk(span: tuple[int, int, int, int], body: str) -> Hunk:
    if "\r" not in body and not _UNSIGNED_LINE.search(body):
        return Hunk(*span, None, body.partition("\n")[2])
    # With diff.suppressBlankEmpty, or after an editor trimmed it, a blank line of context has lost its space.
    lines = [line or " " for line in body.split("\n")[1:]]
    bare = "\n".join(line.removesuffix("\r") or " " for line in lines if line[0] != "\\")
    return Hunk(*span, text=bare, old_ending=_ending(lines, "-"), new_ending=_ending(lines, "+"))


def _ending(lines: list[str], sign: str) -> Ending:
    if any(line[0] == sign and after[0] == "\\" for line, after in pairwise(lines)):
        return Ending.NONE
    return Ending.CRLF if any(line[0] == sign and line[-1] == "\r" for line in lines) else Ending.LF


def without_context(hunks: Iterable[Hunk]) -> Iterator[Hunk]:
    """Each run of changed lines as a hunk of its own."""
    for hunk in hunks:
        if hunk.length == hunk.old_count + hunk.new_count:
            yield hunk
            continue
        runs = [list(run) for kept, run in groupby(hunk.numbered(), key=lambda item: item[2][0] == " ") if not kept]
        for run in runs:
            old, new, _ = run[0]
            lines = [line for _, _, line in run]
            removed = sum(line[0] == "-" for line in lines)
            added = len(lines) - removed
            endings = (hunk.old_ending, hunk.new_ending)
            if run is not runs[-1] and Ending.NONE in endings:
                endings = (Ending.LF, Ending.LF)
            yield Hunk(old - (not removed), removed, new - (not added), added, None, "\n".join(lines), *endings)


def as_one(hunks: tuple[Hunk, ...]) -> tuple[Hunk, ...]:
    """A whole file's deletion and its addition as another kind, as the one replacement that they are."""
    if len(hunks) != 2 or hunks[0].new_start != 0 or hunks[1].old_start != 0:
        return hunks
    old, new = hunks
    text = "\n".join(old.lines + new.lines)
    return (Hunk(1, old.old_count, 1, new.new_count, None, text, old.old_ending, new.new_ending),)
