"""What every kernel rule reads: all the runs of one operator."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Set
from enum import IntEnum
from functools import cache, cached_property, partial
from itertools import accumulate

from forensics.ascendc import targets
from forensics.ascendc.host import Host
from forensics.ascendc.interpreter.runs import Interpreter, Run
from forensics.ascendc.interpreter.trace import Activation, Step
from forensics.ascendc.operators import Operators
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
    def __init__(self, operators: Operators, folder: str, wanted: Set[str], assumed: Mapping[str, int]) -> None:
        """Findings are wanted in some files, which may be the host's, or headers that the operator only includes."""
        self.operators, self.operator = operators, operators.load(folder)
        self.wanted, self.assumed = wanted, assumed
        self.program = Program(self.operator)
        self.own = [path for path in self.operator.own if path in wanted]
        self.runs = list(Interpreter(self.program, assumed=assumed).runs(self.own))
        self.lines = cache(lambda path: source_lines(operators.tree.read(path)))
        self._starts = cache(self._line_starts)
        self._targets = cache(partial(targets.targets_of, self.operator.definition))
        self._is_for_950 = cache(self._called_for_950)

    @cached_property
    def host(self) -> Host:
        return Host(self.operators.load_host(self.operator.folder))

    @property
    def entered(self) -> list[Run]:
        """The runs that show all of a kernel, from its entry point to its end."""
        return [run for run in self.runs if not run.is_partial and not run.cut_short]

    def targets(self, step: Step) -> list[targets.Target]:
        return self._targets(self._is_for_950(step.place))

    def _called_for_950(self, place: Activation) -> bool:
        return targets.is_for_950(place.file.path) or bool(place.caller and self._is_for_950(place.caller))

    def has_auto_sync(self, step: Step) -> bool:
        return targets.has_auto_sync(self._auto_sync, self.targets(step))

    @cached_property
    def _auto_sync(self) -> dict[str, bool]:
        return self.operators.auto_sync(self.operator)

    @cached_property
    def reached(self) -> dict[Site, Reach]:
        ordered = sorted(self.runs, key=Reach.of)
        return {step.site: Reach.of(run) for run in ordered for step in run.all_steps}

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
