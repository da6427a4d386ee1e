"""The line citations of a document: which file each names, where its numbers stand, and what is said beside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, groupby, islice
from typing import NamedTuple

from forensics import limits
from forensics.documents.document import Document
from forensics.documents.structure import Element, ElementKind
from forensics.errors import LimitError
from forensics.prose.columns import column_references
from forensics.prose.cues import Cues, Extent, PassageCues, Proximity, extent_of, name_cue
from forensics.prose.filenames import Token
from forensics.prose.includes import includes
from forensics.prose.inheritance import FileName, Mentions
from forensics.prose.passages import Passage, passage_at
from forensics.prose.records import is_record
from forensics.prose.samples import is_sample
from forensics.prose.spellings import Form, Numbers, Reference, references


class Site(NamedTuple):
    """One place where a citation is written. A link has two, its text and its target."""

    numbers: Numbers
    path: Token | None = None
    pin: Token | None = None
    is_target: bool = False


@dataclass(frozen=True, eq=False)
class Citation:
    """One number or range."""

    offset: int
    end_offset: int
    # The stretches of the document that spell it, without the other items of its list.
    spelling: tuple[tuple[int, int], ...]
    start: int
    end: int
    form: Form
    sites: tuple[Site, ...]
    # Its own file, or else those that it may inherit, likeliest first.
    files: tuple[FileName, ...]
    # A citation of a file that is not here needs neither, so they are read on demand.
    read_cues: Callable[[], Cues]
    read_is_record: Callable[[], bool]
    approximate: bool = False
    # The page shows these lines, whatever they hold.
    is_include: bool = False
    # The first lines of the other items of its list, with which it shares its cues.
    listed_with: tuple[int, ...] = ()
    # Where the list or table begins that it stands in, or else its paragraph.
    block: int = 0

    @cached_property
    def cues(self) -> Cues:
        return self.read_cues()

    @property
    def is_record(self) -> bool:
        """Whether it reports a number, as in "was at :12", and so cannot be wrong."""
        return self.read_is_record()

    def with_word_as_file(self) -> "Citation":
        """For word:12, once the word is known to be a file and so not a symbol."""
        own = name_cue(self.files[0].path.text, Proximity.ADJACENT)
        cues = self.cues._replace(names=tuple(cue for cue in self.cues.names if cue != own))
        return replace(self, form=Form.PATH, files=self.files[:1], read_cues=lambda: cues)


class _Written(NamedTuple):
    """A reference in its passage. For a link whose text repeats its target, `echo` is the text."""

    reference: Reference
    passage: Passage
    extent: Extent
    is_target: bool = False
    echo: Reference | None = None


# Other rules ask too, so as to leave citations alone.
@lru_cache(maxsize=1)
def find_citations(document: Document) -> tuple[list[Citation], Mentions]:
    found = _references(document)
    mentions = Mentions(document, found)
    if not any(each.path for each in found) and not (found and mentions.paths):
        return [], mentions
    placed = [(each, passage_at(document, each.numbers[0].first.offset)) for each in found]
    asserted = [(each, passage) for each, passage in placed if not is_sample(document, each, passage)]
    citations = []
    for _, members in groupby(asserted, key=lambda pair: pair[1].start):
        written = _join_links(document, list(members))
        shared = PassageCues(document, written[0].passage, [each.extent for each in written])
        for index, each in enumerate(written):
            neighbours = [other.reference for other in written[max(0, index - 1) : index + 2]]
            cues = partial(_cues, shared, index, each)
            record = partial(is_record, document, each.passage, each.reference, neighbours)
            citations += _citations(document, each, mentions, cues, record)
    return citations, mentions


def _references(document: Document) -> list[Reference]:
    most = limits.DOCUMENT_CITATIONS
    included = {each.start: each for each in includes(document.text)}
    written = (each for each in references(document.text) if not document.is_embedded(each.start))
    others = (each for each in chain(written, column_references(document)) if each.start not in included)
    found = list(islice(chain(included.values(), others), most + 1))
    if sum(len(each.numbers) for each in found) > most:
        raise LimitError(f"{document.path} cites more than {most:,} lines, which is the limit", "split or exclude it")
    return sorted(found, key=lambda each: each.start)


def _join_links(document: Document, members: list[tuple[Reference, Passage]]) -> list[_Written]:
    written: list[_Written] = []
    for reference, passage in members:
        link = passage.inside(ElementKind.LINK)
        around = link or passage.inside(ElementKind.CODE)
        extent = extent_of(document.text, reference.start, reference.end, around)
        if not link or not _is_target(document, link, reference):
            written.append(_Written(reference, passage, extent))
            continue
        echo = _plain_number(document, link, reference)
        if written and written[-1].extent.around is link:
            label = written[-1].reference
            if label.numbers[0].first.text == reference.numbers[0].first.text:
                echo = written.pop().reference
        if echo:
            extent = extent_of(document.text, echo.start, echo.end, link)
        written.append(_Written(reference, passage, extent, is_target=True, echo=echo))
    return written


def _is_target(document: Document, link: Element, reference: Reference) -> bool:
    if document.text.startswith(("[", "<"), link.start):
        return 0 <= document.text.rfind("](", link.start, link.end) < reference.start
    # In reStructuredText the target is in angle brackets, or else the whole is its definition.
    return bool(link.info) and document.text.rfind("<", link.start, link.end) < reference.start


def _plain_number(document: Document, link: Element, target: Reference) -> Reference | None:
    """The text of [12](a.py#L12), which would be no citation alone."""
    label = re.match(r"\[`?(\d+)(?:[-–](\d+))?`?\]", document.source(link))
    if not label or label[1] != target.numbers[0].first.text:
        return None
    first, last = (Token(link.start + label.start(part), label[part] or "") for part in (1, 2))
    numbers = Numbers(first, last if last.text else None)
    return Reference(Form.BARE, first.offset, (numbers.last or first).end, (numbers,))


def _cues(shared: PassageCues, index: int, written: _Written) -> Cues:
    """Those of the passage, after the symbol that the reference itself may name."""
    if written.reference.is_include:
        return Cues()
    reference, cues = written.reference, shared.of(index, written.passage)
    symbol = reference.symbol or (reference.form is Form.WORD and reference.path and reference.path.text)
    own = name_cue(symbol, Proximity.ADJACENT) if symbol else None
    return cues._replace(names=(own, *cues.names)) if own else cues


def _citations(
    document: Document, written: _Written, mentions: Mentions, cues: Callable[[], Cues], record: Callable[[], bool]
) -> list[Citation]:
    reference, echo = written.reference, written.echo
    shown = echo or reference
    files = _files(written, mentions)
    if not files:
        return []
    if len(shown.numbers) > 1:
        cues, record = cache(cues), cache(record)
    citations = []
    for index, numbers in enumerate(shown.numbers):
        sites = [Site(numbers, shown.path, shown.pin, (written.is_target and not echo) or shown.is_include)]
        if echo and index < len(reference.numbers):
            sites.append(Site(reference.numbers[index], reference.path, reference.pin, is_target=True))
        start = int(numbers.first.text)
        end = next((int(site.numbers.last.text) for site in sites if site.numbers.last), start)
        others = shown.numbers[max(0, index - 8) : index] + shown.numbers[index + 1 : index + 9]
        citations.append(
            Citation(
                offset=numbers.first.offset if index else shown.start,
                end_offset=shown.end if numbers is shown.numbers[-1] else (numbers.last or numbers.first).end,
                spelling=_spelling(shown, numbers),
                start=start,
                end=max(start, end),
                form=reference.form,
                sites=tuple(sites),
                files=files,
                read_cues=cues,
                approximate=shown.approximate,
                is_include=shown.is_include,
                # In 120-35 the end is short for something, and we would not write it back the same way.
                read_is_record=record if start <= end else lambda: True,
                block=(written.passage.chain[1:] or written.passage.chain)[0].start,
                listed_with=tuple(int(other.first.text) for other in others),
            )
        )
    return citations


def _files(written: _Written, mentions: Mentions) -> tuple[FileName, ...]:
    reference = written.reference
    own = (FileName(reference.path, reference.pin, reference.project),) if reference.path else ()
    if reference.form is Form.PATH:
        return own
    inherited = mentions.inherited(reference.start, written.passage)
    if reference.pin:
        inherited = tuple(name._replace(pin=reference.pin) for name in inherited)
    return own + inherited


def _spelling(reference: Reference, numbers: Numbers) -> tuple[tuple[int, int], ...]:
    first, last = reference.numbers[0], reference.numbers[-1]
    own = numbers.first.offset, (numbers.last or numbers.first).end
    return (reference.start, first.first.offset), own, ((last.last or last.first).end, reference.end)
