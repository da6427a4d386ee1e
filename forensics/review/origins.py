"""`origin`: from a revision, or from lines of a file, to the commits that brought them."""

import re
from difflib import SequenceMatcher
from functools import partial

from forensics.changes.sides import paths_in
from forensics.errors import ForensicsError
from forensics.findings import Hazards, Span
from forensics.investigate.citing import cited, pin_of
from forensics.investigate.model import Origins
from forensics.investigate.origin.find import origin_of_change, origin_of_lines
from forensics.review.investigating import hazards_in, hazards_of, of_change
from forensics.session import Comparison, Session
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit

_PLACE = re.compile(r"(.+):L?([0-9]{1,9})(?:[-–,]L?([0-9]{1,9}))?")
_PINNED = re.compile(r"([0-9a-f]{7,64}[\^~\d]*)[/:](.+)")


def origin(session: Session, target: str, at: str | None = None) -> Origins:
    if not session.workspace.repository:
        raise ForensicsError("this folder is in no git repository, so it has no history to search")
    if place := _PLACE.fullmatch(target):
        return _of_place(session, place[1], int(place[2]), int(place[3] or place[2]), at)
    if at:
        raise ForensicsError("--at goes with PATH:LINES", "a revision is read against its parent")
    session, comparison = of_change(session, target, None)
    return origin_of(session, comparison, hazards_of(session, comparison))


def origin_of(session: Session, comparison: Comparison, hazards: Hazards | None) -> Origins:
    return origin_of_change(comparison, hazards.fixed if hazards else (), partial(hazards_in, session))


def _of_place(session: Session, written: str, first: int, last: int, at: str | None) -> Origins:
    workspace = session.workspace
    if not at and (pinned := _PINNED.fullmatch(written)) and workspace.revision(pinned[1]):
        at, written = pinned[1], pinned[2]
    tree = workspace.open(at) if at else workspace.tree
    commit = tree if isinstance(tree, Commit) else workspace.revision("HEAD") if tree is workspace.tree else None
    if commit is None:
        raise ForensicsError(f"{tree.name} has no history to search")
    source = session.source_of(tree)
    (from_here,), (from_top,) = paths_in(workspace, [written], tree), paths_in(workspace, [written])
    path = source.index.only(from_here if source.index.real(from_here) in source.index.paths else from_top, tree.name)
    length = len(source.open(path))
    if not 1 <= first <= last <= length:
        raise ForensicsError(f"{path} has no lines {first}-{last}: it has {length}")
    span = Span(path, first, last, pin_of(tree) if at and tree is commit else None)
    if not (lines := _committed(span, tree, commit)):
        raise ForensicsError(f"no commit of this repository has {span} yet")
    return origin_of_lines(commit, path, lines, cited(span), tree)


def _committed(span: Span, tree: Snapshot, commit: Commit) -> list[int]:
    """Where the commit has these lines, which uncommitted edits may have shifted."""
    if span.path not in commit.files:
        return []
    now, then = tree.lines(span.path), commit.lines(span.path)
    blocks = [(0, 0, len(now))] if now == then else SequenceMatcher(None, now, then).get_matching_blocks()
    return [b + step + 1 for a, b, size in blocks for step in range(size) if span.start <= a + step + 1 <= span.end]
