"""Places, written as `check` reads them."""

from forensics.findings import Span
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit

ID_LENGTH = 10


def pin_of(snapshot: Snapshot) -> str:
    """A commit goes by its id, since `main` will move and `HEAD^` is no part of a path."""
    return snapshot.id[:ID_LENGTH] if isinstance(snapshot, Commit) else snapshot.name


def cited(span: Span) -> str:
    return f"{span.snapshot}/{span}" if span.snapshot else str(span)
