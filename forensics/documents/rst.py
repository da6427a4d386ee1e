"""Reads reStructuredText, with the directives of Sphinx.

tree-sitter-rst leaves tables and the content of directives unread, and takes quadratic time on unclosed markup.
docutils gives no offsets.
"""

import re
from collections.abc import Sequence

from forensics.documents.rst_lines import Line, dedented, holding_inlines, indented_end, margin, split_lines
from forensics.documents.rst_tables import GRID_BORDER, SIMPLE_BORDER, grid_table, list_table, simple_table
from forensics.documents.structure import Element, ElementKind, walk

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+\Z")
_FIELD = re.compile(r":((?![ :])(?:[^:`\\]|\\.|:(?![ `]|\Z))++):(?:\s|\Z)")
_MARKERS = {
    "bullet": re.compile(r"[-*+•](?:\s|\Z)"),
    "number": re.compile(r"\(?(?:\d{1,9}|#|[a-z])[.)](?:\s|\Z)"),
    "field": _FIELD,
}
_EXPLICIT = re.compile(r"\.\.(?:\s|\Z)|__ ")
_DIRECTIVE = re.compile(r"\.\.\s++(?:\|[^|]++\|\s++)?(\w(?:[\w.+-]|:(?!:))*+) ?::(?:\s|\Z)")
_TARGET = re.compile(r"\.\.\s++_(?:`[^`]++`|(?:[^:\\]|\\.)++):(?:\s|\Z)|__ ")
_FOOTNOTE = re.compile(r"\.\.\s++\[[^\]\s]++\](?:\s|\Z)")
# The argument of these names the language.
_CODE = frozenset({"code", "code-block", "sourcecode", "code-cell", "code-tab", "prompt", "raw"})
_LANGUAGES = {
    "doctest": "pycon",
    "ipython": "pycon",
    "testoutput": "output",
    "parsed-literal": "text",
    **dict.fromkeys(("testcode", "testsetup", "testcleanup", "plot", "jupyter-execute"), "python"),
    **{name: name for name in ("math", "mermaid", "graphviz", "digraph", "graph", "uml", "productionlist")},
}
# These hold entries, one to a line. Any other directive is taken to hold prose, as nearly all do.
_ENTRIES = frozenset({"toctree", "autosummary", "csv-table", "meta", "index"})
# These have no argument, so their prose may begin on the first line.
_ADMONITIONS = re.compile(r"note|warning|tip|hint|important|attention|caution|danger|error|seealso|todo|replace")
_DEEPEST = 20

# What was read, and the index of the next line.
_Read = tuple[list[Element], int]


def read_rst(text: str) -> list[Element]:
    """Every element in the order of the text. The first is the whole document."""
    blocks = _Reader(text).blocks(split_lines(text), 0)
    return list(walk(Element(ElementKind.DOCUMENT, 0, len(text), children=blocks)))


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        # The ways in which titles are adorned. The order in which they first occur gives their levels.
        self._styles: dict[tuple[str, bool], int] = {}
        # That of the blocks after `::`.
        self._language = ""

    def blocks(self, lines: Sequence[Line], depth: int) -> list[Element]:
        if depth > _DEEPEST:
            return [self._prose(ElementKind.PARAGRAPH, [line]) for line in lines if line.text]
        found: list[Element] = []
        index, left = 0, margin(lines)
        while index < len(lines):
            if lines[index].text:
                elements, index = self._block(lines, index, left, depth + 1)
                found += elements
            else:
                index += 1
        return found

    def _block(self, lines: Sequence[Line], first: int, left: int, depth: int) -> _Read:
        line = lines[first]
        if line.indent > left:
            end = indented_end(lines, first, left)
            return [self._container(ElementKind.QUOTE, line, lines[first:end], depth)], end
        if _EXPLICIT.match(line.text):
            is_empty = line.text == ".." and not _text_at(lines, first + 1)
            end = first + 1 if is_empty else indented_end(lines, first + 1, left)
            return [self._explicit(lines[first:end], depth)], end
        for border, read_table in ((GRID_BORDER, grid_table), (SIMPLE_BORDER, simple_table)):
            if border.match(line.text):
                table, end = read_table(self._text, lines, first)
                return [table], end
        if heading := self._heading(lines, first):
            return heading
        if line.text.startswith(">>> "):
            end = next((at for at in range(first, len(lines)) if not lines[at].text), len(lines))
            return [self._code(line.start, lines[first:end], "pycon")], end
        if marker := next((each for each in _MARKERS.values() if each.match(line.text)), None):
            return self._list(lines, first, marker, depth)
        return self._paragraph(lines, first, depth)

    def _heading(self, lines: Sequence[Line], first: int) -> _Read | None:
        line = lines[first]
        is_overlined = bool(_ADORNMENT.match(line.text) and _text_at(lines, first + 1))
        is_overlined = is_overlined and _text_at(lines, first + 2) == line.text
        last = first + 1 + is_overlined
        title, under = lines[last - 1], _text_at(lines, last)
        if not _ADORNMENT.match(under) or len(under) < min(len(title.text), 4) or lines[last].indent != line.indent:
            return None
        level = self._styles.setdefault((under[0], is_overlined), len(self._styles) + 1)
        return [holding_inlines(ElementKind.HEADING, self._text, title.start, title.end, str(level))], last + 1

    def _list(self, lines: Sequence[Line], first: int, marker: re.Pattern[str], depth: int) -> _Read:
        items, at, end, left = [], first, first, lines[first].indent
        while (mark := marker.match(_text_at(lines, at))) and lines[at].indent == left:
            end = indented_end(lines, at + 1, left)
            body = _hanging(lines[at].after(mark.end()), lines[at + 1 : end], is_aligned=marker is not _FIELD)
            items.append(self._container(ElementKind.ITEM, lines[at], body, depth))
            at = next((index for index in range(end, len(lines)) if lines[index].text), len(lines))
        return [Element(ElementKind.LIST, items[0].start, items[-1].end, children=items)], end

    def _paragraph(self, lines: Sequence[Line], first: int, depth: int) -> _Read:
        left, end = lines[first].indent, first + 1
        while _text_at(lines, end) and lines[end].indent == left:
            end += 1
        last, below = lines[end - 1], indented_end(lines, end, left)
        if below > end and last.text.endswith("::"):
            # The second colon opens the block, as a fence does.
            words = holding_inlines(ElementKind.PARAGRAPH, self._text, lines[first].start, last.end - 1)
            return [words, self._code(words.end, lines[end:below], self._language)], below
        paragraph = self._prose(ElementKind.PARAGRAPH, lines[first:end])
        if not (below > end and lines[end].text):
            return [paragraph], end
        # A term, and its definition.
        item = self._container(ElementKind.ITEM, lines[first], lines[end:below], depth)
        item.children.insert(0, paragraph)
        return [Element(ElementKind.LIST, item.start, item.end, children=[item])], below

    def _explicit(self, lines: Sequence[Line], depth: int) -> Element:
        """What begins with two dots."""
        head, end = lines[0], lines[-1].end
        if mark := _DIRECTIVE.match(head.text):
            return self._directive(mark[1].lower(), head.start, [head.after(mark.end()), *lines[1:]], depth)
        if mark := _TARGET.match(head.text):
            target = "".join(self._text[head.start + mark.end() : end].split())
            return Element(ElementKind.LINK, head.start, end, "" if target.endswith("_") else target)
        if mark := _FOOTNOTE.match(head.text):
            return self._container(ElementKind.ITEM, head, _hanging(head.after(mark.end()), lines[1:]), depth)
        return Element(ElementKind.HTML, head.start, end)

    def _directive(self, name: str, start: int, lines: Sequence[Line], depth: int) -> Element:
        """`lines` begin after the directive's name."""
        end = lines[-1].end
        if _ADMONITIONS.fullmatch(name):
            blocks = self.blocks(_hanging(lines[0], lines[1:]), depth)
            return Element(ElementKind.DIRECTIVE, start, end, name, children=blocks)
        blank = next((at for at in range(1, len(lines)) if not lines[at].text), len(lines))
        fields = next((at for at in range(1, blank) if _FIELD.match(lines[at].text)), None)
        options, body = self._options(lines[fields or blank : blank]), lines[blank if fields else 1 :]
        argument = lines[0].text
        found = Element(ElementKind.DIRECTIVE, start, end, f"{name} {argument}".strip(), children=options)
        if name == "highlight":
            self._language = "" if argument in ("none", "default") else argument
        elif name in _CODE or name in _LANGUAGES:
            found.kind, found.code = ElementKind.CODE_BLOCK, dedented(self._text, body)
            found.info = _LANGUAGES.get(name) or ("text" if argument == "none" else argument) or self._language
        elif name in _ENTRIES:
            found.code = dedented(self._text, body)
        else:
            blocks = self.blocks(body, depth)
            if name == "list-table" and len(blocks) == 1 and blocks[0].kind is ElementKind.LIST:
                rows = next((each.code for each in options if each.info == "header-rows"), "")
                blocks = [list_table(blocks[0], int(rows[:9]) if rows.isdecimal() else 0)]
            found.children = holding_inlines(found.kind, self._text, lines[0].start, lines[0].end).children
            found.children += options + blocks
        return found

    def _options(self, lines: Sequence[Line]) -> list[Element]:
        options: list[Element] = []
        for line in lines:
            if field := _FIELD.match(line.text):
                options.append(Element(ElementKind.OPTION, line.start, line.end, field[1]))
            else:
                options[-1].end = line.end
        for each in options:
            each.code = " ".join(self._text[each.start + len(each.info) + 2 : each.end].split())
        return options

    def _container(self, kind: ElementKind, head: Line, body: Sequence[Line], depth: int) -> Element:
        return Element(kind, head.start, body[-1].end, children=self.blocks(body, depth))

    def _prose(self, kind: ElementKind, lines: Sequence[Line]) -> Element:
        return holding_inlines(kind, self._text, lines[0].start, lines[-1].end)

    def _code(self, start: int, lines: Sequence[Line], language: str) -> Element:
        return Element(ElementKind.CODE_BLOCK, start, lines[-1].end, language, dedented(self._text, lines))


def _text_at(lines: Sequence[Line], index: int) -> str:
    return lines[index].text if index < len(lines) else ""


def _hanging(first: Line, rest: Sequence[Line], is_aligned: bool = False) -> list[Line]:
    """What follows a marker on its line, and the lines below. Only after a bullet must they stand under its text."""
    left = margin(rest) if rest else first.indent
    if is_aligned:
        left = min(left, first.indent)
    return [first._replace(indent=left), *rest]
