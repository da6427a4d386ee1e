"""Comments that hide the findings of a line or a region."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.ignore_comments import ignore_comments, insertions, last_line_meant, spelt
from forensics.errors import did_you_mean
from forensics.findings import Edit, Finding, Location, Problem, Remark, Verdict
from forensics.messages import say
from forensics.review.sources import with_comments

_DIRECTIVES = ("ignore", "ignore-start", "ignore-end")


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


def ignoring(document: Document, at: Location) -> Edit | None:
    """The edit that adds a comment to hide a finding. None where no comment can stand, as in front matter."""
    for offset, new in insertions(document, document.offset(at)):
        line = at.line + (new.count("\n") if offset <= document.offset(at) else 0)
        covers = (each for each in _read_comments(_with(document, offset, new)) if isinstance(each, Ignore))
        if any(each.at.line <= line <= each.last_line for each in covers):
            return Edit(document.location(offset), "", new)
    return None


def _with(document: Document, offset: int, new: str) -> Document:
    saved = document.as_saved.text[:offset] + new + document.as_saved.text[offset:]
    if document.saved is None:
        return replace(document, text=saved)
    return with_comments(document.path, saved, document.encoding)


def _can_be_hidden(finding: Finding) -> bool:
    return finding.verdict is not Verdict.HOLDS or finding.reread


def _read_comments(document: Document) -> Iterator[Ignore | Problem]:
    opened: Location | None = None
    for comment in ignore_comments(document):
        at, directive = document.location(comment.start()), comment[1].rstrip("-")
        if directive == "ignore":
            yield Ignore(at, last_line_meant(document, comment))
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
        yield _problem(opened, "ignore-start is never closed", f"end the region with {spelt(document, 'ignore-end')}")


def _problem(at: Location, message: str, hint: str) -> Problem:
    return Problem(at.path, f"{at.path}:{at.line}: {message}", hint)
