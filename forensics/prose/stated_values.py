"""The constants and defaults that a document states, in sentences, tables and lists of parameters."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import START, ElementKind
from forensics.documents.tables import Table, tables
from forensics.prose.filenames import Token
from forensics.prose.passages import passage_at, sentence_around
from forensics.prose.regions import Style, regions

_VALUE = (
    r"\**(?:(?P<ticks>`{1,2})(?P<code>[^`\n]{1,120})(?P=ticks)|(?P<plain>-?\d+(?:,\d{3})*(?:\.\d+)?(?![\d_]|[.,:/-]\d)"
    r"""|(?:[Tt]rue|[Ff]alse|None|null)\b|"[^"\n]{1,120}"))\**"""
    r"(?: ?(?P<unit>(?!times|hundred|thousand|billion|or\b|to\b|x\b)[A-Za-z]{1,12}\b|毫秒|秒|分钟|小时|天|字节|%))?+"
    # The value does not go on, as in "3 * 1024", "3 or 4" and "2 to 8".
    r"(?! ?(?:[*×/+~^–-] ?[\d`]|[或到至倍百千万亿]|x\b|hundred|thousand|billion)|-[a-z]| (?:or|to) [\d`]| times [^.])"
)
_DEFAULT = re.compile(
    rf"(?:[Dd]efault(?:s to| value is| value[*]*:| is|s?[*]*:| of| ?=|)|默认值?[*]*(?:为|是|[:：])?)[* ]*\s?{_VALUE}",
    re.ASCII,
)
_NAME = r"(?:[\w.]+(?:\.|::))?(--[a-z][\w.-]*|[A-Za-z_][\w-]{2,})"
_CONSTANT = re.compile(
    r"(?<![\w-])(?P<name>[A-Z][A-Z\d]*+_[A-Z\d_]++|k[A-Z]\w++|[A-Z][A-Z\d]{2,}+(?=`)|[a-zA-Z][a-z]++[A-Z]\w++(?=`))`*\**"
    rf"(?: is(?: currently| now| set to)? | = | equals | ?(?:的值)?(?:为|是|等于) ?"
    rf"| ?[(（](?:currently |= ?)?(?=[^()（）]{{1,20}}[)）])){_VALUE}",
    re.ASCII,
)
_SUBJECT = re.compile(
    rf"`(?:-\w, )?{_NAME}(?:\(\)|[ =][^`\n]{{1,30}})?`|\*\*{_NAME}\*\*|(?<![\w`])([A-Z]+_[A-Z\d_]+)\b", re.ASCII
)
_LEADING = re.compile(
    rf"[-*+#|\s]*(?::param (?:\w+ )?)?[`*]*(?:-\w, )?{_NAME}(?:\(\)|[ =][^`\n]*`)?[`*]*\s*(?:[:：(（|—–-]|$)", re.ASCII
)
_CELL = re.compile(_VALUE, re.ASCII)
_VALUE_COLUMN = re.compile(r"(?i)(?:default(?: value)?|value|默认值?|缺省值|值)")
_CONDITION = re.compile(
    r"(?i)\b(?:if|when(?:ever)?|unless|once|set(?:ting)?|with|e\.g|example|suppose|assum\w+|say|until|while)\b"
    r"|如果|若|当(?!前)|假[设如]|设置|配置|例如|比如|(?<![小超])时(?!间)"
)
# As in "`true` on Linux" and "`true` (eager) / `false` (lazy)".
_ONE_CASE = re.compile(r"[`*]* (?:(?:when|if|unless|on) |\([^()]*\)(?: /|,) `)")
# A clause that is about the constant itself, and not about its minimum, its half or its value in tests.
_OPENS_CLAUSE = re.compile(
    r"(?i)(?:^|[,;:|，；：]|\b(?:and|as|because|but|since|so|that)\b|因[为此])\W*+"
    r"(?:(?:the )?constant |the |常量|目前|当前)?\W*+$"
)
_ENDS_CLAUSE = re.compile(r"\W*$|[`* ]*(?:[,;|(，；（]|(?:and|by default|now|today)\b)")
_LABEL_REACH = 600


class StatedValue(NamedTuple):
    # As written, without its backticks and any unit that stands outside them.
    token: Token
    unit: str
    # What it may be the value of, likeliest first.
    subjects: tuple[str, ...]
    # Whether the text leaves no doubt that it is the first subject's, in every use.
    is_plain: bool
    # The names in the heading above it, one of which may be the function that has the parameter.
    owners: tuple[str, ...] = ()


def stated_values(document: Document) -> list[StatedValue]:
    with_column = [(table, column) for table in tables(document) if (column := _value_column(table))]
    # Where a table has a column for the default, what its other cells say is about special cases.
    said = [
        each for each in _defaults(document) if not any(t.start <= each.token.offset < t.end for t, _ in with_column)
    ]
    listed = [each for table, column in with_column for each in _in_table(document.text, table, column)]
    found = {each.token: each for each in (*_constants(document), *said, *listed)}
    hidden = (ElementKind.CODE_BLOCK, ElementKind.STRUCK, ElementKind.FRONT_MATTER, ElementKind.HTML)
    shown = (
        each for each in found.values() if all(e.kind not in hidden for e in document.enclosing(each.token.offset))
    )
    return [each._replace(owners=_owners(document, each.token.offset)) for each in shown if each.subjects]


def _stated(found: re.Match[str], subjects: list[str], is_plain: bool) -> StatedValue:
    group = "code" if found["code"] else "plain"
    return StatedValue(
        Token(found.start(group), found[group]), found["unit"] or "", tuple(dict.fromkeys(subjects)), is_plain
    )


def _sentence(document: Document, start: int, end: int) -> tuple[int, int]:
    return sentence_around(document.text, passage_at(document, start), start, end)


def _constants(document: Document) -> Iterator[StatedValue]:
    text, blocks = document.text, [each for each in regions(document) if each.style is Style.BLOCK]
    for start, end in zip(
        [0, *(each.end for each in blocks)], [*(each.start for each in blocks), len(text)], strict=True
    ):
        for found in _CONSTANT.finditer(text, start, end):
            first, last = _sentence(document, *found.span())
            if not _CONDITION.search(text[first : found.start()] + text[found.end() : min(last, found.end() + 3)]):
                # With an equals sign it may be how to set it, and in brackets anything.
                is_plain = not re.search(r"[=(（]", text[found.end("name") : found.end()])
                is_clause = _OPENS_CLAUSE.search(text[first : found.start()]) and _ENDS_CLAUSE.match(
                    text[found.end() : last]
                )
                yield _stated(found, [found["name"]], is_plain and bool(is_clause) and last - found.end() < 40)


def _defaults(document: Document) -> Iterator[StatedValue]:
    text = document.text
    for found in _DEFAULT.finditer(text):
        if _ONE_CASE.match(text, found.end("code" if found["code"] else "plain")):
            continue
        passage, (first, last) = passage_at(document, found.start()), _sentence(document, *found.span())
        named = [each[each.lastindex or 0] for each in _SUBJECT.finditer(text, first, found.start())]
        holders = (passage.holder, *(each for each in reversed(passage.chain) if each.kind is ElementKind.ITEM))
        leads = (_LEADING.match(text, each.start, found.start()) for each in holders)
        subjects = [
            *named[-1:],
            *(each[1] for each in leads if each and each.end() <= found.start()),
            *_label(document, found.start()),
        ]
        is_alone = found.start() - passage.start < 4 and passage.end - found.end() < 3
        is_plain = (is_alone or (len(named) == 1 and found.start() - first < 60)) and last - found.end() < 3
        yield _stated(found, subjects, is_plain and not _CONDITION.search(text[first : found.start()]))


def _label(document: Document, offset: int) -> list[str]:
    """The name that a directive around an offset describes, or that is all of the heading just above."""
    directives = [each for each in document.enclosing(offset) if each.kind is ElementKind.DIRECTIVE]
    titles = [each.info.partition(" ")[2] for each in reversed(directives)] + [_heading(document, offset, _LABEL_REACH)]
    return [found[1] for title in titles if (found := _LEADING.fullmatch(title))][:1]


def _heading(document: Document, offset: int, reach: float = float("inf")) -> str:
    headings = list(document.elements(ElementKind.HEADING))
    above = headings[: bisect_left(headings, offset, key=START)][-1:]
    return document.source(above[0]).strip() if above and offset - above[0].end < reach else ""


def _owners(document: Document, offset: int) -> tuple[str, ...]:
    directives = (each.info for each in document.enclosing(offset) if each.kind is ElementKind.DIRECTIVE)
    return tuple(re.findall(r"\w+", " ".join([_heading(document, offset), document.sentence(offset), *directives])))


def _value_column(table: Table) -> int:
    """0 if it has none, or several."""
    columns = [index for index, title in enumerate(table.header) if _VALUE_COLUMN.fullmatch(title.text)]
    return columns[0] if len(columns) == 1 else 0


def _in_table(text: str, table: Table, column: int) -> Iterator[StatedValue]:
    is_default = table.header[column].text.lower() not in ("value", "值")
    for row in table.rows:
        name, cell = _LEADING.fullmatch(row[0].text), row[column]
        if name and (found := _CELL.fullmatch(text, cell.start, cell.end)):
            yield _stated(found, [name[1]], is_default)
