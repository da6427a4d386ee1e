"""Code with its local names blanked, in which a copy looks like its original."""

from collections.abc import Sequence

LOCAL = "$"
KEYWORDS = frozenset(
    [
        "and",
        "as",
        "assert",
        "async",
        "auto",
        "await",
        "bool",
        "break",
        "case",
        "catch",
        "char",
        "class",
        "const",
        "constexpr",
        "continue",
        "def",
        "default",
        "defer",
        "del",
        "do",
        "double",
        "elif",
        "else",
        "enum",
        "except",
        "false",
        "finally",
        "float",
        "fn",
        "for",
        "from",
        "func",
        "function",
        "goto",
        "if",
        "impl",
        "import",
        "in",
        "inline",
        "int",
        "is",
        "lambda",
        "let",
        "long",
        "loop",
        "match",
        "mut",
        "new",
        "nil",
        "not",
        "null",
        "nullptr",
        "or",
        "pass",
        "pub",
        "raise",
        "range",
        "return",
        "self",
        "sizeof",
        "static",
        "struct",
        "switch",
        "template",
        "this",
        "throw",
        "true",
        "try",
        "typename",
        "unsigned",
        "var",
        "void",
        "while",
        "with",
        "yield",
        "None",
        "True",
        "False",
        "NULL",
    ]
)


def is_name(token: str) -> bool:
    return token.isidentifier() and token not in KEYWORDS


def shape(tokens: Sequence[str]) -> list[str]:
    """Calls, members, keyword arguments, types and constants keep their names, since a copy needs the same ones."""
    return [
        LOCAL if _is_local(before, token, after) else token
        for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
    ]


def _is_local(before: str, token: str, after: str) -> bool:
    return (
        not token[0].isupper()
        and before not in (".", "->", "::", '"', "'")
        and after not in ("(", "::", "!")
        and not (before in ("(", ",") and after == "=")
        and is_name(token)
        and not token.endswith("_t")
    )
