"""Comments that hide the findings of a line or a region."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.errors import did_you_mean
from forensics.findings import Finding, Location, Problem, Remark, Verdict
from forensics.messages import say

_WORDS = r"\s{0,9}forensics\s{0,9}[:：]\s{0,9}([\w-]{0,30})(?s:(?!<!--|\{/\*).){0,500}?"
_HTML_COMMENT = rf"<!--{_WORDS}-->"
# MDX refuses HTML's comments, and has its own.
_MDX_COMMENT = rf"(?:<!--|\{{/\*){_WORDS}(?:-->|\*/\}})"
_DIRECTIVES = ("ignore", "ignore-start", "ignore-end")
_NOT_BLANK = re.compile(r"[^\s>]")


class Ignore(NamedTuple):
    at: Location
    last_line: int


class Sifted(NamedTuple):
    findings: list[Finding]
    ignored: int
    notices: list[Remark | Problem]


def apply_ignores(documents: Sequence[Document], findings: Sequence[Finding]) -> Sifted:
    """Drop the findings that comments cover, and name each comment that hides nothing."""
    lines_to_hide: dict[str, set[int]] = defaultdict(set)
    for finding in filter(_can_be_hidden, findings):
        lines_to_hide[finding.at.path].add(finding.at.line)
    hidden: set[tuple[str, int]] = set()
    notices: list[Remark | Problem] = []
    for document in documents:
        lines = sorted(lines_to_hide[document.path])
        for item in _read_comments(document):
            if isinstance(item, Problem):
                notices.append(item)
            elif covered := lines[bisect_left(lines, item.at.line) : bisect_right(lines, item.last_line)]:
                hidden.update((document.path, line) for line in covered)
            else:
                notices.append(Remark("unused-ignore", say("this ignore comment hides nothing; remove it"), item.at))
    kept = [each for each in findings if not ((each.at.path, each.at.line) in hidden and _can_be_hidden(each))]
    return Sifted(kept, len(findings) - len(kept), notices)


def _can_be_hidden(finding: Finding) -> bool:
    return finding.verdict is not Verdict.HOLDS or finding.reread


def _read_comments(document: Document) -> Iterator[Ignore | Problem]:
    opened: Location | None = None
    pattern = _MDX_COMMENT if document.path.lower().endswith(".mdx") else _HTML_COMMENT
    for comment in re.finditer(pattern, document.text):
        if document.enclosing(comment.start())[-1].kind in (ElementKind.CODE, ElementKind.CODE_BLOCK):
            continue
        at, directive = document.location(comment.start()), comment[1].rstrip("-")
        if directive == "ignore":
            yield Ignore(at, _last_line_meant(document, comment))
        elif directive == "ignore-start" and not opened:
            opened = at
        elif directive == "ignore-end" and opened:
            yield Ignore(opened, at.line)
            opened = None
        elif directive in _DIRECTIVES:
            yield _problem(at, f"{directive} is out of turn", "each ignore-start needs one ignore-end after it")
        else:
            yield _problem(at, f"unknown comment `forensics: {directive}`", did_you_mean(directive, _DIRECTIVES))
    if opened:
        yield _problem(opened, "ignore-start is never closed", "end the region with <!-- forensics: ignore-end -->")


def _last_line_meant(document: Document, comment: re.Match[str]) -> int:
    """The comment's own line or, when it stands alone, the next. A fence can hold no comment, so it counts as one."""
    at, text = document.location(comment.start()), document.text
    before = _NOT_BLANK.search(text, document.line_starts[at.line - 1], comment.start())
    after = _NOT_BLANK.search(text, comment.end())
    if before or not after:
        return at.line
    block = document.enclosing(after.start())[-1]
    last = block.end - 1 if block.kind is ElementKind.CODE_BLOCK else after.start()
    return document.location(last).line


def _problem(at: Location, message: str, hint: str) -> Problem:
    return Problem(at.path, f"{at.path}:{at.line}: {message}", hint)
