"""The discrepancy table for a terminal. rich wraps its cells, and knows how wide Chinese is."""

from collections.abc import Sequence
from io import StringIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from forensics.findings import Finding
from forensics.messages import translate
from forensics.render.labels import LABELS
from forensics.render.options import RenderOptions
from forensics.render.terminal import printable
from forensics.render.text_findings import COLORS
from forensics.render.wording import clip, correction, place, qualifier, verdict_label

_NARROWEST, _WIDEST = 60, 160


def table(rows: Sequence[tuple[int, Finding]], options: RenderOptions) -> list[str]:
    def text(words: str, style: str = "") -> Text:
        return Text(printable(clip(translate(words, options.language))).expandtabs(4), style=style)

    def cell(*lines: Text) -> Text:
        return Text("\n").join(line for line in lines if line)

    grid = Table(box=box.HORIZONTALS, show_lines=True, expand=True, pad_edge=False, border_style="dim")
    grid.add_column(text(LABELS["number"]), justify="right", no_wrap=True)
    grid.add_column(text(LABELS["stated"]), ratio=5, overflow="fold")
    grid.add_column(text(LABELS["found"]), ratio=6, overflow="fold")
    grid.add_column(text(LABELS["verdict"]), no_wrap=True)
    for number, finding in rows:
        stated = text(finding.stated)
        if target := correction(finding):
            stated += text(f" -> {target}", "green")
        notes = [text(note, "dim") for note in finding.notes]
        if options.verbose:
            notes += [
                text(f"{place(each.span)}  {translate(each.note, options.language)}", "dim") for each in finding.related
            ]
        grid.add_row(
            str(number),
            cell(stated, text(f"{finding.at.path}:{finding.at.line}", "dim")),
            cell(text(finding.observed), *notes),
            cell(text(verdict_label(finding.verdict), f"bold {COLORS[finding.verdict]}"), text(qualifier(finding))),
        )
    output = StringIO()
    Console(
        file=output,
        width=min(max(options.terminal.width, _NARROWEST), _WIDEST),
        color_system="standard" if options.terminal.color else None,
        legacy_windows=False,
        # The command has already decided on colour and width. rich must not ask the environment again.
        _environ={},
    ).print(grid)
    return [line.rstrip() for line in output.getvalue().split("\n")[:-1]]
