"""The lines of a file that a page has its builder paste in: mdBook's, MkDocs' and Sphinx's ways."""

import re
from collections.abc import Iterator

from forensics.prose.filenames import Token
from forensics.prose.spellings import Form, Numbers, Reference

_NUMBER = r"[1-9][0-9]{0,5}(?![0-9])"
_PATH = r"(?P<path>[^\s:\"'{};]{1,400})"
_ONE = rf"(?:{_NUMBER}(?::{_NUMBER})?|{_NUMBER}:|:{_NUMBER})"
_COLON_LINES = rf":(?P<lines>{_ONE}(?:,{_ONE}){{0,50}})"
_MDBOOK = re.compile(rf"\{{\{{(?<!\\\{{\{{) ?#(?:include|rustdoc_include|playground) +{_PATH}{_COLON_LINES}[ }}]")
_SNIPPET = re.compile(rf"-8<-+ +[\"']{_PATH}{_COLON_LINES}[\"']")
_SNIPPETS = re.compile(r"^[ \t>]*+-++8<-++[ \t]*+\n((?:.+\n){1,100}?)[ \t>]*+-++8<-++[ \t]*+$", re.MULTILINE)
_LISTED_SNIPPET = re.compile(rf"^[ \t>]*+{_PATH}{_COLON_LINES}[ \t]*+$", re.MULTILINE)
_SPHINX = re.compile(
    rf"literalinclude(?:::|\}}) +{_PATH}[ \t]*+\n(?P<options>(?:[ \t]*+:[\w-]+:.*\n){{0,30}}?)"
    r"[ \t]*+(?P<option>:lines:) +(?P<lines>[-0-9, ]{1,200}+)$(?P<rest>(?:\n[ \t]*+:[\w-]+:.*){0,30})",
    re.MULTILINE,
)
# After one of these, Sphinx counts from where the part begins.
_SELECTS_PART = re.compile(r":(?:pyobject|start-after|start-at):")
_RANGE = re.compile(rf"({_NUMBER})(?:[:-]({_NUMBER}))?")


def includes(text: str) -> Iterator[Reference]:
    for pattern in (_MDBOOK, _SNIPPET):
        yield from (_reference(found, found.start("path")) for found in pattern.finditer(text))
    for block in _SNIPPETS.finditer(text) if "8<-" in text else ():
        yield from (_reference(found, found.start("path")) for found in _LISTED_SNIPPET.finditer(text, *block.span(1)))
    for found in _SPHINX.finditer(text):
        if _RANGE.search(found["lines"]) and not _SELECTS_PART.search(found["options"] + found["rest"]):
            yield _reference(found, found.start("option"))


def _reference(found: re.Match[str], start: int) -> Reference:
    """A range that is open at one end has one number, which is followed as a line."""
    numbers = tuple(
        Numbers(Token(each.start(1), each[1]), Token(each.start(2), each[2]) if each[2] else None)
        for each in _RANGE.finditer(found.string, *found.span("lines"))
    )
    end = found.start("lines") + len(found["lines"].rstrip())
    return Reference(Form.PATH, start, end, numbers, Token(found.start("path"), found["path"]), is_include=True)
