"""The commit in which a hazard first appears, found by scanning earlier versions of its kernel."""

import posixpath
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache

from forensics.findings import Finding
from forensics.investigate.code import Code, read_text
from forensics.investigate.model import Scan
from forensics.investigate.origin.blame import Version
from forensics.investigate.origin.log import LOG
from forensics.snapshots.commit import Commit


def first_appearance(old: Commit, hazard: Finding, scan: Scan) -> Version | None:
    """A commit that has the hazard while no parent does. Renames of its file are followed."""
    repository, wanted = old.repository, _identity(old, hazard)
    names = repository.text(*LOG, "--follow", "--format=", "--name-only", "-z", old.id, "--", hazard.at.path)
    paths = list(dict.fromkeys([hazard.at.path, *filter(None, names.split("\0"))]))
    folders = [posixpath.dirname(posixpath.dirname(path)) or "." for path in paths]

    @cache
    def path_with_hazard(commit: str) -> str | None:
        then = Commit(repository, commit)
        path = next((path for path in paths if path in then.files), None)
        return path if path and any(_identity(then, each) == wanted for each in scan(then, [path])) else None

    tip: str | None = old.id
    while tip:
        edits = repository.text("rev-list", "--first-parent", tip, "--", *folders).split()
        if not (first := _oldest(edits, lambda commit: bool(path_with_hazard(commit)))):
            return None
        merged = repository.text("rev-parse", f"{first}^@").split()[1:]
        tip = next(filter(path_with_hazard, merged), None)
    return Version(first, path) if first and (path := path_with_hazard(first)) else None


def instruction_of(hazard: Finding) -> str:
    """`Cast` for `AscendC::Cast<float>(...)`."""
    return hazard.stated.partition("(")[0].partition("<")[0].rpartition("::")[2].strip()


def _oldest(commits: Sequence[str], has: Callable[[str], bool]) -> str | None:
    """Of the unbroken run that begins with the newest. Steps that double seldom pass over a time without it."""
    low, high = 0, 1
    while high <= len(commits) and has(commits[high - 1]):
        low, high = high, 2 * high
    end = bisect_left(commits, True, low, min(high, len(commits)), key=lambda commit: not has(commit))
    return commits[end - 1] if end else None


def _identity(commit: Commit, hazard: Finding) -> tuple[str, ...]:
    """It outlasts a change of the instruction's arguments."""
    function = Code(hazard.at.path, read_text(commit, hazard.at.path)).function_at(hazard.at.line)
    return hazard.rule, hazard.verdict, instruction_of(hazard), function.name if function else ""
