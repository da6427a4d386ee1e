"""Colour, and text that is safe to print."""

import re
from dataclasses import dataclass

# Control characters other than the tab, and the marks that reorder what a reader sees.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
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
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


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
