"""Judges a file or a folder that is named in a sentence, a span or a block."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from posixpath import splitext

from forensics.errors import UnreadableError
from forensics.findings import Finding
from forensics.history.history import History
from forensics.messages import say
from forensics.prose.filenames import Token, is_file_name
from forensics.prose.regions import Style
from forensics.prose.written_paths import Use, WrittenPath, drawn_parent
from forensics.rules.references.context import Context
from forensics.rules.references.doubts import is_doubtful
from forensics.rules.references.respelling import respelled
from forensics.session import Session
from forensics.source.paths import Match, PathIndex, normal
from forensics.text import encoded

_COINED_NAME = re.compile(r"[^\W_][_-][^\W_]|[a-z][A-Z]|[a-z]{10}")
# Every project has these, the reader's included.
_USUAL_NAME = re.compile(
    r"(?i)(?:setup|conf(?:ig)?|settings|main|index|app|requirements|package(?:-lock)?|pyproject|tox|readme|env|tests?"
    r"|src|lib|docs?|build|dist|bin|data|vendor|examples?|(?:docker-)?compose|\w+file|tsconfig|cmakelists)(?:\.|$)"
)
_READERS_OWN = re.compile(r"(?i)\b(?:your|creates?|generate[sd]?|saved?|named|called)\b|创建|新建|生成|保存|您的|你的")
_MOST_SEARCHED = 20


def judge_file(context: Context, written: WrittenPath) -> Iterator[Finding]:
    module = context.session.derived(_go_module)
    if module and written.token.text.startswith(f"{module}/"):
        inside = Token(written.token.offset + len(module) + 1, written.token.text[len(module) + 1 :])
        written = written._replace(token=inside, is_rooted=True)
    token, tree = written.token, context.tree
    if written.project and not context.session.workspace.is_ours(written.project):
        return
    now = _match(tree.index, tree.folders, context, written)
    is_bare = "/" not in token.text
    is_evident = written.region.style is not Style.PROSE or is_file_name(token.text)
    found = []
    # A path that now matches only by its end may have led straight to the file when it was written.
    if not now.is_literal and not (now.paths and is_bare) and not in_absent_submodule(context, token):
        judge = partial(_as_written, context, written, now)
        is_open = not now.paths and not is_bare and is_file_name(token.text)
        found = list(context.against_history("path", token, judge, is_open))
    if found:
        yield from found
    elif is_evident and len(now.paths) == 1 and (now.exact or is_file_name(token.text)):
        yield present(context, token, now.paths[0])


def _go_module(session: Session) -> str:
    """Go imports a folder by this, followed by its path from the root."""
    found = "go.mod" in session.source.index.paths and re.search(r"(?m)^module +(\S+)", session.source.code("go.mod"))
    return found[1] if found else ""


def present(context: Context, token: Token, path: str) -> Finding:
    return context.holds("path", token, say("{path} is in the tree", path=path), path)


def in_absent_submodule(context: Context, token: Token) -> bool:
    try:
        context.tree.require_checked_out(token.text, context.folder)
    except UnreadableError:
        return True
    return False


def gone(context: Context, history: History, commit: str, token: Token, path: str, use: Use) -> Finding:
    """For a file or folder that a commit had, and the tree lacks."""
    fate = (history.fate_of_file if history.had_file(commit, path) else history.fate_of_folder)(commit, path)
    text = fate.successor and respelled(token.text, context.folder, path, fate.successor, use)
    if text and use is Use.TEXT and not _leads_only_to(context, text, fate.successor):
        text = fate.successor
    if text and is_doubtful(context.document, token, text, use):
        fate = fate._replace(is_sure=False)
    return context.stale("path", token, path, fate, text, path, *filter(None, [fate.successor]))


def _leads_only_to(context: Context, text: str, path: str | None) -> bool:
    indexes = (context.tree.index, context.tree.folders)
    return any(index.match(text.rstrip("/"), context.folder).paths == (path,) for index in indexes)


def _match(files: PathIndex, folders: PathIndex, context: Context, written: WrittenPath) -> Match:
    text, folder = written.token.text, "" if written.is_rooted else context.folder
    in_files = Match() if text.endswith("/") else files.match(text, folder, shortened=False)
    in_folders = Match() if in_files.is_literal else folders.match(text.rstrip("/"), folder, shortened=False)
    return in_folders if in_folders.is_literal or not in_files.paths else in_files


def _as_written(context: Context, written: WrittenPath, now: Match, history: History, commit: str) -> Finding | None:
    token = written.token
    then = _match(
        history.former_files(commit, token.text, shortened=False),
        history.former_folders(commit, token.text),
        context,
        written,
    )
    if not then.paths or (not then.is_literal and (now.paths or written.is_rooted or len(then.paths) > 1)):
        return None
    name = normal(token.text).strip("./")
    if "/" not in name and not written.is_rooted and not _is_ours(context, token, name, then):
        return None
    if not then.is_literal and not history.had_file(commit, then.paths[0]) and not token.text.endswith("/"):
        return None
    parent = drawn_parent(context.document.text, written)
    if parent and not then.is_literal and not f"/{then.paths[0]}".endswith(f"/{parent}/{name}"):
        return None
    found = gone(context, history, commit, token, then.paths[0], Use.TEXT)
    is_edited = _is_edited_since(context, history, token, then.paths[0])
    if now.paths and (is_edited or found.about[-1] not in now.paths):
        return None
    is_sure = then.exact and parent is None and not is_edited
    return replace(found, fix=replace(found.fix, safe=False)) if found.fix and not is_sure else found


def _is_edited_since(context: Context, history: History, token: Token, old: str) -> bool:
    """Whether the line was rewritten after the move, perhaps to tell of it, or to say where the path now starts."""
    document = context.document.as_saved
    number = document.location(token.offset).line
    start = document.line_starts[number - 1]
    commit = history.dating(context.document).written(start, start + len(document.line(number)))
    return (
        bool(commit) and not history.had_file(str(commit), old) and not history.former_folders(str(commit), old).paths
    )


def _is_ours(context: Context, token: Token, name: str, then: Match) -> bool:
    """A name with no folder, such as settings.py, is as likely to be a file of the reader's."""
    if _USUAL_NAME.match(name):
        return False
    if not (then.is_literal or _COINED_NAME.search(name)) or _READERS_OWN.search(
        context.document.sentence(token.offset)
    ):
        return False
    if token.text.endswith("/"):
        return True
    # The code still reads or writes a file of that name.
    users = context.tree.words.holders(splitext(name)[0])[:_MOST_SEARCHED]
    return not any(encoded(name) in context.tree.read(path) for path in users)
