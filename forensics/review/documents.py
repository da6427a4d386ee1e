"""Chooses the documents of a run, and reads them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from forensics import limits
from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.files import decode, read_bytes
from forensics.findings import Problem
from forensics.snapshots.base import Snapshot
from forensics.workspace import Workspace

STDIN = "-"
# Other people's packages, which a folder without a .gitignore would otherwise offer.
_INSTALLED = frozenset({"node_modules", "site-packages"})


@dataclass(frozen=True)
class Reading:
    documents: tuple[Document, ...]
    problems: tuple[Problem, ...]


def gather(items: Iterable[Document | Problem]) -> Reading:
    unique = {item.path: item for item in items}.values()
    return Reading(
        tuple(item for item in unique if isinstance(item, Document)),
        tuple(item for item in unique if isinstance(item, Problem)),
    )


def discover(workspace: Workspace, tree: Snapshot, folder: str = "") -> Iterator[Document | Problem]:
    """The documents of a tree that the settings select. Links are left out: their targets are checked themselves."""
    stored = tuple(f"{workspace.relative(workspace.store / name)}/" for name in workspace.stored_names)
    for path, entry in tree.files.items():
        if not (workspace.settings.selects(path) and entry.is_file and path.startswith(folder)):
            continue
        if not path.removeprefix(folder).startswith(stored) and _INSTALLED.isdisjoint(path.split("/")):
            yield from_tree(workspace, tree, path)


def read_named(
    workspace: Workspace, names: Sequence[str], fallback: Snapshot, stdin: bytes = b""
) -> Iterator[Document | Problem]:
    """The documents that a user names: from the disk or, if they are not there, from `fallback`."""
    for name in names:
        typed, path = workspace.start / name, workspace.relative(name)
        if name == STDIN:
            yield _document(workspace, "<stdin>", stdin, is_file=False)
        elif typed.is_dir():
            yield from _in_folder(workspace, typed, name)
        elif os.path.lexists(typed):
            yield _from_disk(workspace, typed, path)
        elif path in fallback.files and fallback.files[path].is_file:
            yield from_tree(workspace, fallback, path)
        else:
            yield Problem(path, f"no such document: {name}")


def from_tree(workspace: Workspace, tree: Snapshot, path: str) -> Document | Problem:
    try:
        return _document(workspace, path, tree.read(path))
    except ForensicsError as error:
        return Problem(path, error.message, error.hint)


def _in_folder(workspace: Workspace, folder: Path, name: str) -> list[Document | Problem]:
    path = workspace.relative(folder.resolve())
    if not folder.resolve().is_relative_to(workspace.root):
        return [Problem(path, f"{name} is outside {workspace.root}", "run the command in that folder")]
    found = list(discover(workspace, workspace.tree, f"{path}/" if path else ""))
    return found or [Problem(path, f"no documents found in {name}", "see `include` and `exclude` in forensics.yaml")]


def _from_disk(workspace: Workspace, typed: Path, path: str) -> Document | Problem:
    try:
        if (real := Path(os.path.realpath(workspace.named(typed)))).is_relative_to(workspace.root):
            path = workspace.relative(real)
        return _document(workspace, path, read_bytes(typed, limits.DOCUMENT_BYTES, path), is_file=typed.is_file())
    except ForensicsError as error:
        return Problem(path, error.message, error.hint)


def _document(workspace: Workspace, path: str, content: bytes, is_file: bool = True) -> Document | Problem:
    try:
        limits.require_within(len(content), limits.DOCUMENT_BYTES, f"bytes in {path}")
        text = decode(content, path, workspace.settings.for_path(path).encoding)
    except ForensicsError as error:
        return Problem(path, error.message, error.hint)
    if "\0" in text:
        return Problem(path, f"{path} holds NUL bytes, so it is binary or UTF-16", "save it as UTF-8")
    if "\r" in text and "\n" not in text.rstrip():
        return Problem(path, f"{path} ends its lines with CR alone, so git sees one line", "save it with LF or CRLF")
    return Document(path, text, is_file)
