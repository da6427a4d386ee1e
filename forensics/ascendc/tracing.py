"""What every kernel rule reads: all the runs of one operator."""

import re
from bisect import bisect_right
from collections.abc import Collection
from enum import IntEnum
from functools import cache, cached_property
from itertools import accumulate

from forensics.ascendc.interpreter.runs import Interpreter, Run
from forensics.ascendc.operators import Operator
from forensics.ascendc.syntax.program import Program
from forensics.findings import Edit, Location
from forensics.text import source_lines

# A path, and an offset in its text with macros expanded.
Site = tuple[str, int]

_LONGEST_STATEMENT = 8
_LONGEST_TEXT = 240
_LONGEST_LINE = 2000
_PARENTHESIS = re.compile(r"[()]")


class Reach(IntEnum):
    """How some code was reached. What an entry point shows outranks a guess from elsewhere."""

    NONE = 0
    PARTIAL = 1
    ENTERED = 2

    @classmethod
    def of(cls, run: Run) -> "Reach":
        return cls.PARTIAL if run.is_partial else cls.ENTERED


class Trace:
    def __init__(self, operator: Operator, wanted: Collection[str]) -> None:
        """Findings are wanted in some of the files, which may be headers that the operator only includes."""
        self.operator, self.wanted = operator, wanted
        self.program = Program(operator)
        self.own = [path for path in operator.own if path in wanted]
        self.runs = list(Interpreter(self.program).runs(self.own))
        self.lines = cache(lambda path: source_lines(operator.contents[path]))
        self._starts = cache(self._line_starts)

    @cached_property
    def reached(self) -> dict[Site, Reach]:
        ordered = sorted(self.runs, key=Reach.of)
        return {(step.place.file.path, step.offset): Reach.of(run) for run in ordered for step in run.all_steps}

    @cached_property
    def unreached(self) -> dict[Site, str]:
        """The calls that read like instructions, and that no run came to."""
        homonyms = {site for run in self.runs for site in run.homonyms}
        functions = (function for path in self.own for function in self.program.file(path).functions)
        found = {(each.file.path, offset): name for each in functions for offset, name in each.instructions}
        return {site: name for site, name in found.items() if site not in self.reached and site not in homonyms}

    @cached_property
    def _cut_short(self) -> dict[str, Reach]:
        return {path: Reach.of(run) for run in sorted(self.runs, key=Reach.of) for path in run.cut_short}

    def is_unfinished(self, path: str, reach: Reach) -> bool:
        """Whether a run that would have counted for as much ran out of steps before it was done with the file."""
        return self._cut_short.get(path, -1) >= reach

    def reach_of_lines(self) -> dict[tuple[str, int], Reach]:
        ordered = sorted(self.runs, key=Reach.of)
        return {(step.place.file.path, step.line): Reach.of(run) for run in ordered for step in run.all_steps}

    def call_at(self, site: Site, name: str) -> tuple[Location, Location, str]:
        """Where a call begins and ends, and its text. For a call that a macro makes, those of the macro's use."""
        path, offset = site
        starts, lines = self._starts(path), self.lines(path)
        number = min(bisect_right(starts, offset), len(lines))
        line = lines[number - 1]
        column = _column(self.program.file(path).expanded, line, name, starts[number - 1], offset)
        following = lines[number : number + _LONGEST_STATEMENT]
        text = "\n".join([line[column : column + 4 * _LONGEST_TEXT], *(each[:_LONGEST_TEXT] for each in following)])
        text = text[: _call_length(text)]
        at = Location(path, number, column + 1)
        return at, Edit(at, text, "").end, " ".join(text.split())

    def line_at(self, path: str, number: int) -> tuple[Location, Location, str]:
        """The same for a whole line."""
        line = self.lines(path)[number - 1][:_LONGEST_LINE].rstrip()
        start = Location(path, number, len(line) - len(line.lstrip()) + 1)
        return start, Location(path, number, len(line) + 1), " ".join(line.split())[:_LONGEST_TEXT]

    def _line_starts(self, path: str) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.program.file(path).expanded.split("\n"))]


def _column(expanded: str, line: str, name: str, line_start: int, offset: int) -> int:
    """Comments and macros have shifted the line, so the name is found by counting its occurrences."""
    if offset - line_start > _LONGEST_LINE:
        return min(offset - line_start, len(line))
    column = -1
    for _ in range(expanded.count(name, line_start, offset) + 1):
        if (column := line.find(name, column + 1, 2 * _LONGEST_LINE)) < 0:
            return len(line) - len(line.lstrip())
    return column


def _call_length(text: str) -> int:
    depth = 0
    for mark in _PARENTHESIS.finditer(text):
        depth += 1 if mark[0] == "(" else -1
        if depth <= 0:
            return mark.end()
    return len(text.partition("\n")[0])
