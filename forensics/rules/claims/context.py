"""What a claim's functions may consult."""

import posixpath
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from forensics import limits
from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.messages import say
from forensics.rules.claims.budget import Budget
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.runs import Runs
from forensics.session import Session
from forensics.snapshots.base import Snapshot
from forensics.snapshots.folder import Folder
from forensics.source.tree import SourceTree

Value = TypeVar("Value")


@dataclass
class Context:
    """One for each document. A function receives it if its first parameter is named `context`."""

    document: Document
    session: Session
    budget: Budget = field(default_factory=Budget)
    runs: Runs = field(default_factory=Runs)
    # Whether the checks of the claim at hand are written in ASCII alone.
    is_ascii: bool = True
    # The files that the claim at hand has read.
    read: set[str] = field(default_factory=set)
    _remembered: dict[Hashable, Any] = field(default_factory=dict)
    _remembered_steps: int = 0

    def remember(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Do slow work, such as parsing a file, once for the document, as far as the bound on memory allows."""
        if key not in self._remembered:
            before = self.budget.left
            made = make()
            if self._remembered_steps > limits.EXPRESSION_STEPS:
                self._remembered, self._remembered_steps = {}, 0
            self._remembered[key] = made
            self._remembered_steps += before - self.budget.left
        value: Value = self._remembered[key]
        return value

    def snapshot(self, name: str | None) -> Snapshot:
        """The snapshot that an `at=` names; without one, the tree under review."""
        if name is None:
            return self.session.tree
        if name.isprintable() and (snapshot := self.session.workspace.find(name)):
            return snapshot
        raise UndecidedError(say("there is no snapshot, revision or folder named {name}", name=name))

    def candidates(self, path: str) -> list[str]:
        """What a path may mean, as paths from the root: it is tried from the document's folder, and then the root."""
        folders = (posixpath.dirname(self.document.path), "")
        tried = (posixpath.normpath(posixpath.join(folder, path.replace("\\", "/"))) for folder in folders)
        if inside := [candidate for candidate in tried if not f"{candidate}/".startswith(("/", "../"))]:
            return inside
        raise ForensicsError(f"{path} leads out of the root", "write it from the document's folder or the root")

    def file(self, path: str, at: str | None = None) -> tuple[SourceTree, str]:
        """The files that `at` names, and this one's path among them."""
        tree, candidates = self.session.source_of(self.snapshot(at)), self.candidates(path)
        if found := next(filter(tree.index.paths.__contains__, map(tree.index.real, candidates)), None):
            self.read.add(found)
            return tree, found
        for candidate in candidates:
            tree.require_checked_out(candidate)
            if isinstance(tree.snapshot, Folder) and self.session.workspace.ignores(tree.snapshot.root / candidate):
                raise UndecidedError(say("git ignores {path}, so it is not read", path=path))
        if at is None:
            raise UndecidedError(say("there is no file {path}", path=path))
        raise UndecidedError(say("{snapshot} has no file {path}", snapshot=tree.name, path=path))
