"""The edits that make a citation name other lines, in the spelling that it has."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from forensics.documents.document import Document
from forensics.findings import Edit
from forensics.prose.citations import Citation, Site
from forensics.prose.filenames import Token
from forensics.source.paths import normal

_PLAIN_RANGE = re.compile(r"[-–—~.－]{1,2}[:L]?")
_MAYBE_AN_END = re.compile(r"`? ?(?:[-–—]|to|through) `?\d")
_NUMBERED_FROM = re.compile(r":lineno-start:")
_OPTIONS_REACH = 120


def has_dependent_number(document: Document, citation: Citation) -> bool:
    """Whether a number that a fix leaves alone may have to change too: an unclear end, or Sphinx's first number."""
    text, end = document.text, citation.end_offset
    if citation.is_include:
        return bool(_NUMBERED_FROM.search(text, max(0, citation.offset - _OPTIONS_REACH), end + _OPTIONS_REACH))
    return bool(_MAYBE_AN_END.match(text, end))


def spelt(document: Document, citation: Citation, edits: Sequence[Edit] = ()) -> str:
    """The citation without its markup, as it is or as some edits leave it."""
    text, pieces = document.text, []
    placed = sorted((document.line_starts[edit.at.line - 1] + edit.at.column - 1, edit) for edit in edits)
    for start, end in citation.spelling:
        for offset, edit in placed:
            if start <= offset < end:
                pieces += [text[start:offset], edit.new]
                start = offset + len(edit.old)
        pieces.append(text[start:end])
    return " ".join("".join(pieces).replace("`", "").replace("*", "").split())


def replacing(document: Document, token: Token, new: str) -> Iterator[Edit]:
    if token.text != new:
        yield Edit(document.location(token.offset), token.text, new)


def number_edits(document: Document, citation: Citation, start: int, end: int) -> Iterator[Edit]:
    for site in citation.sites:
        first, last = site.numbers
        if last and start == end and _PLAIN_RANGE.fullmatch(document.text, first.end, last.offset):
            yield from replacing(document, Token(first.offset, document.text[first.offset : last.end]), str(start))
            continue
        yield from replacing(document, first, str(start))
        if last:
            yield from replacing(document, last, str(end))


def path_edits(document: Document, citation: Citation, old: str, new: str, is_unique: bool) -> Iterator[Edit]:
    """From the file `old` to the file `new`, whose name alone `is_unique` or not."""
    for site in citation.sites:
        if path := site.path:
            if site.pin and path.offset <= site.pin.offset < path.end:
                path = Token(site.pin.end + 1, document.text[site.pin.end + 1 : path.end])
            yield from replacing(document, path, _respelt(document, site, path.text, old, new, is_unique))


def _respelt(document: Document, site: Site, text: str, old: str, new: str, is_unique: bool) -> str:
    written, folder = normal(text), posixpath.dirname(document.path)
    is_relative = posixpath.normpath(posixpath.join(folder, written)) == old
    if is_relative and (site.is_target or "/" in written):
        path = posixpath.relpath(f"/{new}", f"/{folder}")
        path = f"./{path}" if written.startswith("./") and not path.startswith(".") else path
    elif written.endswith(f"/{old}"):
        path = written.removesuffix(old) + new
    elif "/" not in written and is_unique and written != old:
        path = posixpath.basename(new)
    else:
        path = new
    if site.is_target:
        return quote(path, safe="/:@") if "%" in text or " " in path else path
    return path.replace("/", "\\") if "\\" in text and "/" not in text else path
