"""Which markup a file is written in, judged by its name."""

from enum import Enum, auto


class Markup(Enum):
    MARKDOWN = auto()
    RST = auto()
    # A source file, of which only the comments and docstrings are read.
    COMMENTS = auto()


# Read as Markdown, their samples of code would pass for statements, and be rewritten.
_UNREAD = {
    "AsciiDoc": ("adoc", "asciidoc"),
    "Org": ("org",),
    "Textile": ("textile",),
    "RDoc": ("rdoc",),
    "POD": ("pod",),
    "wiki markup": ("wiki", "mediawiki", "creole"),
    "Texinfo": ("texi", "texinfo"),
    "Typst": ("typ",),
    "a notebook": ("ipynb",),
    "a typeset document": ("pdf", "doc", "docx", "odt", "rtf"),
}


def markup_of(path: str) -> Markup:
    name = path.lower().removesuffix(".txt").removesuffix(".in").removesuffix(".inc")
    return Markup.RST if name.endswith((".rst", ".rest")) else Markup.MARKDOWN


def unread_markup(path: str) -> str | None:
    """The name of the file's markup, if there is no reader for it."""
    _, dot, suffix = path.lower().rpartition(".")
    return next((name for name, suffixes in _UNREAD.items() if dot and suffix in suffixes), None)
