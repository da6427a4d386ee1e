"""Judges a link, an image or an include. One that names a file must lead to it, whatever its history."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.documents.structure import ElementKind
from forensics.errors import LimitError, UnreadableError
from forensics.findings import Finding, Verdict
from forensics.history.history import History
from forensics.messages import say
from forensics.prose.filenames import EXTENSIONS
from forensics.prose.historical import is_record
from forensics.prose.regions import Style
from forensics.prose.written_paths import Use, WrittenPath
from forensics.rules.references.context import Context, with_replacement
from forensics.rules.references.files import gone, in_absent_submodule, present
from forensics.rules.references.headings import judge_heading, with_heading
from forensics.rules.references.respelling import respelled
from forensics.source.paths import normal
from forensics.source.roles import is_vendored

# A site's generator makes pages with no ending, or with .html, out of files that have other names.
_FILE_ENDINGS = EXTENSIONS - {"html", "htm", "php"} | {"png", "jpg", "jpeg", "gif", "svg", "webp", "pdf", "mp4"}
_TEMPLATE = re.compile(r"(?i)(?:^|[/_.-])templates?/|[_.-]template\.[^/]+$")
_HOST = re.compile(r"(?:www\.|[\w-]+\.(?:com|org|net|io|cn|dev)/)")


def judge_link(context: Context, link: WrittenPath) -> Iterator[Finding]:
    token = link.token
    if path := _destination(context, link):
        heading = list(judge_heading(context, link.fragment, path)) if link.fragment else []
        yield from heading or ([present(context, token, path)] if token.text else [])
        return
    written = normal(token.text)
    path = posixpath.normpath(written.lstrip("/") if written[0] == "/" else posixpath.join(context.folder, written))
    if path.startswith("..") or path == "." or _HOST.match(written) or in_absent_submodule(context, token):
        return
    names_file = written[0] != "/" and posixpath.splitext(path)[1][1:].lower() in _FILE_ENDINGS
    if not names_file or _is_sample(link) or _is_read_elsewhere(context.document):
        yield from context.against_history("path", token, partial(_as_written, context, link, path), is_evident=False)
    elif not is_record(context.document, token.offset):
        yield _broken(context, link, path)


def _destination(context: Context, link: WrittenPath) -> str | None:
    document, written = context.document, link.token.text.rstrip("/")
    if not written:
        return document.path
    # In raw HTML a site reads the path from the page's address, which lies one folder deeper than its file.
    is_raw = link.region.element.kind is ElementKind.HTML
    for folder in (context.folder, *[posixpath.splitext(document.path)[0]] * is_raw):
        for index in (context.tree.index, context.tree.folders):
            match = index.match(written.lstrip("/"), "" if written[0] == "/" else folder, is_link=True, shortened=False)
            if match.is_literal or (len(match.paths) == 1 and _has_base(link)):
                return match.paths[0]
    return None


def _has_base(link: WrittenPath) -> bool:
    """Whether the path starts at a folder that a generator's settings name."""
    is_snippet = link.use is Use.INCLUDE and link.region.style is not Style.INCLUDE and link.token.text[0] != "."
    return is_snippet or link.token.text[0] == "/"


def _is_sample(link: WrittenPath) -> bool:
    """A block that shows Markdown may only be teaching how to write an include."""
    return link.region.style is Style.BLOCK and link.region.element.info in ("markdown", "md", "text", "hbs", "")


def _is_read_elsewhere(document: Document) -> bool:
    """Links start from the page made of a docstring, from a template's copy, or from a vendored file's own project."""
    return document.markup is Markup.COMMENTS or is_vendored(document.path) or bool(_TEMPLATE.search(document.path))


def _as_written(context: Context, link: WrittenPath, path: str, history: History, commit: str) -> Finding | None:
    was_here = history.had_file(commit, path) or path in history.former_folders(commit, path).paths
    return gone(context, history, commit, link.token, path, link.use) if was_here else None


def _broken(context: Context, link: WrittenPath, path: str) -> Finding:
    token, history = link.token, context.session.history
    found = context.finding("path", Verdict.REFUTED, token, say("there is no file {path}", path=path), path)
    found = replace(found, cause=path)
    # History only explains it, so a clone that lacks some still has the verdict.
    with suppress(UnreadableError, LimitError):
        for meant in (path, posixpath.normpath(normal(token.text))) if history else ():
            if history and not meant.startswith("..") and (commit := history.last_with(meant)):
                found = gone(context, history, commit, token, meant, link.use)
                found = with_heading(context, history, commit, link, found) if link.fragment else found
                break
    return found if found.replacement else _with_namesake(context, link, path, found)


def _with_namesake(context: Context, link: WrittenPath, path: str, found: Finding) -> Finding:
    """The link may be wrong because its own document moved, or by a miscount of the folders to climb."""
    parts = normal(link.token.text).split("/")
    tails = ("/".join(parts[index:]) for index in range(len(parts)))
    files = next(filter(None, map(context.tree.index.ending_in, tails)), [])
    if len(files) != 1 or files[0] == context.document.path:
        return found
    observed = say("{reason}; the only file of that name is {path}", reason=found.observed, path=files[0])
    found = replace(found, verdict=Verdict.MOVED, observed=observed, about=(*found.about, files[0]))
    return with_replacement(found, respelled(link.token.text, context.folder, path, files[0], link.use))
