"""What a rule may consult: the settings, the tree under review, its past, and the indexes of both."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from forensics.history.commits import Commits
from forensics.history.former_words import FormerWordsCache
from forensics.history.history import History
from forensics.settings import Settings
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import Folder, WorkTree
from forensics.source.tree import Sources, SourceTree
from forensics.workspace import Workspace

if TYPE_CHECKING:
    from forensics.changes.model import Change

Derived = TypeVar("Derived")


@dataclass(frozen=True)
class Comparison:
    old: Snapshot
    new: Snapshot
    change: Change


@dataclass
class _Cache:
    """What is known by its content, and so never goes stale."""

    sources: Sources = field(default_factory=Sources)
    # The latest history, under its tips and whether the clone was shallow.
    commits: dict[tuple[tuple[str, ...], bool], Commits] = field(default_factory=dict)
    former_words: FormerWordsCache = field(default_factory=FormerWordsCache)


@dataclass(eq=False)
class Session:
    """It sees the files as they were when it first looked. After an edit or a commit, go on with `refreshed`."""

    workspace: Workspace
    # The snapshot under review, if that is not the files as they are now.
    at: Snapshot | None = None
    # The change under review, if there is one.
    comparison: Comparison | None = None
    # Whether to keep what only some outputs show: excerpts, reasoning and model evidence.
    detailed: bool = False
    _cache: _Cache = field(default_factory=_Cache)

    def __post_init__(self) -> None:
        self._trees: dict[object, SourceTree] = {}
        self._derived: dict[object, Any] = {}

    def refreshed(self, unsaved: Mapping[str, bytes] | None = None) -> Session:
        """One that looks at the files and settings again, with `unsaved` in place of some files."""
        workspace = replace(self.workspace, unsaved=unsaved or {})
        return Session(workspace, detailed=self.detailed, _cache=self._cache)

    def reviewing(self, tree: Snapshot, comparison: Comparison | None = None) -> Session:
        return replace(self, at=tree, comparison=comparison)

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def tree(self) -> Snapshot:
        """What a statement that names no snapshot is judged against."""
        return self.at or self.workspace.tree

    @cached_property
    def source(self) -> SourceTree:
        return self.source_of(self.tree)

    def source_of(self, snapshot: Snapshot) -> SourceTree:
        key = place_of(snapshot), snapshot.name
        if key not in self._trees:
            self._trees[key] = SourceTree(snapshot, self._cache.sources)
        return self._trees[key]

    @cached_property
    def history(self) -> History | None:
        """None for a folder, and before the first commit."""
        tree = self.tree
        if not isinstance(tree, Commit | WorkTree):
            return None
        repository = tree.repository
        # A document may descend from the tree's commit, or from one on which the files on disk rest.
        known = (tree.id if isinstance(tree, Commit) else None, repository.commit_id("HEAD"), *repository.merging())
        if not (tips := tuple(filter(None, dict.fromkeys(known)))):
            return None
        key = tips, repository.is_shallow
        if key not in self._cache.commits:
            self._cache.commits = {key: Commits(repository, tips)}
        return History(self._cache.commits[key], self.source, self._cache.former_words)

    def derived(self, build: Callable[[Session], Derived]) -> Derived:
        """What a rule works out once for all documents. Nothing in it may depend on which were checked."""
        if build not in self._derived:
            self._derived[build] = build(self)
        value: Derived = self._derived[build]
        return value


def place_of(snapshot: Snapshot) -> object:
    """What two names for the same snapshot have in common."""
    return snapshot.root if isinstance(snapshot, Folder) else snapshot.identity()
