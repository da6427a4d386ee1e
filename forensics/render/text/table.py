"""The discrepancy table for a terminal. A place is never wrapped, so that it can be clicked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from forensics.findings import Finding, Verdict
from forensics.messages import translate
from forensics.render.labels import LABELS
from forensics.render.notes import note_blocks
from forensics.render.options import RenderOptions
from forensics.render.terminal import columns_of, padded
from forensics.render.text.findings import COLORS, other_places, show, wrapped
from forensics.render.wording import correction, place, qualifier, verdict_label

NARROWEST, _WIDEST = 60, 160
_GAP = "  "
# Each row's number, and its findings, which have one cause.
Rows = Sequence[tuple[int, Sequence[Finding]]]


def table(rows: Rows, options: RenderOptions) -> list[str]:
    grid = _fit(rows, options)
    rule = show("─" * grid.width, options, "dim")
    lines = grid.heading()
    # The headline says so when every discrepancy is a warning.
    any_fails = any(finding.failing for _, findings in rows for finding in findings)
    confirming = False
    for number, findings in rows:
        finding = findings[0]
        # What holds comes last, and is set close.
        lines += [] if confirming else [rule]
        lines += grid.row(number, finding, qualifier(finding) if any_fails or finding.known or finding.older else "")
        pictures = [line for block in note_blocks(finding.notes) if block.kind == "picture" for line in block.lines]
        below = [*(show(line, options) for line in pictures), *other_places(findings, options)]
        lines += [" " * grid.number + _GAP + line for line in below]
        confirming = finding.verdict is Verdict.HOLDS
    return [*lines, rule]


@dataclass(frozen=True)
class _Grid:
    """The width of each column."""

    number: int
    stated: int
    found: int
    verdict: int
    options: RenderOptions

    @property
    def width(self) -> int:
        return self.number + self.stated + self.found + self.verdict + 3 * len(_GAP)

    def heading(self) -> list[str]:
        stated = wrapped(LABELS["stated"], self.stated, self.options)
        found, verdict = ([show(LABELS[name], self.options)] for name in ("found", "verdict"))
        return self._lines(LABELS["number"], self._side_by_side(stated, found), verdict)

    def row(self, number: int, finding: Finding, mark: str) -> list[str]:
        options = self.options
        found = self._found(finding)
        # A statement with a word too long for its column, such as a path, runs across the next one too.
        spans = any(columns_of(word) > self.stated for word in finding.stated.split() if word.isascii())
        stated = self._stated(finding, self.stated + len(_GAP) + self.found if spans else self.stated)
        above, beside = (stated, []) if spans else ([], stated)
        where = show(f"{finding.at.path}:{finding.at.line}", options, "dim")
        if columns_of(where) <= self.stated:
            body = [*above, *self._side_by_side([*beside, where], found)]
        else:
            body = [*above, *self._side_by_side(beside, found), where]
        verdict = show(verdict_label(finding.verdict), options, "bold", COLORS[finding.verdict])
        return self._lines(str(number), body, [verdict, show(mark, options)] if mark else [verdict])

    def _stated(self, finding: Finding, width: int) -> list[str]:
        lines = wrapped(finding.stated, width, self.options) or [""]
        if target := correction(finding):
            arrow = show(f"-> {target}", self.options, "green")
            if columns_of(f"{lines[-1]} {arrow}") > width:
                return [*lines, *wrapped(f"-> {target}", width, self.options, "green")]
            lines[-1] += f" {arrow}"
        return lines

    def _found(self, finding: Finding) -> list[str]:
        notes = [line for block in note_blocks(finding.notes) if block.kind != "picture" for line in block.lines]
        if self.options.verbose or (finding.is_discrepancy and finding.rule != "claim"):
            notes += [f"{place(each.span)}  {translate(each.note, self.options.language)}" for each in finding.related]
        lines = wrapped(finding.observed, self.found, self.options)
        return lines + [line for note in notes for line in wrapped(note, self.found, self.options, "dim")]

    def _side_by_side(self, stated: list[str], found: list[str]) -> list[str]:
        return [padded(left, self.stated) + _GAP + right for left, right in zip_longest(stated, found, fillvalue="")]

    def _lines(self, number: str, body: list[str], verdict: list[str]) -> list[str]:
        middle = self.stated + len(_GAP) + self.found
        return [
            _GAP.join((first.rjust(self.number), padded(text, middle), last)).rstrip()
            for first, text, last in zip_longest([number], body, verdict, fillvalue="")
        ]


def _fit(rows: Rows, options: RenderOptions) -> _Grid:
    firsts = [findings[0] for _, findings in rows]
    words = {LABELS["verdict"], *(verdict_label(each.verdict) for each in firsts), *map(qualifier, firsts)}
    number, verdict = len(str(rows[-1][0])), max(columns_of(show(word, options)) for word in words)
    room = min(max(options.terminal.width, NARROWEST), _WIDEST) - number - verdict - 3 * len(_GAP)
    stated = room * 6 // 13
    return _Grid(number, stated, room - stated, verdict, options)
