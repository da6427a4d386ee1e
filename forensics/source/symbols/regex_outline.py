"""Definitions without a grammar: a header gives the name, and indentation and brackets give the span."""

import re
from collections.abc import Iterator, Sequence

from forensics.source.symbols.blocks import block_ends, indentation
from forensics.source.symbols.headers import headers
from forensics.source.symbols.lexing import code_lines, without_strings
from forensics.source.symbols.model import Definition, DefinitionKind

# A header shows itself early, and the patterns stay fast on a line of any length.
_HEADER_WIDTH = 240
_QUALIFIED_WIDTH = 400
_ATTRIBUTE = re.compile(r"\s*(?:@\[.*\]|@\w[\w.]*(?:\(.*\))?|#\[.*\]|template *<.*>|\.PHONY:.*)\s*$")
_YAML_TEXT = re.compile(r": +[|>][+\d-]{0,2} *$")
# Where a name may hold a dot that does not part it from an owner.
_FLAT_KINDS = (DefinitionKind.KEY, DefinitionKind.MACRO)


def outline_definitions(language: str, lines: Sequence[str]) -> Iterator[Definition]:
    patterns = headers(language)
    if not patterns or not lines:
        return
    code = code_lines(language, lines)
    ends = _ends(language, code)
    separator = "::" if language in ("cpp", "rust") else "."
    around: list[Definition] = []
    text_end, last_header = -1, 0
    for index, line in enumerate(code):
        head = line.strip()[:_HEADER_WIDTH].replace("\t", " ")
        if not head or index <= text_end:
            continue
        while around and around[-1].end <= index:
            around.pop()
        parent = around[-1] if around else None
        for pattern, header in patterns:
            if (not header.within or (parent and parent.kind) in header.within) and (match := pattern.match(head)):
                written = match[1].strip()
                name = written if header.kind in _FLAT_KINDS else re.split(r"[.:]", written)[-1] or written
                qualified = (f"{parent.qualified}{separator}{written}" if parent else written)[-_QUALIFIED_WIDTH:]
                start, last_header = _start(lines, code, index, last_header), index + 1
                around.append(Definition(name, qualified, header.kind, start, index + 1, ends[index] + 1))
                yield around[-1]
                break
        if language == "yaml" and _YAML_TEXT.search(head):
            text_end = ends[index]


def _start(lines: Sequence[str], code: Sequence[str], index: int, last_header: int) -> int:
    """The first of the comments and attributes directly above. In a .dtx file the whole manual is a comment.

    The header before can look like an attribute, as `@[simp] theorem a : f [] = []` does.
    """
    while index > last_header and lines[index - 1].strip() and "{macrocode}" not in lines[index - 1]:
        if code[index - 1].strip() and not _ATTRIBUTE.match(code[index - 1][:_HEADER_WIDTH]):
            break
        index -= 1
    return index + 1


def _ends(language: str, code: Sequence[str]) -> list[int]:
    if language == "yaml":
        # A list may stand at its key's own indentation, and plain text may hold any bracket.
        return block_ends(
            [" " * (2 * indentation(line) + line.lstrip().startswith("- ")) + "x" * bool(line.strip()) for line in code]
        )
    bare = without_strings(language, "\n".join(code)).split("\n")
    ends = block_ends(bare, braces_only=language in ("tex", "shell"))
    if language in _FENCES:
        _extend_to_closers(bare, ends, *_FENCES[language])
    elif language == "toml":
        _extend_tables(bare, ends)
    return ends


# Blocks whose content is not indented: what opens one, and what closes it.
_FENCES = {
    "lean": (r"(?:namespace|(?:noncomputable |public )?section|mutual)\b", r"end\b"),
    "make": (r"define\b", r"endef\b"),
    "cmake": (r"(?i:function|macro) *\(", r"(?i:endfunction|endmacro)\b"),
}


def _extend_to_closers(code: Sequence[str], ends: list[int], opener: str, closer: str) -> None:
    opens, closes = re.compile(opener), re.compile(closer)
    opened = []
    for index, line in enumerate(code):
        if opens.match(line):
            opened.append(index)
            ends[index] = len(code) - 1
        elif opened and closes.match(line):
            ends[opened.pop()] = index


def _extend_tables(code: Sequence[str], ends: list[int]) -> None:
    """A TOML table runs to the last value before the next table."""
    table = None
    index = 0
    while index < len(code):
        if code[index].lstrip().startswith("["):
            table = ends[index] = index
        elif table is not None and code[index].strip():
            ends[table] = ends[index]
        index = ends[index] + 1
