"""Colour, width, and text that is safe to print."""

import re
from dataclasses import dataclass
from unicodedata import combining, east_asian_width

# Control characters other than the tab, and the marks that reorder what a reader sees.
_UNPRINTABLE = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_PAINT = re.compile("\x1b\\[[\\d;]*m")
# A blank at which rich breaks no line, so that "step = 32" stays whole.
_GLUE = "\u2800"
_CODES = {
    "bold": 1,
    "dim": 2,
    "reverse": 7,
    "red": 31,
    "green": 32,
    "yellow": 33,
    "blue": 34,
    "magenta": 35,
    "cyan": 36,
}


def printable(text: str) -> str:
    """One line of someone else's text, with whatever could steer a terminal spelt out."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: match[0].encode("unicode_escape").decode(), text)


def columns_of(text: str) -> int:
    """How wide text is in a fixed-width font, where a Chinese character takes two columns and colour takes none."""
    letters = _PAINT.sub("", text)
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in letters)


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns_of(text))


def wrap(text: str, width: int) -> list[str]:
    """Plain text in lines of at most this width."""
    if columns_of(text) <= width:
        return [text] if text else []
    from rich.console import Console
    from rich.text import Text

    lines = Text(text.replace(" = ", f"{_GLUE}={_GLUE}")).wrap(Console(), width, overflow="fold")
    return [line.plain.replace(_GLUE, " ").rstrip() for line in lines]


@dataclass(frozen=True)
class Terminal:
    color: bool = False
    width: int = 120

    def paint(self, text: str, *styles: str) -> str:
        """`text` made printable, in these styles if colour is on."""
        text = printable(text)
        if not (self.color and styles and text):
            return text
        return f"\x1b[{';'.join(str(_CODES[style]) for style in styles)}m{text}\x1b[0m"
