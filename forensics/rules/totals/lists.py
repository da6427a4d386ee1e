"""A count that announces the list or table below it, as in "There are three modes:"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise, takewhile

from forensics.documents.document import Document
from forensics.documents.structure import Element, ElementKind
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.prose.numbers import COUNT, count_from
from forensics.rules.statements import Ruling, finding
from forensics.rules.totals.sums import is_total

_HINTS = [re.compile(hint) for hint in (r":[* ]*\n", r"：[* ]*\n", "following ", " below", "以下", "如下", "下列")]
_NOUN = r"(?:[a-z][\w-]* ){0,2}(?:[a-z][\w-]*[a-rt-z]s|criteria|people)"
_CLOSING = (
    r"(?:,? (?:(?:are|were|listed) )?(?:below|as follows|added|available|supported|removed|changed|in (?:all|total)))?"
)
_ANNOUNCEMENTS = [
    re.compile(rf"(?<![\w.,/#$–-])(?P<count>{COUNT}) (?P<noun>{_NOUN}){_CLOSING}(?P<end>[:.])\Z", re.IGNORECASE),
    re.compile(
        rf"(?<![A-Za-z\d.第每这那前后~～–十百-])(?<![第每这那前后] )(?P<count>{COUNT}) ?(?:[个项种条类点步处]|部分)"
        r"(?P<noun>[^\d，,。；：:（）()、]{0,14}?)(?:[，,]?(?:分别[是为]|具体如下|如下(?:所示)?))?(?P<end>[:：。])\Z"
    ),
]
_POINTS_DOWN = re.compile(r"following|below|as follows|以下|如下|下列")
_SENTENCE_END = re.compile(r"[.!?:]\s|[。！？；：](?!\Z)")
# What makes the count that of something else, or the list a selection.
_NOT_THE_LIST = re.compile(
    r"(?i:\b(?:of|among|across|from|between|over|under|than|least|most|to|about|around|all|each|every|per|for|by|after|"
    r"before|within|with|on|at|through|into|last|first|or|and|and/or|example|e\.g|including|such|no|not|if|when)\b)"
    r"|其中|例如|比如|主要|部分(?![:：])|至少|最多|超过|约|等|每|各|对于|针对|基于|中的|的"
)
# After any other verb, as in "Merge two branches:", the list may say how or why.
_ENUMERATES = re.compile(
    r"(?i)(?:\b(?:are|were|ha(?:s|ve)|supports?|provides?|offers?|contains?|includes?|defines?|exposes?|takes|accepts|"
    r"needs|requires|adds|covers|uses|returns|in|the|these|only|exactly)|^\W*|[有为成含括持供了增共]|需要)\W*\Z"
)
# As in "Python 3 packages".
_PRODUCT = re.compile(r"\S (?!The )[A-Z]\w* \Z")
# As in "memory: 16GB".
_ATTRIBUTE = re.compile(r"\S+ [^:：\n]{1,20}[:：] ?[!-~]{1,12}\s*")
_POINTED_AT = re.compile(r"(?i:the following )\Z|(?:以下|如下|下列|下面) ?\Z")
_MEASURE = re.compile(r"(?i:(?:second|minute|hour|day|week|month|year|byte|bit|line|time|token)s)$|小时|字节|月")
_NAMING_COLUMN = re.compile(r"\| *(?:#|[Nn]ame|序号|名称) *\|")
_NO_PROSE = re.compile(r"`[^`]*`|\([^()]*\)|（[^（）]*）")
# An item's head names what it is about, and several things if it has one of these.
_HEAD_END = re.compile(r"[:：]\s|：| [-–—] |[.。] |\n")
_SEVERAL = re.compile(
    r"[,，、/&+×*{…]|\.\.\.|\d ?[-–~] ?\d|\b(?:and|or|both|two|three|etc)\b|(?<![\w.])\d+ |[和与及两等]|\d个",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Announcement:
    count: int
    start: int
    end: int
    noun: str
    # Whether it says "the following", and whether nothing makes the count that of something else.
    points_down: bool
    is_direct: bool


def list_findings(document: Document) -> Iterator[Finding]:
    text = document.text
    if not any(_may_announce(text, found.end()) for hint in _HINTS for found in hint.finditer(text)):
        return
    for start, block, later in _introduced(document):
        if (said := _announcement(text, start, block.start)) and (ruling := _judge(document, said, block, later)):
            yield finding("table-total", document, said.start, said.end, ruling)


def _introduced(document: Document) -> Iterator[tuple[int, Element, Iterable[Element]]]:
    """Each list or table that follows prose: where that prose begins, the block, and the blocks after it."""
    for holder in document.elements(ElementKind.DOCUMENT, ElementKind.ITEM):
        blocks = holder.children
        for index, (above, block) in enumerate(pairwise([holder, *blocks]), 1):
            # A tight item holds its own words with no paragraph around them.
            prose = above if above.kind is ElementKind.PARAGRAPH else holder
            if block.kind in (ElementKind.LIST, ElementKind.TABLE) and prose.kind is not ElementKind.DOCUMENT:
                yield prose.start, block, islice(blocks, index, None)


def _may_announce(text: str, offset: int) -> bool:
    """Most documents announce no count, and need not be parsed."""
    end = text.find("\n", offset - 1, offset + 80)
    return end >= 0 and bool(_announcement(text, max(0, end - 80), end))


def _announcement(text: str, start: int, end: int) -> _Announcement | None:
    start = max(start, end - 300)
    words = text[start:end].replace("**", "  ").replace("\n", " ").rstrip()
    start += (cut := max((found.end() for found in _SENTENCE_END.finditer(words)), default=0))
    sentence = " ".join(words[cut:].split()).replace(" :", ":").replace(" ：", "：")
    if not (said := next(filter(None, (form.search(sentence) for form in _ANNOUNCEMENTS)), None)):
        return None
    count, before = count_from(said["count"]), _NO_PROSE.sub("", sentence[: said.start()])
    if count < 2 or _MEASURE.search(said["noun"]) or not (said["end"] in ":：" or _POINTS_DOWN.search(sentence)):
        return None
    if said["count"].isdigit() and _PRODUCT.search(before):
        return None
    clause = re.split(r"[,，;—]", before)[-1]
    is_alone = not re.search(rf"(?i:(?<![A-Za-z]){COUNT}(?![A-Za-z]))", before.lstrip("0123456789.)-*+ "))
    is_direct = is_alone and not _NOT_THE_LIST.search(clause) and bool(_ENUMERATES.search(clause))
    is_plain = not _NOT_THE_LIST.search(said["noun"])
    span = start + words[cut:].rfind(said["count"]), start + len(words[cut:].rstrip(":：.。 "))
    points_down = bool(_POINTED_AT.search(before))
    return _Announcement(count, *span, said["noun"], is_plain and points_down, is_plain and is_direct)


def _judge(document: Document, said: _Announcement, block: Element, later: Iterable[Element]) -> Ruling | None:
    is_list = block.kind is ElementKind.LIST
    entries = block.children if is_list else [row for row in block.children[1:] if not _is_total(document, row)]
    n = len(entries)
    observed = say("the list has {n:item|items}", n=n) if is_list else say("the table has {n:row|rows}", n=n)
    if said.count == n:
        return Ruling(Verdict.HOLDS, observed, "calculation")
    # What follows a bare count may describe the things without listing them. Then the two figures are seldom close.
    is_listed = is_list or _heads_a_column(said.noun, document.source(block.children[0]))
    if not ((n and said.points_down) or (said.is_direct and is_listed and n / 2 < said.count < 2 * n)):
        return None
    if not said.points_down and all(_ATTRIBUTE.fullmatch(document.source(entry).strip()) for entry in entries):
        return None
    heads = [_head(document, entry) for entry in entries]
    if said.count > n and (any(map(_SEVERAL.search, heads)) or _goes_on(document, block, later)):
        return None
    others = _ways_to_count_list(document, block) if is_list else _ways_to_count_table(document, block)
    return None if said.count in others else Ruling(Verdict.REFUTED, observed, "calculation")


def _heads_a_column(noun: str, header: str) -> bool:
    word = noun.lower().rpartition(" ")[2]
    stem = re.sub("(?:ie|e)?s$", "", word) if word.isascii() else word[-2:]
    return stem in header.lower() or bool(_NAMING_COLUMN.search(header))


def _is_total(document: Document, row: Element) -> bool:
    return is_total(_head(document, row))


def _head(document: Document, entry: Element) -> str:
    if entry.kind is ElementKind.ROW:
        return next(filter(None, (_cell(document, cell) for cell in entry.children)), "")
    words = document.source(entry).replace("**", "").strip().partition(" ")[2]
    return _HEAD_END.split(words, maxsplit=1)[0]


def _cell(document: Document, cell: Element) -> str:
    return document.source(cell).replace("**", "").strip()


def _goes_on(document: Document, block: Element, later: Iterable[Element]) -> bool:
    """A block that is not indented cuts a list in two. One that is announced, or numbered anew, is another."""
    for above, each in pairwise(chain([block], later)):
        if each.kind in (ElementKind.HEADING, block.kind):
            is_new = document.source(above).rstrip().endswith((":", "：")) or document.text.startswith("1.", each.start)
            return each.kind is block.kind and not is_new
    return False


def _ways_to_count_list(document: Document, block: Element) -> set[int]:
    """Its items may be groups, and some may be struck out or be remarks that are not marked as the others are."""
    inner = [
        sum(len(each.children) for each in item.children if each.kind is ElementKind.LIST) for item in block.children
    ]
    marks = [document.source(item).strip().partition(" ")[2].lstrip()[:1] for item in block.children]
    alike = len(list(takewhile(marks[0].__eq__, marks)))
    return {sum(inner), sum(max(1, n) for n in inner), len(marks) - marks.count("~"), alike * (marks[0] in "`*[")}


def _ways_to_count_table(document: Document, block: Element) -> set[int]:
    """What is counted may be its columns, the distinct values of one, or what one adds up to."""
    header, *rows = ([_cell(document, cell) for cell in row.children] for row in block.children)
    columns = list(zip(*rows, strict=False))
    sums = {sum(map(int, column)) for column in columns if all(re.fullmatch(r"\d{1,9}", cell) for cell in column)}
    groups = {len(set(column) - {""}) for column in columns[:2]}
    # Subjects stand side by side under an empty corner, or under one that names what is compared.
    is_sideways = len(header) > 2 or not header[0]
    return {*sums, *groups, *((len(header) - 1, len(header)) if is_sideways else ())}
