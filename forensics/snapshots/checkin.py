"""A work tree's files as git would commit them, worked out without letting git read one.

Git would run the repository's filters on any file that it read.
"""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from forensics.snapshots.base import EXECUTABLE, REGULAR, SUBMODULE, SYMLINK, Entry
from forensics.snapshots.folder import WorkTree
from forensics.snapshots.git import Repository

_INDEX_RECORD = re.compile(
    r"(\d+) (\w+) 0\t([^\0]+)\0  ctime: (\d+):(\d+)\n  mtime: (\d+):(\d+)\n.*\n.*\n  size: (\d+)\t.*\n"
)
_NANOSECONDS = 10**9


class Checkin:
    def __init__(self, tree: WorkTree) -> None:
        self.tree = tree
        self.repository = tree.repository

    def entry(self, path: str) -> Entry:
        """A file's mode as git sees it, and its id if it has not been touched since git last read it."""
        entry = self.tree.files[path]
        if entry.mode == SUBMODULE:
            return Entry(SUBMODULE, self._checked_out(path) or entry.object_id)
        if entry.object_id or path not in self._index:
            return entry
        staged, times_and_size = self._index[path]
        status = os.lstat(f"{self.tree.root}/{path}")
        # A file written in the same tick as the index may have changed unseen.
        untouched = (status.st_ctime_ns, status.st_mtime_ns, status.st_size) == times_and_size
        untouched = untouched and status.st_mtime_ns < self._index_written
        return Entry(self._mode(entry.mode, staged.mode), staged.object_id if untouched else None)

    def with_line_feeds(self, contents: Mapping[str, bytes]) -> dict[str, bytes]:
        """Those of the files whose CRLF git would turn into LF, so turned."""
        paths = [path for path, content in contents.items() if b"\r\n" in content]
        return {
            path: contents[path].replace(b"\r\n", b"\n")
            for path, rule in zip(paths, self._text_rules(paths), strict=True)
            if rule == "set" or (rule == "auto" and self._is_plain_text(path, contents[path]))
        }

    def _text_rules(self, paths: Sequence[str]) -> list[str]:
        """For each path, "set", "unset" or "auto", from its attributes or else from core.autocrlf."""
        if not paths:
            return []
        asked = b"".join(os.fsencode(path) + b"\0" for path in paths)
        values = os.fsdecode(self.repository.run("check-attr", "-z", "--stdin", "text", "eol", stdin=asked)).split("\0")
        default = "auto" if self.repository.setting("core.autocrlf") in ("true", "input") else "unset"
        return [
            text if text in ("set", "unset", "auto") else "set" if eol in ("lf", "crlf") else default
            for text, eol in zip(values[2::6], values[5::6], strict=True)
        ]

    def _is_plain_text(self, path: str, content: bytes) -> bool:
        """Left to guess, git spares binary files, and files that were committed with CRLF."""
        if b"\0" in content or content.count(b"\r") != content.count(b"\r\n"):
            return False
        staged = self._index[path][0] if path in self._index else None
        return not (staged and staged.is_file and b"\r\n" in self.repository.read_object(str(staged.object_id), path))

    def _mode(self, on_disk: str, staged: str) -> str:
        """Some file systems have no executable bit or no links, and git is told so."""
        if {on_disk, staged} == {REGULAR, EXECUTABLE} and not self._has_modes:
            return staged
        return staged if staged == SYMLINK and on_disk != SYMLINK and not self._has_links else on_disk

    def _checked_out(self, submodule: str) -> str | None:
        folder = self.tree.root / submodule
        is_there = folder.resolve() == folder and (folder / ".git").exists()
        return Repository(folder, folder).commit_id("HEAD") if is_there else None

    @cached_property
    def _has_modes(self) -> bool:
        return self.repository.setting("core.fileMode") != "false"

    @cached_property
    def _has_links(self) -> bool:
        return self.repository.setting("core.symlinks") != "false"

    @cached_property
    def _index(self) -> dict[str, tuple[Entry, tuple[int, int, int]]]:
        index = {}
        listing = os.fsdecode(self.repository.run("ls-files", "-z", "--stage", "--debug"))
        for mode, object_id, path, *numbers in _INDEX_RECORD.findall(listing):
            changed, changed_ns, written, written_ns, size = map(int, numbers)
            times_and_size = (changed * _NANOSECONDS + changed_ns, written * _NANOSECONDS + written_ns, size)
            index[path] = (Entry(mode, object_id), times_and_size)
        return index

    @cached_property
    def _index_written(self) -> int:
        return Path(self.tree.root, self.repository.text("rev-parse", "--git-path", "index")).stat().st_mtime_ns
