"""Which places in a document tell of the past, and so must not be brought up to date.

A date alone does not make one: plans and designs carry dates, and their owners keep them current.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePosixPath

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.prose.passages import passage_at, sentence_around

_TOP_CHARACTERS = 600
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR = r"(?:19|20)\d\d"
_DATE = (
    rf"(?<!\d)(?:{_YEAR}(?:[-/._ ]\d\d?[-/._ ]\d\d?|-[01]\d|[01]\d[0-3]\d| ?年 ?\d\d?(?= ?月))(?!\d)|"
    rf"\b{_MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?{_YEAR})"
)
_VERSION = r"(?<![\w.])v?\d+\.\d+"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE | re.ASCII)


_DATED = _pattern(_DATE)
_DATE_FIELD = _pattern(rf"^[-*>|:\s]*(?:date|when|occurred|日期|(?:发生|故障)?时间)[*|:：\"'\s]+.{{0,20}}?{_DATE}")
_RELEASE = _pattern(rf"{_VERSION}|{_DATE}")
_UNRELEASED = _pattern(r"\b(?:unreleased|upcoming|next|in development|tbd)\b|[.-]dev\d*\b|未发布|待发布|开发中")
_CHANGELOG = _pattern(
    r"\bchange ?logs?\b|\brelease (?:notes?|history)\b|\b(?:version|revision) history\b|\bwhat'?s ?new\b|"
    r"(?:^|/)\W*(?:changes|history|news|releases)\W*(?:/|$)|(?:更新|变更|修订|版本)(?:日志|记录|历史)|发[布行]说明"
)
# A heading such as "[1.2.0] - 2025-03-01", or the day of an entry in a log.
_ENTRY = _pattern(rf"\A\W*(?:(?:version |release )?{_VERSION}\S*\W+)?{_DATE}")
_POST_MORTEM = _pattern(r"\bpost ?-?mortems?\b|\bincident (?:report|review)s?\b|复盘|(?:事故|故障)报告")
# What stands in such a folder was written after the event, with a date or without.
_RECORDS_FOLDER = _pattern(r"(?:^|/)(?:post ?mortems?|retrospectives|reflections|复盘)/(?!(?:readme|index)$)")
_ACCOUNT = _pattern(
    r"\b(?:incident|outage|retro(?:spective)?|rca|investigation|audit|review|report|minutes|meeting|journal|diary|"
    r"progress|worklog|blog|post)s?\b|事故|故障|纪要|[周日月]报|报告|排查|评审|审计"
)
_LIVING = _pattern(
    r"\b(?:template|guide(?:line)?|how to|process|policy|checklist|runbook|playbook|plan|design|spec|requirement|"
    r"updated|revised)s?\b|模板|指南|流程|规范|计划|设计|更新于"
)
_THEN = _pattern(
    rf"\bat (?:the|that) time(?=,| of the (?:incident|outage))|\bback then\b|\A\W*(?:as of|on) {_DATE}|当时|彼时"
)


def is_past(document: Document, offset: int) -> bool:
    """Whether an offset lies in a released section of a changelog, a dated record, or a sentence about back then."""
    starts, answers = _sections(document)
    if answers[bisect_right(starts, offset) - 1]:
        return True
    start, end = sentence_around(document.text, passage_at(document, offset), offset, offset)
    return bool(_THEN.search(document.text[start:end]))


@lru_cache(maxsize=2)
def _sections(document: Document) -> tuple[list[int], list[bool]]:
    """Where each section starts, and whether it tells of the past."""
    headings = [(each, document.source(each).strip("#=-~ \n")) for each in document.elements(ElementKind.HEADING)]
    path = re.sub(r"[-_]", " ", str(PurePosixPath(document.path).with_suffix(""))) if document.is_file else ""
    if _is_record(path, headings[0][1] if headings else "", document.text[:_TOP_CHARACTERS]):
        return [0], [True]
    # A folder of release notes has a file for each release.
    starts, answers = [0], [bool(_CHANGELOG.search(path) and _RELEASE.search(path.rpartition("/")[2]))]
    above: dict[int, str] = {}
    for heading, title in headings:
        level = int(heading.info)
        above = {other: text for other, text in above.items() if other < level} | {level: title}
        starts.append(heading.start)
        answers.append(answers[0] or _is_past_section(path, above.values()))
    return starts, answers


def _is_record(path: str, title: str, top: str) -> bool:
    name = path.rpartition("/")[2]
    if _LIVING.search(f"{name}\n{title}") or (_LIVING.search(path) and not _ACCOUNT.search(f"{name}\n{title}")):
        return False
    if _POST_MORTEM.search(f"{name}\n{title}") or _RECORDS_FOLDER.search(path):
        return True
    names = f"{path}\n{title}"
    is_dated = _DATED.search(names) or _DATE_FIELD.search(top)
    return bool(is_dated and (_ACCOUNT.search(names) or _POST_MORTEM.search(path)))


def _is_past_section(path: str, titles: Iterable[str]) -> bool:
    """`titles` are the headings, outermost first."""
    in_changelog = bool(_CHANGELOG.search(path))
    for title in titles:
        in_changelog = in_changelog or bool(_CHANGELOG.search(title))
        if _UNRELEASED.search(title) and in_changelog:
            return False
        if in_changelog and _RELEASE.search(title):
            return True
        if not _LIVING.search(title) and (_ENTRY.match(title) or (_ACCOUNT.search(title) and _DATED.search(title))):
            return True
    return False
