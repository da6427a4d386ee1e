"""`diff` and `diff -rq`, recomputed.

Two files have many valid diffs, so a pasted one is not compared with ours. It is applied, and must give the new file.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from forensics.messages import say
from forensics.rules.pasted.operands import NotOursError, Operand
from forensics.rules.pasted.recomputed import Invocation, Result, no_such_file
from forensics.rules.pasted.transcripts import Line
from forensics.rules.statements import listed
from forensics.source.whitespace_search import squeeze

_NORMAL = re.compile(r"(\d{1,9})(?:,\d+)?([acd])(\d{1,9})(?:,\d+)?")
_UNIFIED = re.compile(r"@@ -(\d{1,9})(?:,(\d+))? \+(\d{1,9})(?:,(\d+))? @@.*")
_BRIEF_ROW = re.compile(r"(?:Binary f|F)iles (.+) and (.+) differ|Only in (.+): (.+)")


@dataclass
class _PastedHunk:
    header: Line
    # How many lines of each file come before it.
    old_before: int
    new_before: int
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)


def recompute_diff(run: Invocation) -> Iterator[Result]:
    options = run.require_only("-r", "-q", "-u", "-p", "--brief", "--recursive", *(f"-U{n}" for n in range(10)))
    operands = run.transcript.operands()
    if len(operands) != 2:
        raise NotOursError
    old, new = map(run.locate, operands)
    # The same path in two folders, or two folders themselves, are two versions.
    versions = not old.is_file or posixpath.basename(old.path) == posixpath.basename(new.path)
    pinned = (old.pinned and new.pinned) or (versions and not old.pinned and not new.pinned)
    if missing := next((place for place in (old, new) if not place.is_file and not place.inside()), None):
        yield no_such_file(run.transcript.command, missing)
    elif "-q" in options or "--brief" in options:
        if old.is_file == new.is_file and (old.is_file or "-r" in options or "--recursive" in options):
            yield from _brief(run, old, new, pinned)
    elif old.is_file and new.is_file and (hunks := _hunks(run)):
        yield _applied(run, hunks, old, new)._replace(pinned=pinned)


def _brief(run: Invocation, old: Operand, new: Operand, pinned: bool) -> Iterator[Result]:
    pasted = {_tidy(line.text): line for line in run.transcript.output if _BRIEF_ROW.fullmatch(line.text[:2000])}
    if not pasted:
        return
    real = sorted({_tidy(row) for row in _differences(old, new)})
    if wrong := [line for text, line in pasted.items() if text not in real]:
        observed = say("the command does not print this line") if real else say("the two are identical")
        yield Result(wrong[0], False, observed, pinned, listed(real))
    else:
        agrees = len(real) == len(pasted) or not run.transcript.complete
        observed = say("the command prints {n:line|lines}", n=len(real))
        yield Result(run.transcript.command, agrees, observed, pinned, () if agrees else listed(real))


def _tidy(row: str) -> str:
    return row.replace("//", "/").replace("/: ", ": ").replace(" ./", " ")


def _differences(old: Operand, new: Operand) -> Iterator[str]:
    olds, news = ({"": place} if place.is_file else place.inside() for place in (old, new))
    for name in olds.keys() & news.keys():
        if olds[name].is_file and news[name].is_file and olds[name].read() != news[name].read():
            yield f"Files {olds[name].typed} and {news[name].typed} differ"
    for place, own, others in ((old, olds, news), (new, news, olds)):
        shared = {prefix for name in others for prefix in _prefixes(name)}
        for name in own.keys() - shared:
            # A folder that the other side lacks is named once, without its files.
            folder, entry = posixpath.split(next(prefix for prefix in _prefixes(name) if prefix not in shared))
            yield f"Only in {posixpath.join(place.typed, folder)}: {entry}"


def _prefixes(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts) + 1)]


def _hunks(run: Invocation) -> list[_PastedHunk]:
    """Lines are kept without any spaces, since pasting changes indentation. Blank lines are lost with them."""
    hunks: list[_PastedHunk] = []
    unified = False
    for line in run.transcript.output:
        if header := _NORMAL.fullmatch(line.text):
            hunks.append(_PastedHunk(line, int(header[1]) - (header[2] != "a"), int(header[3]) - (header[2] != "d")))
        elif header := _UNIFIED.fullmatch(line.text):
            unified = True
            hunks.append(_PastedHunk(line, int(header[1]) - (header[2] != "0"), int(header[3]) - (header[4] != "0")))
        elif hunks and not line.text.startswith("\\ No newline"):
            sign = line.text[0] if line.indent <= hunks[-1].header.indent else " "
            text = squeeze(line.text if sign not in "<>+-" or (unified and sign in "<>") else line.text[1:])
            removed, added = ("-", "+") if unified else ("<", ">")
            context = unified and sign not in "+-"
            hunks[-1].old += [text] * bool(text and (context or sign == removed))
            hunks[-1].new += [text] * bool(text and (context or sign == added))
    return hunks


def _applied(run: Invocation, hunks: list[_PastedHunk], old: Operand, new: Operand) -> Result:
    kept = []
    for place, sides in (
        (old, [(hunk, hunk.old_before, hunk.old) for hunk in hunks]),
        (new, [(hunk, hunk.new_before, hunk.new) for hunk in hunks]),
    ):
        filled = {number: text for number, line in enumerate(place.lines, 1) if (text := squeeze(line))}
        for hunk, before, shown in sides:
            if (fault := _take(filled, before, shown, len(place.lines), run.transcript.elided)) is not None:
                observed = say("line {line} of {path} is not as shown", line=fault, path=place.typed)
                return Result(hunk.header, False, observed, notes=listed(list(place.lines[fault - 1 : fault])))
        kept.append(filled)
    if run.transcript.complete and list(kept[0].values()) != list(kept[1].values()):
        pairs = zip(kept[1].items(), kept[0].values(), strict=False)
        line = next((number for (number, text), was in pairs if text != was), len(new.lines))
        observed = say("the files also differ at line {line} of {path}", line=line, path=new.typed)
        return Result(run.transcript.command, False, observed)
    return Result(run.transcript.command, True, say("the files differ as shown"))


def _take(filled: dict[int, str], before: int, shown: Sequence[str], length: int, elided: bool) -> int | None:
    """Remove a hunk's lines from those of a file. Returns the number of a line that is not as shown, if any."""
    numbers = (number for number in range(before + 1, length + 1) if number in filled)
    for text in shown:
        number = next((number for number in numbers if not elided or filled[number] == text), None)
        if number is None or filled.pop(number) != text:
            return number or max(1, before + 1)
    return None
