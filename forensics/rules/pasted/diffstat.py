"""`git diff --stat`, recomputed."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from forensics.changes.compare import compare
from forensics.changes.model import FileChange
from forensics.changes.patch_names import unquote
from forensics.changes.sides import open_sides
from forensics.errors import ForensicsError
from forensics.messages import say
from forensics.rules.pasted.operands import AbsentError, NotOursError, is_lasting, snapshot_named
from forensics.rules.pasted.recomputed import Invocation, Result
from forensics.rules.pasted.transcripts import Line
from forensics.snapshots.selection import select

_ROW = re.compile(r"(\S[^|]*)\| +(\d{1,9})(?: [+-]*)?")
_SUMMARY = re.compile(r"(\d{1,9}) files? changed(?:, (\d{1,9}) insertions?\(\+\))?(?:, (\d{1,9}) deletions?\(-\))?")
_RENAME = re.compile(r"\{[^{}]* => ([^{}]*)\}|^[^{}]* => ")
_DOTS = re.compile(r"\.\.\.?")


def recompute_stat(run: Invocation) -> Iterator[Result]:
    options = run.require_only(
        "--stat", "--shortstat", "-M", "--no-color", "--oneline", "--cached", "--staged", "--format="
    )
    if not {"--stat", "--shortstat"} & set(options):
        raise NotOursError
    files = _files(run)
    for line in run.transcript.output:
        if row := _ROW.fullmatch(line.text[:1000]):
            yield _row(line, unquote(row[1].strip()), int(row[2]), files)
        elif summary := _SUMMARY.fullmatch(line.text):
            real = (len(files), sum(file.added for file in files), sum(file.removed for file in files))
            observed = say(
                "{files:file|files} changed, +{added} −{removed}", files=real[0], added=real[1], removed=real[2]
            )
            yield Result(line, real == tuple(int(count or 0) for count in summary.groups()), observed)


def _files(run: Invocation) -> Sequence[FileChange]:
    """The change between the revisions named or, where those are moving names, the one being described."""
    session, words = run.session, run.transcript.words
    paths = words[words.index("--") + 1 :] if "--" in words else ()
    # As in `:!tests`.
    if any(path.startswith((":", "/", "..")) for path in paths):
        raise NotOursError
    revisions = run.transcript.operands()[1 : len(run.transcript.operands()) - len(paths)]
    names = [name for revision in revisions for name in _DOTS.split(revision)]
    if len(names) == (1 if words[1] == "show" else 2) and all(is_lasting(session, name) for name in names):
        if missing := [name for name in names if not snapshot_named(session, name)]:
            raise AbsentError(missing[0])
        try:
            files = compare(*open_sides(session.workspace, *revisions), parse=False).files
        except ForensicsError as error:
            if error.gap:
                raise
            raise AbsentError(" ".join(revisions)) from error
    elif run.document.is_description and session.comparison and all(_is_moving(name) for name in names):
        files = session.comparison.change.files
    else:
        raise NotOursError
    patterns = [posixpath.normpath(f"/{path}")[1:] for path in paths]
    selected = set(select([file.path for file in files], patterns))
    return [file for file in files if file.path in selected]


def _is_moving(name: str) -> bool:
    """How an author names the base of the change at hand."""
    return bool(re.fullmatch(r"(?:(?:origin|upstream)/)?(?:main|master|develop|dev|HEAD[~^]?1?)?", name))


def _row(line: Line, shown: str, count: int, files: Sequence[FileChange]) -> Result:
    """git shortens a long path to `.../its/end`, and shows a rename as `{old => new}`."""
    path = _RENAME.sub(lambda match: match[1] or "", shown).replace("//", "/")
    tail = path.removeprefix("...")
    named = [file for file in files if file.path == path or (tail != path and file.path.endswith(tail))]
    if not named:
        unsure = any(mark in shown for mark in ("=>", "\\", '"'))
        return Result(line, None if unsure else False, say("the change does not touch {path}", path=path))
    file = next((file for file in named if file.added + file.removed == count), named[0])
    observed = say("{path} has +{added} −{removed}", path=file.path, added=file.added, removed=file.removed)
    return Result(line, file.added + file.removed == count, observed)
