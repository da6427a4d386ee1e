"""A document's structure as a tree of ranges, whatever its markup. Callers match on the text itself."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter


class ElementKind(Enum):
    DOCUMENT = auto()
    FRONT_MATTER = auto()
    # One comment or docstring of a source file.
    COMMENT = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    QUOTE = auto()
    LIST = auto()
    ITEM = auto()
    TABLE = auto()
    ROW = auto()
    CELL = auto()
    CODE_BLOCK = auto()
    DIRECTIVE = auto()
    # Of a directive, as in `:lines: 6-9`.
    OPTION = auto()
    # Also a comment of reStructuredText, which is no more shown than one of HTML.
    HTML = auto()
    LINK = auto()
    IMAGE = auto()
    CODE = auto()
    STRUCK = auto()


@dataclass(eq=False, slots=True)
class Element:
    """A range of the text, `end` excluded. A tight item holds no paragraph.

    A table's first row is its header, which is empty if it has none, and every row has as many cells.
    """

    kind: ElementKind
    start: int
    end: int
    # A block's language or info string, a link's target, a heading's level, the name of a role or an option, a
    # directive's name and argument, or the form of a table in reStructuredText.
    info: str = ""
    # The content of code, without its fence, indentation or backticks. An option's value.
    code: str = ""
    children: list["Element"] = field(default_factory=list)


START = attrgetter("start")


def walk(root: Element) -> Iterator[Element]:
    """An element and all that it holds, in the order of the text."""
    waiting = [root]
    while waiting:
        yield (element := waiting.pop())
        waiting += reversed(element.children)
