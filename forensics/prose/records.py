"""Numbers that a document reports rather than asserts: the old side of a move, or a mistake that it corrects."""

import re

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.prose.passages import Passage, column_title
from forensics.prose.spellings import Reference

_ARROW = r"[`*]* ?(?:→|->|=>|⇒|⟶) ?[`*]*"
_TO_NUMBER = re.compile(rf"{_ARROW}[:L]?\d")
_FROM_NUMBER = re.compile(rf"\d{_ARROW}$")
_JUST_ARROW = re.compile(_ARROW)
_DISOWNED_BEFORE = re.compile(
    r"(?:\b(?:was|were|formerly|previously|originally|used to be|not|instead of|rather than|moved from|old|stale|"
    r"wrong|said|says|cited|claimed)(?: at| on| as)?|原(?:先|来|为|文|本)?(?:在|是|为|写|的)?|之前在|曾在|旧的?|"
    r"而非|不是|不在|误[写作为记标]+|写的是|写成了?|引用了?)[ :：]*(?:`[^`]{1,60}` ?[(（])?[`*\"“(（]*$",
    re.IGNORECASE,
)
_DISOWNED_AFTER = re.compile(
    r"[`*\"”)）]*,? ?\(?(?:(?:is|was|are|were) (?:now |already )?(?:wrong|stale|incorrect|outdated|off by|out of date)|"
    r"(?:(?:where|when|but|which) (?:it )?)?should (?:be|read|have (?:been|said|read|cited)) (?:line )?[`:L]*\d|"
    r"(?:is )?now (?:at )?`?[:L]\d|(?:has )?moved to|"
    r"[,，]?(?:有误|是错的|已过时|已失效|应为|应该是|实为|实际[是在为]|已?移[到至]))"
)
_OLD_COLUMN = re.compile(
    r"\W*(?:(?:old|was|before|stale|wrong|previous|cited|stated|claimed)\b|旧|原|既有|修改前)", re.IGNORECASE
)


def is_record(document: Document, passage: Passage, reference: Reference, neighbours: list[Reference]) -> bool:
    text, start, end = document.text, reference.start, reference.end
    near = max(passage.start, start - 90)
    return bool(
        passage.inside(ElementKind.STRUCK)
        or _TO_NUMBER.match(text, end)
        or (not reference.path and _FROM_NUMBER.search(text, near, start))
        or any(_is_move(text, reference, other) for other in neighbours)
        or _DISOWNED_BEFORE.search(text, near, start)
        or _DISOWNED_AFTER.match(text, end)
        or _OLD_COLUMN.match(column_title(document, passage))
    )


def _is_move(text: str, one: Reference, other: Reference) -> bool:
    """An arrow between two files is a flow of control; within one file it is a move."""
    if one is other or not one.path or not other.path or one.path.text != other.path.text:
        return False
    return bool(_JUST_ARROW.fullmatch(text, min(one.end, other.end), max(one.start, other.start)))
