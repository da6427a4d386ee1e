"""Comments that hide the findings of a line or a region."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import Kind
from forensics.errors import did_you_mean
from forensics.findings import Finding, Location, Problem, Remark, Verdict
from forensics.messages import say

_COMMENT = re.compile(r"<!--\s{0,9}forensics\s{0,9}[:：]\s{0,9}([\w-]{0,30})[^>]{0,500}?-->")
_DIRECTIVES = ("ignore", "ignore-start", "ignore-end")
_NOT_BLANK = re.compile(r"[^\s>]")


class Ignore(NamedTuple):
    at: Location
    lines: range


class Sifted(NamedTuple):
    findings: list[Finding]
    ignored: int
    notices: list[Remark | Problem]


def apply_ignores(documents: Sequence[Document], findings: Sequence[Finding]) -> Sifted:
    """Drop the findings that comments cover, and name each comment that hides nothing."""
    covering: dict[tuple[str, int], list[Ignore]] = defaultdict(list)
    ignores: list[Ignore] = []
    notices: list[Remark | Problem] = []
    for document in documents:
        for item in _read_comments(document):
            if isinstance(item, Problem):
                notices.append(item)
                continue
            ignores.append(item)
            for line in item.lines:
                covering[document.path, line].append(item)

    kept, used = [], set()
    for finding in findings:
        hiding = covering.get((finding.at.path, finding.at.line))
        if hiding and (finding.verdict is not Verdict.HOLDS or finding.reread):
            used.update(hiding)
        else:
            kept.append(finding)
    unused = say("this ignore comment hides nothing; remove it")
    notices += [Remark("unused-ignore", unused, ignore.at) for ignore in ignores if ignore not in used]
    return Sifted(kept, len(findings) - len(kept), notices)


def _read_comments(document: Document) -> Iterator[Ignore | Problem]:
    opened: Location | None = None
    for comment in _COMMENT.finditer(document.text):
        if document.enclosing(comment.start())[-1].kind in (Kind.CODE, Kind.CODE_BLOCK):
            continue
        at, directive = document.location(comment.start()), comment[1].rstrip("-")
        if directive == "ignore":
            yield Ignore(at, _lines_meant(document, comment))
        elif directive == "ignore-start" and not opened:
            opened = at
        elif directive == "ignore-end" and opened:
            yield Ignore(opened, range(opened.line, at.line + 1))
            opened = None
        elif directive in _DIRECTIVES:
            yield _problem(at, f"{directive} is out of turn", "each ignore-start needs one ignore-end after it")
        else:
            yield _problem(at, f"unknown comment `forensics: {directive}`", did_you_mean(directive, _DIRECTIVES))
    if opened:
        yield _problem(opened, "ignore-start is never closed", "end the region with <!-- forensics: ignore-end -->")


def _lines_meant(document: Document, comment: re.Match[str]) -> range:
    """The comment's own line or, when it stands alone, the next. A fence can hold no comment, so it counts as one."""
    at, text = document.location(comment.start()), document.text
    before = _NOT_BLANK.search(text, document.line_starts[at.line - 1], comment.start())
    after = _NOT_BLANK.search(text, comment.end())
    if before or not after:
        return range(at.line, at.line + 1)
    block = document.enclosing(after.start())[-1]
    last = block.end - 1 if block.kind is Kind.CODE_BLOCK else after.start()
    return range(at.line, document.location(last).line + 1)


def _problem(at: Location, message: str, hint: str) -> Problem:
    return Problem(at.path, f"{at.path}:{at.line}: {message}", hint)
