"""A change as text: its summary, and its patch."""

from collections.abc import Iterator, Sequence

from forensics.changes.model import Change, FileChange, Hunk, Status, Stretch
from forensics.investigate.model import Outline
from forensics.messages import say, translate
from forensics.render.change import wording
from forensics.render.change.outline_text import outline_lines
from forensics.render.phrases import labelled, listed
from forensics.render.terminal import Terminal, columns_of

_STATUS_COLORS = {Status.ADDED: "green", Status.DELETED: "red", Status.RENAMED: "blue"}
_LINE_STYLES = {"-": ("red",), "+": ("green",), " ": ()}
# Past this many lines the totals have scrolled away, so they are repeated.
_SCREENFUL = 50


def change_summary(change: Change, terminal: Terminal, language: str = "en", outline: Outline | None = None) -> str:
    """The totals, each file's figures, and each hunk's ranges and function."""
    lines = _heading(change, terminal, language, outline)
    if change.files:
        lines.append("")
    for file in change.files:
        lines += _file_heading(file, terminal, language)
        if file.status not in (Status.ADDED, Status.DELETED):
            lines += ["  " + _hunk_heading(hunk, terminal) for hunk in file.hunks]
        lines += line_map_rows(file.line_map, terminal, language)
    return "\n".join(lines) + "\n"


def change_patch(change: Change, terminal: Terminal, language: str = "en", outline: Outline | None = None) -> str:
    """The summary with each hunk's lines, numbered, and the changed words marked."""
    lines = _heading(change, terminal, language, outline)
    for file in change.files:
        lines += ["", *_file_heading(file, terminal, language), *line_map_rows(file.line_map, terminal, language)]
        ends = (max(hunk.old_start + hunk.old_count, hunk.new_start + hunk.new_count) for hunk in file.hunks)
        digits = len(str(max(ends, default=0)))
        for hunk in file.hunks:
            lines += ["", "  " + _hunk_heading(hunk, terminal), *hunk_lines(hunk, digits, terminal)]
            if ending := wording.ending_phrase(hunk):
                lines.append("  " + terminal.paint(f"({translate(ending, language)})", "dim"))
    if len(lines) > _SCREENFUL:
        lines += ["", _heading(change, terminal, language)[0]]
    return "\n".join(lines) + "\n"


def unchanged_list(change: Change, terminal: Terminal) -> str:
    return "".join(f"{terminal.paint('identical', 'dim')}  {terminal.paint(path)}\n" for path in change.unchanged)


def hunk_lines(hunk: Hunk, digits: int, terminal: Terminal) -> Iterator[str]:
    if terminal.color:
        from forensics.render.change.marking import marked_lines

        marked = marked_lines(hunk.lines)
    else:
        marked = [[(line[1:], False)] for line in hunk.lines]
    for (old, new, line), pieces in zip(hunk.numbered(), marked, strict=True):
        sign = line[0]
        numbers = f"{'' if sign == '+' else old:>{digits}} {'' if sign == '-' else new:>{digits}}"
        styles = _LINE_STYLES[sign]
        text = "".join(terminal.paint(piece, *styles, *["reverse"] * changed) for piece, changed in pieces)
        yield f"  {terminal.paint(numbers, 'dim')} {terminal.paint(sign, *styles)}{text}"


def _heading(change: Change, terminal: Terminal, language: str, outline: Outline | None = None) -> list[str]:
    sides = change.new_name if change.patches else f"{change.old_name} → {change.new_name}"
    lines = [translate(labelled(terminal.paint(sides, "bold"), wording.totals_phrase(change)), language)]
    if change.patches > 1:
        note = say("The figures are sums over {n} commits, so a line changed twice counts twice.", n=change.patches)
        lines.append(translate(note, language))
    if outline and change.files:
        lines += outline_lines(outline, terminal, language)
    return lines


def _file_heading(file: FileChange, terminal: Terminal, language: str) -> list[str]:
    name = f"{file.old_path} → {file.path}" if file.old_path else file.path
    status = translate(wording.status_phrase(file.status), language)
    figures = translate(wording.file_phrase(file), language)
    heading = f"{terminal.paint(status, _STATUS_COLORS.get(file.status, 'yellow'))}  {terminal.paint(name, 'bold')}"
    return [heading, f"  {figures}"] if figures else [heading]


def _hunk_heading(hunk: Hunk, terminal: Terminal) -> str:
    ranges = terminal.paint(wording.hunk_ranges(hunk), "cyan")
    return f"{ranges} {terminal.paint(hunk.symbol, 'bold')}" if hunk.symbol else ranges


def line_map_rows(stretches: Sequence[Stretch], terminal: Terminal, language: str) -> list[str]:
    """Wrapped between ranges, never inside one."""
    rows: list[str] = []
    for stretch in stretches:
        phrase = translate(wording.stretch_phrase(stretch), language)
        if not rows:
            rows.append("  " + translate(say("line map: {ranges}", ranges=phrase), language))
        elif columns_of(longer := translate(listed([rows[-1], phrase]), language)) < terminal.width:
            rows[-1] = longer
        else:
            rows[-1] = translate(listed([rows[-1], ""]), language).rstrip()
            rows.append(f"    {phrase}")
    return rows
