"""Reading and writing the files that users name."""

import os
import shutil
import sys
from pathlib import Path

from forensics.errors import ForensicsError
from forensics.limits import require_within
from forensics.text import decode

SETTINGS_FILE = "forensics.yaml"


def inside(root: Path, path: str | Path) -> Path:
    """The file or folder that a stranger's path or link stands for, which may be nothing but the project's own."""
    if "\0" in str(path):
        raise ForensicsError(f"{path!r} is not a path")
    real = Path(os.path.realpath(root / path))
    if not real.is_relative_to(root):
        raise ForensicsError(f"{path} leads out of the root")
    # Git keeps hooks there, and CI systems a token.
    if ".git" in (part.lower() for part in real.relative_to(root).parts):
        raise ForensicsError(f"{path} leads into .git")
    if os.path.lexists(real) and not (real.is_file() or real.is_dir()):
        raise ForensicsError(f"{path} is a pipe, a device or a loop of links")
    return real


def read_text(path: Path, limit: int, name: str, encoding: str = "utf-8") -> str:
    return decode(read_bytes(path, limit, name), name, encoding)


def read_bytes(path: Path | str, limit: int, name: str | None = None) -> bytes:
    """A file's content, refused unread if it is larger than `limit`."""
    name = name or str(path)
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (making a Path takes as long as the reading)
            size = os.fstat(file.fileno()).st_size
            require_within(size, limit, f"bytes in {name}")
            # Reading reserves as much as it is asked for. Only a pipe or a device has no size to go by.
            content = file.read((size or limit) + 1)
    except OSError as error:
        raise ForensicsError(f"cannot read {name}: {error.strerror}") from error
    require_within(len(content), limit, f"bytes in {name}")
    return content


def read_stdin(limit: int) -> bytes:
    """One byte more than `limit`, if there is so much, so that the caller can refuse it."""
    if sys.stdin is None:
        raise ForensicsError("standard input is closed", "pipe the text in, or name its file")
    return sys.stdin.buffer.read(limit + 1)


def write_atomically(path: Path, content: bytes) -> None:
    """Leave `path` either as it was or complete, whatever interrupts the write. It keeps its owner and mode."""
    # Not from the file's name, which may be as long as a name can be, nor the process's id, which containers repeat.
    draft = path.with_name(f".forensics-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists() and not _take_identity(draft, path):
            # The draft has shown that there is room, and stays until this is done.
            with path.open("r+b") as file:
                file.write(content)
                file.truncate()
        else:
            draft.replace(path)
    except OSError as error:
        raise ForensicsError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def _take_identity(draft: Path, path: Path) -> bool:
    """False if the draft cannot pass for the file: that has other hard links, or an owner whom we cannot set."""
    old, new = path.stat(), draft.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError:
            return False
    shutil.copymode(path, draft)
    return old.st_nlink == 1
