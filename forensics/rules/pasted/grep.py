"""`grep -c` and `grep -n`, recomputed."""

import re
from collections.abc import Iterator

from forensics.messages import say
from forensics.patterns import Pattern
from forensics.rules.pasted.grep_syntax import python_pattern
from forensics.rules.pasted.operands import NotOursError, Operand
from forensics.rules.pasted.recomputed import Invocation, Result, no_such_file
from forensics.rules.pasted.transcripts import Line
from forensics.rules.statements import listed
from forensics.source.whitespace_search import squeeze

_OPTIONS = [f"-{letter}" for letter in "cnrRiwxvEFPGHhIs"]
_COUNT_ROW = re.compile(r"(?:(.+):)?(\d{1,12})")
_MATCH_ROW = re.compile(r"(?:([^:]+):)??(\d{1,12}):(.*)")
_CUT_SHORT = re.compile(r"\.\.\.|…|\s(?:#|//|<-+|←) ")
_MOST_FILES = 2000


def recompute_grep(run: Invocation) -> Iterator[Result]:
    options = run.require_only(*_OPTIONS)
    text, *operands = run.transcript.operands() or [""]
    form = _COUNT_ROW if "-c" in options else _MATCH_ROW if "-n" in options else None
    # The search may read thousands of files, so it is made only if something is shown that it could decide.
    if not (operands and form and any(run.transcript.rows(form))):
        raise NotOursError
    places = list(run.expand(operands))
    if missing := next((place for place in places if not place.is_file and not place.inside()), None):
        yield no_such_file(run.transcript.command, missing)
        return
    if "-r" in options or "-R" in options:
        places = [found for place in places for found in ([place] if place.is_file else place.inside().values())]
    files = {place.typed.removeprefix("./"): place for place in places if place.is_file}
    if not 0 < len(files) <= _MOST_FILES:
        raise NotOursError
    matches = _search(_pattern(text, run.transcript.words[0], options), files, inverted="-v" in options)
    yield from (_counts if "-c" in options else _numbered)(run, files, matches)


def _pattern(text: str, program: str, options: list[str]) -> Pattern:
    if "-F" in options or program == "fgrep":
        text = re.escape(text)
    elif "-P" not in options:
        text = python_pattern(text, extended="-E" in options or program == "egrep")
    if "-x" in options:
        text = f"^(?:{text})$"
    elif "-w" in options:
        text = rf"(?<!\w)(?:{text})(?!\w)"
    return Pattern(text, ignore_case="-i" in options)


def _search(pattern: Pattern, files: dict[str, Operand], inverted: bool) -> dict[str, list[int]]:
    """One search of all the lines, so that one time limit covers every file."""
    lines = [(name, number, text) for name, place in files.items() for number, text in enumerate(place.lines, 1)]
    hits = set(pattern.matching_lines(text for _, _, text in lines))
    matches: dict[str, list[int]] = {name: [] for name in files}
    for index, (name, number, _) in enumerate(lines, 1):
        if (index in hits) != inverted:
            matches[name].append(number)
    return matches


def _file_of(written: str | None, files: dict[str, Operand]) -> str | None:
    if written is None:
        return next(iter(files)) if len(files) == 1 else None
    return name if (name := written.removeprefix("./")) in files else None


def _counts(run: Invocation, files: dict[str, Operand], matches: dict[str, list[int]]) -> Iterator[Result]:
    for line, row in run.transcript.rows(_COUNT_ROW):
        if name := _file_of(row[1], files):
            count = len(matches[name])
            observed = say("{path} has {n:matching line|matching lines}", path=name, n=count)
            stated = line if row[1] else line._replace(text=f"{run.transcript.command.text} → {line.text}")
            yield Result(stated, count == int(row[2]), observed, files[name].pinned)


def _numbered(run: Invocation, files: dict[str, Operand], matches: dict[str, list[int]]) -> Iterator[Result]:
    pasted: dict[tuple[str, int], tuple[Line, str]] = {}
    for line, row in run.transcript.rows(_MATCH_ROW):
        if name := _file_of(row[1], files):
            pasted[name, int(row[2])] = line, row[3]
    if not pasted:
        return
    real = {(name, n): files[name].lines[n - 1] for name, numbers in matches.items() for n in numbers}
    rows = listed([f"{name}:" * (len(files) > 1) + f"{n}:{text}" for (name, n), text in real.items()])
    pinned = all(place.pinned for place in files.values())
    wrong = [line for key, (line, text) in pasted.items() if key not in real or not _is_shown_by(real[key], text)]
    whole = run.transcript.complete and len(pasted) == len(run.transcript.output)
    if wrong:
        yield Result(wrong[0], False, say("the command does not print this line"), pinned, rows)
    else:
        agrees = not whole or len(real) == len(pasted)
        observed = say("the command prints {n:line|lines}", n=len(real))
        yield Result(run.transcript.command, agrees, observed, pinned, () if agrees else rows)


def _is_shown_by(real: str, pasted: str) -> bool:
    """Authors cut a long line short, or add a remark after it."""
    shown = _CUT_SHORT.split(pasted, maxsplit=1)[0]
    if shown == pasted:
        return real.split() == pasted.split()
    return squeeze(real).startswith(squeeze(shown))
