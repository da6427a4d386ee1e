"""The snapshots in which citations are judged: the tree under review, and those to which citations are pinned."""

import re
from functools import cached_property

from forensics.prose.filenames import COMMIT
from forensics.session import Session
from forensics.snapshots.base import Snapshot
from forensics.snapshots.folder import Folder
from forensics.source.tree import SourceTree
from forensics.workspace import UnknownSnapshotError

_COMMIT_FOLDER = re.compile(rf"(?:^|.*?/)({COMMIT})(?=/)")


class Pins:
    def __init__(self, session: Session) -> None:
        self._session, self._workspace = session, session.workspace
        self._pins: dict[str, SourceTree | None] = {}
        self.main = session.source
        self.is_ours = session.workspace.is_ours
        self.stored_names = session.workspace.stored_names
        self._store = f"{session.workspace.relative(session.workspace.store)}/"

    @cached_property
    def disk(self) -> SourceTree | None:
        """The files as they are now, where the tree under review is a stored snapshot or some other folder."""
        main, now = self.main.snapshot, self._workspace.tree
        return self._session.source_of(now) if isinstance(main, Folder) and main is not now else None

    def pinned(self, pin: str) -> SourceTree | None:
        """A stored snapshot or a commit, or else a folder named after the commit, such as src/1a2b3c4d/."""
        if pin not in self._pins:
            try:
                snapshot = self._workspace.find(pin) or self._copy(pin)
            except UnknownSnapshotError:
                snapshot = None
            self._pins[pin] = self._session.source_of(snapshot) if snapshot else None
        return self._pins[pin]

    def _copy(self, pin: str) -> Snapshot | None:
        found = [
            (folder, name) for folder, name in self._copies.items() if name.startswith(pin) or pin.startswith(name)
        ]
        return self._workspace.folder(self._workspace.inside(found[0][0]), found[0][1]) if len(found) == 1 else None

    @cached_property
    def _copies(self) -> dict[str, str]:
        folders = {path.rpartition("/")[0] + "/" for path in self._workspace.tree.files}
        return {found[0]: found[1] for found in map(_COMMIT_FOLDER.match, sorted(folders)) if found}

    def is_stored(self, tree: SourceTree, path: str) -> bool:
        """Whether a file is a copy in the snapshot store."""
        return tree is self.main and path.startswith(self._store)
