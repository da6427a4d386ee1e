"""Telling code from comments and strings without parsing.

Every pattern begins with a literal, which lets the search skip ahead, and also matches when its closer is
missing, so that no text is scanned twice.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple


class _Syntax(NamedTuple):
    comments: tuple[str, ...] = ()
    strings: tuple[str, ...] = ()


def _between(opener: str, closer: str) -> str:
    return rf"{opener}[\s\S]*?(?:{closer}|\Z)"


def _to_line_end(opener: str) -> str:
    """Such comments come in runs, and one match for a run is much cheaper than one for each line."""
    return rf"{opener}.*+(?:\n[ \t]*+{opener}.*+)*+"


def _nesting(opener: str, closer: str) -> str:
    """A comment that may hold comments, one level deep."""
    return rf"{opener}(?:{_between(opener, closer)}|(?!{closer})[\s\S])*+(?:{closer})?"


_DOUBLE = r'"(?:[^"\\\n]++|\\[\s\S])*+"?'
_SINGLE = r"'(?:[^'\\\n]++|\\[\s\S])*+'?"
_LONG_DOUBLE = r'"(?:[^"\\]++|\\[\s\S])*+"?'
_TRIPLE = (r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:""")?', r"'''(?:[^'\\]++|\\[\s\S]|'(?!''))*+(?:''')?")
# A lone apostrophe is a lifetime, a prime or a digit separator.
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_INNER_TEMPLATE = r"`(?:[^`\\]++|\\[\s\S])*+`?"
_TEMPLATE = rf"`(?:[^`\\$]++|\\[\s\S]|\$\{{(?:[^`}}]++|{_INNER_TEMPLATE})*+|\$)*+`?"
_REGEX = r"/(?:(?<=[(,=:!]/)|(?<=[,=:&|] /)|(?<=return /))(?:[^/\\\n\[]++|\\.|\[(?:[^\]\\\n]|\\.)*+\]?)++/?"
_HEREDOC = r"<<(?<!<<<)-? ?['\"]?(?P<word>[A-Z_]{2,40})\b" + _between("", r"\n\t*(?P=word)\b")
# Each is known by the character after its `r`, which is far too common a letter to stop at.
_RUST_RAW = (r'"(?<=r")(?<![^\Wbc]r")[^"]*+"?', _between(r'#(?<=r#)(?<![^\Wbc]r#)(?P<tag>#{0,8})"', '"#(?P=tag)'))
# In a shell or in YAML, a `#` or a quote inside a word is an ordinary character.
_WORD_HASH = _to_line_end(r"#(?<!\S#)")
_WORD_QUOTES = (r'"(?<!\w")(?:[^"\\\n]++|\\.)*+"?', r"'(?<!\w')[^'\n]*+'?")
_SLASHES = (_to_line_end("//"), _between(r"/\*", r"\*/"))
_SCRIPT = _Syntax(_SLASHES, (_DOUBLE, _SINGLE, _TEMPLATE, _REGEX))
_HASHES = _Syntax((_WORD_HASH,), _WORD_QUOTES)

_SYNTAXES = {
    "cpp": _Syntax(_SLASHES, (_between(r'"(?<=R")(?P<tag>\w{0,16})\(', r'\)(?P=tag)"'), _DOUBLE, _CHARACTER)),
    "python": _Syntax((_to_line_end("#"),), (*_TRIPLE, _DOUBLE, _SINGLE)),
    "rust": _Syntax(
        (_to_line_end("//"), _nesting(r"/\*", r"\*/")),
        (*_RUST_RAW, _LONG_DOUBLE, _CHARACTER),
    ),
    "go": _Syntax(_SLASHES, (_DOUBLE, _CHARACTER, "`[^`]*+`?")),
    "javascript": _SCRIPT,
    "typescript": _SCRIPT,
    "tsx": _SCRIPT,
    "java": _Syntax(_SLASHES, (_TRIPLE[0], _DOUBLE, _CHARACTER)),
    "csharp": _Syntax(_SLASHES, ('@"(?:[^"]++|"")*+"?', _between('"""', '"""'), _DOUBLE, _CHARACTER)),
    "slashes": _Syntax(_SLASHES, (_TRIPLE[0], _DOUBLE, _SINGLE)),
    "json": _Syntax(_SLASHES, (_DOUBLE,)),
    "css": _Syntax(_SLASHES[1:], (_DOUBLE, _SINGLE)),
    "lean": _Syntax((_nesting("/-", "-/"), "--.*"), (_LONG_DOUBLE, _CHARACTER)),
    "haskell": _Syntax((_nesting(r"\{-(?!#)", r"-\}"), "--.*"), (_DOUBLE, _CHARACTER)),
    "lua": _Syntax(
        (_between(r"--\[(?P<level>={0,9})\[", r"\](?P=level)\]"), "--.*"),
        (_between(r"\[(?P<tag>={0,9})\[", r"\](?P=tag)\]"), _DOUBLE, _SINGLE),
    ),
    "sql": _Syntax(("--.*", _SLASHES[1]), (_SINGLE,)),
    "tex": _Syntax((_to_line_end("%"),), (r"\\[\\%{}]",)),
    "erlang": _Syntax((_to_line_end("%"),), (_DOUBLE, r"\$.")),
    "markup": _Syntax((_between("<!--", "-->"),)),
    "markdown": _Syntax((_between("<!--", "-->"),), (_between("```", "```"), r"`[^`\n]*+`?")),
    "shell": _Syntax((_WORD_HASH,), (_HEREDOC, *_WORD_QUOTES)),
    "powershell": _Syntax((_between("<#", "#>"), _WORD_HASH), _WORD_QUOTES),
    "toml": _Syntax((_WORD_HASH, r";(?<![^\n];).*"), (*_TRIPLE, *_WORD_QUOTES)),
    "cmake": _Syntax((_between(r"#\[\[", r"\]\]"), "#.*"), (_LONG_DOUBLE,)),
    "yaml": _HASHES,
    "make": _HASHES,
    "hashes": _HASHES,
}
# What may be a string. Taking these for one can hide code, so they serve only to find what is surely a comment.
_ANY_HEREDOC = r"<<[-~<]? ?['\"\\]?(?P<end>[A-Za-z_]\w{0,40})\b" + r"[\s\S]*?(?:\n[ \t]*(?P=end)\b|\Z)"
_LONG_QUOTES = (r'"(?<!\\")(?:[^"\\]++|\\[\s\S])*+"?', r"'(?<![\w\\]')[^']*+'?")
_BRACKETED = tuple(rf"%[qQwWi]?\{a}[^\{b}]*+" for a, b in ("()", "[]", "{}"))
_POSSIBLE_STRINGS = {
    "shell": (_ANY_HEREDOC, *_LONG_QUOTES),
    "hashes": (_ANY_HEREDOC, *_TRIPLE, _between("''", "''"), *_LONG_QUOTES, *_BRACKETED),
    "powershell": (_between("@['\"]", "\\n['\"]@"), *_LONG_QUOTES),
    "slashes": (_ANY_HEREDOC.replace("[-~<]?", "<"), *_TRIPLE, *_LONG_QUOTES, _INNER_TEMPLATE, r"\\\\.*"),
    "cmake": (_between(r"\[(?P<level>={0,9})\[", r"\](?P=level)\]"),),
    "make": (_between(r"define (?<![^\s]define )", r"\nendef"),),
}
_COMMENT_MARKS = ("comment", "other_comment")
# Stands for a line that lies inside a string. It is indented so deeply that it ends no block.
INSIDE_STRING = " " * 200 + '"" '


def code_lines(language: str, lines: Sequence[str]) -> list[str]:
    """The lines without their comments, and without the content of strings that span lines."""
    if language not in _SYNTAXES or not lines:
        return list(lines)
    text, has_docstrings = "\n".join(lines), language == "python"

    def strip(match: re.Match[str]) -> str:
        token = match[0]
        if match.lastgroup in _COMMENT_MARKS or (has_docstrings and _is_docstring(match)):
            return "\n" * token.count("\n")
        return '""' + f"\n{INSIDE_STRING}" * token.count("\n") if "\n" in token else token

    return _lexer(language).sub(strip, text).split("\n")


def without_comments(language: str, text: str) -> str:
    """The text with its lines in place. Strings stay whole, but for Python's docstrings."""
    if language not in _SYNTAXES or language == "json":
        return text
    has_docstrings = language == "python"

    def strip(match: re.Match[str]) -> str:
        is_comment = match.lastgroup in _COMMENT_MARKS or (has_docstrings and _is_docstring(match))
        return "\n" * match[0].count("\n") if is_comment else match[0]

    return _lexer(language).sub(strip, text)


def without_strings(language: str, code: str) -> str:
    """Code from `code_lines`, with its remaining strings emptied too."""
    if language not in _SYNTAXES:
        return code
    return _lexer(language).sub(lambda string: '""' + "\n" * string[0].count("\n"), code)


def comments_and_strings(language: str, text: str) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each, and whether it is a comment. In doubt it is a string."""
    for match in _lexer(language, _POSSIBLE_STRINGS.get(language, ())).finditer(text) if language in _SYNTAXES else ():
        yield match.start(), match.end(), match.lastgroup in _COMMENT_MARKS


@cache
def _lexer(language: str, more_strings: tuple[str, ...] = ()) -> re.Pattern[str]:
    """A group around the comments would hide their first characters from the search, so an empty one marks them."""
    syntax = _SYNTAXES[language]
    comments = [f"{pattern}(?P<{_COMMENT_MARKS[index]}>)" for index, pattern in enumerate(syntax.comments)]
    return re.compile("|".join([*comments, *more_strings, *syntax.strings]))


def _is_docstring(string: re.Match[str]) -> bool:
    """A triple-quoted string that is a statement of its own is documentation."""
    if not string[0].startswith(('"""', "'''")):
        return False
    *above, lead = string.string[max(0, string.start() - 160) : string.start()].split("\n")
    last = next((line for line in reversed(above) if line.strip()), "").partition("#")[0].rstrip()
    return not lead.strip() and not last.endswith((*"([{,=+%\\", '"""', "'''"))
