"""How each markup spells an ignore comment, what one covers, and where one can stand."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.documents.structure import START, Element, ElementKind

_WORDS = r"\s{0,9}forensics\s{0,9}[:：]\s{0,9}([\w-]{0,30})(?s:(?!<!--|\{/\*).){0,500}?"
_PATTERNS = {
    "<!-- {} -->": rf"<!--{_WORDS}-->",
    # MDX refuses HTML's comments, and has its own.
    "{{/* {} */}}": rf"(?:<!--|\{{/\*){_WORDS}(?:-->|\*/\}})",
    ".. {}": r"\.\.(?<!\S\.\.) {1,9}forensics {0,9}[:：] {0,9}([\w-]{0,30}).*",
    # Among a comment's other words, which may well speak of this program.
    "{}": r"forensics {0,9}[:：] {0,9}(ignor[\w-]{0,30}).*",
}
_NOT_BLANK = re.compile(r"[^\s>]")
_NOT_A_MARK = re.compile(r"[^\s>*+-]")
_CODE_OR_WORD = re.compile(r"[\w\"')\]}]")
_CODE = (ElementKind.CODE, ElementKind.CODE_BLOCK)


def _form(document: Document) -> str:
    if document.markup is Markup.MARKDOWN:
        return "{{/* {} */}}" if document.path.lower().endswith(".mdx") else "<!-- {} -->"
    return ".. {}" if document.markup is Markup.RST else "{}"


def spelt(document: Document, word: str) -> str:
    return _form(document).format(f"forensics: {word}")


def ignore_comments(document: Document) -> Iterator[re.Match[str]]:
    """The first group is the word after the colon. One that stands in code is a sample."""
    for comment in re.finditer(_PATTERNS[_form(document)], document.text):
        if document.enclosing(comment.start())[-1].kind not in _CODE:
            yield comment


def last_line_meant(document: Document, comment: re.Match[str]) -> int:
    """The comment's own line or, when it stands alone, the next. What can hold no comment counts as one line."""
    at, chain = document.location(comment.start()), document.enclosing(comment.start())
    if document.markup is Markup.RST and chain[-1].kind is ElementKind.HTML:
        return document.location(_end_of_next_block(chain[-2], chain[-1]) - 1).line
    shown = _CODE_OR_WORD if document.markup is Markup.COMMENTS else _NOT_A_MARK
    before = shown.search(document.as_saved.text, document.line_starts[at.line - 1], comment.start())
    after = _NOT_BLANK.search(document.text, comment.end())
    if before or not after:
        return at.line
    block = document.enclosing(after.start())[-1]
    last = block.end - 1 if block.kind is ElementKind.CODE_BLOCK else after.start()
    return document.location(last).line


def _end_of_next_block(parent: Element, comment: Element) -> int:
    """Of a list that is the first item. A paragraph takes along the block that its `::` opens."""
    index = bisect_left(parent.children, comment.end, key=START)
    block, *rest = parent.children[index : index + 2] or [comment]
    if block.kind is ElementKind.LIST:
        return block.children[0].end
    return rest[0].end if rest and rest[0].start == block.end else block.end


def insertions(document: Document, offset: int) -> Iterator[tuple[int, str]]:
    """Where an ignore comment for this offset could be added without changing the page, and the text to add."""
    chain, comment = document.enclosing(offset), spelt(document, "ignore")
    kinds = [element.kind for element in chain]
    if ElementKind.FRONT_MATTER in kinds:
        return
    if document.markup is Markup.RST:
        yield from _before_block(document, chain, comment)
        return
    block = next((each for each in chain if each.kind in (ElementKind.CODE_BLOCK, ElementKind.HEADING)), None)
    if block and document.text.startswith(("```", "~~~", "#"), block.start):
        at = document.location(block.start)
        lead = document.as_saved.line(at.line)[: at.column - 1]
        # Blank in `text` are the marks of a source comment, which the new line needs too, but not those of a list.
        yield block.start, comment + "\n" + _continued(lead, document.line(at.line))
    elif ElementKind.CODE_BLOCK not in kinds:
        number = document.location(offset).line
        start, line = document.line_starts[number - 1], document.line(number)
        # Before the last bar of a row, and before what makes a hard break.
        words = line.rstrip().removesuffix("|" if ElementKind.ROW in kinds else "\\").rstrip()
        end = start + len(words)
        spans = (each for each in document.enclosing(end) if each.kind in (ElementKind.CODE, ElementKind.LINK))
        if span := next(spans, None):
            yield span.start, f"{comment} "
        else:
            yield end, f" {comment}"


def _continued(lead: str, shown: str) -> str:
    return "".join(mark if seen in " \t>" else " " for mark, seen in zip(lead, shown, strict=False))


def _before_block(document: Document, chain: list[Element], comment: str) -> Iterator[tuple[int, str]]:
    """Nothing can stand inside a table, among options, or between `::` and its block."""
    kinds = [element.kind for element in chain]
    whole = (ElementKind.TABLE, ElementKind.CODE_BLOCK, ElementKind.HEADING, ElementKind.PARAGRAPH)
    index = next((at for at, kind in enumerate(kinds) if kind in whole), len(chain) - 1)
    while kinds[index] in (ElementKind.OPTION, ElementKind.CODE) or chain[index].info == "list":
        index -= 1
    start = chain[index].start
    if index and document.text.startswith("::", start - 1):
        start = document.enclosing(start - 1)[index].start
    at = document.location(start)
    if kinds[index] is ElementKind.HEADING and at.line > 1 and document.line(at.line - 1) == document.line(at.line + 1):
        start = document.line_starts[at.line - 2]
        at = document.location(start)
    yield start, f"{comment}\n\n" + re.sub(r"\S", " ", document.line(at.line)[: at.column - 1])
