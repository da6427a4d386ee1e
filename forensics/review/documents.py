"""Chooses the documents of a run, and reads them."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from forensics import limits
from forensics.documents.document import Document
from forensics.documents.markups import Markup, unread_markup
from forensics.errors import ForensicsError
from forensics.files import read_bytes
from forensics.findings import Problem, Remark
from forensics.messages import say
from forensics.review.sources import commented, is_source, source_document
from forensics.rules.claims.declarations import SUFFIXES
from forensics.snapshots.base import Snapshot
from forensics.text import decode, encoded, require_content, require_lines
from forensics.workspace import Workspace

STDIN = "-"
# Other people's packages, which a folder without a .gitignore would otherwise offer.
_INSTALLED = frozenset({"node_modules", "site-packages"})


Read = Document | Problem | Remark


class Reading(NamedTuple):
    documents: tuple[Document, ...]
    # What could not be read, and what was passed over.
    notices: tuple[Problem | Remark, ...]


def gather(items: Iterable[Read]) -> Reading:
    """Of two with one path, the first counts."""
    unique: dict[object, Read] = {}
    for item in items:
        unique.setdefault(item if isinstance(item, Remark) else item.path, item)
    documents = tuple(item for item in unique.values() if isinstance(item, Document))
    return Reading(documents, tuple(item for item in unique.values() if not isinstance(item, Document)))


def discover(workspace: Workspace, tree: Snapshot, folder: str = "", comments: bool = False) -> Iterator[Read]:
    """The documents of a tree that the settings select. Links are left out: their targets are checked themselves."""
    store, settings, sources = workspace.store, workspace.settings, []
    stored = {f"{workspace.relative(store / name)}/": name for name in workspace.stored_names}
    for path, entry in tree.files.items():
        is_document = settings.includes(path)
        if not (is_document or (comments and is_source(workspace, path))):
            continue
        if not (entry.is_file and path.startswith(folder)) or settings.excludes(path):
            continue
        if copy := next(filter(path.removeprefix(folder).startswith, stored), None):
            if not (store / f"{stored[copy]}.manifest.yaml").exists():
                message = say(
                    "these folders were taken for stored snapshots, and not checked; "
                    "if they are the project's own, set `snapshots` to another folder"
                )
                yield Remark("snapshot", message, items=(copy,))
        elif _INSTALLED.isdisjoint(path.split("/")):
            if is_document:
                yield from_tree(workspace, tree, path)
            else:
                sources.append(path)
    yield from commented(workspace, tree, sources)


def is_discovered(workspace: Workspace, path: str) -> bool:
    """Whether a run that names no document reads this one."""
    if not (workspace.settings.selects(path) and path in workspace.tree.files):
        return False
    stored = tuple(f"{workspace.relative(workspace.store / name)}/" for name in workspace.stored_names)
    return not path.startswith(stored) and _INSTALLED.isdisjoint(path.split("/"))


def read_named(
    workspace: Workspace, names: Sequence[str], fallback: Snapshot, stdin: bytes = b"", comments: bool = False
) -> Iterator[Read]:
    """The documents that a user names: from the disk or, if they are not there, from `fallback`."""
    for name in names:
        if name == STDIN:
            yield _document(workspace, "<stdin>", stdin, is_file=False)
        elif (workspace.start / name).is_dir() or _is_sparse_folder(workspace, name):
            yield from _in_folder(workspace, workspace.start / name, name, comments)
        else:
            found = _named_file(workspace, name, fallback)
            has_comments = isinstance(found, Document) and found.markup is Markup.COMMENTS
            if not comments and (has_comments or is_source(workspace, found.path)):
                found = Problem(found.path, f"{name} is source, not a document", "--comments reads its comments")
            yield found


def _is_sparse_folder(workspace: Workspace, name: str) -> bool:
    prefix = f"{workspace.relative(name)}/"
    return not os.path.lexists(workspace.start / name) and any(path.startswith(prefix) for path in workspace.tree.files)


def _named_file(workspace: Workspace, name: str, fallback: Snapshot) -> Document | Problem:
    typed, path = workspace.start / name, workspace.relative(name)
    if path.endswith(SUFFIXES):
        return Problem(path, f"{path} is a claims file", "name the document that it stands beside")
    if (markup := unread_markup(path)) and not workspace.settings.includes(path):
        hint = "to read it as Markdown all the same, add it to `include`"
        return Problem(path, f"{name} is {markup}, and only Markdown and reStructuredText are read", hint)
    if path in workspace.unsaved:
        return _document(workspace, path, workspace.unsaved[path])
    if os.path.lexists(typed):
        return _from_disk(workspace, typed, path)
    if path in fallback.files and fallback.files[path].is_file:
        return from_tree(workspace, fallback, path)
    return Problem(path, f"no such document: {name}")


def from_tree(workspace: Workspace, tree: Snapshot, path: str) -> Document | Problem:
    try:
        return _document(workspace, path, tree.read(path))
    except ForensicsError as error:
        return Problem.of(path, error)


def _in_folder(workspace: Workspace, folder: Path, name: str, comments: bool) -> list[Read]:
    path = workspace.relative(folder.resolve())
    if not folder.resolve().is_relative_to(workspace.root):
        return [Problem(path, f"{name} is outside {workspace.root}", "run the command in that folder")]
    found = list(discover(workspace, workspace.tree, f"{path}/" if path else "", comments))
    return found or [Problem(path, f"no documents found in {name}", "see `include` and `exclude` in forensics.yaml")]


def _from_disk(workspace: Workspace, typed: Path, path: str) -> Document | Problem:
    try:
        if (real := Path(os.path.realpath(workspace.named(typed)))).is_relative_to(workspace.root):
            path = workspace.relative(real)
        content = workspace.unsaved.get(path) or read_bytes(typed, limits.DOCUMENT_BYTES, path)
        return _document(workspace, path, content, is_file=typed.is_file())
    except ForensicsError as error:
        return Problem.of(path, error)


def _document(workspace: Workspace, path: str, content: bytes, is_file: bool = True) -> Document | Problem:
    settings, has_bom = workspace.settings.for_path(path), content.startswith(BOM_UTF8)
    try:
        if is_file and is_source(workspace, path, content):
            return source_document(workspace, path, content)
        limits.require_within(len(content), limits.DOCUMENT_BYTES, f"bytes in {path}")
        require_content(content, path)
        require_lines(encoded(text := decode(content, path, settings.encoding)), path)
    except ForensicsError as error:
        return Problem.of(path, error)
    markup = Markup[settings.markup.upper()] if settings.markup else None
    return Document(path, text, is_file, encoding=settings.encoding, has_bom=has_bom, written_in=markup)
