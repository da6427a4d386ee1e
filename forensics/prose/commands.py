"""The targets of make, npm, just and tox that a document's commands run."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.prose.filenames import Token
from forensics.prose.regions import Style, regions

_RUNNER = re.compile(r"(make|just|tox|npm|pnpm|yarn|bun) ([^\n#;&|)`]*)")
_COMMAND_START = re.compile(r"(?:^|[;&|(]|\brun:)[ \t$>%]*(?:(?:sudo|time|uvx?(?: run)?|[A-Z_]+=\S*) +)*$")
_ARGUMENT = re.compile(r"\S+")
_TARGET = re.compile(r"[A-Za-z][\w:.-]*")
_BUILT_INTO_TOX = re.compile(r"(?:py|pypy)[\d.]*")
_TAKES_VALUE = ("-C", "-f", "-j", "-w", "--workspace", "--prefix", "--filter", "--justfile")


class WrittenTarget(NamedTuple):
    token: Token
    # "make", "just", "tox" or "npm".
    runner: str


@lru_cache(maxsize=1)
def written_targets(document: Document) -> list[WrittenTarget]:
    return list(_written_targets(document))


def _written_targets(document: Document) -> Iterator[WrittenTarget]:
    text = document.text
    for start, end, style, _ in regions(document):
        for command in _RUNNER.finditer(text, start, end) if style in (Style.SPAN, Style.BLOCK) else ():
            line = max(start, text.rfind("\n", start, command.start()) + 1, command.start() - 200)
            if _COMMAND_START.search(text[line : command.start()]):
                arguments = [Token(each.start(), each[0]) for each in _ARGUMENT.finditer(text, *command.span(2))]
                runner = command[1] if command[1] in ("make", "just", "tox") else "npm"
                targets = _targets(command[1], arguments)
                yield from (WrittenTarget(each, runner) for each in targets if _TARGET.fullmatch(each.text))


def _targets(program: str, arguments: list[Token]) -> list[Token]:
    pairs = list(zip(["", *(each.text for each in arguments)], arguments, strict=False))
    if program == "tox":
        lists = (each for before, each in pairs if before == "-e")
        parts = (
            Token(each.offset + part.start(), part[0]) for each in lists for part in re.finditer("[^,]+", each.text)
        )
        return [each for each in parts if not _BUILT_INTO_TOX.fullmatch(each.text)]
    plain = [each for before, each in pairs if before not in _TAKES_VALUE and not each.text.startswith("-")]
    if program in ("make", "just"):
        return plain if program == "make" else plain[:1]
    # Without "run", the word may be one of the program's own commands.
    return plain[1:2] if plain and plain[0].text in ("run", "run-script") else []
