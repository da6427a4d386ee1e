"""Adapts fixes to text whose layout has a meaning: drawn tables, underlined titles, and comments among code."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.documents.rst_tables import width
from forensics.documents.structure import START, Element, ElementKind
from forensics.findings import Edit, Fix

_ENDS_A_COMMENT = re.compile(r"\*/|/\*|\"\"\"|'''|-->|\\")


def fitted(document: Document, fix: Fix) -> Fix | None:
    """None if the document has no room for it."""
    if document.markup is Markup.MARKDOWN or any(edit.at.path != document.path for edit in fix.edits):
        return fix
    if document.markup is Markup.COMMENTS and not all(_stays_in_comment(document, edit) for edit in fix.edits):
        return None
    # The edits of one cell or title become one, so that two fixes cannot both count on the same room.
    groups: dict[tuple[Element, ...], list[Edit]] = defaultdict(list)
    for edit in fix.edits:
        groups[_laid_out(document, document.offset(edit.at))].append(edit)
    edits = groups.pop((), [])
    for chain, own in groups.items():
        start, end = chain[-1].start, chain[-1].end
        # The borders of a table, and the later lines of its header, are in no cell.
        if chain[-1].kind in (ElementKind.TABLE, ElementKind.ROW):
            return None
        if any("\n" in edit.old + edit.new or document.offset(edit.end) > end for edit in own):
            return None
        new = _edited(document, start, end, own)
        whole = _in_cell(document, chain, new) if len(chain) > 1 else _in_title(document, chain[0], new)
        if not whole:
            return None
        edits.append(whole)
    return replace(fix, edits=tuple(edits))


def _stays_in_comment(document: Document, edit: Edit) -> bool:
    """Rules do not see the marks of a comment, and so can neither keep nor write them."""
    is_whole = document.as_saved.text.startswith(edit.old, document.offset(edit.at))
    adds_marks = len(_ENDS_A_COMMENT.findall(edit.new)) > len(_ENDS_A_COMMENT.findall(edit.old))
    return is_whole and not adds_marks and ("\n" in edit.old or "\n" not in edit.new)


def _laid_out(document: Document, offset: int) -> tuple[Element, ...]:
    """The drawn table, row and cell around an offset, or the title."""
    chain = document.enclosing(offset)
    for index, element in enumerate(chain):
        if element.kind is ElementKind.TABLE and element.info in ("grid", "simple"):
            return tuple(chain[index : index + 3])
        if element.kind is ElementKind.HEADING and document.markup is Markup.RST:
            return (element,)
    return ()


def _edited(document: Document, start: int, end: int, edits: Sequence[Edit]) -> str:
    text = document.text[start:end]
    for edit in sorted(edits, reverse=True):
        at = document.offset(edit.at) - start
        text = text[:at] + edit.new + text[at + len(edit.old) :]
    return text


def _in_cell(document: Document, chain: Sequence[Element], new: str) -> Edit | None:
    table, row, cell = chain
    old, new = document.source(cell), new.rstrip()
    room = width(old)
    if table.info == "simple":
        edges = [column.end() for column in re.finditer("=+", document.line(document.location(table.start).line))]
        at = document.location(cell.start)
        index = bisect_left(row.children, cell.start, key=START)
        # The last column has no right edge, and the gap between two others must stay empty.
        if index < len(edges) - 1 and width(document.line(at.line)[: at.column - 1] + new) > edges[index]:
            return None
        if cell.end == row.end:
            return Edit(document.location(cell.start), old, new)
    return Edit(document.location(cell.start), old, new + " " * (room - width(new))) if width(new) <= room else None


def _in_title(document: Document, title: Element, new: str) -> Edit:
    at = document.location(title.start)
    line, under = document.line(at.line), document.line(at.line + 1)
    first = at.line - (at.line > 1 and document.line(at.line - 1) == under)
    written = line[: at.column - 1] + new
    if width(written) <= len(under.rstrip()):
        return Edit(at, document.source(title), new)
    longer = under.rstrip().ljust(width(written), under.strip()[0])
    old = "\n".join(map(document.line, range(first, at.line + 2)))
    lines = [longer] * (first < at.line) + [written, longer]
    return Edit(replace(at, line=first, column=1), old, "\n".join(lines))
