"""The files from which a number with no path may take its own."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.prose.filenames import COMMIT, Token, base_name, commit_folder, file_names
from forensics.prose.passages import Passage, blocks_in, sentence_around
from forensics.prose.spellings import Form, Reference

_MOST_CANDIDATES = 4
_MOST_PINS = 8
_LOOKED_BACK = 40
_COMMIT = re.compile(rf"(?<![\w-])(?=\d*[a-f]){COMMIT}(?!\w)", re.ASCII)
# In "as Redis :120 does" the number is in a file of Redis, and in "ADR-12 :3" in that record.
_OWNER_BEFORE = re.compile(
    r"\b(?:(?!(?:See|At|In|On|And|But|The|From|Also|Both|Only|Then|Per|Note|Near|Around)\b)[A-Z][a-z]+|upstream|"
    r"(?:ADR|RFC|PEP)[- ]?\d+)(?:'s)? `?$"
)
_ENDS_LIKE_FILE = re.compile(r"\.(?!(?:com|org|net|io|dev|local)$)[a-z]{1,5}$")


class FileName(NamedTuple):
    """A file as a document names it."""

    path: Token
    pin: Token | None = None
    # "owner/name", for a link to a forge.
    project: str = ""
    # Whether a reader would take this file without thinking twice.
    evident: bool = True
    # Whether it is named with a line number.
    cited: bool = True


def _may_be_file(reference: Reference) -> bool:
    return reference.form is Form.PATH or bool(reference.path and _ENDS_LIKE_FILE.search(reference.path.text))


class Mentions:
    """Every file that a document names, with or without a line number."""

    def __init__(self, document: Document, cited: list[Reference]) -> None:
        self._document, self._last = document, max((each.end for each in cited), default=0)
        self._cited = {each.path.end: each for each in cited if each.path and _may_be_file(each)}
        self._bare_pins = sorted(each.pin for each in cited if each.pin and not each.path)
        # The first few snapshots to which citations are pinned.
        self.pins = list({each.pin.text: each.pin for each in cited if each.pin}.values())[:_MOST_PINS]

    @cached_property
    def paths(self) -> list[Token]:
        named = {path.end: path for path in file_names(self._document.text)}
        return sorted((named | {end: each.path for end, each in self._cited.items() if each.path}).values())

    @cached_property
    def everywhere(self) -> list[FileName]:
        """Each of the first files that the document names, once."""
        first = {path.text: path for path in reversed(self.paths)}
        return [self._name(path, evident=False) for path in sorted(first.values())[:_LOOKED_BACK]]

    @cached_property
    def cited(self) -> list[FileName]:
        """Each file that is named with a line number, once."""
        first = {each.path.text: each.path for each in reversed(self._cited.values()) if each.path}
        return [self._name(path, evident=False) for path in first.values()]

    @cached_property
    def _most_cited(self) -> FileName | None:
        counts = Counter(each.path.text for each in self._cited.values() if each.path)
        return max(self.cited, key=lambda name: counts[name.path.text], default=None)

    @cached_property
    def _headings(self) -> list[tuple[int, int, int]]:
        headings = self._document.elements(ElementKind.HEADING)
        return [(each.start, each.end, int(each.info)) for each in headings]

    def inherited(self, offset: int, passage: Passage) -> tuple[FileName, ...]:
        """The files named before `offset`, likeliest first. At most the first is evident."""
        own = self._between(passage.start, offset)
        lead = [path for start, end in self._leads(passage) for path in self._between(start, end)]
        titles, section_start = self._titles(offset)
        # What one comment names is not the subject of the next.
        first = comment.start if (comment := passage.inside(ElementKind.COMMENT)) else 0
        titles = [path for path in titles if path.offset >= first]
        section = self._between(max(first, section_start), offset)
        cited = [path for path in section if path.end in self._cited]
        closest = own or lead or cited or titles or section
        evident = self._is_evident(closest, is_own=bool(own or lead), titles=titles)
        evident = evident and not _OWNER_BEFORE.search(self._document.text, max(passage.start, offset - 24), offset)
        names: dict[str, FileName] = {}
        later = self._between(offset, passage.end)[::-1]
        for path in (*closest, *titles, *section, *later, *self._between(first, offset)):
            if path.text not in names:
                names[path.text] = self._name(path, evident and not names)
            if len(names) == _MOST_CANDIDATES:
                break
        if self._most_cited and not comment:
            names.setdefault(self._most_cited.path.text, self._most_cited)
        return tuple(self._repinned(name, offset, passage) for name in names.values())

    def before(self, offset: int) -> list[Token]:
        """The last files named before an offset, latest first."""
        return self._between(0, offset)

    def _is_evident(self, closest: list[Token], is_own: bool, titles: list[Token]) -> bool:
        if not is_own:
            return len({base_name(path.text) for path in (*closest, *titles[:1])}) == 1
        # A file that is only mentioned does not displace for certain one that is being cited, or heads the section.
        cited = next((path for path in closest if path.end in self._cited), (titles or closest)[0])
        return base_name(cited.text) == base_name(closest[0].text)

    def _repinned(self, name: FileName, offset: int, passage: Passage) -> FileName:
        """In work on snapshots, a commit that the sentence names takes over from the one named with the file."""
        pinned, text = self._pinned_before(offset), self._document.text
        if not name.pin and not pinned:
            return name
        start = max(sentence_around(text, passage, offset, offset)[0], min(name.path.end, offset))
        if not name.pin and not (pinned and pinned.offset >= start):
            return name
        commits = [Token(found.start(), found[0]) for found in _COMMIT.finditer(text, start, offset)]
        return name._replace(pin=commits[-1]) if commits else name

    def _pinned_before(self, offset: int) -> Token | None:
        index = bisect_left(self._bare_pins, (offset,))
        return self._bare_pins[index - 1] if index else None

    def _between(self, start: int, end: int) -> list[Token]:
        """The last paths of a stretch, latest first."""
        first, last = bisect_left(self.paths, (start,)), bisect_left(self.paths, (end,))
        return self.paths[max(first, last - _LOOKED_BACK) : last][::-1]

    def _leads(self, passage: Passage) -> list[tuple[int, int]]:
        """What introduces a passage: the text of the items around it, and its table's header."""
        leads = []
        for element in reversed(passage.chain):
            if element.kind is ElementKind.TABLE:
                leads.append((element.start, element.children[0].end))
            elif element.kind is ElementKind.ITEM and element.start < passage.start:
                inner = next(
                    (child.start for child in blocks_in(element) if child.kind is ElementKind.LIST), element.end
                )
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
        return FileName(path, commit_folder(path), "", evident, cited=False)
