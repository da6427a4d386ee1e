"""The files and folders that commits had, and the tree no longer has."""

from bisect import bisect_left
from collections.abc import Iterator

from forensics.history.commits import Commits
from forensics.source.folders import folders_of
from forensics.source.paths import PathIndex
from forensics.source.tree import SourceTree


class FormerPaths:
    """The indexes hold those of every commit read so far, so each answer is narrowed to the commit asked about."""

    def __init__(self, commits: Commits, tree: SourceTree) -> None:
        self._commits, self._tree, self._seen = commits, tree, 0
        self._sorted: list[str] = []
        self._files = self._folders = PathIndex(())

    def files(self, commit: str, written: str, shortened: bool) -> PathIndex:
        self._catch_up(commit)
        paths = self._files.candidates(written) if shortened else self._files.ending_in(_name(written))
        return PathIndex(path for path in paths if self._commits.blob(commit, path))

    def folders(self, commit: str, written: str) -> PathIndex:
        self._catch_up(commit)
        return PathIndex(each for each in self._folders.ending_in(_name(written)) if any(self._inside(commit, each)))

    def files_in(self, commit: str, folder: str) -> list[str]:
        self._catch_up(commit)
        return list(self._inside(commit, folder))

    def _inside(self, commit: str, folder: str) -> Iterator[str]:
        # "0" follows "/".
        paths = self._sorted[bisect_left(self._sorted, f"{folder}/") : bisect_left(self._sorted, f"{folder}0")]
        return (path for path in paths if self._commits.blob(commit, path))

    def _catch_up(self, commit: str) -> None:
        seen = self._commits.paths_seen(commit)
        if len(seen) > self._seen:
            self._seen = len(seen)
            self._sorted = sorted(path for path in seen if path not in self._tree.index.paths)
            self._files = PathIndex(self._sorted)
            self._folders = PathIndex(each for each in folders_of(self._sorted) if each not in self._tree.folders.paths)


def _name(folder: str) -> str:
    return folder.rstrip("/").rpartition("/")[2]
