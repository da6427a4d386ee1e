"""Where a document's claims are declared. This runs for every document, so it parses nothing that it need not."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from forensics import limits
from forensics.documents.document import Document
from forensics.documents.structure import Element, ElementKind
from forensics.errors import ForensicsError
from forensics.files import read_bytes
from forensics.findings import Problem, Remark
from forensics.messages import say
from forensics.prose.regions import CLAIMS_INFO
from forensics.session import Session
from forensics.snapshots.base import Snapshot
from forensics.snapshots.folder import Folder
from forensics.text import decode

SUFFIXES = (".claims.yaml", ".claims.yml")
# One for each mark, since a pattern that begins with a literal is searched for ten times as fast.
_FENCES = [re.compile(rf"{fence}[ \t]*+(?i:{CLAIMS_INFO.pattern})") for fence in ("```", "~~~")]


@dataclass(frozen=True)
class Declaration:
    """The YAML of a claims file or block."""

    path: str
    text: str
    first_line: int = 1


def declarations(document: Document, session: Session) -> Iterator[Declaration | Problem | Remark]:
    workspace, stem = session.workspace, posixpath.splitext(document.path)[0]
    for path in (stem + suffix for suffix in SUFFIXES if document.is_file):
        try:
            if workspace.ignores(workspace.root / path) and document.path in workspace.tree.files:
                yield Remark("claim", say("git ignores these claims files, so they were not read"), items=(path,))
            elif (content := _read_beside(document, path, session)) is not None:
                yield Declaration(path, decode(content, path, session.settings.for_path(path).encoding))
        except ForensicsError as error:
            yield Problem.of(path, error)
    for block in claims_blocks(document):
        yield Declaration(document.path, block.code, document.location(block.start).line + 1)


def document_of(path: str, documents: Iterable[str]) -> str:
    """The document that a finding at `path` is about: `path` itself, unless it is the claims file of one."""
    if not path.endswith(SUFFIXES):
        return path
    return next((document for document in documents if posixpath.splitext(document)[0] == stem_of(path)), path)


def stem_of(claims_path: str) -> str:
    return claims_path.rsplit(".", 2)[0]


def claims_blocks(document: Document) -> list[Element]:
    if not any(fence.search(document.text) for fence in _FENCES):
        return []
    return [block for block in document.elements(ElementKind.CODE_BLOCK) if CLAIMS_INFO.match(block.info)]


def _read_beside(document: Document, path: str, session: Session) -> bytes | None:
    """From where the document is: the tree under review, or else the disk, where git may be ignoring either file."""
    tree, workspace = session.tree, session.workspace
    file = f"{workspace.root}/{path}"
    if tree is workspace.tree and isinstance(tree, Folder):
        # A sparse checkout leaves a file off the disk, and an editor's is newer than the disk's.
        return tree.read(path) if path in tree.files and tree.files[path].is_file else _from_disk(file, path)
    if path not in tree.files and not os.path.lexists(file):
        return None
    if not _is_in(document, tree):
        return _from_disk(file, path)
    if path in tree.files and not tree.files[path].is_file:
        raise _is_a_link(path)
    return tree.read(path) if path in tree.files else None


def _is_in(document: Document, tree: Snapshot) -> bool:
    """A document that was edited since is not the tree's, and the tree's claims were not written for it."""
    try:
        return decode(tree.read(document.path), document.path, document.encoding) == document.text
    except ForensicsError:
        return False


def _from_disk(file: str, path: str) -> bytes | None:
    if not os.path.lexists(file):
        return None
    if Path(file).is_symlink():
        raise _is_a_link(path)
    return read_bytes(file, limits.YAML_BYTES, path) if Path(file).is_file() else None


def orphans(session: Session) -> dict[str, list[str]]:
    """By folder, the claims files that have no document, as is left when one is renamed."""
    files, found = session.tree.files, defaultdict(list)
    if claims := [path for path in files if path.endswith(SUFFIXES)]:
        stems = {posixpath.splitext(path)[0] for path in files}
        for path in (each for each in claims if stem_of(each) not in stems):
            found[posixpath.dirname(path)].append(path)
    return found


def _is_a_link(path: str) -> ForensicsError:
    return ForensicsError(f"{path} is a link, and links are not followed", "put the claims file itself there")
