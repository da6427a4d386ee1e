"""What a document says beside a citation that can be looked for in source: names, fragments and a block of code."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, IntEnum, auto
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import START, Element, ElementKind
from forensics.prose import wording
from forensics.prose.filenames import COMMIT, is_file_name
from forensics.prose.passages import REACH, Passage, sentence_around
from forensics.prose.plain_words import plain_words
from forensics.prose.quoted import Block, block_beside


class Proximity(IntEnum):
    """How surely a cue is about the citation."""

    # It is so common that it could be there by chance.
    SLIGHT = 1
    SENTENCE = 2
    # Only punctuation or a word such as "at" lies between them, or the cue is the subject of their row.
    ADJACENT = 3
    # The front matter names the one thing whose definition the citation is.
    FIELD = 4


class Cue(NamedTuple):
    text: str
    proximity: Proximity


class Role(Enum):
    """What a sentence makes of its first name."""

    # It says that the name is used on the cited lines, rather than defined.
    USE = auto()
    # It is about its one name, though no word ties that to the citation.
    TOPIC = auto()


class Cues(NamedTuple):
    # Likeliest first. A name's parts are joined by dots, whatever the document used.
    names: tuple[Cue, ...] = ()
    fragments: tuple[Cue, ...] = ()
    block: Block | None = None
    # It matters only where no cue fits, so it is read on demand.
    read_role: Callable[[], Role | None] = lambda: None
    # The stems of all that is said of it, in plain words too.
    read_words: Callable[[], tuple[bytes, ...]] = tuple


class Extent(NamedTuple):
    """Where a reference stands. From `first` to `last` it includes the link or code span around it."""

    start: int
    end: int
    around: Element | None
    first: int
    last: int


def extent_of(text: str, start: int, end: int, around: Element | None) -> Extent:
    first, last = (min(around.start, start), max(around.end, end)) if around else (start, end)
    # In "`a.py` line 3" and "line 3 of `a.py`" the path has a code span of its own.
    if text.count("`", first, last) % 2:
        if text.endswith("`", 0, first):
            first -= 1
        elif text.startswith("`", last):
            last += 1
    return Extent(start, end, around, first, last)


class _Piece(NamedTuple):
    start: int
    end: int
    text: str


_IDENTIFIER = r"[A-Za-z_$\\@][\w$@]*[!?']?"
_KEYWORDS = r"(?:(?:pub|async|export|static|def|fn|func|function|class|struct|enum|trait|interface|type|theorem) )*"
_NAME = re.compile(rf"{_KEYWORDS}[.#]?({_IDENTIFIER}(?:(?:\.|::|->|#|:|-){_IDENTIFIER})*)(\(.*\))?:?", re.ASCII)
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)(?:<[^<>]*>|\[[^\[\]]*\]$)")
# Outside backticks only what no dictionary holds is taken for a name: snake_case, camelCase, or a call.
_PIECE = re.compile(
    # One look rules out most characters, before each choice is tried.
    r"(?=[`\"“「\]\w])(?:"
    r"(?P<ticks>`{1,6})(?P<code>[^`]{1,300})(?P=ticks)|[\"“「](?P<said>[^\"“”「」`\n]{8,200})[\"”」]|\]\([^)\s]{1,400}\)|"
    r"(?<=[-*] \*\*)(?P<bold>[a-z]{3,40})(?=\*\* ?[(（])|"
    # Plain words are passed over in one step, which spares trying each of their letters.
    r"(?<![\w./\\-])(?:(?:[A-Z]?[a-z]++|[A-Z\d]++)[.:;)]?[ ,\n]++)++|"
    r"(?<![\w./\\-])(?=\w)(?P<word>(?:\w{1,60}(?:\.|::)){0,4}(?:\w{0,60}(?:[a-z0-9]_\w|[A-Z]_[A-Z]|[a-z][A-Z])\w{0,60}"
    r"(?:\(\))?|\w{1,60}\(\)))(?![\w/-]|\.\w))",
    re.ASCII,
)
_COMMA = re.compile(r"[,，]\s*")
_CELL_GAP = re.compile(r"[\s*]*\|[\s*]*")
_ROW_NUMBER = re.compile(r"[\s*]*[A-Z#]{0,2}-?\d[\d.]{0,6}[a-z]?[\s*]*")
_NAME_FIELD = re.compile(r"^(?:name|symbol|function|method|class|title): *[\"']?([^\n\"']{1,100})", re.MULTILINE)
_NOT_A_CUE = re.compile(rf"{COMMIT}|.*\w:\d.*|[:#]?L?[\d\W]*|\S*/\S*\.\w+|\S+/|\*?\.[a-z]{{1,4}}|\w\w?")
_ARGUMENTS = re.compile(r"\([^.…)]")
_LITERAL = re.compile(r"""[\"'](\w[^\"']{9,})[\"']""")
_CONJUNCTIONS = ("/", "、", "and", "or", "+", "&", "和", "与", "或")
_MOST_CUES = 12


def has_subject(cues: Cues) -> bool:
    """Whether some cue is plainly what the citation is about."""
    names, fragments, block, *_ = cues
    return bool(
        (names and names[0].proximity >= Proximity.ADJACENT)
        or (fragments and fragments[0].proximity >= Proximity.ADJACENT)
        or (block and block.introduced)
    )


@lru_cache(maxsize=4096)
def name_cue(text: str, proximity: Proximity) -> Cue | None:
    for _ in range(3 if "<" in text or "[" in text else 0):
        text = _TYPE_ARGUMENTS.sub("", text)
    found = _NAME.fullmatch(text)
    return Cue(re.sub(r"::|->|#|:", ".", found[1]), proximity) if found and not is_file_name(found[1]) else None


class PassageCues:
    """Shares out the cues of one passage among its references. What is adjacent to one belongs to that one."""

    def __init__(self, document: Document, passage: Passage, extents: Sequence[Extent]) -> None:
        self._document, self._passage, self._extents = document, passage, extents
        self._starts = [extent.start for extent in extents]
        self._bounds = [(extent.first, extent.last) for extent in extents]
        self._owners: dict[int, Extent | None] = {}

    @cached_property
    def _pieces(self) -> list[_Piece]:
        return list(_pieces(self._document.text, self._passage))

    def _owner(self, index: int) -> Extent | None:
        if index not in self._owners:
            self._owners[index] = _owner(self._document.text, self._pieces[index], self._extents, self._starts)
        return self._owners[index]

    def of(self, index: int, passage: Passage) -> Cues:
        document, extents = self._document, self._extents
        text, extent = document.text, extents[index]
        if passage.holder.kind is ElementKind.FRONT_MATTER and len(extents) == 1:
            fields = (name_cue(field.strip(), Proximity.FIELD) for field in _NAME_FIELD.findall(text, 0, passage.end))
            if name := next(filter(None, fields), None):
                return Cues((name,))
        ranked = sorted(self._ranked(extent, passage), key=lambda entry: (-entry[0].proximity, entry[1]))
        names, fragments = _sort_out([cue for cue, _ in ranked[:_MOST_CUES]])
        alone, last = len(extents) == 1, index == len(extents) - 1
        block = block_beside(document, passage, extent.first, extent.last, alone, last)
        if alone and not ranked:
            names = _named_by_heading(document, passage, extent)
        words = cache(partial(plain_words, text, passage, self._bounds, index))
        if not names:
            return Cues(names, fragments, block, read_words=words)
        is_sole = len(names) == 1 and not fragments and not block
        return Cues(names, fragments, block, partial(self._role, names[0], is_sole, index, passage), words)

    def _role(self, name: Cue, is_sole: bool, index: int, passage: Passage) -> Role | None:
        if not (piece := self._piece_of(name, self._extents[index])):
            return None
        if _is_use(self._document.text, piece):
            return Role.USE
        return Role.TOPIC if is_sole and self._is_topic(piece, index, passage) else None

    def _piece_of(self, name: Cue, extent: Extent) -> _Piece | None:
        """Where the text has a name, nearest to the reference."""
        middle = bisect_left(self._pieces, (extent.first,))
        near = sorted(self._pieces[max(0, middle - 2) : middle + 3], key=lambda piece: abs(piece.end - extent.first))
        return next((piece for piece in near if name_cue(piece.text, name.proximity) == name), None)

    def _is_topic(self, piece: _Piece, index: int, passage: Passage) -> bool:
        """The name opens a sentence that ends by citing, or follows at once the citation that opens it."""
        text, extent = self._document.text, self._extents[index]
        start, end = sentence_around(text, passage, extent.first, extent.last)
        if sum(start <= other.start < end for other in self._extents[max(0, index - 1) : index + 2]) > 1:
            return False
        if not wording.OPENING.fullmatch(text, start, min(piece.start, extent.first)):
            return False
        if piece.start < extent.first:
            is_last = not text[extent.last : end].strip(")）.。*_| \n")
            return is_last and bool(wording.AFTERTHOUGHT.search(text, piece.end, extent.first))
        fills_cell = text.endswith("| ", 0, piece.start) and text.startswith(" |", piece.end)
        return fills_cell or text[extent.last : piece.start].strip(" ,，:：—–-") in ("", "the")

    def _ranked(self, extent: Extent, passage: Passage) -> Iterator[tuple[Cue, int]]:
        """Each cue with its distance. What comes before a citation is more often its subject."""
        text, start, end = self._document.text, extent.first, extent.last
        yield from ((Cue(part, Proximity.ADJACENT), -1) for part in _within(text, extent))
        sentence = sentence_around(text, passage, start, end)
        if plain := wording.PLAIN_NAME.search(text, max(sentence[0], start - 70), start):
            yield Cue(plain[1] or plain[2], Proximity.ADJACENT), 0
        if statement := wording.BARE_STATEMENT.match(text, end, min(passage.end, end + REACH)):
            yield Cue(statement[1], Proximity.ADJACENT), 0
        is_first = extent is self._extents[0]
        for index in range(*(bisect_left(self._pieces, (limit,)) for limit in sentence)):
            piece = self._pieces[index]
            if piece.end > start and piece.start < end:
                continue
            owner = self._owner(index)
            if owner is extent or (not owner and _is_subject_of_row(self._document, passage, piece, extent, is_first)):
                proximity = Proximity.SENTENCE if self._ends_a_list(index, start) else Proximity.ADJACENT
            elif not owner or _is_chained(text, owner, extent):
                proximity = Proximity.SENTENCE
            else:
                continue
            yield Cue(piece.text, proximity), start - piece.end if piece.end <= start else 3 * (piece.start - end) + 20

    def _ends_a_list(self, index: int, start: int) -> bool:
        """In "`a` and `b` (x.py:3)" the citation is no more about b than about a."""
        piece = self._pieces[index]
        if not index or piece.start > start or self._owner(index - 1):
            return False
        return self._document.text[self._pieces[index - 1].end : piece.start].strip() in _CONJUNCTIONS


def _is_use(text: str, piece: _Piece) -> bool:
    before = wording.USE_BEFORE.search(text, max(0, piece.start - 12), piece.start)
    return bool(before or wording.USE_AFTER.match(text, piece.end))


def _named_by_heading(document: Document, passage: Passage, extent: Extent) -> tuple[Cue, ...]:
    """A line such as "Defined in a.py:3", just under a heading that is one name."""
    text = document.text
    if passage.end - passage.start > REACH or not wording.PLACE_LABEL.fullmatch(text, passage.start, extent.first):
        return ()
    above = text[max(0, passage.start - 200) : passage.start].rstrip(" \n*-").rpartition("\n")[2]
    piece = _PIECE.fullmatch(above.lstrip("#").strip()) if above.startswith("#") else None
    if not piece or text[extent.last : passage.end].strip(".。 \n"):
        return ()
    return _sort_out([Cue(piece["code"] or piece["word"] or "", Proximity.ADJACENT)])[0]


def _sort_out(cues: list[Cue]) -> tuple[tuple[Cue, ...], tuple[Cue, ...]]:
    names: dict[str, Cue] = {}
    fragments: dict[str, Cue] = {}
    for name, quotes in map(_readings, cues):
        if name:
            names.setdefault(name.text, name)
        for quote in quotes:
            fragments.setdefault(quote.text, quote)
    return tuple(names.values()), tuple(fragments.values())


@lru_cache(maxsize=4096)
def _readings(cue: Cue) -> tuple[Cue | None, tuple[Cue, ...]]:
    """A piece of text as a name, and as fragments. A call with its arguments is both."""
    if _NOT_A_CUE.fullmatch(cue.text) or (is_file_name(cue.text) and " " not in cue.text):
        return None, ()
    name = name_cue(*cue)
    if name and not _ARGUMENTS.search(cue.text):
        return name, ()
    # A fragment is often retold, but the strings in it are copied.
    literals = (Cue(literal, min(cue.proximity, Proximity.SENTENCE)) for literal in _LITERAL.findall(cue.text))
    return name, (cue, *literals)


def _within(text: str, extent: Extent) -> Iterator[str]:
    """What shares a code span with the reference, or is the text of its link."""
    around = extent.around
    if not around or around.end - around.start > 2 * REACH:
        return
    start, end = around.start, around.end
    if around.kind is not ElementKind.CODE:
        end = text.rfind("<" if text[start] == "`" else "]", start, end)
    elif around.info:
        start = text.find("`", start)
    for part in (text[start : min(extent.start, end)], text[extent.end : end]):
        is_filler = part.strip("[ ").lower() in wording.LINK_WORDS
        if not is_filler and (part := part.strip("`[]*,:@—– ").removesuffix("(").removeprefix(")").strip("` ")):
            yield part


def _pieces(text: str, passage: Passage) -> Iterator[_Piece]:
    for found in _PIECE.finditer(text, passage.start, passage.end):
        if found.lastgroup:
            content = found["code"] or found["said"] or found["bold"] or found["word"]
            plain = content if content.isidentifier() else " ".join(content.replace("\\|", "|").split())
            if text.endswith((":", "}"), 0, found.start()):
                # In a role, this mark only shortens the name that is shown.
                plain = plain.removeprefix("~")
            yield _Piece(found.start(), found.end(), plain)


def _owner(text: str, piece: _Piece, extents: Sequence[Extent], starts: list[int]) -> Extent | None:
    """The reference to which a piece is adjacent."""
    index = bisect_left(starts, piece.end)
    before, after = extents[index - 1] if index else None, extents[index] if index < len(extents) else None
    if before and piece.start < before.last:
        return before
    gap_to = text[piece.end : after.first] if after and after.first - piece.end < 40 else "."
    gap_from = text[before.last : piece.start] if before and piece.start - before.last < 24 else "."
    if gap_to == gap_from == ".":
        return None
    leads = wording.NAME_THEN_CITATION.fullmatch(gap_to) or wording.USED_AT.fullmatch(gap_to)
    follows = wording.CITATION_THEN_NAME.fullmatch(gap_from)
    if leads and not (follows and "\n" in gap_to and "(" not in gap_to):
        return after
    if follows:
        return before
    # (`name`, a.py:3) and (a.py:3, `name`)
    if _COMMA.fullmatch(gap_to) and text.endswith(("(", "（"), 0, piece.start):
        return after
    return before if _COMMA.fullmatch(gap_from) and text.startswith((")", "）"), piece.end) else None


def _is_chained(text: str, one: Extent, other: Extent) -> bool:
    """Whether two references stand in one list, as in `name` (a.py:3, :9), and so share what is said of it."""
    start, end = min(one.last, other.last), max(one.first, other.first)
    return end - start < 12 and text[start:end].strip() in (*_CONJUNCTIONS, ",", "，", ";")


def _is_subject_of_row(document: Document, passage: Passage, piece: _Piece, extent: Extent, is_first: bool) -> bool:
    """Whether the piece fills the cell before one that is only the reference, or the first after the row number."""
    cell = passage.inside(ElementKind.CELL) if passage.holder.kind is ElementKind.ROW else None
    if not cell or piece.start >= cell.start or cell.end - cell.start > REACH:
        return False
    text, cells = document.text, passage.holder.children
    if (text[cell.start : extent.first] + text[extent.last : cell.end]).strip(" *"):
        return False
    own = cells[max(0, bisect_left(cells, piece.start + 1, key=START) - 1)]
    if own.end - own.start > REACH or document.source(own).strip(" *[]") != text[piece.start : piece.end]:
        return False
    leading = cells[1] if _ROW_NUMBER.fullmatch(text, cells[0].start, cells[0].end) else cells[0]
    return bool(_CELL_GAP.fullmatch(text, piece.end, extent.first)) or (own is leading and is_first)
