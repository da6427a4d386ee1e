"""Finds what a document says of commits: their dates, authors and order, and what they introduced."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from forensics.prose.filenames import HEX_RUN
from forensics.rules.description.prose import Sentence


class Event(Enum):
    """What a date is the date of."""

    MADE = auto()
    # The commit was made, or was merged.
    ARRIVED = auto()
    # Anything that happened once the commit was there, such as a push or a release.
    LATER = auto()


@dataclass(frozen=True)
class Statement:
    """On its own, that the commit exists."""

    commit: str
    start: int
    end: int


@dataclass(frozen=True)
class Dated(Statement):
    day: date
    event: Event


@dataclass(frozen=True)
class Authored(Statement):
    name: str
    # Whether the words can only be a person's name.
    certain: bool


@dataclass(frozen=True)
class Ordered(Statement):
    later: str
    # Whether the sentence says that `commit` is the earlier in so many words.
    certain: bool = True


@dataclass(frozen=True)
class BroughtName(Statement):
    name: str


@dataclass(frozen=True)
class BroughtBug(Statement):
    """The bug is the one that the described change fixes."""


# The forms below are matched against a sentence in which each id, with its noun, marks and link, is a run of this.
_MASK = "\ue000"
_ID = rf"{_MASK}++"
# In "the revert of A was made by B", it is the revert that was.
_NO_SUBJECT_AFTER = (
    " of ",
    " for ",
    " to ",
    " against ",
    *(verb + gap for verb in ("回退", "回滚", "撤销") for gap in ("", " ")),
)
_SUBJECT = "".join(f"(?<!{words})" for words in (_MASK, *_NO_SUBJECT_AFTER)) + _ID
_WRITTEN_ID = re.compile(
    r"(?P<noun>\b(?:[Tt]he )?(?:(?:merge|squash) )?[Cc]ommit |提交 ?)?"
    r"(?<![\w/.#@=-])\[?(?P<tick>`)?(?P<id>[0-9a-f]{7,40})(?(tick)`|(?![\w/-]|[.:^~][\w./]))(?:\]\([^()\s]*\))?",
    re.ASCII,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(map(str.title, _MONTHS))})[a-z]{{0,6}}"
_DATE = (
    rf"`?(?P<date>\d{{4}}[-/]\d\d?[-/]\d\d?|\d{{4}} ?年 ?\d\d? ?月 ?\d\d? ?日|\d\d? {_MONTH},? \d{{4}}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?, \d{{4}})`?(?!\d| ?(?:[-–~→]|to|至|到) ?\d)"
)
_NAME = r"(?P<name>[^\s\d,，()（）`□\ue000][^,，()（）`□\ue000]{0,40}?)"
_PERSON = r"(?P<name>@[\w-]{1,40}|[A-Z][\w-]{0,40}(?: [A-Z][\w-]{0,40}){0,2})"
_MADE = r"(?:authored|written|committed|made|created|dated)"
_ARRIVED = r"(?i:introduced|added|fixed|removed|came(?: in)?|brought(?: in)?|caused)"
_LANDED = r"(?i:landed|merged|shipped|pushed|released)"
_ASIDE = r"(?: ?[(（][^()（）]{0,200}[)）])?"
_IS = rf"{_ASIDE},? (?:(?:which )?(?:was|is) )?"
_ENDS = r"(?=,? on |,? in |,? and |[,;(（]| \(|$)"
_DATES = [
    (Event.MADE, rf"{_SUBJECT}{_IS}(?:{_MADE} (?:by {_NAME} )?(?:on )?|(?:is|dates) from ){_DATE}"),
    (Event.MADE, rf"{_SUBJECT}{_ASIDE} ?是?(?:(?:提交|创建|写)于|的?(?:提交)?(?:日期|时间)[是为]) ?{_DATE}"),
    (Event.MADE, rf"{_SUBJECT}{_ASIDE} ?是?(?:由 ?{_NAME} ?)?[于在] ?{_DATE} ?(?:提交|创建|编写)"),
    (Event.ARRIVED, rf"\b{_ARRIVED} (?:in|by|with) {_ID}(?:{_ASIDE}(?: by {_NAME})?,? on |, ){_DATE}"),
    (Event.ARRIVED, rf"\b{_ARRIVED} (?:in|by|with) {_ID} \((?:{_NAME}, )?{_DATE}"),
    (Event.ARRIVED, rf"\b{_ARRIVED} on {_DATE},? (?:in|by|with) {_ID}"),
    (Event.ARRIVED, rf"{_ID} ?(?:[于在] ?|[(（](?:{_NAME}[,，] ?)?){_DATE}[)）]? ?中?(?:引入|修复)"),
    (Event.ARRIVED, rf"{_DATE} ?(?:由|的|，由) ?{_ID} ?中?(?:引入|修复)"),
    (Event.ARRIVED, rf"^On {_DATE},? {_ID} {_ARRIVED}\b"),
    (Event.ARRIVED, rf"\bdates from {_ID}(?:, | \(| on | of ){_DATE}"),
    (Event.MADE, rf"^{_ID} (?:of|from|on) {_DATE}"),
    (Event.LATER, rf"{_ID} (?:of|from) {_DATE}"),
    (Event.MADE, rf"^{_ID} ?[(（](?:{_NAME}[,，] ?)?{_DATE}[)）]"),
    (Event.LATER, rf"{_ID} ?[(（](?:{_NAME}[,，] ?)?{_DATE}[)）]"),
    (Event.LATER, rf"(?:{_LANDED} (?:in|as|with) {_ID},? on |{_ID}{_IS}{_LANDED} (?:on )?){_DATE}"),
    (Event.LATER, rf"{_ID} ?[于在] ?{_DATE} ?(?:合入|合并)"),
]
# After one of these, a date may be that of the finding or of the mending.
_OTHER_EVENT = re.compile(r"(?i)\b(?:found|noticed|discovered|saw|hit|reported|reverted|fixed) (?:an?|the|this) ")
_AUTHORS = [
    (True, rf"{_SUBJECT}{_IS}{_MADE} (?:on {_DATE} )?by {_NAME}{_ENDS}"),
    (True, rf"author of {_ID} is {_NAME}{_ENDS}"),
    (True, rf"{_SUBJECT}{_ASIDE} ?是?由 ?{_NAME} ?(?:[于在] ?{_DATE} ?)?(?:提交|编写)"),
    (True, rf"{_SUBJECT} ?(?:的作者[是为]|[(（]作者[:：]?) ?{_NAME}(?=[,，)）]|$)"),
    (False, rf"{_ID},? by {_PERSON}"),
    (False, rf"\b{_ARRIVED} by {_PERSON} in {_ID}"),
    (False, rf"{_ID} ?[(（]{_NAME}[,，] ?{_DATE}[)）]"),
]
_CAME = r"(?:came|comes|landed|(?:was|is) (?:made|committed|merged)|is|was)"
_PRECEDES = rf"(?:precede[sd]|predate[sd]|{_CAME} (?:before|older than|an ancestor of))"
_BEFORE = rf"{_ID}{_ASIDE}(?: {_PRECEDES} | ?[早先]于 ?){_ID}"
_AFTER = rf"{_ID}{_ASIDE}(?: (?:postdate[sd]|{_CAME} (?:after|newer than|a descendant of)) | ?晚于 ?){_ID}"
_BEFORE_IN_CHINESE = rf"{_ID} ?在 ?{_ID} ?之(?P<side>[前后])(?:提交|合入|$)"
_INTRODUCED = r"(?:(?:was |is )?(?:first )?(?:introduced|added|caused|brought(?: in)?)|came(?: in)?) (?:in|by|with)"
_THEN_FIXED = (
    rf"{_INTRODUCED} {_ID}{_ASIDE},? and (?:was )?(?:later )?(?:fixed|reverted) (?:in|by) {_ID}"
    rf"|{_ID}{_ASIDE} ?中?引入[，,]?并?[由在于] ?{_ID} ?中?修复"
)
_CODE = r"`(?P<name>[A-Za-z_][\w:.]{2,80})(?:\(\))?`"
_KIND = r"(?: (?:function|method|class|struct|field|flag|option|constant|macro|helper)| ?(?:函数|方法|字段|宏|类))?"
_NAMES = [
    rf"(?:^|[,;:] )(?:[Tt]he )?{_CODE}{_KIND} (?:was |is )?(?:first )?(?:introduced|added) (?:in|by) {_ID}",
    rf"{_ID}{_ASIDE} (?:introduced|added) (?:the )?{_CODE}{_KIND}(?=,|$)",
    rf"(?:^|[，：]){_CODE}{_KIND} ?是?[由在] ?{_ID}{_ASIDE} ?中?(?:引入|新增)的?(?=[，,]|$)",
    rf"{_ID}{_ASIDE} ?(?:引入|新增)了 ?{_CODE}{_KIND}(?=[，,]|$)",
]
_BUG = r"(?:(?i:the|this) (?:bug|regression|defect|problem|fault))"
_BUG_IN_CHINESE = r"(?:[该此本]|这个)? ?(?:问题|缺陷|[Bb]ug|回归)"
_BUGS = [
    rf"^{_BUG} {_INTRODUCED} {_ID}",
    rf"^(?i:fix(?:es)? (?:an?|the) [\w -]{{0,30}}?(?:bug|regression)) {_INTRODUCED} {_ID}",
    rf"^{_ID}{_ASIDE} (?:introduced|caused) {_BUG}",
    rf"(?:^Fixes: |^Introduced (?:in|by):? |(?<= )Fixes: ){_ID}",
    rf"^{_BUG_IN_CHINESE} ?是?[由在] ?{_ID}{_ASIDE} ?中?(?:[于在] ?{_DATE} ?)?引入",
    rf"^{_ID}{_ASIDE} ?引入了{_BUG_IN_CHINESE}",
]
_NAMES_A_COMMIT = rf"{_INTRODUCED} {_ID}|{_ID} ?中?引入"


def commit_statements(sentence: Sentence, describes_a_fix: bool) -> list[Statement]:
    """Patterns are compiled when first used, since few documents name a commit."""
    written = list(_WRITTEN_ID.finditer(sentence.text)) if HEX_RUN.search(sentence.text) else []
    if not written:
        return []
    masked = _Masked(sentence, written)
    found = [*_dates(masked), *_authors(masked), *_orders(masked), *_names(masked)]
    if describes_a_fix:
        found += (BroughtBug(masked.ids(each)[0], *masked.place(each)) for form in _BUGS for each in masked.find(form))
    # A run of hex digits may be any kind of id, unless the words make it a commit's.
    named = {each for form in masked.find(_NAMES_A_COMMIT) for each in masked.ids(form)}
    said = {each.commit for each in found}
    return found + [
        Statement(each["id"], sentence.start + each.start(), sentence.start + each.end())
        for each in written
        if (each["noun"] or each["id"] in named) and each["id"] not in said
    ]


class _Masked:
    def __init__(self, sentence: Sentence, written: list[re.Match[str]]) -> None:
        self._sentence, self._written, self.has_two_ids = sentence, written, len(written) > 1
        self._text = _WRITTEN_ID.sub(lambda each: _MASK * len(each[0]), sentence.text.replace(_MASK, " "))

    def find(self, form: str) -> Iterator[re.Match[str]]:
        return re.finditer(form, self._text)

    def ids(self, form: re.Match[str]) -> list[str]:
        return [each["id"] for each in self._written if form.start() <= each.start() < form.end()]

    def place(self, form: re.Match[str]) -> tuple[int, int]:
        lead = len(form[0]) - len(form[0].lstrip(",;:，： "))
        return self._sentence.start + form.start() + lead, self._sentence.start + form.end()


def _dates(masked: _Masked) -> Iterator[Dated]:
    """A date is read by the first form that takes it."""
    taken = set()
    for event, form in _DATES if any(masked.find(_DATE)) else ():
        for found in masked.find(form):
            if found.start("date") not in taken:
                taken.add(found.start("date"))
                meant = Event.LATER if _OTHER_EVENT.search(found.string, 0, found.start()) else event
                with suppress(ValueError):
                    yield Dated(masked.ids(found)[0], *masked.place(found), _day(found["date"]), meant)


def _day(written: str) -> date:
    numbers = list(map(int, re.findall(r"\d+", written)))
    if month := re.search(_MONTH, written):
        return date(numbers[1], _MONTHS.index(month[0][:3].lower()) + 1, numbers[0])
    return date(*numbers)


def _authors(masked: _Masked) -> Iterator[Authored]:
    for certain, form in _AUTHORS if any(masked.find(rf"\bby |author of|由|作者|{_DATE}")) else ():
        for found in masked.find(form):
            yield Authored(masked.ids(found)[0], *masked.place(found), found["name"].strip(), certain)


def _orders(masked: _Masked) -> Iterator[Ordered]:
    for form in (_BEFORE, _AFTER, _BEFORE_IN_CHINESE, _THEN_FIXED) if masked.has_two_ids else ():
        for found in masked.find(form):
            first, *_, last = masked.ids(found)
            if form is _AFTER or found.groupdict().get("side") == "后":
                first, last = last, first
            # In `the test added in A predates B`, it is the test that does.
            is_subject = form is _THEN_FIXED or not re.search(r"[A-Za-z] \Z", found.string[: found.start()])
            yield Ordered(first, *masked.place(found), last, is_subject)


def _names(masked: _Masked) -> Iterator[BroughtName]:
    for form in _NAMES if any(masked.find("introduced|added|引入|新增")) else ():
        for found in masked.find(form):
            yield BroughtName(masked.ids(found)[0], *masked.place(found), found["name"])
