"""A work tree's files as git would commit them, worked out without letting git read one.

Git would run the repository's filters on any file that it read.
"""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from forensics.snapshots.base import EXECUTABLE, REGULAR, SUBMODULE, SYMLINK, Entry
from forensics.snapshots.folder import WorkTree

_INDEX_RECORD = re.compile(
    r"(\d+) (\w+) 0\t([^\0]+)\0  ctime: (\d+):(\d+)\n  mtime: (\d+):(\d+)\n.*\n.*\n  size: (\d+)\t.*\n"
)
_NANOSECONDS = 10**9
_ATTRIBUTES = ("filter", "working-tree-encoding", "text", "eol", "ident")
_LFS_VERSION = b"version https://git-lfs.github.com/spec/v1\n"
_IDENT = re.compile(rb"\$Id:[^$\n]*+\$")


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
        return Entry(self.mode(entry.mode, staged.mode), staged.object_id if untouched else None)

    def as_committed(self, contents: Mapping[str, bytes]) -> dict[str, bytes]:
        """Each file with what git does on checkout undone, as its attributes and core.autocrlf say."""
        if not contents:
            return {}
        asked = b"".join(os.fsencode(path) + b"\0" for path in contents)
        answer = os.fsdecode(self.repository.run("check-attr", "-z", "--stdin", *_ATTRIBUTES, stdin=asked))
        values = iter(answer.split("\0")[2::3])
        return {
            path: self._converted(path, content, {name: next(values) for name in _ATTRIBUTES})
            for path, content in contents.items()
        }

    def _converted(self, path: str, content: bytes, attributes: Mapping[str, str]) -> bytes:
        if attributes["filter"] == "lfs" and content and not content.startswith(_LFS_VERSION):
            return b"%soid sha256:%s\nsize %d\n" % (_LFS_VERSION, sha256(content).hexdigest().encode(), len(content))
        if (encoding := attributes["working-tree-encoding"]) not in ("unspecified", "unset", "set"):
            # Git would refuse a file that is not in its encoding, so such a one has changed.
            with suppress(LookupError, UnicodeError):
                content = content.decode(encoding.upper().replace("LE-BOM", "").replace("BE-BOM", "")).encode()
        text, eol = attributes["text"], attributes["eol"]
        rule = text if text in ("set", "unset", "auto") else "set" if eol in ("lf", "crlf") else self._default_text
        if b"\r\n" in content and (rule == "set" or (rule == "auto" and self._is_plain_text(path, content))):
            content = content.replace(b"\r\n", b"\n")
        return _IDENT.sub(b"$Id$", content) if attributes["ident"] == "set" else content

    @cached_property
    def _default_text(self) -> str:
        return "auto" if self.repository.setting("core.autocrlf") in ("true", "input") else "unset"

    def _is_plain_text(self, path: str, content: bytes) -> bool:
        """Left to guess, git spares binary files, and files that were committed with CRLF."""
        if b"\0" in content or content.count(b"\r") != content.count(b"\r\n"):
            return False
        staged = self._index[path][0] if path in self._index else None
        return not (staged and staged.is_file and b"\r\n" in self.repository.read_object(str(staged.object_id), path))

    def mode(self, on_disk: str, staged: str) -> str:
        """Some file systems have no executable bit or no links, and git is told so."""
        if {on_disk, staged} == {REGULAR, EXECUTABLE} and not self._has_modes:
            return staged
        return staged if staged == SYMLINK and on_disk != SYMLINK and not self.tree.has_links else on_disk

    def _checked_out(self, submodule: str) -> str | None:
        inner = self.repository.submodule(submodule)
        return inner.commit_id("HEAD") if inner else None

    @cached_property
    def _has_modes(self) -> bool:
        return self.repository.setting("core.fileMode") != "false"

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
