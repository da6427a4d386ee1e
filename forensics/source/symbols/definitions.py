"""The definitions in a source file, with their spans."""

from collections.abc import Iterable, Sequence

from forensics.source.symbols.cpp_recovery import recovered
from forensics.source.symbols.headings import heading_definitions
from forensics.source.symbols.languages import language_of
from forensics.source.symbols.model import Definition, DefinitionKind
from forensics.source.symbols.outlines import OUTLINES
from forensics.source.symbols.parsing import parse
from forensics.source.symbols.regex_outline import outline_definitions
from forensics.source.symbols.walk import walk

__all__ = ["Definition", "DefinitionKind", "definitions", "enclosing"]


def definitions(path: str, lines: Sequence[str]) -> tuple[Definition, ...]:
    """In the order of the file, each before those inside it. A function's variables are left out."""
    language = language_of(path, lines[0] if lines else "")
    if language == "markdown":
        found = heading_definitions(lines)
    elif parsed := parse(language, lines):
        found = walk(parsed, OUTLINES[language])
        if language == "cpp" and parsed.root.has_error:
            found = recovered(list(found), lines)
    else:
        found = outline_definitions(language, lines)
    return tuple(sorted(found, key=lambda definition: (definition.start, -definition.end)))


def enclosing(definitions: Iterable[Definition], line: int) -> Definition | None:
    """The innermost definition that holds a line. Of several on one line, that is the first."""
    holding = (definition for definition in definitions if definition.start <= line <= definition.end)
    return min(holding, key=lambda definition: definition.end - definition.start, default=None)
