"""The notes under a finding. One that begins like a line of a patch is preformatted: source, or a line of a picture."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from forensics.render.terminal import columns_of


class NoteBlock(NamedTuple):
    # "words", "patch" or "picture". The lines of a picture lose their meaning if they wrap.
    kind: str
    lines: list[str]

    @property
    def columns(self) -> int:
        return max(map(columns_of, self.lines))


def is_preformatted(note: str) -> bool:
    return note.startswith(("-", "+", " "))


def note_blocks(notes: Iterable[str]) -> list[NoteBlock]:
    blocks = []
    for preformatted, run in groupby(notes, is_preformatted):
        lines = list(run)
        is_picture = all(line.startswith(" ") for line in lines)
        blocks.append(NoteBlock("picture" if is_picture else "patch" if preformatted else "words", lines))
    return blocks
