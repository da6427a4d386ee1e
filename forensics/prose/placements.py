"""Names that a document places: in a file, in a module, or in a type."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.prose.filenames import Token, is_file_name
from forensics.prose.regions import Region, Style, regions

_NAME = r"[A-Za-z_]\w*+"
_IN_FILE = re.compile(rf"(?<![\w./-])([\w./-]++)::(?:{_NAME}::)*({_NAME})", re.ASCII)
_QUALIFIED = re.compile(rf"(?<![\w./-])((?:{_NAME}(?:\.|::))*{_NAME})(?:\.|::)({_NAME})(?![/-]|\.\w|::)", re.ASCII)
_FROM_IMPORT = re.compile(r"^[ \t>.]*from +([\w.]+) +import +(\([^)]*\)|[\w, ]+)", re.MULTILINE | re.ASCII)
_IMPORTED = re.compile(rf"#.*|\bas +\w+|({_NAME})")
_SPAN_NAME = re.compile(rf"(?:{_NAME}(?:\.|::))*({_NAME})(?:\([^()]*\))?", re.ASCII)
_KIND = (
    r"(?:function|method|class|struct|enum|trait|interface|type|constant|macro|helper|test|函数|方法|类|结构体|宏|常量)"
)
_IS_IN = r"(?:(?:is )?(?:defined|declared|implemented) |lives |is )?in\s|(?:定义|实现)[于在]|位于"
_NAME_THEN_FILE = re.compile(rf"`+\s*{_KIND}?\s*(?:[(（]|[(（]?(?:{_IS_IN}))\s*\[?`+")
_FILE_THEN_NAME = re.compile(rf"`+(?:\]\([^)\s]*\))?\s*(?:[中里]?的|中定义的|defines|'s)\s*{_KIND}?\s*`+")


class Home(Enum):
    FILE = auto()
    # What stands before a dot: a module, a type or a variable.
    QUALIFIER = auto()
    MODULE = auto()


class Placement(NamedTuple):
    name: Token
    home: Token
    kind: Home


@lru_cache(maxsize=1)
def placements(document: Document) -> list[Placement]:
    text, found = document.text, regions(document)
    spans = [each for each in found if each.style is Style.SPAN]
    within = (each for region in found for each in _within(text, region))
    return [*within, *(each for pair in pairwise(spans) for each in _between(text, *pair))]


def _within(text: str, region: Region) -> Iterator[Placement]:
    start, end, style, _ = region
    if style in (Style.TARGET, Style.INCLUDE):
        return
    for found in _IN_FILE.finditer(text, start, end) if text.find("::", start, end) >= 0 else ():
        if is_file_name(found[1]):
            yield Placement(_token(found, 2), _token(found, 1), Home.FILE)
    if style is Style.BLOCK:
        for found in _FROM_IMPORT.finditer(text, start, end) if "import" in region.element.code else ():
            names = (each for each in _IMPORTED.finditer(text, *found.span(2)) if each[1])
            yield from (Placement(_token(each, 1), _token(found, 1), Home.QUALIFIER) for each in names)
    # mkdocstrings writes the name after ":::", or in the brackets of a link.
    elif style is Style.SPAN or text.find("][", start, end) >= 0 or text.startswith(":::", start):
        for found in _QUALIFIED.finditer(text, start, end):
            if not is_file_name(found[0]) and not is_file_name(found[1].partition("::")[0]):
                yield Placement(_token(found, 2), _token(found, 1), Home.QUALIFIER)


def _between(text: str, first: Region, second: Region) -> Iterator[Placement]:
    for name, file, joint in ((first, second, _NAME_THEN_FILE), (second, first, _FILE_THEN_NAME)):
        if joint.fullmatch(text, first.end, second.start):
            path, found = text[file.start : file.end], _SPAN_NAME.fullmatch(text, name.start, name.end)
            if found and is_file_name(path) and not is_file_name(found[0]):
                yield Placement(_token(found, 1), Token(file.start, path), Home.FILE)


def _token(found: re.Match[str], group: int) -> Token:
    return Token(found.start(group), found[group])
