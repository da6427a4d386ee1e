"""From the text of one file's hunks to `Hunk`s."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from forensics.changes.model import Ending, Hunk

_RANGES = re.compile(r"-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?")
_UNSIGNED_LINE = re.compile(r"\n(?![-+ ])")


def read_hunks(text: str, with_lines: bool = True) -> tuple[Hunk, ...]:
    """`text` is whole hunks whose headers can be trusted: git has just printed them, or they were checked."""
    bodies = _bodies(text)
    spans = (_span(header) for header in map(_RANGES.match, bodies) if header)
    return tuple(_hunk(span, body) if with_lines else Hunk(*span) for span, body in zip(spans, bodies, strict=True))


def _bodies(text: str) -> list[str]:
    """Each hunk from its ranges on, without its final line feed."""
    return text[len("@@ ") : -1].split("\n@@ ") if text else []


def _span(header: re.Match[str]) -> tuple[int, int, int, int]:
    old_start, old_count, new_start, new_count = map(int, header.groups("1"))
    return old_start, old_count, new_start, new_count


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
        if hunk.length in (0, hunk.old_count + hunk.new_count):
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
