"""The names, flags and variables that a document writes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.prose.filenames import Token, is_file_name
from forensics.prose.regions import Region, Style, regions

# A flag, or a word that no dictionary holds: it has a capital, a dash or an underscore inside it.
_WORD = re.compile(r"(?<![\w-])(?:--[A-Za-z]\w*+(?:[-.]\w++)*+|_*+[A-Za-z][a-z0-9]*+[A-Z_-][\w-]*+)", re.ASCII)
_COINED = re.compile(r"--.*|.*(?:[^\W_]_+[^\W_]|[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}).*")
_KEY = re.compile(r"[a-z]\w+(?:-\w+)+")
# A span that is one name, perhaps qualified, called or given a value. Its last part may be any word.
_WHOLE = re.compile(r"[~!@$.]?(?:[\w./-]+(?:\.|::|#))?([A-Za-z_]\w{2,})(?:\(.*\)|:| ?=.*|: .*)?", re.ASCII)
_REST_OF_WORD = re.compile(r"[\w./\\@~%+#?=&-]{0,200}", re.ASCII)
_ENVIRONMENT = re.compile(r"(?i)environment var|env ?var|环境变量")
_DECLARED = re.compile(r"(?<!\w)(?:def|class|function|func|fn|struct|type|interface|enum|const|let|var|as|for) +(\w+)")
_ASSIGNED = re.compile(r"^[ \t>]*+(?:[\w:<>*&]++ ++)??(\w++) ++:?= ", re.MULTILINE)
_QUOTED_SENTENCE = re.compile(r'(?<!\S)["“]\w[^"“”\s]*(?: [^"“”\s]+){3,}["”]')
_STATEMENT = re.compile(r"\s*(?:[\w.]+ = \S.*|[\w.:!]+\(.*\)|.*\)(?:;| \{))\s*")
_COMMAND = re.compile(r"(?:\\\n|[^\n;&|])+")
_QUOTED_VALUE = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_LONGEST = 100


class WrittenName(NamedTuple):
    token: Token
    region: Region

    @property
    def is_flag(self) -> bool:
        return self.token.text.startswith("--")

    @property
    def is_coined(self) -> bool:
        """Whether it is too unusual a word to be in the code by chance."""
        return _is_name(self.token.text, True)


@lru_cache(maxsize=1)
def written_names(document: Document) -> list[WrittenName]:
    return [each for region in regions(document) for each in _in_region(document.text, region)]


def _in_region(text: str, region: Region) -> Iterator[WrittenName]:
    start, end, style, element = region
    if style in (Style.TARGET, Style.INCLUDE) or (style is Style.SPAN and element.info in ("doc", "file")):
        return
    for found in _WORD.finditer(text, start, end):
        if _is_name(found[0], style is not Style.PROSE):
            yield WrittenName(Token(found.start(), found[0]), region)
    whole = _WHOLE.fullmatch(text, start, end) if style is Style.SPAN else None
    if whole and not _is_name(whole[1], True):
        yield WrittenName(Token(whole.start(1), whole[1]), region)


@lru_cache(maxsize=1 << 14)
def _is_name(word: str, in_code: bool) -> bool:
    if len(word) > _LONGEST or (word.endswith(("-", "_")) and not word.endswith("__")):
        return False
    is_dashed = "-" in word and not word.startswith("--")
    return bool(in_code and _KEY.fullmatch(word) if is_dashed else _COINED.fullmatch(word))


def stands_alone(text: str, token: Token) -> bool:
    """Whether a word is neither part of a path or an address, nor only the start or the end of a pattern."""
    reach = max(0, token.offset - 200)
    before, after = _REST_OF_WORD.match(text[reach : token.offset][::-1]), _REST_OF_WORD.match(text, token.end)
    lead, rest = before[0][::-1] if before else "", after[0].rstrip(".") if after else ""
    word = lead.rpartition("=")[2] + token.text + rest.partition("=")[0]
    if "/" in word or "//" in lead or is_file_name(word):
        return False
    is_pattern = text.startswith(("*", "{", "<", "["), token.end) and not text.startswith("**", token.end)
    return not (is_pattern and token.text.isupper()) and not (
        token.text[0] == "_" and text[token.offset - 1 : token.offset] in ("*", "}", ">")
    )


def is_quoted(document: Document, name: WrittenName) -> bool:
    """Whether a word is part of a quoted sentence, or of code that was commented out."""
    (offset, _), (_, _, style, element) = name
    before = document.text[max(0, offset - 200) : offset].rpartition("\n")[2]
    line = before + document.text[offset : offset + 200].partition("\n")[0]
    if (
        document.markup is Markup.COMMENTS
        and style is not Style.SPAN
        and not element.info
        and _STATEMENT.fullmatch(line)
    ):
        return True
    quotes = _QUOTED_SENTENCE.finditer(line) if style is Style.PROSE else ()
    return any(each.start() < len(before) < each.end() for each in quotes)


def command_of(document: Document, flag: WrittenName) -> str:
    """The command in which a flag stands, over any continued lines."""
    start, end, style, _ = flag.region
    commands = _COMMAND.finditer(document.text, start, end) if style is not Style.PROSE else ()
    return next((each[0] for each in commands if each.end() > flag.token.offset), "")


def flags_of(command: str) -> set[str]:
    """Those in a quoted value are passed on to some other program."""
    return {word for word in _WORD.findall(_QUOTED_VALUE.sub("", command)) if word.startswith("--")}


def is_variable(text: str, token: Token) -> bool:
    """Whether the text around a word presents it as an environment variable."""
    before, after = text[max(0, token.offset - 30) : token.offset], text[token.end : token.end + 30]
    is_marked = before.endswith(("$", "${", "export ")) or after.startswith("=")
    return token.text.isupper() and (is_marked or bool(_ENVIRONMENT.search(before + after)))


def is_own_name(document: Document, word: str) -> bool:
    """Whether the document's own code defines a name, as an example does with those that it makes up."""
    return word in _own_names(document) or f"{word}.py" in document.text


@lru_cache(maxsize=1)
def _own_names(document: Document) -> set[str]:
    code = "\n".join(each.element.code for each in regions(document) if each.style is Style.BLOCK)
    # A constant that an example sets is more often one of the project's settings.
    return {*_DECLARED.findall(code), *(name for name in _ASSIGNED.findall(code) if not name.isupper())}
