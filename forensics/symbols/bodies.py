"""Empties the bodies of functions before a parse that wants only definitions. They are most of a file.

A body is found by its indentation. One that looks odd is left, and so is one that may define something itself.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple


class _Layout(NamedTuple):
    # From the line feed before a function to the end of its `body`.
    function: bytes
    # What stands for a body, with as many lines, or None if it must stay.
    emptied: Callable[[bytes], bytes | None]


def _emptied_braces(body: bytes) -> bytes | None:
    is_whole = body.count(b"{") == body.count(b"}") and body.count(b"/*") == body.count(b"*/")
    return b"\n" * body.count(b"\n") if is_whole else None


def _emptied_suite(body: bytes) -> bytes | None:
    """Brackets carry the function down to the line on which it ended."""
    if body.count(b'"""') % 2 or body.count(b"'''") % 2:
        return None
    margin = body[: len(body) - len(body.lstrip())]
    return b"%s(%s)" % (margin, b"\n" * (body.count(b"\n") - margin.count(b"\n")))


# Each level is searched again, so generated code that nests without end is left whole.
_INDENT = rb"\n(?P<indent>[ \t]{0,24}+)"
_DEEPER = rb"\n++(?P=indent)[ \t].*+"
# On one line, or over several of which the last is as far left as the first.
_SIGNATURE = rb"(?:.*+(?:%s)++\n(?P=indent)\))?[^\n#/]*+" % _DEEPER
_BRACED = rb"%s(?<=\{)(?P<body>(?:%s)++)(?=\n(?P=indent)\}\n)" % (_SIGNATURE, _DEEPER)
_SUITE = rb"%s(?<=:)(?P<body>(?:(?:\n[ \t]*+(?:#.*+)?(?=\n))*+\n(?P=indent)[ \t]++.++)++)" % _SIGNATURE
_LAYOUTS = {
    "python": _Layout(rb"%s(?:async )?def %s" % (_INDENT, _SUITE), _emptied_suite),
    "rust": _Layout(rb"%s(?:pub(?:\(\w+\))? )?(?:async )?fn %s" % (_INDENT, _BRACED), _emptied_braces),
    "go": _Layout(rb"%sfunc %s" % (_INDENT, _BRACED), _emptied_braces),
}


def without_bodies(language: str, source: bytes, nested: re.Pattern[bytes] | None) -> bytes:
    """The source with every line number kept. `nested` suggests a definition inside a body."""
    if language not in _LAYOUTS:
        return source
    pieces = []
    done = at = 0
    while function := _function(language).search(source, at):
        body, at = function["body"], function.start("body")
        if not (nested and nested.search(body)) and (emptied := _LAYOUTS[language].emptied(body)):
            pieces += [source[done:at], emptied]
            done = at = function.end()
    return b"".join([*pieces, source[done:]])


@cache
def _function(language: str) -> re.Pattern[bytes]:
    return re.compile(_LAYOUTS[language].function)
