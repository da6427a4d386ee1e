"""Notices a commit, a checkout and a change of settings, by the files that each touches."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from forensics.files import SETTINGS_FILE
from forensics.review.baseline import DEFAULT_BASELINE
from forensics.snapshots.git import GitError, find_repository


def stamps(open_files: Iterable[Path], evidence: Iterable[Path]) -> dict[Path, object]:
    """For each file that bears on the open ones, something that differs once it has changed."""
    watched = (file for folder in {each.parent for each in open_files} for file in _watched(folder))
    return {file: _stamp(file) for file in (*watched, *evidence)}


@lru_cache(maxsize=64)
def _watched(folder: Path) -> list[Path]:
    files = [each / name for each in (folder, *folder.parents) for name in (SETTINGS_FILE, DEFAULT_BASELINE)]
    if repository := find_repository(folder):
        with suppress(GitError):
            own = Path(repository.text("rev-parse", "--absolute-git-dir"))
            files += [own / "HEAD", own / "index", own / "logs" / "HEAD"]
    return files


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
