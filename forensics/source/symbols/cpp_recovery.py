"""A second opinion on C++ that did not parse.

A macro that takes a statement, or that opens a scope, can end a function early for the parser or hide it altogether.
Braces and indentation are not misled, so where they agree with each other they decide.
"""

from collections.abc import Iterator, Sequence

from forensics.source.symbols.blocks import indentation
from forensics.source.symbols.model import Definition, DefinitionKind
from forensics.source.symbols.regex_outline import outline_definitions


def recovered(parsed: Sequence[Definition], lines: Sequence[str]) -> Iterator[Definition]:
    functions = {found.line: found for found in parsed if found.kind is DefinitionKind.FUNCTION}
    ends = {found.end for found in functions.values()}
    misread: set[int] = set()
    for plain in outline_definitions("cpp", lines):
        known = functions.get(plain.line)
        if _is_braced_function(plain, lines) and plain.end not in ends:
            yield known._replace(end=plain.end) if known else plain
            # What the parser found in there are the function's own variables.
            misread.update(range(plain.line, plain.end + 1))
    yield from (found for found in parsed if found.line not in misread)


def _is_braced_function(found: Definition, lines: Sequence[str]) -> bool:
    first, last = lines[found.line - 1], lines[found.end - 1]
    return found.kind is DefinitionKind.FUNCTION and last.strip() == "}" and indentation(first) == indentation(last)
