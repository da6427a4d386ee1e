"""Source files as documents, for `check --comments`."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from forensics import limits
from forensics.documents.comments import only
from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.errors import ForensicsError, Gap
from forensics.findings import Problem, Remark
from forensics.messages import say
from forensics.rules.claims.declarations import SUFFIXES
from forensics.snapshots.base import Snapshot
from forensics.source.commentary import comments_of
from forensics.source.generated import marked_generated, says_generated
from forensics.source.roles import Part, is_vendored, part_of
from forensics.source.symbols.languages import language_of
from forensics.text import decode, decode_loosely, require_source
from forensics.workspace import Workspace

_PROSE = ("markdown", "prose", "unknown")


def is_source(workspace: Workspace, path: str, content: bytes = b"") -> bool:
    """With its content, a script is known by its first line."""
    language = language_of(path, decode_loosely(content[:2]))
    return language not in _PROSE and not workspace.settings.includes(path)


def commented(workspace: Workspace, tree: Snapshot, paths: Sequence[str]) -> Iterator[Document | Problem | Remark]:
    """Those of these files that the project's own people wrote, and that have comments."""
    code = (path for path in paths if part_of(path) is not Part.CONTENT)
    own = [path for path in code if not is_vendored(path) and not path.endswith(SUFFIXES)]
    generated, unread = marked_generated(workspace.repository, own), []
    for path in (path for path in own if path not in generated):
        try:
            content = tree.read(path)
            if not says_generated(content) and (document := source_document(workspace, path, content)).comments:
                yield document
        except ForensicsError as error:
            if error.gap in (Gap.OBJECT, Gap.CONFLICT):
                yield Problem.of(path, error)
            else:
                unread.append(path)
    if unread:
        message = say("the comments of these files were not read, as they are too large or are not UTF-8 text")
        yield Remark("comments", message, items=tuple(unread))


def source_document(workspace: Workspace, path: str, content: bytes) -> Document:
    limits.require_within(len(content), limits.PARSED_SOURCE_BYTES, f"bytes in {path}")
    require_source(content, path)
    encoding = workspace.settings.for_path(path).encoding
    return replace(with_comments(path, decode(content, path, encoding), encoding), has_bom=content.startswith(BOM_UTF8))


def with_comments(path: str, saved: str, encoding: str) -> Document:
    comments = comments_of(language_of(path, saved[:200].partition("\n")[0]), saved)
    ranges = tuple((comment[0][0], comment[-1][1]) for comment in comments)
    text = only(saved, chain.from_iterable(comments))
    return Document(path, text, encoding=encoding, written_in=Markup.COMMENTS, saved=saved, comments=ranges)
