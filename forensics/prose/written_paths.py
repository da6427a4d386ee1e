"""The files, folders and modules that a document names."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.prose.filenames import LONGEST_PATH, Token, is_file_name
from forensics.prose.regions import ADDRESS, Region, Style, regions

# An address, or else a word with a dot or a slash in it.
_PATH = re.compile(
    r"(?<![\w./~$@%*{}<>\\+-])(?=[\w.])(?:[a-z]++://[^\s)>\]\"'`]++|([\w+-]*+[./][\w@.+/-]++|[\w-]++/))", re.ASCII
)
# What shows a path to be only the start of a pattern, or to have a line number.
_GOES_ON = re.compile(r'(?!\*\*(?!/))(?!</)[*{<$\[%…\\]|:\w|", line \d')
_DEFINITION = re.compile(r"^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*<?([^\s>]+)", re.MULTILINE)
# Of MkDocs' snippets, of mdBook, and of MkDocs' include-markdown.
_INCLUDE = re.compile(
    r"""(?<!;)-8<-+ +["']([^"'\n:]+)|(?<!\\)\{\{ ?#(?:include|rustdoc_include|playground) +([^\s:}]+)"""
    r"""|\{%\s*include-markdown\s+["']([^"'\n]+)"""
)
_IMPORT = re.compile(r"^[ \t>.]*(?:from|import) +([A-Za-z_][\w.]*)", re.MULTILINE)
_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+", re.ASCII)
_ON_FORGE = re.compile(r"https?://[^/\s]+/([\w.-]+/[\w.-]+)/(?:-/)?(?:blob|tree|raw)/(?:main|master|HEAD)/([^\s#?]+)")
_PLACEHOLDER = re.compile(r"[{}<>$*|`]|\.\.\.|…|path/to/|(?:^|[/_-])(?:xxx+|your)(?:[/._-]|$)", re.IGNORECASE)
_BRANCH = re.compile(r"[ \t\xa0│|]*[├└|`+][─-]+ +")
_ENTRY = re.compile(rf"^({_BRANCH.pattern}|[ \t]*)([^\s│|`]\S*)", re.MULTILINE)


class Use(Enum):
    # In a sentence, a span or a block.
    TEXT = auto()
    LINK = auto()
    INCLUDE = auto()
    # A dotted name that may begin with a module, or the module of an import.
    MODULE = auto()


class WrittenPath(NamedTuple):
    token: Token
    use: Use
    region: Region
    # After the "#" of a link.
    fragment: Token | None = None
    # "owner/name", for a link to the default branch on a forge.
    project: str = ""
    # Whether it can only start at the root.
    is_rooted: bool = False


@lru_cache(maxsize=1)
def written_paths(document: Document) -> list[WrittenPath]:
    text = document.text
    has_includes = "8<" in text or "include" in text
    found: dict[int, WrittenPath] = {}
    for region in regions(document):
        for each in _in_region(text, region, has_includes):
            found.setdefault(each.token.offset, each)
    kept = (each for each in found.values() if len(each.token.text) <= LONGEST_PATH)
    return [each for each in kept if not _PLACEHOLDER.search(each.token.text)]


def _in_region(text: str, region: Region, has_includes: bool) -> Iterator[WrittenPath]:
    """Of two at one place, the first is the better reading."""
    start, end, style, element = region
    if style is Style.TARGET:
        yield from _link(text, start, end, region)
    elif style is Style.INCLUDE or (style is Style.SPAN and element.info == "download"):
        if not ADDRESS.match(text, start):
            yield WrittenPath(Token(start, text[start:end]), Use.INCLUDE, region)
    elif style is Style.SPAN and not text[start:end].isascii() and re.fullmatch(r"[\w./-]+\.\w+", text[start:end]):
        yield WrittenPath(Token(start, text[start:end]), Use.TEXT, region)
    else:
        for found in _INCLUDE.finditer(text, start, end) if has_includes and style is not Style.SPAN else ():
            if not ADDRESS.match(path := found[found.lastindex or 0]):
                yield WrittenPath(Token(found.end() - len(path), path), Use.INCLUDE, region)
        for found in _DEFINITION.finditer(text, start, end) if element.kind is ElementKind.DOCUMENT else ():
            yield from _link(text, *found.span(1), region)
        for found in _IMPORT.finditer(text, start, end) if style is Style.BLOCK else ():
            yield WrittenPath(Token(found.start(1), found[1]), Use.MODULE, region)
        yield from _in_text(text, region)


def _link(text: str, start: int, end: int, region: Region) -> Iterator[WrittenPath]:
    if forge := _ON_FORGE.match(text, start, end):
        yield WrittenPath(Token(forge.start(2), forge[2]), Use.TEXT, region, project=forge[1], is_rooted=True)
    elif not ADDRESS.match(text, start, end):
        before, mark, fragment = text[start:end].partition("#")
        after = Token(start + len(before) + 1, fragment) if mark and fragment else None
        if (path := before.partition("?")[0]) or after:
            yield WrittenPath(Token(start, path), Use.LINK, region, after)


def _in_text(text: str, region: Region) -> Iterator[WrittenPath]:
    for found in _PATH.finditer(text, region.start, region.end):
        start, path = found.start(), (found[1] or "").rstrip(".")
        if not path:
            yield from _link(text, start, start + len(found[0].rstrip(".,;:")), region)
        elif _GOES_ON.match(text, found.end()) or found[1].endswith("..."):
            continue
        elif "/" in path or (is_file_name(path) and not text.startswith("(", found.end())):
            # After a colon it is a path on some host, in an image, or at a commit.
            if text[start - 1 : start] != ":" and not path.endswith(("_", "-")):
                yield WrittenPath(Token(start, path), Use.TEXT, region)
        elif (region.style is not Style.BLOCK or text[start - 1] in "\"' ") and _DOTTED.fullmatch(path):
            yield WrittenPath(Token(start, path), Use.MODULE, region)


def drawn_parent(text: str, written: WrittenPath) -> str | None:
    """For an entry of a drawn tree, the name of the folder under which it hangs. Empty if that is the root."""
    line = text.rfind("\n", 0, written.token.offset) + 1
    if not _BRANCH.fullmatch(text, line, written.token.offset):
        return None
    depth = written.token.offset - line
    above = [each[2] for each in _ENTRY.finditer(text, written.region.start, line) if len(each[1]) < depth]
    return above[-1].rstrip("/").rpartition("/")[2].removesuffix(".") if above else ""
