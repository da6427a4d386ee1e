"""The head of a function on one line, the same however it was wrapped."""

import re

from forensics.investigate.code import Code
from forensics.source.symbols.definitions import Definition

_LONGEST_HEAD = 80
_MARK = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']'|::|=>|[()\[\]{};:]""")
_WRAPPING = re.compile(r"(?<=[(\[]) |,? (?=[)\]])")


def signature(code: Code, function: Definition) -> str:
    """From the line of its name to where its body opens."""
    lines = code.bare[function.line - 1 : min(function.end, function.line + _LONGEST_HEAD)]
    text = " ".join(" ".join(lines).split())
    # In C++ a colon begins a constructor's initialisers. Elsewhere it gives a type.
    openers = {"python": (":",), "cpp": ("{", ";", ":")}.get(code.language, ("{", ";", "=>"))
    depth = 0
    for mark in _MARK.finditer(text, max(text.find(function.name), 0)):
        if depth == 0 and mark[0] in openers:
            text = text[: mark.start()]
            break
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
    return _WRAPPING.sub("", text).strip()
