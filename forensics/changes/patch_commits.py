"""Parts a saved patch into its commits: the mails of git format-patch, or the entries of git log."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from forensics.changes.model import FileChange
from forensics.changes.patch_files import CUT_SHORT, PatchLines
from forensics.errors import ForensicsError

_MAIL = re.compile(r"From [0-9a-f]{40,64} Mon Sep 17 ")
# In full, or with --oneline.
_LOG_ENTRY = re.compile(r"(?:commit )?[0-9a-f]{7,64}(?: |\r?$)")
_DIFFSTAT = re.compile(
    r" (\d{1,9}) files? changed(?:, (\d{1,9}) insertions?\(\+\))?(?:, (\d{1,9}) deletions?\(-\))?\s*"
)
_AFTER_DIFFSTAT = (" create ", " delete ", " rename ", " copy ", " mode change ", " rewrite ")


def read_commits(name: str, lines: list[str]) -> list[list[FileChange]]:
    """The files of each commit that has any, oldest first. A plain diff is one commit."""
    # Mails come first, since a message may well name a commit on a line of its own.
    if any(map(_MAIL.match, lines)):
        commits = [
            _mail_files(name, lines, start, stop) if _MAIL.match(lines[start]) else _files(name, lines, start, stop)
            for start, stop in _spans(lines, _MAIL)
        ]
        return [files for files in commits if files]
    listed = [files for span in _spans(lines, _LOG_ENTRY) if (files := _files(name, lines, *span))]
    # A log has the newest first, unless it was made with --reverse.
    return listed if _is_possible(listed) and not _is_possible(listed[::-1]) else listed[::-1]


def _spans(lines: list[str], opener: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    starts = [index for index, line in enumerate(lines) if index == 0 or opener.match(line)]
    return pairwise([*starts, len(lines)])


def _files(name: str, lines: list[str], start: int, stop: int) -> list[FileChange]:
    return [file for file, _ in PatchLines(name, lines, start, stop).files()]


def _is_possible(commits: list[list[FileChange]]) -> bool:
    """In this order, no file is changed after it has gone, and none is added while it is there."""
    exists: dict[str, bool] = {}
    for file in chain.from_iterable(commits):
        origin, existed = file.old_path or file.path, file.old_mode is not None
        if exists.get(origin, existed) != existed or (file.old_path and exists.get(file.path)):
            return False
        exists[origin] = False
        exists[file.path] = file.new_mode is not None
    return True


def _mail_files(name: str, lines: list[str], start: int, stop: int) -> list[FileChange]:
    """A mail's message can quote a diff. Its own is the one after its diffstat or, if it has none, the last."""
    diffstat = next((at for at in reversed(range(start, stop)) if _is_diffstat(lines, at, stop)), None)
    files: list[FileChange] = []
    for file, after_text in PatchLines(name, lines, start if diffstat is None else diffstat, stop).files():
        if after_text and diffstat is None:
            files.clear()
        files.append(file)
    is_cover_letter = any(re.match(r"Subject: \[[^\]]* 0+/\d", line) for line in lines[start : start + 10])
    is_signed = any(line.rstrip() == "--" for line in lines[max(start, stop - 5) : stop])
    if not (is_cover_letter or is_signed):
        _require_whole(files, lines, diffstat, f"{name}:{start + 1}")
    return files


def _is_diffstat(lines: list[str], at: int, stop: int) -> bool:
    """The same words as context in a hunk have no empty line after them."""
    if not _DIFFSTAT.fullmatch(lines[at]):
        return False
    following = (lines[index] for index in range(at + 1, stop) if not lines[index].startswith(_AFTER_DIFFSTAT))
    return next(following, "") in ("", "\r") and next(following, "diff -").startswith("diff -")


def _require_whole(files: list[FileChange], lines: list[str], diffstat: int | None, place: str) -> None:
    """A mail that was cut between two hunks looks whole, except to its diffstat."""
    if not files:
        raise ForensicsError(f"{place}: this commit has no diff", CUT_SHORT)
    if diffstat is not None and (match := _DIFFSTAT.fullmatch(lines[diffstat])):
        stated = [int(number or 0) for number in match.groups()]
        found = [len(files), sum(file.added for file in files), sum(file.removed for file in files)]
        if any(count < promised for count, promised in zip(found, stated, strict=True)):
            raise ForensicsError(f"{place}: this commit has less than its diffstat says: {match[0].strip()}", CUT_SHORT)
