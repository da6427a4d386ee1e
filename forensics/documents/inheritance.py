"""The files from which a number with no path may take its own."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from forensics.documents.document import Document
from forensics.documents.filenames import COMMIT, Token, file_names
from forensics.documents.passages import Passage
from forensics.documents.spellings import Form, Reference
from forensics.documents.structure import Kind

_MOST_CANDIDATES = 4
_LOOKED_BACK = 40
_COMMIT_FOLDER = re.compile(rf"(?:^|/)({COMMIT})/")


@dataclass(frozen=True, slots=True)
class FileName:
    """A file as a document names it."""

    path: Token
    pin: Token | None = None
    # "owner/name", for a link to a forge.
    project: str = ""
    # Whether a reader would take this file without thinking twice.
    evident: bool = True
    # Whether it is named with a line number.
    cited: bool = True


class Mentions:
    """Every file that a document names, with or without a line number."""

    def __init__(self, document: Document, cited: list[Reference]) -> None:
        self._document = document
        self._cited = {each.path.end: each for each in cited if each.path and each.form is Form.PATH}

    @cached_property
    def paths(self) -> list[Token]:
        text = self._document.text
        named = {path.end: path for path in file_names(text, 0, len(text))}
        return sorted((named | {end: each.path for end, each in self._cited.items() if each.path}).values())

    @cached_property
    def everywhere(self) -> list[FileName]:
        """Each of the first files that the document names, once."""
        first = {path.text: path for path in reversed(self.paths)}
        return [self._name(path, evident=False) for path in sorted(first.values())[:_LOOKED_BACK]]

    @cached_property
    def _headings(self) -> list[tuple[int, int, int]]:
        return [(each.start, each.end, int(each.info)) for each in self._document.elements(Kind.HEADING)]

    def inherited(self, offset: int, passage: Passage) -> tuple[FileName, ...]:
        """The files named before `offset`, likeliest first. At most the first is evident."""
        own = self._between(passage.start, offset)
        lead = [path for start, end in self._leads(passage) for path in self._between(start, end)]
        titles, section_start = self._titles(offset)
        section = self._between(section_start, offset)
        earlier = self._between(0, section_start)
        later = self._between(offset, passage.end)[::-1]
        closest = own or lead or (section if len({path.text for path in section}) == 1 else []) or titles
        # A file that is only mentioned does not displace for certain one whose lines were being cited.
        cited = [path for path in closest if path.end in self._cited]
        evident = bool(closest) and (not cited or cited[0].text == closest[0].text)
        evident = evident and bool(own or len({path.text for path in (*closest, *section[:1])}) == 1)
        names: dict[str, FileName] = {}
        for path in (*closest[:1], *own, *lead, *titles, *section, *later, *earlier):
            if len(names) < _MOST_CANDIDATES and path.text not in names:
                names[path.text] = self._name(path, evident and not names)
        return tuple(names.values())

    def _between(self, start: int, end: int) -> list[Token]:
        """The last paths of a stretch, latest first."""
        first, last = bisect_left(self.paths, (start,)), bisect_left(self.paths, (end,))
        return self.paths[max(first, last - _LOOKED_BACK) : last][::-1]

    def _leads(self, passage: Passage) -> list[tuple[int, int]]:
        """What introduces a passage: the text of the items around it, and its table's header."""
        leads = []
        for element in reversed(passage.chain):
            if element.kind is Kind.TABLE:
                leads.append((element.start, element.children[0].end))
            elif element.kind is Kind.ITEM and element.start < passage.start:
                inner = next((child.start for child in element.children if child.kind is Kind.LIST), element.end)
                leads.append((element.start, min(inner, passage.start)))
        return leads

    def _titles(self, offset: int) -> tuple[list[Token], int]:
        """The files in the headings above a place, innermost first, and where its own section starts."""
        index = bisect_left(self._headings, (offset,))
        titles, depth = [], 7
        for start, end, level in reversed(self._headings[max(0, index - _LOOKED_BACK) : index]):
            if level < depth:
                titles += self._between(start, min(end, offset))
                depth = level
        return titles, self._headings[index - 1][0] if index else 0

    def _name(self, path: Token, evident: bool) -> FileName:
        if reference := self._cited.get(path.end):
            return FileName(path, reference.pin, reference.project, evident)
        folder = _COMMIT_FOLDER.search(path.text)
        return FileName(
            path, Token(path.offset + folder.start(1), folder[1]) if folder else None, "", evident, cited=False
        )
