"""What a check may consult."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from forensics.snapshots.base import Snapshot
from forensics.workspace import Workspace

if TYPE_CHECKING:
    from forensics.changes.model import Change


@dataclass(frozen=True)
class Comparison:
    old: Snapshot
    new: Snapshot
    change: Change


@dataclass(frozen=True)
class Session:
    workspace: Workspace
    # What a statement that names no snapshot is judged against.
    tree: Snapshot
    # The change under review, if there is one.
    comparison: Comparison | None = None
    # Whether the documents were given as descriptions of that change.
    described: bool = False
    # Whether to keep what only some outputs show: excerpts, reasoning and model evidence.
    detailed: bool = True
    # Whether to keep the sentence around each citation, by which old debt is told apart too.
    sentences: bool = True
