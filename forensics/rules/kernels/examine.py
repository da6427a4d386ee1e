"""One operator's findings: each instruction, with the gravest verdict of all the ways in which it is reached."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.runs import Interpreter
from forensics.ascendc.interpreter.values import Link
from forensics.ascendc.operators import Operator
from forensics.ascendc.syntax.program import Program
from forensics.ascendc.syntax.source import SourceFile
from forensics.findings import Edit, Finding, Location, Problem, Related, Span, Verdict, excerpt
from forensics.messages import say
from forensics.rules.kernels import modelling
from forensics.rules.kernels.rules import main_rule
from forensics.rules.kernels.step_result import StepResult
from forensics.rules.kernels.tally import CUT_SHORT, UNREACHED, Judged, Rank, Tally
from forensics.text import source_lines

Lines = Callable[[str], Sequence[str]]

_NOT_REACHED = say("no path that could be followed reaches it")
_LONGEST_STATEMENT = 8
_LONGEST_TEXT = 240
_LONGEST_LINE = 2000
_PARENTHESIS = re.compile(r"[()]")


def examine(
    operator: Operator, wanted: Collection[str], detailed: bool = True
) -> tuple[list[tuple[Rank, Finding]], list[Problem]]:
    """The findings in the wanted files, which may be headers that the operator only includes."""
    program = Program(operator)
    own = [path for path in operator.own if path in wanted]
    tally = Tally(wanted, operator.definitions)
    for run in Interpreter(program).runs(own):
        tally.add(run)
    judged = tally.verdicts()
    for site, each in judged.items():
        if each.result.verdict is Verdict.HOLDS and tally.is_unfinished(site[0], each.reached):
            judged[site] = each._replace(result=StepResult(each.result.rule, Verdict.UNVERIFIED, CUT_SHORT))
    for path in own:
        for offset, name in _instructions(program, path):
            if (path, offset) not in judged and (path, offset) not in tally.homonyms:
                rule = main_rule(vocabulary.INSTRUCTIONS[name].kind)
                reason = CUT_SHORT if tally.is_unfinished(path, UNREACHED) else _NOT_REACHED
                judged[path, offset] = Judged(UNREACHED, name, StepResult(rule, Verdict.UNVERIFIED, reason))
    source = cache(lambda path: source_lines(operator.contents[path]))
    texts = {path: _Text(source(path), program.file(path)) for path in {path for path, _ in judged}}
    found = [
        (each.rank, _finding(source, texts[path], offset, each.name, each.result, detailed))
        for (path, offset), each in judged.items()
    ]
    too_deep = (path for path in own if program.file(path).is_too_deep)
    return found, [
        Problem(path, f"{path} is nested too deeply to read", "split its longest expression") for path in too_deep
    ]


def _instructions(program: Program, path: str) -> list[tuple[int, str]]:
    return [found for function in program.file(path).functions for found in function.instructions]


class _Text:
    """Finds what the parser saw in the file as it was written."""

    def __init__(self, lines: Sequence[str], file: SourceFile) -> None:
        self.file = file
        self.lines = lines

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.file.expanded.split("\n"))]

    def call(self, offset: int, name: str) -> tuple[Location, Location, str]:
        """Where a call begins and ends, and its text. For a call that a macro makes, those of the macro's use."""
        number = bisect_right(self._starts, offset)
        line = self.lines[number - 1]
        column = self._column(line, name, self._starts[number - 1], offset)
        following = self.lines[number : number + _LONGEST_STATEMENT]
        text = "\n".join([line[column : column + 4 * _LONGEST_TEXT], *(each[:_LONGEST_TEXT] for each in following)])
        text = text[: _call_length(text)]
        at = Location(self.file.path, number, column + 1)
        return at, Edit(at, text, "").end, " ".join(text.split())

    def _column(self, line: str, name: str, line_start: int, offset: int) -> int:
        """Comments and macros have shifted the line, so the name is found by counting its occurrences."""
        if offset - line_start > _LONGEST_LINE:
            return min(offset - line_start, len(line))
        column = -1
        for _ in range(self.file.expanded.count(name, line_start, offset) + 1):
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


def _finding(source: Lines, text: _Text, offset: int, name: str, result: StepResult, detailed: bool) -> Finding:
    at, end, stated = text.call(offset, name)
    finding = Finding(result.rule, result.verdict, at, stated, result.observed, end, notes=result.notes)
    if result.verdict not in (Verdict.REFUTED, Verdict.DEPENDS):
        return finding
    links = dict.fromkeys(link._replace(previous=None) for tensor in result.tensors for link in tensor.links())
    related = tuple(_related(link, source) for link in links if link.line)
    if not detailed:
        return replace(finding, related=related)
    shown = excerpt(
        say("The instruction"), Span(at.path, at.line, end.line), lambda first, last: text.lines[first - 1 : last]
    )
    overlap, buffer = result.overlap, result.tensors[0].buffer.name
    models = (modelling.evidence(overlap, buffer, result.observed),) if overlap else ()
    return replace(finding, related=related, excerpts=(shown,), models=models)


def _related(link: Link, source: Lines) -> Related:
    span = Span(link.path, link.line, link.line)
    if link.is_parameter:
        return Related(span, say("passed as {name}", name=link.name))
    return Related(span, " ".join(source(link.path)[link.line - 1][: 2 * _LONGEST_TEXT].split())[:_LONGEST_TEXT])
