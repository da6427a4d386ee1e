"""A model's evidence as a picture that stands alone or inside a page.

It has no ids, so any number can share a page. Colours are attributes, which a style sheet only overrides for a dark
screen, and each kind of damage has a hatching of its own, so it reads in grey too.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from forensics.memory.evidence import Mark, ModelEvidence, Output, Picture, in_painting_order
from forensics.messages import joined, say, translate
from forensics.render.model import wording as words
from forensics.render.terminal import columns_of, printable

WIDTH = 880
_MARGIN = 24
_BAR, _ROW, _LINE = 16, 22, 19
# A generous width for one column of 13 px text, since the reader's font is unknown.
_COLUMN = 7.2
_BROAD_LETTERS = "mwMW"
_HATCH_GAP = 8
_TICKS = 8


class _Look(NamedTuple):
    # Fill and outline on a light screen, then on a dark one.
    colours: tuple[str, str, str, str]
    # Any of "/", "\\" and "|".
    hatching: str = ""


_LOOKS = {
    Mark.EMPTY: _Look(("#ffffff", "#afb8c1", "#0d1117", "#484f58")),
    Mark.INPUT: _Look(("#eaeef2", "#afb8c1", "#30363d", "#565e68")),
    Mark.SLOT: _Look(("#d5f2f4", "#1b7c83", "#113a3f", "#56c2cc")),
    Mark.READ: _Look(("#8cc4ff", "#0969da", "#1c4f8c", "#58a6ff")),
    Mark.DATA: _Look(("#2f9e55", "#1a7f37", "#2ea043", "#56d364")),
    Mark.PADDING: _Look(("#fff1b8", "#9a6700", "#43340c", "#e3b341"), "/"),
    Mark.STALE: _Look(("#f3e8ff", "#8250df", "#33214f", "#bc8cff"), "|"),
    Mark.SHARED: _Look(("#ffe0de", "#cf222e", "#4a1a1c", "#ff7b72"), "|/"),
    Mark.DAMAGED: _Look(("#ffe0de", "#cf222e", "#4a1a1c", "#ff7b72"), "/\\"),
    Mark.CLOBBERED: _Look(("#b3141f", "#ffd7d5", "#ff7b72", "#4a1a1c"), "\\"),
}
# Light, then dark.
_INKS = {
    "paper": ("#ffffff", "#0d1117"),
    "ink": ("#1f2328", "#e6edf3"),
    "faint": ("#59636e", "#9198a1"),
    "rule": ("#e3e7ec", "#262c36"),
    "bad": ("#cf222e", "#ff7b72"),
    "good": ("#1a7f37", "#56d364"),
}
_DARK = "".join(
    [f".fm-{name}{{fill:{dark}}}" for name, (_, dark) in _INKS.items()]
    + [f".fm-{mark}{{fill:{look.colours[2]};stroke:{look.colours[3]}}}" for mark, look in _LOOKS.items()]
)
_FONT = "system-ui, -apple-system, 'Segoe UI', 'Noto Sans', 'PingFang SC', 'Noto Sans CJK SC', sans-serif"
# Where a line may break: after a space, unless inside a range, or after a Chinese character.
_PIECES = re.compile(r"\[\d{1,12}, \d{1,12}\) ?|[ -~]{1,60}?(?: |$|(?=[^ -~]))|.", re.DOTALL)


def model_svg(evidence: ModelEvidence, language: str = "en", width: int = WIDTH) -> str:
    return models_svg([evidence], language, width)


def models_svg(models: Sequence[ModelEvidence], language: str = "en", width: int = WIDTH) -> str:
    """Several runs in one picture, one above another."""
    canvas = _Canvas(language, width)
    for place, evidence in enumerate(models):
        if place:
            canvas.box(_MARGIN, canvas.advance(36) - 14, width - 2 * _MARGIN, 1, "rule")
        canvas.model(evidence)
    height = canvas.y + _MARGIN
    summary = canvas.words(joined([words.assumptions(evidence) for evidence in models[:1]]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" data-generator="forensics" '
        f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'role="group" aria-label="{escape(summary)}" font-family="{_FONT}" font-size="13">\n'
        f"<style>@media screen and (prefers-color-scheme:dark){{{_DARK}}}</style>\n"
        f'<rect width="{width}" height="{height}" rx="6" class="fm-paper" fill="{_INKS["paper"][0]}"/>\n'
        + "".join(f"{shape}\n" for shape in canvas.shapes)
        + "</svg>\n"
    )


class _Canvas:
    """Draws from the top down."""

    def __init__(self, language: str, width: int) -> None:
        self.language, self.width = language, width
        self.shapes: list[str] = []
        self.y = _MARGIN - 8

    def words(self, text: str) -> str:
        # XML has no place for these two.
        return printable(translate(text, self.language)).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")

    def advance(self, height: int) -> int:
        self.y += height
        return self.y

    def model(self, evidence: ModelEvidence) -> None:
        for title in words.titles(evidence):
            self._paragraph(title, bold=True)
            self.advance(4)
        for operation in evidence.operations:
            self._paragraph(joined([f"{operation.number}.", words.operation_heading(operation)], " "))
        self._paragraph(words.operations_left_out(evidence), "faint")
        self._paragraph(words.assumptions(evidence), "faint")
        labels = [self.words(strip.label) for picture in evidence.pictures for strip in picture.strips]
        for picture in evidence.pictures:
            self._picture(picture, _MARGIN + max(map(_width, labels)) + 12)
        self._legend(words.marks_in(evidence.pictures))
        for output in evidence.outputs:
            self._output(output)
        self.advance(14)
        self._paragraph(words.hazard_heading(evidence), "bad" if evidence.hazard_count else "good", bold=True)
        self._rows([[danger.kind, words.hazard_sentence(danger)] for danger in evidence.hazards])
        self._paragraph(words.hazards_left_out(evidence), "faint")

    def box(self, x: float, y: float, width: float, height: float, ink: str) -> None:
        self.shapes.append(f'<rect {_frame(x, y, width, height)} class="fm-{ink}" fill="{_INKS[ink][0]}"/>')

    def _text(self, x: float, y: float, text: str, ink: str = "ink", more: str = "") -> None:
        place = f'x="{x:.5g}" y="{y}" class="fm-{ink}" fill="{_INKS[ink][0]}"'
        self.shapes.append(f"<text {place}{more}>{escape(text, quote=False)}</text>")

    def _paragraph(self, text: str, ink: str = "ink", bold: bool = False, x: float = _MARGIN) -> None:
        for line in _wrapped(self.words(text), (self.width - _MARGIN - x) / (1.08 if bold else 1)):
            self._text(x, self.advance(_LINE), line, ink, ' font-weight="600"' if bold else "")

    def _rows(self, rows: Sequence[Sequence[str]]) -> None:
        """A table whose first column is faint and whose last one wraps."""
        lefts = [float(_MARGIN)]
        for column in list(zip(*rows, strict=True))[:-1]:
            lefts.append(lefts[-1] + max(_width(self.words(cell)) for cell in column) + 20)
        for row in rows:
            for left, cell in zip(lefts, row[:-1], strict=False):
                self._text(left, self.y + _LINE, self.words(cell), "faint" if left == _MARGIN else "ink")
            self._paragraph(row[-1], x=lefts[-1])

    def _output(self, output: Output) -> None:
        self.advance(14)
        self._paragraph(words.output_heading(output), bold=True)
        self._rows([[*row[:2], joined(row[2:], " · ")] for row in map(words.fate_row, output.groups)])
        if output.samples:
            self.advance(6)
            self._rows([row[:7] for row in words.sample_table(output)])

    def _picture(self, picture: Picture, left: float) -> None:
        def x(address: int) -> float:
            return left + (self.width - _MARGIN - 12 - left) * (address - picture.start) / (picture.end - picture.start)

        self.advance(16)
        self._paragraph(picture.title, bold=True)
        top, height = self.advance(26), _ROW * len(picture.strips)
        self._text(left - 24, top - 8, self.words(say("byte")), "faint", ' font-size="11" text-anchor="end"')
        gap = 1 << (-((picture.start - picture.end) // _TICKS) - 1).bit_length()
        for address in range(-(-picture.start // gap) * gap, picture.end + 1, gap):
            self.box(x(address) - 0.5, top - 4, 1, height + 4, "rule")
            self._text(x(address), top - 8, str(address), "faint", ' font-size="11" text-anchor="middle"')
        for strip in picture.strips:
            y = self.advance(_ROW) - _ROW + 3
            self._text(_MARGIN, y + 12, self.words(strip.label))
            for segment in in_painting_order(strip.segments):
                tip = f"{self.words(words.MARK_NAMES[segment.mark])} [{segment.start}, {segment.end})"
                self._bar(x(segment.start), y, max(x(segment.end) - x(segment.start), 2), segment.mark, tip)
        if picture.end > picture.size:
            edge = x(max(picture.size, picture.start))
            self.box(edge - 1, top - 4, 2, height + 18, "bad")
            side = ' text-anchor="end"' if edge > self.width / 2 else ""
            caption = self.words(say("end of the buffer"))
            self._text(edge + (-6 if side else 6), self.advance(14), caption, "bad", f' font-size="11"{side}')

    def _bar(self, x: float, y: float, width: float, mark: Mark, tip: str = "") -> None:
        fill, stroke = _LOOKS[mark].colours[:2]
        hatching = "".join(line for kind in _LOOKS[mark].hatching for line in _hatch(kind, x, y, width))
        self.shapes.append(
            f'<g class="fm-{mark}" fill="{fill}" stroke="{stroke}">'
            + (f"<title>{escape(tip)}</title>" if tip else "")
            + f"<rect {_frame(x, y, width, _BAR)}/>"
            + (f'<path d="{hatching}" stroke-width=".8"/>' if hatching else "")
            + "</g>"
        )

    def _legend(self, marks: Sequence[Mark]) -> None:
        x: float = self.width
        self.advance(12 if marks else 0)
        for mark in marks:
            name = self.words(words.MARK_NAMES[mark])
            if x + 30 + _width(name) > self.width - _MARGIN:
                x = _MARGIN
                self.advance(_ROW)
            self._bar(x, self.y - _BAR, 24, mark)
            self._text(x + 30, self.y - 4, name, "faint")
            x += 50 + _width(name)


def _hatch(kind: str, x: float, y: float, width: float) -> Iterator[str]:
    """Lines cut to the bar by arithmetic, because a pattern or a clip path would need an id."""
    if kind == "|":
        yield from (f"M{x + at:.5g} {y}v{_BAR}" for at in range(_HATCH_GAP // 2, int(width), _HATCH_GAP // 2))
    else:
        for at in range(_HATCH_GAP - _BAR, int(width), _HATCH_GAP):
            start, end = max(at, 0), min(at + _BAR, width)
            top, fall = (start - at, end - start) if kind == "\\" else (_BAR - start + at, start - end)
            if start < end:
                yield f"M{x + start:.5g} {y + top}l{end - start:.3g} {fall:.3g}"


def _frame(x: float, y: float, width: float, height: float) -> str:
    return f'x="{x:.5g}" y="{y}" width="{width:.5g}" height="{height}"'


def _width(text: str) -> float:
    return _COLUMN * (columns_of(text) + sum(map(text.count, _BROAD_LETTERS)) / 2)


def _wrapped(text: str, room: float) -> list[str]:
    lines = [""]
    for piece in _PIECES.findall(text[:2000]):
        if lines[-1] and _width(lines[-1] + piece.rstrip()) > room:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]
