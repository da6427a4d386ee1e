"""Which markup a file is written in, judged by its name."""

from enum import Enum, auto


class Markup(Enum):
    MARKDOWN = auto()
    RST = auto()


def markup_of(path: str) -> Markup:
    return (
        Markup.RST if path.lower().endswith((".rst", ".rest", ".rst.txt", ".rst.in", ".rst.inc")) else Markup.MARKDOWN
    )
