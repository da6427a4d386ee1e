"""From a path in a pasted command to the snapshot that it lies in."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from forensics.session import Session
from forensics.snapshots.base import Snapshot
from forensics.source.tree import SourceTree
from forensics.text import source_lines
from forensics.workspace import UnknownSnapshotError

# A commit id or a release. A branch moves on, so output that names one was true only on its day.
_LASTING_NAME = re.compile(r"(?:[0-9a-f]{7,64}|v\d+(?:\.\d+)+[\w.-]*)(?:[~^]\d*)*")


class AbsentError(Exception):
    """A snapshot that the document names, and that is not here."""


class NotOursError(Exception):
    """A command that is not understood, or that is about files other than this project's."""


@dataclass(frozen=True)
class Operand:
    typed: str
    tree: SourceTree
    path: str
    # Whether the document itself says which version it means.
    pinned: bool

    @property
    def is_file(self) -> bool:
        return self.tree.index.real(self.path) in self.tree.index.paths

    @cached_property
    def lines(self) -> Sequence[str]:
        return source_lines(self.read())

    def read(self) -> bytes:
        return self.tree.read(self.tree.index.real(self.path))

    def inside(self) -> dict[str, "Operand"]:
        """The files in this folder at any depth, by their paths from it."""
        prefix = f"{self.path}/" if self.path else ""
        names = (path.removeprefix(prefix) for path in self.tree.index.paths if path.startswith(prefix))
        return {
            name: Operand(posixpath.join(self.typed, name), self.tree, prefix + name, self.pinned) for name in names
        }


def snapshot_named(session: Session, name: str) -> Snapshot | None:
    with suppress(UnknownSnapshotError):
        return session.workspace.find(name)
    return None


def is_lasting(session: Session, name: str) -> bool:
    return name in session.workspace.stored_names or bool(_LASTING_NAME.fullmatch(name))


def locate(session: Session, document_path: str, typed: str) -> Operand:
    """A copy in a folder such as `src/<commit>/` comes first, then the stored snapshot or commit of that name."""
    parts = posixpath.normpath(typed).split("/")
    if parts[0] in ("", "..", "~") or "$" in typed:
        raise NotOursError
    beside = posixpath.dirname(document_path)
    for index, part in enumerate(parts[:4]):
        folder = "/".join(parts[: index + 1])
        if _names_a_snapshot(session, parts[: index + 1]):
            names = (folder, posixpath.join(beside, folder), part)
            if snapshot := next(filter(None, (snapshot_named(session, name) for name in names)), None):
                return Operand(typed, session.source_of(snapshot), "/".join(parts[index + 1 :]), pinned=True)
            raise AbsentError(part)
    for base in ("", beside):
        path = posixpath.normpath(posixpath.join(base, typed))
        place = Operand(typed, session.source, "" if path == "." else path, pinned=False)
        if place.is_file or place.inside():
            return place
    raise NotOursError


def _names_a_snapshot(session: Session, parts: list[str]) -> bool:
    """Folders such as `docs/v1.2` and `logs/20240105` are named like snapshots, but are edited like any other."""
    name, workspace = parts[-1], session.workspace
    if name in workspace.stored_names:
        return len(parts) == 1 or workspace.root.joinpath(*parts) == workspace.store / name or is_commit_id(name)
    return is_commit_id(name) or (len(parts) == 1 and is_lasting(session, name) and bool(snapshot_named(session, name)))


def is_commit_id(name: str) -> bool:
    return bool(re.fullmatch(r"(?!20\d{6}$)[0-9a-f]{7,64}", name))


def expand(session: Session, document_path: str, typed: str) -> Iterator[Operand]:
    """The places that a shell would make of a word with `*` or `?` in it."""
    parts = posixpath.normpath(typed).split("/")
    first = next((index for index, part in enumerate(parts) if "*" in part or "?" in part), None)
    if first is None:
        yield locate(session, document_path, typed)
        return
    folder = locate(session, document_path, "/".join(parts[:first]) or ".")
    patterns = parts[first:]
    heads = {tuple(name.split("/")[: len(patterns)]) for name in folder.inside()}
    for head in sorted(heads):
        if len(head) == len(patterns) and all(map(fnmatchcase, head, patterns)):
            yield locate(session, document_path, "/".join([*parts[:first], *head]))
