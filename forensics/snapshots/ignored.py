"""Folders without the files that git ignores in them, which is where people keep secrets."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from forensics.snapshots.base import Entry
from forensics.snapshots.folder import Folder
from forensics.snapshots.git import GitError, Repository, is_work_tree, run_git


class UnignoredFolder(Folder):
    """As a document may name it. `left_out` is known once the files are listed."""

    def __init__(self, root: Path, name: str, untracked: bool = True) -> None:
        super().__init__(root, name)
        self._untracked = untracked
        self.left_out: tuple[str, ...] = ()

    def _list(self) -> dict[str, Entry]:
        files = super()._list()
        ignored = ignored_among(self.root, files, self._untracked)
        ignored -= self._asked_for(ignored) if ignored else set()
        self.left_out = tuple(sorted(ignored))
        return {path: entry for path, entry in files.items() if path not in ignored}

    def _asked_for(self, ignored: set[str]) -> set[str]:
        return set()


class TypedFolder(UnignoredFolder):
    """Whoever names a folder that is ignored whole, such as build/, means its files."""

    def _asked_for(self, ignored: set[str]) -> set[str]:
        top = _top_of(self.root)
        is_ignored = top and would_ignore(Repository(top, top), [self.root.relative_to(top).as_posix()])
        return ignored if is_ignored else set()


class StoredFolder(UnignoredFolder):
    """Settings can call any folder the store. Only someone who could read a file can have put its hash on record."""

    def _asked_for(self, ignored: set[str]) -> set[str]:
        from forensics.snapshots.inventory import as_stored

        return as_stored(self.root, ignored)


def ignored_among(root: Path, paths: Collection[str], untracked: bool = True) -> set[str]:
    """By the repository that holds the folder, and by each that it holds. Without `untracked`, those count too."""
    rules = ("--ignored", "--exclude-standard") if untracked else ()
    folders = {folder for path in paths for folder in _folders_above(path)}
    tops = [_top_of(root), *(root / folder for folder in folders if is_work_tree(root / folder))]
    listed = set()
    for top in filter(None, tops):
        # Asked from the top, since a stranger's folder can look like a bare repository, which ignores nothing.
        below = root.relative_to(top).as_posix() if root.is_relative_to(top) else "."
        listing = os.fsdecode(run_git(top, "ls-files", "-z", "--others", *rules, "--", below))
        above = "" if root.is_relative_to(top) else f"{top.relative_to(root).as_posix()}/"
        listed |= {above + path.removeprefix(f"{below}/") for path in listing.split("\0")[:-1]}
    return (
        {path for path in paths if path in listed or not listed.isdisjoint(_folders_above(path))} if listed else set()
    )


def would_ignore(repository: Repository | None, paths: Collection[str]) -> set[str]:
    """Those of some absent paths that git would ignore, as files or as folders."""
    if not (paths and repository and repository.work_tree):
        return set()
    asked = b"".join(os.fsencode(f"./{path}{ending}\0") for path in paths for ending in ("", "/"))
    arguments = ("check-ignore", "--no-index", "--stdin", "-z")
    try:
        listing = run_git(repository.folder, *arguments, stdin=asked, environment={"GIT_LITERAL_PATHSPECS": "0"})
    except GitError:
        # That is how it says "none", and how it refuses a path that leads through a link.
        return set()
    return {path.removeprefix("./").rstrip("/") for path in os.fsdecode(listing).split("\0")[:-1]}


def _top_of(folder: Path) -> Path | None:
    return next(filter(is_work_tree, (folder, *folder.parents)), None)


def _folders_above(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield f"{path}/"
