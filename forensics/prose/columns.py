"""Plain numbers that are line citations because their column is headed "Line"."""

import re
from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.documents.structure import Element, ElementKind
from forensics.prose.filenames import Token
from forensics.prose.spellings import Form, Numbers, Reference

_TITLE = r"\*{0,2}(?:line(?P<plural>s)?(?:\(s\)| no\.?| numbers?| #| range)?|行号|所在行)\*{0,2}"
_ANY_TITLE = re.compile(rf"\| {{0,40}}+(?i:{_TITLE}) {{0,40}}\|")
_ONE_TITLE = re.compile(_TITLE, re.IGNORECASE)
_NUMBERS = re.compile(r" *`{0,2}(~?)([1-9][0-9]{0,5})(?:[-–]([1-9][0-9]{0,5}))?`{0,2} *")


def column_references(document: Document) -> Iterator[Reference]:
    if document.markup is not Markup.RST and not _ANY_TITLE.search(document.text):
        return
    for table in document.elements(ElementKind.TABLE):
        header, *rows = table.children
        for index, cell in enumerate(header.children):
            if title := _ONE_TITLE.fullmatch(document.source(cell).strip()):
                cells = (row.children[index] for row in rows if index < len(row.children))
                found = [reference for each in cells if (reference := _in_cell(document, each))]
                # Under "Lines", single numbers alone are the lengths of files.
                if not title["plural"] or any(each.numbers[0].last for each in found):
                    yield from found


def _in_cell(document: Document, cell: Element) -> Reference | None:
    if not (found := _NUMBERS.fullmatch(document.text, cell.start, cell.end)):
        return None
    first, last = Token(found.start(2), found[2]), Token(found.start(3), found[3]) if found[3] else None
    return Reference(
        Form.PROSE, found.start(1), (last or first).end, (Numbers(first, last),), approximate=bool(found[1])
    )
