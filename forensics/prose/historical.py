"""Text that names what is gone on purpose: records, notes on upgrading, and sentences about a removal."""

import re
from bisect import bisect_right
from functools import lru_cache

from forensics.documents.document import Document
from forensics.documents.structure import START, ElementKind
from forensics.prose.passages import column_title, passage_at, sentence_around
from forensics.prose.past import is_past

_FLAGS = re.IGNORECASE | re.ASCII
# These describe another version than the tree's, or a decision as it was taken.
_RECORD_PATH = re.compile(
    r"(?:^|[/_.-])(?:change_?logs?|release[-_]?notes?|migrat(?:ions?|ing)|upgrad(?:e|ing)|deprecat\w+)(?:[/_.-]|$)"
    r"|(?:^|/)(?:changes|history|news|releases)(?:\.\w+$|/)"
    r"|(?:^|/)(?:proposals?[\w-]*|rfcs?|adrs?|decisions|[a-z]eps?|_?archived?s?|blog|_posts|versioned_\w+|v\d[\d.]*)/",
    _FLAGS,
)
_RECORD_HEADING = re.compile(
    r"\b(?:migrat(?:ion|ing)|upgrad(?:e|ing)|deprecat\w+|breaking changes?|removed|removals?|legacy|obsolete)\b"
    r"|迁移|升级|废弃|弃用|已[移删]除",
    _FLAGS,
)
_REMOVAL = re.compile(
    r"\b(?:deprecat\w+|(?:was|were|been|be|is|are|now) (?:removed|dropped|deleted|retired|moved) (?:in|since|as of|to)"
    r"|(?:was|were|been|will be) (?:removed|dropped|deleted|retired|replaced|moved)|renamed|superseded|replaced by"
    r"|no longer|former(?:ly)?|previously|originally|used to be|obsolete|legacy|in favou?r of"
    r"|old (?:name|path|flag|option)|(?:switch|migrat)(?:ed|ing) (?:away )?from"
    r"|(?:older|earlier|previous) (?:version|release)s?"
    r"|(?:it|this(?: \w+)?|that|which|we|they) used to|pre-fix|before (?:the|this) (?:fix|refactor\w*)"
    r"|(?:before|prior to|until) (?:version )?v?\d+\.\d|in (?:version |v)\d+\.\d[^;:]{0,80}? (?:was|were|had)\b"
    r"|(?:not|n't|never) (?:re-?(?:create|add|introduce)|bring back))"
    r"|< ?v\d+\.\d|\(removed\)|\(was\b|^\W*(?:before|old|removed)\W*$"
    r"|废弃|弃用|已(?:经|被)?(?:移除|删除|下线|迁移|移至)|更名|改名|重命名|不再|旧版|原名|曾经|此前|以前|原先",
    _FLAGS | re.MULTILINE,
)
_OLD_COLUMN = re.compile(r"\W*(?:(?:old|was|before|previous|former|removed|deprecated|legacy)\b|旧|原|修改前)", _FLAGS)
_LEAD_IN = 200


def is_record(document: Document, offset: int) -> bool:
    """Whether the whole document or section tells of another time."""
    return bool(_RECORD_PATH.search(document.path)) or is_past(document, offset)


def tells_of_removal(document: Document, offset: int) -> bool:
    """By its sentence or row, a heading above it, or the words that lead to its block."""
    starts, answers = _sections(document)
    if answers[bisect_right(starts, offset) - 1]:
        return True
    text, passage = document.text, passage_at(document, offset)
    start, end = sentence_around(text, passage, offset, offset)
    if passage.holder.kind is ElementKind.CODE_BLOCK:
        siblings = passage.chain[-2].children
        above = siblings[: bisect_right(siblings, passage.holder.start, key=START) - 1][-1:]
        lead = max(above[0].start, above[0].end - _LEAD_IN) if above else passage.holder.start
        if passage.holder.info == "diff" or _REMOVAL.search(text[lead : passage.holder.start]):
            return True
        start = max(passage.holder.start, text.rfind("\n", 0, max(0, start - 1)))
    directive = passage.inside(ElementKind.DIRECTIVE)
    return bool(
        _REMOVAL.search(text[start:end])
        or _OLD_COLUMN.match(column_title(document, passage))
        or (directive and directive.info.startswith(("deprecated", "version")))
    )


@lru_cache(maxsize=1)
def _sections(document: Document) -> tuple[list[int], list[bool]]:
    starts, answers = [0], [False]
    above: dict[int, bool] = {}
    for heading in document.elements(ElementKind.HEADING):
        level = int(heading.info)
        above = {other: answer for other, answer in above.items() if other < level}
        above[level] = bool(_RECORD_HEADING.search(document.source(heading)))
        starts.append(heading.start)
        answers.append(any(above.values()))
    return starts, answers
