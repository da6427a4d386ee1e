"""The public Python API. What this module names keeps working in later releases; every other module is internal."""

import os
from collections.abc import Iterable
from pathlib import Path

from forensics.changes.compare import compare
from forensics.changes.model import Change, FileChange, Hunk, Status, Totals
from forensics.changes.sides import open_sides, paths_in
from forensics.errors import ForensicsError
from forensics.findings import Finding, Location, Span, Verdict
from forensics.memory import Result, buffer, cast, conflicts, copy, padding, run, view
from forensics.results import Review
from forensics.review import checking
from forensics.review.policy import Policy
from forensics.session import Session
from forensics.workspace import Workspace

__all__ = [
    "Change",
    "FileChange",
    "Finding",
    "ForensicsError",
    "Hunk",
    "Location",
    "Result",
    "Review",
    "Span",
    "Status",
    "Totals",
    "Verdict",
    "buffer",
    "cast",
    "check",
    "conflicts",
    "copy",
    "diff",
    "padding",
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
    return checking.check(Session(Workspace(Path(cwd), prefers_git=True)), request, Policy(since=since))


def _listed(paths: Iterable[_Path]) -> tuple[str, ...]:
    """A lone string is one path, not a path for each of its characters."""
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return tuple(os.fspath(path) for path in listed)
