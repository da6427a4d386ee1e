"""The folders that some files lie in."""

from collections.abc import Iterable


def folders_of(paths: Iterable[str]) -> dict[str, None]:
    folders: dict[str, None] = {}
    for path in paths:
        folder = path
        while (folder := folder.rpartition("/")[0]) and folder not in folders:
            folders[folder] = None
    return folders
