"""A tar or zip archive as a snapshot, to be stored. Nothing is unpacked here."""

import hashlib
import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from forensics import limits
from forensics.errors import ForensicsError
from forensics.snapshots.base import EXECUTABLE, REGULAR, SYMLINK, Entry, Snapshot

_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, KeyError)
# Where macOS keeps a file's attributes: in a folder of a zip file, and in a tar as `._NAME` beside the file.
_FINDER_FOLDER = "__MACOSX"
_FINDER_PREFIX = "._"


class _Member(NamedTuple):
    name: str
    mode: str
    size: int
    open: Callable[[], IO[bytes] | None]


class _BoundedHeader(tarfile.TarInfo):
    """tarfile reads a long name or an extended header whole, however large it claims to be."""

    # tarfile's own source offers this to subclasses. `frombuf` is no longer called in newer Pythons.
    def _proc_member(self, archive: tarfile.TarFile) -> object:
        if not self.isreg():
            limits.require_within(self.size, limits.MIB, "bytes in a tar header")
        return super()._proc_member(archive)  # type: ignore[misc]


class Archive(Snapshot):
    """Its files keep the archive's order, in which a compressed tar must be read. For one thread only."""

    def __init__(self, path: Path, resources: ExitStack, keep_top: bool, encoding: str) -> None:
        super().__init__(path.name)
        self.path = path
        self._members: dict[str, _Member] = {}
        size = 0
        with self._reading():
            # A tar that ends in a zip file passes for one, so it is asked first.
            is_tar = _is_tar(path)
            for member in _tar_members(path, resources) if is_tar else _zip_members(path, resources, encoding):
                size += member.size
                limits.require_within(size, limits.ARCHIVE_BYTES, f"bytes in {self.name} when unpacked")
                self._add(member)
        tops = {path.partition("/")[0] + "/" for path in self._members}
        wrapped = len(tops) == 1 and all("/" in path for path in self._members)
        # A release wraps its files in a folder named after its version, which would make every file look renamed.
        self.top = tops.pop() if wrapped and not keep_top else ""
        self._members = {path.removeprefix(self.top): member for path, member in self._members.items()}

    def _add(self, member: _Member) -> None:
        path = PurePosixPath(member.name)
        if path.is_absolute() or ".." in path.parts or member.name[1:3] == ":/":
            raise ForensicsError(f"{self.name} holds {member.name}, which would land outside its folder")
        if str(path) in self._members:
            raise ForensicsError(f"{self.name} holds {path} twice", "unpack it yourself, and store the folder")
        if path.parts and path.parts[0] != _FINDER_FOLDER and not path.name.startswith(_FINDER_PREFIX):
            self._members[str(path)] = member

    def _list(self) -> dict[str, Entry]:
        return {path: Entry(member.mode) for path, member in self._members.items()}

    def read(self, path: str) -> bytes:
        limits.require_within(self._members[path].size, limits.SOURCE_BYTES, f"bytes in {path} in {self.name}")
        return b"".join(self.chunks(path))

    def chunks(self, path: str) -> Iterator[bytes]:
        with self._reading(), self._members[path].open() or BytesIO() as file:
            while chunk := file.read(limits.MIB):
                yield chunk

    def identity(self) -> str:
        with self.path.open("rb") as file:
            return "sha256:" + hashlib.file_digest(file, "sha256").hexdigest()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:
            hint = "set `encoding` in forensics.yaml to the one that it was made with, such as gbk"
            raise ForensicsError(f"the file names in {self.name} are not valid {error.encoding}", hint) from error
        except (*_DAMAGE, ValueError) as error:
            raise ForensicsError(f"cannot unpack {self.name}: {error}", "it is damaged, cut short or locked") from error


def _is_tar(path: Path) -> bool:
    try:
        tarfile.open(path, tarinfo=_BoundedHeader).close()
    except tarfile.ReadError:
        return False
    return True


def _tar_members(path: Path, resources: ExitStack) -> Iterator[_Member]:
    archive = resources.enter_context(tarfile.open(path, tarinfo=_BoundedHeader))  # noqa: SIM115
    for count, member in enumerate(archive, 1):
        limits.require_within(count, limits.ARCHIVE_FILES, f"files in {path.name}")
        if member.issym():
            yield _Member(member.name, SYMLINK, 0, partial(BytesIO, os.fsencode(member.linkname)))
        elif member.isfile() or member.islnk():
            # A hard link becomes a copy of the member that it names, never of a file on this machine.
            yield _Member(member.name, _mode(member.mode), member.size, partial(archive.extractfile, member))
    # tarfile takes a damaged header for the end. Reading on also has the compressor check its checksum.
    assert archive.fileobj
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(limits.MIB)[: tarfile.BLOCKSIZE] != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("its end is missing")


def _zip_members(path: Path, resources: ExitStack, encoding: str) -> Iterator[_Member]:
    if not zipfile.is_zipfile(path):
        raise ForensicsError(f"{path.name} is not a whole tar or zip archive", "a tar may use gzip, bzip2 or xz")
    archive = resources.enter_context(zipfile.ZipFile(path, metadata_encoding=encoding))
    limits.require_within(len(archive.infolist()), limits.ARCHIVE_FILES, f"files in {path.name}")
    for member in archive.infolist():
        name, mode = member.filename.replace("\\", "/"), member.external_attr >> 16
        if member.flag_bits & 1:
            raise RuntimeError(f"{name} needs a password")
        if not name.endswith("/"):
            kind = SYMLINK if stat.S_ISLNK(mode) else _mode(mode)
            yield _Member(name, kind, member.file_size, partial(archive.open, member))


def _mode(permissions: int) -> str:
    return EXECUTABLE if permissions & stat.S_IXUSR else REGULAR
