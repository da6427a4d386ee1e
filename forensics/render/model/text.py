"""A model's evidence for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from forensics.memory.evidence import Mark, ModelEvidence, Output, Picture, Strip, cells
from forensics.messages import say, translate
from forensics.render.model import wording as words
from forensics.render.terminal import Terminal, columns_of, padded, printable

# Plain ASCII, because a Chinese terminal draws block characters at either width.
_GLYPHS = {
    Mark.EMPTY: (".", "dim"),
    Mark.INPUT: ("-", "dim"),
    Mark.SLOT: ("s", "cyan"),
    Mark.READ: ("r", "blue"),
    Mark.DATA: ("=", "green"),
    Mark.PADDING: ("p", "yellow"),
    Mark.STALE: ("?", "magenta"),
    Mark.SHARED: ("#", "red"),
    Mark.DAMAGED: ("X", "red"),
    Mark.CLOBBERED: ("!", "red"),
}
_FATE_STYLES = {"intact": "green", "damaged": "red", "padding": "yellow", "unwritten": "dim"}
_CELLS_PER_TICK = 16
_LABEL_ROOM = 24


def model_text(evidence: ModelEvidence, terminal: Terminal, language: str = "en") -> str:
    pen = _Pen(terminal, language)
    heading = [pen.show(title, "bold") for title in words.titles(evidence)]
    sections = [
        [*heading, pen.show(words.assumptions(evidence))],
        list(pen.operations(evidence)),
        *(list(pen.output(output)) for output in evidence.outputs),
        list(pen.pictures(evidence.pictures)),
        list(pen.hazards(evidence)),
    ]
    return "\n\n".join("\n".join(line.rstrip() for line in section) for section in sections if section) + "\n"


def model_sketch(evidence: ModelEvidence, terminal: Terminal, language: str = "en") -> list[str]:
    """The assumptions, the first picture and the hazards, for a report that has more to say."""
    pen = _Pen(terminal, language)
    lines = [pen.show(words.assumptions(evidence)), *pen.pictures(evidence.pictures[:1]), *pen.hazards(evidence)]
    return [line.rstrip() for line in lines if line]


def pictures_text(evidence: ModelEvidence, language: str = "en") -> str:
    """The pictures alone, without colour."""
    return "\n".join(line.rstrip() for line in _Pen(Terminal(), language).pictures(evidence.pictures))


@dataclass(frozen=True)
class _Pen:
    terminal: Terminal
    language: str

    def show(self, text: str, *styles: str) -> str:
        return self.terminal.paint(translate(text, self.language), *styles)

    def operations(self, evidence: ModelEvidence) -> Iterator[str]:
        for operation in evidence.operations:
            yield f"{operation.number}. {self.show(words.operation_heading(operation), 'bold')}"
            if words.has_table(operation):
                table = words.step_table(operation)
                styles = ["dim", *("dim" if len(row) == 1 else "red" if any(row[4:]) else "" for row in table[1:])]
                yield from (f"   {line}" for line in self._table(table, styles))
        if more := words.operations_left_out(evidence):
            yield self.show(more, "dim")

    def output(self, output: Output) -> Iterator[str]:
        yield self.show(words.output_heading(output), "bold")
        styles = [_FATE_STYLES[group.fate] for group in output.groups]
        yield from (f"   {line}" for line in self._table(list(map(words.fate_row, output.groups)), styles))
        if output.samples:
            yield ""
            yield from (f"   {line}" for line in self._table(words.sample_table(output), ["dim", "", "red"]))

    def hazards(self, evidence: ModelEvidence) -> Iterator[str]:
        yield self.show(words.hazard_heading(evidence), "bold", "red" if evidence.hazard_count else "green")
        rows = [[danger.kind, words.hazard_sentence(danger)] for danger in evidence.hazards]
        yield from (f"   {line}" for line in self._table(rows))
        if more := words.hazards_left_out(evidence):
            yield f"   {self.show(more, 'dim')}"

    def pictures(self, pictures: Sequence[Picture]) -> Iterator[str]:
        for picture in pictures:
            yield from self._picture(picture)
            yield ""
        legend = [
            f"{self.terminal.paint(*_GLYPHS[mark])} {self.show(words.MARK_NAMES[mark], 'dim')}"
            for mark in words.marks_in(pictures)
        ]
        if any(picture.end > picture.size for picture in pictures):
            legend.append(f"| {self.show(say('end of the buffer'), 'dim')}")
        if legend:
            yield "   " + "   ".join(legend)

    def _picture(self, picture: Picture) -> Iterator[str]:
        most = 64 if self.terminal.width >= 64 + _LABEL_ROOM else 32
        grain = 1 << (-((picture.start - picture.end) // most) - 1).bit_length()
        yield f"{self.show(picture.title, 'bold')} {self.show(say('(each character is {n:,} B)', n=grain), 'dim')}"
        labels = [self.show(strip.label) for strip in picture.strips]
        room = max(map(columns_of, labels))
        yield f"   {' ' * room}  {self.terminal.paint(_ruler(picture, grain), 'dim')}"
        for label, strip in zip(labels, picture.strips, strict=True):
            parts = (self._glyphs(strip, start, end, grain) for start, end in _parts(picture))
            yield f"   {padded(label, room)}  {'|'.join(parts)}"

    def _glyphs(self, strip: Strip, start: int, end: int, grain: int) -> str:
        segments = [segment for segment in strip.segments if segment.start < end]
        drawn = ""
        for mark, same in groupby(cells(segments, start, grain, -((start - end) // grain))):
            length = len(list(same))
            drawn += self.terminal.paint(_GLYPHS[mark][0] * length, _GLYPHS[mark][1]) if mark else " " * length
        return drawn

    def _table(self, rows: Sequence[Sequence[str]], styles: Sequence[str] = ()) -> Iterator[str]:
        """A row of one cell spans the table, and widens no column."""
        texts = [[printable(translate(cell, self.language)) for cell in row] for row in rows]
        columns = zip_longest(*(row for row in texts if len(row) > 1), fillvalue="")
        widths = [max(map(columns_of, column)) for column in columns]
        for row, style in zip(texts, styles or [""] * len(texts), strict=True):
            line = "  ".join(map(padded, row, widths)).rstrip()
            yield self.terminal.paint(line, style) if style else line


def _parts(picture: Picture) -> list[tuple[int, int]]:
    """The bytes inside the buffer, and any beyond its end."""
    if picture.end <= picture.size:
        return [(picture.start, picture.end)]
    edge = max(picture.size, picture.start)
    return [(picture.start, edge), (edge, picture.end)]


def _ruler(picture: Picture, grain: int) -> str:
    """Each address stands above the first of its bytes."""
    rulers = []
    for start, end in _parts(picture):
        length, ruler = -((start - end) // grain), ""
        for cell in range(0, length, _CELLS_PER_TICK):
            if len(tick := str(start + cell * grain)) <= length - cell or (end == picture.end and not cell):
                ruler = ruler.ljust(cell) + tick
        rulers.append(ruler.ljust(length))
    return " ".join(rulers).rstrip()
