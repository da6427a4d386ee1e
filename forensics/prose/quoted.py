"""The block of code that a citation introduces, closes or stands in."""

import re
from bisect import bisect_left
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import START, Element, ElementKind
from forensics.prose.passages import Passage

_NOT_SOURCE = frozenset({"claims", "console", "pycon", "diff", "patch", "mermaid", "log", "output"})
_COMMENT_START = re.compile(r"(?:^|\s)(?://|#|--|/\*|;|%|<!--|←|<-)")
_CITING_COMMENT = re.compile(r"\s*(?://|#|--|/\*|;|%|<!--).{0,200}(?:[\w ]:|#L|\.\w+,? (?:L|lines? |第 ?))~?\d")
_CAPTION = re.compile(r"[\s*_(（—–>-]*(?:(?:source|from|see|来源|出处|见|摘自)[:：]?)?[\s*_)）.。]*", re.IGNORECASE)
_LEADS_IN = re.compile(r"(?:(?!\.\s|。).){0,100}[:：]\**", re.DOTALL)
_LONGEST = 400


class Block(NamedTuple):
    lines: tuple[str, ...]
    # Whether the document presents it as the cited code, and not merely next to the citation.
    introduced: bool


def block_beside(document: Document, passage: Passage, start: int, end: int, alone: bool, last: bool) -> Block | None:
    """The block for the reference from `start` to `end`, which may be `alone` or the `last` in its passage."""
    text = document.text
    if passage.holder.kind is ElementKind.CODE_BLOCK:
        return _in_block(document, passage, start) if alone else None
    if passage.end - end > 300 or passage.holder.kind in (ElementKind.ROW, ElementKind.FRONT_MATTER):
        return None
    before, after = _blocks_around(document, passage)
    rest = text[end : passage.end].strip()
    is_caption = start - passage.start < 30 and _CAPTION.fullmatch(text[passage.start : start] + rest)
    if after and not (before and is_caption and not rest.endswith((":", "：")) and _ends_captioned(text, after)):
        leads_in = len(rest) < 6 or bool(_LEADS_IN.fullmatch(rest))
        return _block(after, last and leads_in)
    return _block(before, True) if before and is_caption else None


def _ends_captioned(text: str, block: Element) -> bool:
    """Between two blocks, a caption belongs to the one above if the one below has a caption under it too."""
    return bool(
        re.match(r"\s*[*_(（—–>-]* ?(?:source|from|来源|出处|摘自)", text[block.end : block.end + 20], re.IGNORECASE)
    )


def _blocks_around(document: Document, passage: Passage) -> tuple[Element | None, Element | None]:
    """The code blocks that touch a passage, above and below."""
    holder = passage.holder
    parent = (
        holder
        if holder.kind in (ElementKind.ITEM, ElementKind.DOCUMENT)
        else passage.chain[passage.chain.index(holder) - 1]
    )
    siblings = parent.children
    index = bisect_left(siblings, passage.end, key=START)
    above = bisect_left(siblings, passage.start, key=START) - 1
    before = siblings[above] if above >= 0 else None
    after = siblings[index] if index < len(siblings) else None
    if after and document.text[passage.end : after.start].strip("> \n\t"):
        after = None
    return (
        before if before and before.kind is ElementKind.CODE_BLOCK else None,
        after if after and after.kind is ElementKind.CODE_BLOCK else None,
    )


def _block(element: Element, introduced: bool) -> Block | None:
    lines = element.code.strip("\n").split("\n")
    if element.info.partition(" ")[0] in _NOT_SOURCE or len(lines) > _LONGEST or _CITING_COMMENT.match(lines[0]):
        return None
    return Block(tuple(lines), introduced)


def _in_block(document: Document, passage: Passage, start: int) -> Block | None:
    """A comment cites the code on its own line, or else the code below it, as far as the next such comment."""
    text, block = document.text, passage.holder
    if passage.start <= block.start and block.info:
        return _block(block, True)
    before = text[max(passage.start, start - 300) : start]
    comment = _COMMENT_START.search(before)
    if comment and (code := before[: comment.start()].strip()):
        return Block((code,), False)
    if not comment and before.strip():
        return None
    lines = []
    for line in text[passage.end + 1 : min(block.end, passage.end + 100 * _LONGEST)].split("\n", _LONGEST)[:_LONGEST]:
        if _CITING_COMMENT.match(line) or line.lstrip("> ").startswith(("```", "~~~")):
            break
        lines.append(line)
    while lines and not lines[-1].strip():
        lines.pop()
    return Block(tuple(lines), bool(comment)) if lines else None
