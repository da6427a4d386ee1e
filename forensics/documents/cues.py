"""What a document says beside a citation that can be looked for in source: names, fragments and a block of code."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.filenames import COMMIT, is_file_name
from forensics.documents.passages import REACH, Passage, sentence_around
from forensics.documents.quoted import Block, block_beside
from forensics.documents.structure import Element, Kind


class Bond(IntEnum):
    """How surely a cue is about the citation."""

    PASSAGE = 1
    SENTENCE = 2
    # Only punctuation or a word such as "at" lies between them, or the cue is the subject of their row.
    ADJACENT = 3
    # The front matter names the one thing whose definition the citation is.
    FIELD = 4


class Cue(NamedTuple):
    text: str
    bond: Bond


@dataclass(frozen=True, slots=True)
class Cues:
    # Likeliest first. A name's parts are joined by dots, whatever the document used.
    names: tuple[Cue, ...] = ()
    fragments: tuple[Cue, ...] = ()
    block: Block | None = None
    # The prose of the sentence, for when nothing in it is marked as code.
    prose: str = ""


class Extent(NamedTuple):
    """Where a reference stands, and the link or code span around it."""

    start: int
    end: int
    around: Element | None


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
    r"(?P<ticks>`+)(?P<code>[^`]{1,300})(?P=ticks)|[\"“「](?P<said>[^\"“”「」`\n]{8,200})[\"”」]|\]\([^)\s]{1,400}\)|"
    r"(?<![\w./\\-])(?P<word>(?:\w{1,60}(?:\.|::)){0,4}(?:\w{0,60}(?:[a-z0-9]_\w|[A-Z]_[A-Z]|[a-z][A-Z])\w{0,60}"
    r"(?:\(\))?|\w{1,60}\(\)))(?![\w/-]|\.\w)",
    re.ASCII,
)
_KIND = r"(?:function|method|class|struct|enum|trait|type|field|constant|macro|helper|test|函数|方法|类|结构体|宏|常量)"
_POINTER = r"(?:(?:is |are )?(?:defined|declared|implemented|lives) )?(?:at|in|on|see)|定义[于在]|位于|参见|见|在"
_GAP_BEFORE = re.compile(rf"[\s*_\]]*{_KIND}?[\s*_]*(?:[(（—–:：@-]|--)?\s*(?:{_POINTER})?[\s*_(（\[]*")
_GAP_AFTER = re.compile(r"[\s*_]*(?:[(（—–:：-]|--|的|处的?|is|defines|declares|holds|reads)?[\s*_]*")
_COMMA = re.compile(r"[,，]\s*")
_CELL_GAP = re.compile(r"[\s*]*\|[\s*]*")
_NAME_FIELD = re.compile(r"^(?:name|symbol|function|method|class|title): *[\"']?([^\n\"']{1,100})", re.MULTILINE)
_NOT_A_CUE = re.compile(rf"{COMMIT}|.*\w:\d.*|[:#]?L?[\d\W]*|\S*/\S*\.\w+|\S+/|\*?\.[a-z]{1, 4}|\w\w?")
_LITERAL = re.compile(r"""[\"'](\w[^\"']{9,})[\"']""")
_MOST_CUES = 12


def has_subject(cues: Cues) -> bool:
    """Whether some cue is plainly what the citation is about."""
    is_quoted = cues.block is not None and cues.block.introduced
    return is_quoted or any(cue.bond >= Bond.ADJACENT for cue in (*cues.names[:1], *cues.fragments[:1]))


def name_cue(text: str, bond: Bond) -> Cue | None:
    for _ in range(3):
        text = _TYPE_ARGUMENTS.sub("", text)
    found = _NAME.fullmatch(text)
    return Cue(re.sub(r"::|->|#|:", ".", found[1]), bond) if found and not is_file_name(found[1]) else None


def cues_of(document: Document, passage: Passage, extents: Sequence[Extent], index: int) -> Cues:
    """The cues of one of a passage's references. What is adjacent to a neighbour belongs to the neighbour."""
    text, extent = document.text, extents[index]
    if passage.holder.kind is Kind.FRONT_MATTER and len(extents) == 1:
        fields = (name_cue(field.strip(), Bond.FIELD) for field in _NAME_FIELD.findall(text, 0, passage.end))
        if names := tuple(cue for cue in fields if cue):
            return Cues(names[:1])
    start, end = _outer(extent)
    sentence = sentence_around(text, passage, start, end)
    nearby = extents[max(0, index - 8) : index + 9]
    ranked = [(Bond.ADJACENT, -1, piece) for piece in _within(text, extent)]
    for piece in _pieces(document, passage, start, end):
        owner = _owner(text, piece, nearby)
        if owner is extent or (owner is None and _is_subject_of_row(document, passage, piece, nearby, extent)):
            bond = Bond.ADJACENT
        elif owner is None or _is_chained(text, owner, extent):
            bond = Bond.SENTENCE if sentence[0] <= piece.start < sentence[1] else Bond.PASSAGE
        else:
            continue
        # What comes before a citation is more often its subject.
        ranked.append((bond, start - piece.end if piece.end <= start else 3 * (piece.start - end) + 20, piece.text))
    ranked.sort(key=lambda entry: (-entry[0], entry[1]))
    names, fragments = _sort_out([Cue(piece, bond) for bond, _, piece in ranked[:_MOST_CUES]])
    block = block_beside(document, passage, start, end, alone=len(extents) == 1, last=index == len(extents) - 1)
    return Cues(names, fragments, block, text[sentence[0] : start] + " " + text[end : sentence[1]])


def _sort_out(cues: list[Cue]) -> tuple[tuple[Cue, ...], tuple[Cue, ...]]:
    names: dict[str, Cue] = {}
    fragments: dict[str, Cue] = {}
    for cue in cues:
        if _NOT_A_CUE.fullmatch(cue.text) or (is_file_name(cue.text) and " " not in cue.text):
            continue
        name = name_cue(*cue)
        if name:
            names.setdefault(name.text, name)
        if not name or re.search(r"\([^.…)]", cue.text):
            fragments.setdefault(cue.text, cue)
            # A fragment is often retold, but the strings in it are copied.
            for literal in _LITERAL.findall(cue.text):
                fragments.setdefault(literal, Cue(literal, min(cue.bond, Bond.SENTENCE)))
    return tuple(names.values()), tuple(fragments.values())


def _outer(extent: Extent) -> tuple[int, int]:
    around = extent.around
    return (min(around.start, extent.start), max(around.end, extent.end)) if around else (extent.start, extent.end)


def _within(text: str, extent: Extent) -> Iterator[str]:
    """What shares a code span with the reference, or is the text of its link."""
    around = extent.around
    if not around or around.end - around.start > 2 * REACH:
        return
    end = around.end if around.kind is Kind.CODE else text.rfind("]", around.start, around.end)
    for part in (text[around.start : min(extent.start, end)], text[extent.end : end]):
        if part := part.strip("`[]*,:@—– ").removesuffix("(").removeprefix(")").strip("` "):
            yield part


def _pieces(document: Document, passage: Passage, start: int, end: int) -> Iterator[_Piece]:
    first, last = max(passage.start, start - REACH), min(passage.end, end + REACH)
    if first > passage.start and (cut := document.enclosing(first)[-1]).kind is Kind.CODE:
        first = cut.end
    for found in _PIECE.finditer(document.text, first, last):
        if found.lastgroup and (found.end() <= start or found.start() >= end):
            content = found["code"] or found["said"] or found["word"]
            yield _Piece(found.start(), found.end(), " ".join(content.replace("\\|", "|").split()))


def _owner(text: str, piece: _Piece, extents: Sequence[Extent]) -> Extent | None:
    """The reference to which a piece is adjacent."""
    index = bisect_left(extents, piece.end, key=lambda extent: extent.start)
    before, after = extents[index - 1] if index else None, extents[index] if index < len(extents) else None
    gap_to = text[piece.end : _outer(after)[0]] if after else "."
    gap_from = text[_outer(before)[1] : piece.start] if before else "."
    if before and piece.start < _outer(before)[1]:
        return before
    leads = len(gap_to) < 40 and _GAP_BEFORE.fullmatch(gap_to)
    follows = len(gap_from) < 12 and _GAP_AFTER.fullmatch(gap_from)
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
    first, second = sorted((_outer(one), _outer(other)))
    return text[first[1] : second[0]].strip() in (",", "/", "、", "，", "and", ";", "+")


def _is_subject_of_row(
    document: Document, passage: Passage, piece: _Piece, extents: Sequence[Extent], extent: Extent
) -> bool:
    """Whether the piece fills the cell before one that holds only the reference, or the row's first cell."""
    cell = passage.inside(Kind.CELL)
    if not cell or piece.start >= cell.start:
        return False
    start, end = _outer(extent)
    if (document.text[cell.start : start] + document.text[end : cell.end]).strip(" *"):
        return False
    cells = passage.holder.children
    own = next((each for each in cells if each.start <= piece.start < each.end), None)
    if not own or document.source(own).strip(" *[]") != document.text[piece.start : piece.end]:
        return False
    return bool(_CELL_GAP.fullmatch(document.text, piece.end, start)) or (own is cells[0] and extents[0] is extent)
