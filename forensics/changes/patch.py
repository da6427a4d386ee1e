"""A saved .diff or .patch as a change: from git diff, show, log -p or format-patch, or from diff -ruN."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from forensics import limits
from forensics.changes.hunks import as_one, without_context
from forensics.changes.linemap import LineMap
from forensics.changes.model import Change, FileChange, Status
from forensics.changes.patch_commits import read_commits
from forensics.errors import ForensicsError
from forensics.files import read_bytes, read_stdin
from forensics.snapshots.selection import require_matches, select
from forensics.source.symbols.comments import comment_lines
from forensics.text import decode_keeping_ends, has_cr_line_ends

_COLOR = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_COLORED_HEADER = re.compile(rf"^{_COLOR.pattern}(?:diff |--- |@@ )", re.MULTILINE)


def load_patch(name: str, paths: Sequence[str] = (), context: int = 0, line_maps: bool = False) -> Change:
    """`-` names standard input."""
    if name != "-":
        return read_patch(read_bytes(Path(name), limits.PATCH_BYTES, name), name, paths, context, line_maps)
    content = read_stdin(limits.PATCH_BYTES)
    limits.require_within(len(content), limits.PATCH_BYTES, "bytes of standard input")
    return read_patch(content, "standard input", paths, context, line_maps)


def read_patch(
    content: bytes, name: str, paths: Sequence[str] = (), context: int = 0, line_maps: bool = False
) -> Change:
    """With any `context`, hunks stay as they were saved. A patch holds source, which may be in any encoding."""
    text = decode_keeping_ends(content)
    if _COLORED_HEADER.search(text):
        text = _COLOR.sub("", text)
    if has_cr_line_ends(content):
        raise ForensicsError(f"{name} has no line feeds, only carriage returns", "save it with LF or CRLF line ends")
    commits = read_commits(name, text.removesuffix("\n").split("\n"))
    if not commits:
        cause = ": it has NUL bytes, so it is binary or UTF-16" if "\0" in text else ""
        what = f"holds no unified diff{cause}" if text.strip() else "is empty"
        raise ForensicsError(f"{name} {what}", "a patch comes from git diff or diff -ruN, and is saved as UTF-8")
    files = _summed([_measured(file, context, line_maps) for files in commits for file in files])
    patterns = [posixpath.normpath(path.replace("\\", "/")) for path in paths]
    if patterns and "." not in patterns:
        require_matches([path for file in files for path in _paths(file)], patterns, name)
        files = [file for file in files if select(_paths(file), patterns)]
    return Change("", name, tuple(files), patches=len(commits))


def _paths(file: FileChange) -> list[str]:
    return [file.path, file.old_path or file.path]


def _measured(file: FileChange, context: int, line_maps: bool) -> FileChange:
    bare = tuple(without_context(file.hunks))
    return replace(
        file,
        added_comments=_comments(file, "+"),
        removed_comments=_comments(file, "-"),
        hunks=file.hunks if context else bare,
        line_map=LineMap(bare).stretches if line_maps and bare and file.old_mode and file.new_mode else (),
    )


def _comments(file: FileChange, sign: str) -> int:
    """Judged from each hunk alone, so a block comment that opens above its hunk is missed."""
    count = 0
    for hunk in file.hunks:
        side = [line for line in hunk.lines if line[0] in (" ", sign)]
        count += sum(side[number - 1][0] == sign for number in comment_lines(file.path, [line[1:] for line in side]))
    return count


def _summed(files: Sequence[FileChange]) -> list[FileChange]:
    """One entry for a file that several commits change, under its last name."""
    by_path: dict[str, FileChange] = {}
    for file in files:
        for path in dict.fromkeys(_paths(file)):
            if earlier := by_path.pop(path, None):
                file = _then(earlier, file)
        by_path[file.path] = file
    return list(by_path.values())


def _then(first: FileChange, second: FileChange) -> FileChange:
    origin = first.old_path or first.path
    old_path = origin if first.old_mode and origin != second.path else None
    same_content = first.status is second.status is Status.MODE
    return FileChange(
        path=second.path,
        status=Status.of(first.old_mode, second.new_mode, old_path is not None, same_content),
        old_path=old_path,
        binary=first.binary or second.binary,
        old_mode=first.old_mode,
        new_mode=second.new_mode,
        added=first.added + second.added,
        removed=first.removed + second.removed,
        added_comments=first.added_comments + second.added_comments,
        removed_comments=first.removed_comments + second.removed_comments,
        hunks=as_one(first.hunks + second.hunks),
    )
