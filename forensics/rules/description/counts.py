"""Finds a description's counts of files, hunks and lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from forensics.prose.numbers import COUNT, count_from
from forensics.rules.description.prose import PATH, THIS_CHANGE, Sentence, bare


class Measure(Enum):
    FILES = auto()
    NEW_FILES = auto()
    DELETED_FILES = auto()
    HUNKS = auto()
    # Lines added and lines removed, stated together.
    BALANCE = auto()
    ADDED = auto()
    REMOVED = auto()
    NET = auto()
    LENGTH = auto()


@dataclass(frozen=True)
class Count:
    measure: Measure
    values: tuple[int, ...]
    start: int
    end: int
    # The file that it is about. None stands for the whole change.
    path: str | None
    # Whether the sentence leaves no doubt what was counted. If it does leave some, the count can only be confirmed.
    certain: bool
    approximate: bool


_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?![.,]?\d)"
_N = rf"(?:[~≈约] ?|about |roughly )?(?<![a-z\d_.,/#第每同另这那某十百–-])({COUNT})"
_ONLY = r"(?:(?:only|just|exactly|a total of|a) )*"
_ZH = r"了? *(?:仅|共|以下|如下)? *"
_LINES = r"(?: lines?\b| ?行)"
_FILES = r"(?: files?\b| ?个? ?文件(?![夹名头]))"
_MINUS = "[-−–]"

# Earlier forms take their text first.
_FORMS = [
    (measure, re.compile(pattern, re.IGNORECASE | re.ASCII))
    for measure, pattern in (
        (Measure.BALANCE, rf"(?<![\w+])\+({_DIGITS}){_LINES}? ?[/,，、]? ?{_MINUS}({_DIGITS})(?![\w%]){_LINES}?"),
        (Measure.BALANCE, rf"(?<![\w-]){_MINUS}(?P<removed>{_DIGITS}) ?[/,，]? ?\+({_DIGITS})(?![\w%]){_LINES}?"),
        (Measure.NET, rf"(?:\bnet(?: change| of)?:?|净(?:行数|变化)[:：为]?) *([-−+]{_DIGITS})(?!%){_LINES}?"),
        (Measure.NET, rf"净增加? *{_N} ?行"),
        (Measure.ADDED, rf"(?:\b(?:adds|added|adding|add|inserts) {_ONLY}|(?:新增|增加|添加|增){_ZH}){_N}{_LINES}"),
        (Measure.ADDED, rf"{_N}(?: insertions?\b(?:\(\+\))?| lines? added\b| ?行(?:新增|增加?))"),
        (Measure.REMOVED, rf"(?:\b(?:remov|delet)(?:es|ed|ing|e) {_ONLY}|(?:删除|删去|移除|删){_ZH}){_N}{_LINES}"),
        (Measure.REMOVED, rf"{_N}(?: deletions?\b(?:\(-\))?| lines? (?:removed|deleted)\b| ?行删除?)"),
        (Measure.ADDED, rf"(?<![\w+])\+({_DIGITS}){_LINES}"),
        (Measure.REMOVED, rf"(?<![\w-]){_MINUS}({_DIGITS}){_LINES}"),
        (Measure.HUNKS, rf"{_N}(?:[ -]hunks?\b| ?[个处] ?hunk)"),
        (Measure.NEW_FILES, rf"(?:\b(?:adds|added|add|creates) {_ONLY}|(?:新增|添加){_ZH}){_N}(?: new)?{_FILES}"),
        (Measure.NEW_FILES, rf"{_N}(?: new files?\b| files? added\b| ?个新文件)"),
        (Measure.DELETED_FILES, rf"(?:\b(?:remov|delet)e[sd]? {_ONLY}|(?:删除|移除){_ZH}){_N}{_FILES}"),
        (Measure.DELETED_FILES, rf"{_N} files? (?:removed|deleted)\b"),
        (Measure.FILES, rf"{_N}{_FILES}(?: (?:changed|modified|touched)\b)?"),
        (Measure.LENGTH, rf"(?<=[(（]){_N}{_LINES}(?=[)）,，])"),
    )
]
_HINT = re.compile(r"file|line|hunk|insertion|deletion|文件|行|\+\d", re.IGNORECASE)
_TOUCHES = re.compile(
    rf"(?:\b(?:chang(?:e[sd]?|ing)|touch(?:e[sd]|ing)?|modif(?:y|ie[sd]|ying)|edits|spans|affects) {_ONLY}"
    rf"|(?:涉及|修改|改动|变更|更新|改|共计?){_ZH}[:：]? *)\Z",
    re.IGNORECASE | re.ASCII,
)
_WHOLE = re.compile(
    rf"{THIS_CHANGE}|(?:改动|变更|修改)(?:范围|规模|统计|量)|全部改动|^(?:改动|变更|修改)?(?:共|总共|总计|合计)"
    r"|(?i:^(?:net(?: change| diff)?|total|diff(?:stat)?|overall)\s*:|^in (?:all|total)\b)"
)
_IT = re.compile(r"It |它")
_NARROWED_BEFORE = re.compile(
    r"(?i:\b(?:of which|of them|of these|including|each|per|plus|at least|at most|up to|over|than|not|under)\b)"
    r"|其中|每|各|另|超过|至少|不到|目录[下中]|[侧中下] ?[新增删除修改]{0,2} ?\Z"
)
# In `this PR lets the tool delete 5 files`, the count is of what the program does.
_OTHER_DOING = re.compile(
    r"(?i:\b(?:when(?:ever)?|where|which|that|makes|lets|allows)\b|n['’]t\b)[^:;(]{0,100}+\Z"
    r"|(?:支持|允许|会|没有|[不未])[^，：（(]{0,40}+\Z"
)
# Hunks and a bare `+3/-7` have no verb of their own. After `skips` or `to` they are not the change's size.
_OTHER_VERB = re.compile(
    r"\b(?!(?:is|are|was|has|have|contains|spans|touches|of|in|across|as|at|and|a|only|just|exactly|total|net|diff|"
    r"files?|lines?|changed?) )[a-z]+ \Z"
)
_APPROXIMATE = re.compile(r"[~≈约]|about|roughly")
_SAYS_CHANGED = ("changed", "modified", "touched")
_FILE_MEASURES = (Measure.FILES, Measure.NEW_FILES, Measure.DELETED_FILES)
_Found = list[tuple[Measure, re.Match[str]]]
# As in `87 lines of tests` and `3 files under docs`. The end of a clause, or another count, leaves it whole.
_UNQUALIFIED = re.compile(
    r" *(?:$|[,，、:：.(（)）|/+—]|and\b|with\b|in (?:all|total|one|a single|\d)|across\b|代码(?:$|[,，、]))"
)
_PATH = re.compile(PATH)
_BESIDE = re.compile(r"[\s(（|:：,，—]*(?:(?i:new(?: file)?|新增|新文件)[,，:： ]*)?")
_IN_FILE = re.compile(rf" (?:in|to|from) ({PATH})")
_LIST_OF_COUNTS = re.compile(r"(?:[\s,，、/(（)）+:：—]|and|across|in|with)*")


def counts(sentence: Sentence, previous: Sentence | None) -> Iterator[Count]:
    text = sentence.text
    found = _matches(text) if _HINT.search(text) else []
    # `It adds 2 lines` carries on from `The fix is one hunk`.
    carried = bool(previous and _IT.match(text) and re.match(THIS_CHANGE, previous.text))
    is_summary = _is_summary(sentence, found)
    for measure, match in found:
        start, end = match.span()
        path, beside = (None, False) if measure in _FILE_MEASURES else _subject(text, match, found)
        whole = carried or is_summary or _speaks_of_the_whole(sentence, start)
        # Files are counted for many reasons, and so are lines in brackets and net figures.
        is_of_change = {
            Measure.FILES: _says_touched(match) or is_summary or (whole and len(found) > 1),
            Measure.LENGTH: beside,
            Measure.NET: whole or "line" in text or "行" in text,
        }
        if is_of_change.get(measure, True):
            # Hunks beside a file's name are as often a merge's conflicts.
            is_placed = whole or (beside and measure is not Measure.HUNKS)
            certain = is_placed and not (_is_narrowed(sentence, match, found) or _is_another_doing(measure, match))
            approximate = bool(_APPROXIMATE.search(match[0]))
            span = sentence.start + start, sentence.start + end
            yield Count(measure, _values(match), *span, path, certain, approximate)


def _speaks_of_the_whole(sentence: Sentence, offset: int) -> bool:
    """In an item of a list, `共` sums up only that item."""
    return bool(_WHOLE.search(sentence.text, 0, offset + 2)) and not (sentence.is_item and sentence.text[0] == "共")


def _says_touched(count: re.Match[str]) -> bool:
    before = _TOUCHES.search(count.string, max(0, count.start() - 30), count.start())
    return bool(before) or count[0].endswith(_SAYS_CHANGED)


def _is_narrowed(sentence: Sentence, count: re.Match[str], found: _Found) -> bool:
    """Whether the words around a count make it one of a part of the change, or of another change."""
    text, (start, end) = sentence.text, count.span()
    before_another = any(end <= other.start() <= end + 1 for _, other in found)
    ends_there = before_another or _UNQUALIFIED.match(text, end) or _IN_FILE.match(text, end)
    return not ends_there or sentence.is_about_elsewhere(start) or bool(_NARROWED_BEFORE.search(text, 0, start))


def _is_another_doing(measure: Measure, count: re.Match[str]) -> bool:
    before = count.string[: count.start()]
    is_verbless = measure is Measure.HUNKS or (measure is Measure.BALANCE and count[0][-1].isdigit())
    return bool(_OTHER_DOING.search(before) or (is_verbless and _OTHER_VERB.search(before)))


def _matches(text: str) -> _Found:
    found: _Found = []
    for measure, form in _FORMS:
        for match in form.finditer(text):
            if all(match.end() <= other.start() or other.end() <= match.start() for _, other in found):
                found.append((measure, match))
    return sorted(found, key=lambda item: item[1].start())


def _values(match: re.Match[str]) -> tuple[int, ...]:
    values = tuple(map(count_from, match.groups()))
    return values[::-1] if "removed" in match.re.groupindex else values


def _is_summary(sentence: Sentence, found: _Found) -> bool:
    """A sentence of nothing but counts, such as `3 files, +40 −2`, is the change's statistics."""
    edges = [0, *(edge for _, match in found for edge in match.span()), len(sentence.text)]
    gaps = (sentence.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    says_enough = len(found) > 1 or any(match[0].endswith("changed") for _, match in found)
    return says_enough and not sentence.is_item and all(map(_LIST_OF_COUNTS.fullmatch, gaps))


def _subject(text: str, match: re.Match[str], found: _Found) -> tuple[str | None, bool]:
    """The file that a count of lines is about, and whether it stands right beside the count."""
    if after := _IN_FILE.match(text, match.end()):
        return bare(after[1]), False
    paths = list(_PATH.finditer(text, 0, match.start()))
    # In `fixes a.c and others: 3 files, +9 −2`, the lines go with the files.
    if not paths or any(kind in _FILE_MEASURES and paths[-1].end() <= m.start() < match.start() for kind, m in found):
        return None, False
    listed = len(paths) > 1 and re.fullmatch(r" ?(?:[、+/&和与]|,? and) ?", text[paths[-2].end() : paths[-1].start()])
    gap = text[paths[-1].end() : match.start()]
    return bare(paths[-1][0]), bool(_BESIDE.fullmatch(gap)) and not listed and not match[0][0].isalpha()
