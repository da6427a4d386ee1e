"""Finding a claim's words in the document, however they are wrapped, spaced or emphasised there."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.rules.claims.declarations import claims_blocks

# Whole numbers and words, so that "200 tests" is not found in "1,200 tests", nor "safe" in "unsafe".
# Chinese has no spaces to say where a word ends, so each of its characters stands alone.
_TOKEN = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|[A-Za-zÀ-ÖØ-öø-ԯＡ-Ｚａ-ｚ]+|[^\s*_`\\\u200b]")
_LINK = re.compile(r"\[([^\[\]]{0,500}+)\]\([^()\s]{0,2000}+\)")
_QUOTE_MARKS = re.compile(r"^ {0,8}>[ >]*+", re.MULTILINE)
_PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")
# Stands where text was left out, so that no match spans the gap.
_GAP = "\0"


class Prose:
    """What a document says: all but its claims blocks, its comments and what is struck out."""

    def __init__(self, document: Document) -> None:
        tokens = list(_tokens(_without_unsaid(document)))
        self._spans = [token.span() for token in tokens]
        self._text = _spelt(tokens)

    def find(self, words: str) -> tuple[int, int] | None:
        """The offsets between which the words first occur."""
        wanted = _spelt(_tokens(words))
        if not wanted.strip() or (index := self._text.find(wanted)) < 0:
            return None
        first = self._text.count("\n", 0, index)
        return self._spans[first][0], self._spans[first + wanted.count("\n") - 2][1]


def _without_unsaid(document: Document) -> str:
    comments = (
        html
        for html in document.elements(ElementKind.HTML)
        if document.source(html).lstrip().startswith(("<!--", ".."))
    )
    gaps = [
        (element.start, element.end, _GAP)
        for element in (*claims_blocks(document), *document.elements(ElementKind.STRUCK))
    ]
    for comment in comments:
        close = document.text.find("-->", comment.start, comment.end)
        gaps.append((comment.start, close + 3 if close >= 0 else comment.end, " "))
    parts, done = [], 0
    for start, end, filler in sorted(gaps):
        if start >= done:
            parts += [document.text[done:start], filler.ljust(end - start)]
            done = end
    return "".join([*parts, document.text[done:]])


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """Markup becomes spaces, so that offsets stay."""
    text = _LINK.sub(lambda link: f" {link[1]}".ljust(len(link[0])), text)
    return _TOKEN.finditer(_QUOTE_MARKS.sub(lambda marks: " " * len(marks[0]), text))


def _spelt(tokens: Iterable[re.Match[str]]) -> str:
    text = "\n".join(["", *(token[0] for token in tokens), ""])
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).casefold()
