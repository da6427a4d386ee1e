"""Empties the bodies of functions, and comments, before a parse that wants only definitions. They are most of a file.

A body is found by its indentation. One that looks odd is left, and so is one that may define something itself.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

_FIRST_CODE = re.compile(rb"\n[ \t]*+(?=[^\s#])")


class _Layout(NamedTuple):
    # From the line feed before a function to the end of its `body`.
    function: bytes
    # What stands for a body, with as many lines, or None if it must stay.
    emptied: Callable[[bytes], bytes | None]
    # The marks of strings that span lines. After an odd number of one, a function is only text.
    quotes: tuple[bytes, ...] = ()
    comment: bytes = b"//"


def _emptied_braces(body: bytes) -> bytes | None:
    is_whole = body.count(b"{") == body.count(b"}") and body.count(b"/*") == body.count(b"*/")
    ends_a_raw_string = b'"#' in body.partition(b'#"')[0]
    return b"\n" * body.count(b"\n") if is_whole and not ends_a_raw_string else None


def _emptied_suite(body: bytes) -> bytes | None:
    """Brackets carry the function down to the line on which it ended."""
    if not (code := _FIRST_CODE.search(body)):
        return None
    return b"%s(%s)" % (body[: code.end()], b"\n" * body.count(b"\n", code.end()))


# Each level is searched again, so generated code that nests without end is left whole.
_INDENT = rb"\n(?P<indent>[ \t]{0,24}+)"
_DEEPER = rb"\n++(?P=indent)[ \t].*+"
# On one line, or over several of which the last is as far left as the first.
_SIGNATURE = rb"(?:.*+(?:%s)++\n(?P=indent)\))?[^\n#/]*+" % _DEEPER
_BRACED = rb"%s(?<=\{)(?P<body>(?:%s)++)(?=\n(?P=indent)\}\n)" % (_SIGNATURE, _DEEPER)
_SUITE = rb"%s(?<=:)(?P<body>(?:(?:\n[ \t]*+(?:#.*+)?(?=\n))*+\n(?P=indent)[ \t]++.++)++)" % _SIGNATURE
_LAYOUTS = {
    "python": _Layout(rb"%s(?:async )?def %s" % (_INDENT, _SUITE), _emptied_suite, (b'"""', b"'''"), b"#"),
    "rust": _Layout(rb"%s(?:pub(?:\(\w+\))? )?(?:async )?fn %s" % (_INDENT, _BRACED), _emptied_braces),
    "go": _Layout(rb"%sfunc %s" % (_INDENT, _BRACED), _emptied_braces, (b"`",)),
}


def without_bodies(language: str, source: bytes, nested: re.Pattern[bytes] | None) -> bytes:
    """The source with every line number kept. `nested` suggests a definition inside a body."""
    if language not in _LAYOUTS:
        return source
    layout, pieces = _LAYOUTS[language], []
    done = at = 0
    open_quotes: set[bytes] = set()
    while function := _function(language).search(source, at):
        open_quotes ^= _unpaired(layout.quotes, source[at : function.start("body")])
        body, at = function["body"], function.start("body")
        is_plain = not (open_quotes or _unpaired(layout.quotes, body) or (nested and nested.search(body)))
        if is_plain and (emptied := layout.emptied(body)):
            pieces += [source[done:at], emptied]
            done = at = function.end()
    return _comment_text(language).sub(layout.comment + b" ", b"".join([*pieces, source[done:]]))


def _unpaired(quotes: tuple[bytes, ...], text: bytes) -> set[bytes]:
    return {quote for quote in quotes if text.count(quote) % 2}


@cache
def _comment_text(language: str) -> re.Pattern[bytes]:
    """Up to any mark that could end a string or a block comment, so it is safe to drop even where it is no comment."""
    return re.compile(rb"%s[/!]? [^\n\\\"'`*/{}]++" % _LAYOUTS[language].comment)


@cache
def _function(language: str) -> re.Pattern[bytes]:
    return re.compile(_LAYOUTS[language].function)
