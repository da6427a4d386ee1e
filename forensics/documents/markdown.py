"""Reads Markdown, with the admonitions of MkDocs and the directives of MyST."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import pyromark

from forensics.documents.structure import START, Element, ElementKind

_KINDS = {
    "Heading": ElementKind.HEADING,
    "Paragraph": ElementKind.PARAGRAPH,
    "BlockQuote": ElementKind.QUOTE,
    "List": ElementKind.LIST,
    "Item": ElementKind.ITEM,
    "Table": ElementKind.TABLE,
    "TableHead": ElementKind.ROW,
    "TableRow": ElementKind.ROW,
    "TableCell": ElementKind.CELL,
    "CodeBlock": ElementKind.CODE_BLOCK,
    "HtmlBlock": ElementKind.HTML,
    "Link": ElementKind.LINK,
    "Image": ElementKind.IMAGE,
    "Strikethrough": ElementKind.STRUCK,
}
_INLINE_KINDS = {"Code": ElementKind.CODE, "InlineHtml": ElementKind.HTML}
_NESTING = (ElementKind.QUOTE, ElementKind.LIST, ElementKind.ITEM, ElementKind.IMAGE, ElementKind.STRUCK)
_DEEPEST = 40
# In UTF-8 a byte is a whole character, continues one, or begins one. A literal is sought far faster than a range.
_BYTE_ROLES = b"w" * 0x80 + b"c" * 0x40 + b"b" * 0x40
_NOT_ASCII = re.compile(rb"b[bc]*+")
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
# Found here, because the parser would take the text between any two rules for front matter.
_FRONT_MATTER = re.compile(r"---[ \t]*+\n(?![ \t]*+\n).*?^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
# MkDocs indents an admonition's or a tab's content by four spaces under such a line, as a list item does.
_ADMONITION = re.compile(r"^[ \t>]*+((?:!!!|\?\?\?\+?|===[+!]{0,2}(?= +\")) +)\S", re.MULTILINE)
# The directives of MyST that hold prose. The others hold code, options or another markup.
_DIRECTIVE = re.compile(
    r"\{(?:note|warning|tip|hint|important|attention|caution|danger|error|admonition|seealso|todo|deprecated|"
    r"version(?:added|changed|removed)|dropdown|toggle|topic|sidebar|margin|card|grid(?:-item)?(?:-card)?|"
    r"tab(?:s|-set|-item)?|container|div|epigraph|pull-quote|figure|table|list-table|only|glossary)\}"
)
_FENCE = re.compile(r"[ \t]*+(`{3,}+|~{3,}+)\{[^}]*+\}")
_ROLE = re.compile(r"(?<![$\w])\{([a-z][\w:-]*+)\}\Z")
_CODE_DIRECTIVE = re.compile(r"\{(?:code(?:-block|-cell)?|sourcecode)\} *+")
_OPTION_LINES = re.compile(r"\A(?: *+:[\w-]++:(?: .*+)?\n)++\n?")
_DEEPEST_CONTAINER = 6


def read_markdown(text: str) -> list[Element]:
    """Every element in the order of the text. The first is the whole document."""
    root = Element(ElementKind.DOCUMENT, 0, len(text))
    if front := _FRONT_MATTER.match(text):
        root.children.append(Element(ElementKind.FRONT_MATTER, 0, front.end()))
        text = "\n" * front.end() + text[front.end() :]
    above = [root, *root.children]
    for _ in range(_DEEPEST_CONTAINER):
        root.children = above[1:]
        content = text.encode()
        # The parser gets a copy, because Python keeps the UTF-8 that it asks of a string for as long as that lives.
        elements = _grow(root, pyromark.events_with_range(content.decode(), options=_OPTIONS))
        if not text.isascii():
            _count_characters(elements, content)
        if text == (text := _opened_containers(text, elements)):
            break
    if "}`" in text or "{code" in text or "{sourcecode" in text:
        _name_myst(text, elements)
    return above + elements


def _name_myst(text: str, elements: list[Element]) -> None:
    """A role and a block of code are given the `info` and `code` that they have in reStructuredText."""
    for each in elements:
        if each.kind is ElementKind.CODE and (role := _ROLE.search(text, max(0, each.start - 40), each.start)):
            each.info = role[1]
        elif each.kind is ElementKind.CODE_BLOCK and (directive := _CODE_DIRECTIVE.match(each.info)):
            each.info, each.code = each.info[directive.end() :], _OPTION_LINES.sub("", each.code)


def _opened_containers(text: str, elements: list[Element]) -> str:
    """Plain Markdown takes what admonitions and directives hold for code. This respells them, and moves no offset."""
    blocks = [each for each in elements if each.kind is ElementKind.CODE_BLOCK]
    changes = []
    for mark in _ADMONITION.finditer(text):
        index = bisect_right(blocks, mark.start(1), key=START)
        if not index or blocks[index - 1].end <= mark.start(1):
            changes.append((mark.start(1), "+   ".ljust(len(mark[1]), "x")))
    for block in blocks:
        if _DIRECTIVE.match(block.info) and (fence := _FENCE.match(text, block.start)):
            # The title goes too, or it would run on into the first sentence.
            changes.append((block.start, " " * len(text[block.start : block.end].partition("\n")[0])))
            closing = text[block.start : block.end].rstrip()
            marks = len(closing) - len(closing.rstrip(fence[1][0]))
            changes += [(block.start + len(closing) - marks, " " * marks)] * (marks >= len(fence[1]))
    pieces, done = [], 0
    for start, new in sorted(changes):
        pieces += [text[done:start], new]
        done = start + len(new)
    return "".join([*pieces, text[done:]])


def _grow(root: Element, events: Iterable[tuple[Any, Any]]) -> list[Element]:
    """Hang the parser's events under the root. There is one for every few words, so the loop does little for each."""
    elements: list[Element] = []
    # Emphasis and the like repeat their parent here, so that they add no level to the tree.
    stack = [root]
    code: list[str] | None = None
    for event, place in events:
        # An event is a name, or a dictionary from its name to its details. So is a tag.
        if type(event) is str:
            continue
        if "Text" in event:
            if code is not None:
                code.append(event["Text"])
        elif "End" in event:
            closed = stack.pop()
            if code is not None:
                closed.code, code = "".join(code), None
        elif "Start" in event:
            element = _opened(event["Start"], place, depth=len(stack))
            if element:
                elements.append(element)
                stack[-1].children.append(element)
                code = [] if element.kind is ElementKind.CODE_BLOCK else None
            stack.append(element or stack[-1])
        elif kind := _INLINE_KINDS.get(*event):
            element = Element(kind, place["start"], place["end"], "", event.get("Code", ""), [])
            elements.append(element)
            stack[-1].children.append(element)
    return elements


def _opened(tag: Any, place: dict[str, int], depth: int) -> Element | None:
    """Every look-up walks down the tree, so what nests without end adds no levels. Its content is still read."""
    name, details = (tag, None) if type(tag) is str else tag.popitem()
    kind = _KINDS.get(name)
    if not kind or (depth > _DEEPEST and kind in _NESTING):
        return None
    return Element(kind, place["start"], place["end"], _info(details) if type(details) is dict else "", "", [])


def _info(details: dict[str, Any]) -> str:
    return str(details.get("Fenced") or details.get("dest_url") or details.get("level", "").removeprefix("H"))


def _count_characters(elements: list[Element], content: bytes) -> None:
    """The parser counts bytes. An element begins and ends beside ASCII, and so never inside a run of other text."""
    runs = list(_NOT_ASCII.finditer(content.translate(_BYTE_ROLES)))
    ends = [run.end() for run in runs]
    surplus = [0, *accumulate(run[0].count(b"c") for run in runs)]
    for each in elements:
        each.start -= surplus[bisect_right(ends, each.start)]
        each.end -= surplus[bisect_right(ends, each.end)]
