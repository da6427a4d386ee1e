"""The snapshots in which citations are judged: the tree under review, and those to which citations are pinned."""

import re
from functools import cached_property

from forensics.messages import say
from forensics.prose.filenames import COMMIT
from forensics.snapshots.base import MissingFileError, Snapshot
from forensics.snapshots.folder import Folder
from forensics.source.file import Source
from forensics.source.paths import PathIndex
from forensics.workspace import UnknownSnapshotError, Workspace

_COMMIT_FOLDER = re.compile(rf"(?:^|.*?/)({COMMIT})(?=/)")


class SourceTree:
    """A snapshot whose files are indexed and opened once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._sources: dict[str, Source] = {}

    @cached_property
    def index(self) -> PathIndex:
        return PathIndex(path for path, entry in self.snapshot.files.items() if entry.is_file)

    def open(self, path: str) -> Source:
        if path not in self._sources:
            source = Source(path, self.snapshot.read(path))
            if source.has_cr_line_ends:
                raise MissingFileError(say("{path} ends its lines with CR alone, so git sees one line", path=path))
            self._sources[path] = source
        return self._sources[path]


class Trees:
    def __init__(self, workspace: Workspace, main: Snapshot) -> None:
        self._workspace = workspace
        self._trees: dict[object, SourceTree] = {}
        self._pins: dict[str, SourceTree | None] = {}
        self.main = self.of(main)
        self.stored_names = workspace.stored_names
        self._store = f"{workspace.relative(workspace.store)}/"

    def of(self, snapshot: Snapshot) -> SourceTree:
        return self._trees.setdefault((place_of(snapshot), snapshot.name), SourceTree(snapshot))

    @cached_property
    def disk(self) -> SourceTree | None:
        """The files as they are now, where the tree under review is a stored snapshot or some other folder."""
        main, now = self.main.snapshot, self._workspace.tree
        return self.of(now) if isinstance(main, Folder) and main is not now else None

    def pinned(self, pin: str) -> SourceTree | None:
        """A stored snapshot or a commit, or else a folder named after the commit, such as src/1a2b3c4d/."""
        if pin not in self._pins:
            try:
                snapshot = self._workspace.find(pin) or self._copy(pin)
            except UnknownSnapshotError:
                snapshot = None
            self._pins[pin] = self.of(snapshot) if snapshot else None
        return self._pins[pin]

    def _copy(self, pin: str) -> Snapshot | None:
        found = [
            (folder, name) for folder, name in self._copies.items() if name.startswith(pin) or pin.startswith(name)
        ]
        return Folder(self._workspace.inside(found[0][0]), found[0][1]) if len(found) == 1 else None

    @cached_property
    def _copies(self) -> dict[str, str]:
        folders = {path.rpartition("/")[0] + "/" for path in self._workspace.tree.files}
        return {found[0]: found[1] for found in map(_COMMIT_FOLDER.match, sorted(folders)) if found}

    def is_stored(self, tree: SourceTree, path: str) -> bool:
        """Whether a file is a copy in the snapshot store."""
        return tree is self.main and path.startswith(self._store)

    def is_ours(self, project: str) -> bool:
        """Whether a forge's "owner/name" is this repository, by the settings or by its remotes."""
        return set(re.split(r"\W+", project.lower())) <= self._addresses

    @cached_property
    def _addresses(self) -> set[str]:
        repository, addresses = self._workspace.repository, self._workspace.settings.repository_url or ""
        if repository:
            addresses += " ".join(repository.setting(f"remote.{name}.url") or "" for name in ("origin", "upstream"))
        return set(re.split(r"\W+", addresses.lower()))


def place_of(snapshot: Snapshot) -> object:
    """What two names for the same snapshot have in common."""
    return snapshot.root if isinstance(snapshot, Folder) else snapshot.identity()
