"""The public Python API. What this module names keeps working in later releases; every other module is internal."""

import os
from collections.abc import Iterable
from pathlib import Path

from forensics.changes.compare import compare
from forensics.changes.model import Change, FileChange, Hunk, Status, Totals
from forensics.changes.sides import open_sides, paths_in
from forensics.errors import ForensicsError, did_you_mean
from forensics.findings import Finding, Location, Span, Verdict
from forensics.investigate.model import LeftBehind, Origin, Origins, Outline
from forensics.investigate.outline import outline as outline_of
from forensics.memory import Result, buffer, cast, conflicts, copy, padding, run, view
from forensics.messages import LANGUAGES
from forensics.render.draft.document import WriteUp, write_up
from forensics.results import Review
from forensics.review import checking, drafting, origins, reporting
from forensics.review.policy import Policy
from forensics.session import Session
from forensics.workspace import Workspace

__all__ = [
    "Change",
    "FileChange",
    "Finding",
    "ForensicsError",
    "Hunk",
    "LeftBehind",
    "Location",
    "Origin",
    "Origins",
    "Outline",
    "Result",
    "Review",
    "Span",
    "Status",
    "Totals",
    "Verdict",
    "WriteUp",
    "buffer",
    "cast",
    "check",
    "conflicts",
    "copy",
    "diff",
    "draft",
    "origin",
    "outline",
    "padding",
    "report",
    "run",
    "view",
]

_Path = str | os.PathLike[str]


def diff(a: str, b: str | None = None, *, paths: Iterable[_Path] = (), cwd: _Path = ".") -> Change:
    """What `forensics diff A B -- PATH...` finds when run in `cwd`."""
    workspace = Workspace(Path(cwd))
    old, new = open_sides(workspace, a, b)
    return compare(old, new, paths_in(workspace, _listed(paths), old, new))


def check(
    documents: Iterable[_Path] = (),
    *,
    at: str | None = None,
    base: str | None = None,
    head: str | None = None,
    since: str | None = None,
    cwd: _Path = ".",
) -> Review:
    """What `forensics check DOC...` finds when run in `cwd` with the options of these names. It writes nothing."""
    request = checking.Request(_listed(documents), at=at, base=base, head=head)
    return checking.check(_session(cwd), request, Policy(since=since))


def report(
    a: str, b: str | None = None, *, documents: Iterable[_Path] = (), search: Iterable[_Path] = (), cwd: _Path = "."
) -> Review:
    """What `forensics report A B DOC...` finds when run in `cwd`. It writes nothing."""
    request = checking.Request(_listed(documents), base=a, head=b)
    return reporting.report(_session(cwd, detailed=True), request, Policy(), search=_listed(search))


def outline(a: str, b: str | None = None, *, cwd: _Path = ".") -> Outline:
    """The outline that `forensics diff A B` gives."""
    old, new = open_sides(Workspace(Path(cwd)), a, b)
    return outline_of(old, new, compare(old, new, parse=False))


def origin(target: str, *, at: str | None = None, cwd: _Path = ".") -> Origins:
    """What `forensics origin TARGET` finds, for a revision or for `PATH:LINES`."""
    return origins.origin(_session(cwd), target, at)


def draft(
    a: str, b: str | None = None, *, search: Iterable[_Path] = (), language: str = "en", cwd: _Path = "."
) -> WriteUp:
    """What `forensics draft A B` would write. It writes nothing."""
    if language not in LANGUAGES:
        raise ForensicsError(f"unknown language {language!r}", did_you_mean(language, LANGUAGES))
    return write_up(drafting.draft(_session(cwd), a, b, _listed(search)), language)


def _session(cwd: _Path, detailed: bool = False) -> Session:
    return Session(Workspace(Path(cwd), prefers_git=True), detailed=detailed)


def _listed(paths: Iterable[_Path]) -> tuple[str, ...]:
    """A lone string is one path, not a path for each of its characters."""
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return tuple(os.fspath(path) for path in listed)
