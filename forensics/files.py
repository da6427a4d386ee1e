"""Reading and writing the files that users name."""

import os
import shutil
import sys
from pathlib import Path

from forensics.errors import ForensicsError
from forensics.limits import require_within

SETTINGS_FILE = "forensics.yaml"


def split_lines(text: str) -> list[str]:
    """Lines as git counts them, at line feeds alone, without their ends."""
    lines = _with_line_feeds(text).split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def _with_line_feeds(text: str) -> str:
    # Looking for one character is many times as fast as replacing two that are not there.
    return text.replace("\r\n", "\n") if "\r" in text else text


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


def decode(content: bytes, name: str, encoding: str = "utf-8") -> str:
    """What a person wrote, without a byte order mark and with line feeds for line ends."""
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        hint = "save it as UTF-8" + ("" if name == SETTINGS_FILE else f", or set `encoding` in {SETTINGS_FILE}")
        raise ForensicsError(f"{name}:{line}: not valid {encoding}", hint) from error
    return _with_line_feeds(text.removeprefix("\ufeff"))


def write_atomically(path: Path, content: bytes) -> None:
    """Leave `path` either as it was or complete, whatever interrupts the write."""
    # Not from the file's name, which may be as long as a name can be, nor the process's id, which containers repeat.
    draft = path.with_name(f".forensics-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise ForensicsError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
