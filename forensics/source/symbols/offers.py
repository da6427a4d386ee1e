"""Whether a file offers a word to its project's users, and does not merely use another project's."""

import re
from enum import IntEnum

from forensics.source.file import Source
from forensics.source.roles import DATA_LANGUAGES
from forensics.source.symbols.languages import language_of
from forensics.source.symbols.model import DefinitionKind

_PARSER = re.compile(r"(?i)add_?(?:argument|option)|option\(|flag|\barg\b|\blong\b|var[p]?\(|getopt|\bname:|\.option")
_ENVIRONMENT = re.compile(r"(?i)env")
# As in config.get("key"), settings["key"], and the tag of a field.
_LOOK_UP = (
    r"(?:(?i:(?:conf|setting|option|opts|viper)\w*)(?:\.\w+\(\s*|\[)|\b(?:yaml|toml|json|mapstructure):|rename = )"
)
_LINES_ABOVE = 3


class Offer(IntEnum):
    """How firmly a file makes a word the project's own."""

    NONE = 0
    # A string of its own, or the end of a dotted one.
    STRING = 1
    # A field, a parameter, or a key that is declared or looked up.
    MEMBER = 2
    DEFINITION = 3
    # An environment variable that it reads.
    VARIABLE = 4


def offer_of(source: Source, code: str, word: str) -> Offer:
    """`code` is the source without its comments."""
    if word.isupper() and _reads_variable(source.path, code, word):
        return Offer.VARIABLE
    kinds = {each.kind for each in source.definitions_of(word)}
    if kinds - {DefinitionKind.FIELD, DefinitionKind.KEY}:
        return Offer.DEFINITION
    if kinds or _takes(source, code, word):
        return Offer.MEMBER
    quoted = rf"""["'`](?:[\w.-]+\.)?{re.escape(word)}(?:,[a-z,]+)?["'`]"""
    if language_of(source.path) in DATA_LANGUAGES or not re.search(quoted, code):
        return Offer.NONE
    return Offer.MEMBER if re.search(rf"{_LOOK_UP}{quoted}", code) else Offer.STRING


def defines(source: Source, word: str) -> bool:
    return any(each.kind is not DefinitionKind.HEADING for each in source.definitions_of(word))


def _takes(source: Source, code: str, word: str) -> bool:
    """As a parameter of a function, or as an attribute that it sets."""
    name = re.escape(word)
    if re.search(rf"\b(?:self|this)\.{name}(?:: [^=\n]+)? = ", code):
        return True
    signatures = (each for each in source.definitions if each.kind is DefinitionKind.FUNCTION) if word in code else ()
    lines = source.mentions(word)
    for function in signatures:
        if any(function.line <= line <= function.end for line in lines):
            head = re.split(r"\)[^,()\n]*[:{]\s*\n", "\n".join(source.between(function.line, function.end)))[0]
            if re.search(rf"[(,]\s*\**{name}\b", head):
                return True
    return False


def _reads_variable(path: str, code: str, word: str) -> bool:
    """Whether it takes an environment variable's value."""
    name = re.escape(word)
    if language_of(path, code[:100]) in ("shell", "make"):
        return bool(re.search(rf"\$[{{(]?{name}\b", code)) and not re.search(rf"\b{name} *:?=(?!.*{name})", code)
    uses = re.finditer(rf"""^(.*)(?:["']{name}["'](?!\]? ?=[^=])|\benv\.{name}\b(?! =[^=]))""", code, re.MULTILINE)
    return any(_ENVIRONMENT.search(_above(code, use.end())) for use in uses)


def parses_flag(code: str, spelling: str) -> bool:
    """Whether a parser of the command line declares it, with its dashes or without."""
    name = re.escape(spelling)
    if spelling.startswith("--"):
        if re.search(rf"^\s*(?:-\w ?\| ?)?{name}(?:=\*)?(?: ?\|[^\n()]*)?\)", code, re.MULTILINE):
            return True
        written = rf"""["'`](?:-\w,? )?{name}(?:["'`=/]| [<\[])"""
    else:
        written = rf"""["'`](?:[\w.-]+\.)?{name}["'`]|^\s*(?:pub )?{name}: """
    uses = re.finditer(written, code, re.MULTILINE)
    return any(_PARSER.search(_above(code, code.find("\n", use.end()))) for use in uses)


def _above(code: str, end: int) -> str:
    end = len(code) if end < 0 else end
    return "\n".join(code[max(0, end - 400) : end].split("\n")[-_LINES_ABOVE:])
