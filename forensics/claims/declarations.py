"""Where a document's claims are declared. This runs for every document, so it parses nothing that it need not."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from forensics import limits
from forensics.documents.document import Document
from forensics.documents.structure import Element, Kind
from forensics.errors import ForensicsError
from forensics.evidence import Evidence
from forensics.files import decode, read_bytes
from forensics.findings import Problem

SUFFIXES = (".claims.yaml", ".claims.yml")
_FENCE = re.compile(r"[`~][ \t]*+claims")


@dataclass(frozen=True)
class Declaration:
    """The YAML of a claims file or block."""

    path: str
    text: str
    first_line: int = 1


def declarations(document: Document, evidence: Evidence) -> Iterator[Declaration | Problem]:
    stem = posixpath.splitext(document.path)[0]
    for path in (stem + suffix for suffix in SUFFIXES if document.is_file):
        try:
            if (content := _read_beside(document, path, evidence)) is not None:
                yield Declaration(path, decode(content, path, evidence.workspace.settings.for_path(path).encoding))
        except ForensicsError as error:
            yield Problem(path, error.message, error.hint)
    for block in claims_blocks(document):
        yield Declaration(document.path, block.code, document.location(block.start).line + 1)


def claims_blocks(document: Document) -> list[Element]:
    if "claims" not in document.text or not _FENCE.search(document.text):
        return []
    return [block for block in document.elements(Kind.CODE_BLOCK) if block.info.split()[:1] == ["claims"]]


def _read_beside(document: Document, path: str, evidence: Evidence) -> bytes | None:
    """From where the document is: the tree under review, or the disk, where git may be ignoring either file."""
    tree, workspace = evidence.tree, evidence.workspace
    if document.path in tree.files and tree is not workspace.tree:
        if (entry := tree.files.get(path)) is None:
            return None
        if not entry.is_file:
            raise _is_a_link(path)
        content = tree.read(path)
        limits.require_within(len(content), limits.YAML_BYTES, f"bytes in {path}")
        return content
    file = workspace.root / path
    if file.is_symlink():
        raise _is_a_link(path)
    if file.is_file():
        return read_bytes(file, limits.YAML_BYTES, path)
    return tree.read(path) if path in tree.files and document.path in tree.files else None


def _is_a_link(path: str) -> ForensicsError:
    return ForensicsError(f"{path} is a link, and links are not followed", "put the claims file itself there")
