"""Macros, expanded where they are used so that every line keeps its number.

Kernels instantiate their classes inside macros, so no template type is known without this.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from forensics import limits
from forensics.ascendc import vocabulary
from forensics.text import decode_loosely, encoded, has_conflict_markers

_COMMENT_OR_STRING = re.compile(
    r"""#include "[\w./-]{1,200}\.inc"|//[^\n]*|/\*.*?(?:\*/|\Z)|'\\?"'|"(?:[^"\\\n]|\\.)*+"?""", re.DOTALL
)
_DEFINE = re.compile(r"#[ \t]*define[ \t]+(\w+)(?:\(([^()]{0,2000})\))?((?:[^\n\\]+|\\\n|\\)*+)")
# A macro's name has a capital. A line that tests for a name is skipped, so that the name survives.
# It begins with a set of characters, so that the search can skip to the next of them.
_USE = re.compile(
    r"[#d_A-Z](?:(?<=#)[ \t]*(?:ifn?def|undef|include|pragma)[^\n]*|(?<=d)efined[ (]{1,9}\w+"
    r"|(?<!\w.)(?:(?<=[A-Z])|(?<=_)_*+[A-Z])\w*)"
)
_IF_ZERO = re.compile(r"#[ \t]*if[ \t(]++0[ \t)]*+(?=\n)")
_CONDITIONAL = re.compile(r"#[ \t]*(if|elif|else|endif)")
# Both sides of a conflict that was committed are read, one after the other.
_CONFLICT_MARKER = re.compile(r"^[<=>|]{7}[^\n]*", re.MULTILINE)
_PUNCTUATION = re.compile(r"[(),]")
_OPENING = re.compile(r"\s{0,200}\(")
_WORD = re.compile(r"\w+")
_PASTE = re.compile(r" ?## ?")
_DEEPEST = 12
_LONGEST_CALL = 8000


class Macro(NamedTuple):
    parameters: tuple[str, ...] | None
    body: str
    offset: int


@dataclass(frozen=True)
class Unexpanded:
    """A file without its comments, `#if 0` branches and #define lines. Each character stands for one byte."""

    text: str
    macros: Mapping[str, list[Macro]]

    @cached_property
    def exported(self) -> dict[str, list[Macro]]:
        """Its macros for other files, in which their offsets mean nothing."""
        return {name: [macro._replace(offset=1 << 62) for macro in found] for name, found in self.macros.items()}


def take_macros(content: bytes) -> Unexpanded:
    text = decode_loosely(encoded(decode_loosely(content)), "latin-1")
    text = _COMMENT_OR_STRING.sub(_blanked, text)
    text = _CONFLICT_MARKER.sub("", text) if has_conflict_markers(content) else text
    macros: dict[str, list[Macro]] = {}
    removed = 0

    def take(match: re.Match[str]) -> str:
        nonlocal removed
        name, listed, body = match.groups()
        parameters = None if listed is None else tuple(part.strip(" \t\n\\") for part in listed.split(","))
        if name != vocabulary.ENTRY_QUALIFIER and name not in vocabulary.TILING_MACROS and name not in vocabulary.INERT:
            macro = Macro(parameters, " ".join(body.replace("\\\n", " ").split()), match.start() - removed)
            macros.setdefault(name, []).append(macro)
        left = _line_ends(match[0])
        removed += len(match[0]) - len(left)
        return left

    return Unexpanded(_DEFINE.sub(take, _without_dead_code(text)), macros)


def _blanked(match: re.Match[str]) -> str:
    return {"#": match[0], "/": " "}.get(match[0][0], '""') + _line_ends(match[0])


def _without_dead_code(text: str) -> str:
    """`#if 0` makes a comment of its branch. Any branch that follows becomes the first."""
    pieces, done = [], 0
    while dead := _IF_ZERO.search(text, done):
        depth = 0
        for mark in _CONDITIONAL.finditer(text, dead.end()):
            if depth == 0 and mark[1] != "if":
                break
            depth += (mark[1] == "if") - (mark[1] == "endif")
        else:
            break
        opening = {"elif": "#if", "else": "#if 1", "endif": ""}[mark[1]]
        pieces += [text[done : dead.start()], _line_ends(text[dead.start() : mark.start()]), opening]
        done = mark.end()
    return "".join([*pieces, text[done:]])


def expand(file: Unexpanded, inherited: Mapping[str, list[Macro]]) -> str:
    macros = {**inherited, **file.macros}
    return _Expansion(macros).of(file.text, frozenset(), None) if macros else file.text


def _line_ends(text: str) -> str:
    return "\n" * text.count("\n")


class _Expansion:
    def __init__(self, macros: Mapping[str, list[Macro]]) -> None:
        self.macros = macros
        self.allowance = limits.MACRO_BYTES

    def of(self, text: str, active: frozenset[str], place: int | None) -> str:
        pieces, done = [], 0
        for match in _USE.finditer(text):
            name = match[0]
            if name not in self.macros or match.start() < done or name in active or self.allowance < 0:
                continue
            here = match.start() if place is None else place
            if use := self._use(self._definition(name, here), text, match.end()):
                body, end = use
                self.allowance -= len(body) + 20
                if len(active) < _DEEPEST:
                    body = self.of(body, active | {name}, here)
                pieces += [text[done : match.start()], body, _line_ends(text[match.end() : end])]
                done = end
        return "".join([*pieces, text[done:]])

    def _definition(self, name: str, place: int) -> Macro | None:
        """The latest definition. A constant that #if defines in several ways has no one value, and stays a name."""
        definitions = self.macros[name]
        if definitions[0].parameters is None and len({macro.body for macro in definitions}) > 1:
            return None
        return next((macro for macro in reversed(definitions) if macro.offset <= place), definitions[0])

    def _use(self, macro: Macro | None, text: str, start: int) -> tuple[str, int] | None:
        if macro is None:
            return None
        if macro.parameters is None:
            return macro.body, start
        opening = _OPENING.match(text, start)
        call = _arguments(text, opening.end()) if opening else None
        if call is None:
            self.allowance -= _LONGEST_CALL if opening else 0
            return None
        arguments, end = call
        values = dict(zip(macro.parameters, arguments, strict=False))
        if macro.parameters[-1].endswith("..."):
            rest = macro.parameters[-1].removesuffix("...").strip() or "__VA_ARGS__"
            values[rest] = ", ".join(arguments[len(macro.parameters) - 1 :])
        if sum(len(values.get(word, "")) for word in _WORD.findall(macro.body)) > self.allowance:
            self.allowance = -1
            return None
        body = _WORD.sub(lambda word: values.get(word[0], word[0]), macro.body)
        return _PASTE.sub("", body).replace("#", " "), end


def _arguments(text: str, start: int) -> tuple[list[str], int] | None:
    arguments, depth = [], 0
    for mark in _PUNCTUATION.finditer(text, start, start + _LONGEST_CALL):
        if depth == 0 and mark[0] != "(":
            arguments.append(" ".join(text[start : mark.start()].split()))
            start = mark.end()
            if mark[0] == ")":
                return arguments, start
        elif mark[0] != ",":
            depth += 1 if mark[0] == "(" else -1
    return None
