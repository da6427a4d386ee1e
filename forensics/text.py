"""From bytes to text. Nothing is guessed: source is UTF-8, and a document is what the settings say."""

import re
from collections.abc import Callable, Iterable

from forensics.errors import ForensicsError, Gap, UnreadableError
from forensics.messages import say

_LFS_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\r?\n")
_CONFLICT_START = re.compile(rb"^<{7,}+ ", re.MULTILINE)
_CONFLICT = re.compile(rb"(?>.*?^={7,}+\r?$).*?^>{7,}+ ", re.MULTILINE | re.DOTALL)


def decode(content: bytes, name: str, encoding: str = "utf-8") -> str:
    """What a person wrote, without a byte order mark and with line feeds for line ends."""
    try:
        return _plain(content.decode(encoding))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        hint = "save it as UTF-8" + ("" if name == "forensics.yaml" else ", or set `encoding` in forensics.yaml")
        raise ForensicsError(f"{name}:{line}: not valid {encoding}", hint) from error


def decode_loosely(content: bytes, encoding: str = "utf-8", errors: str = "replace") -> str:
    """Source in a legacy encoding keeps its ASCII, and so its line numbers, when the rest is replaced."""
    return _plain(content.decode(encoding, errors))


def decode_keeping_ends(content: bytes) -> str:
    """For a patch, in which line ends and bytes that are not UTF-8 are part of what changed."""
    return content.decode("utf-8-sig", errors="surrogateescape")


def _plain(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def source_lines(content: bytes, errors: str = "replace") -> list[str]:
    """Lines as git counts them, at line feeds alone, without their ends."""
    lines = decode_loosely(content, errors=errors).split("\n")
    return lines if lines[-1] else lines[:-1]


def is_garbled(lines: Iterable[str], content: bytes) -> bool:
    """Whether `source_lines` had to replace some bytes in these lines of the content."""
    return any("\ufffd" in line for line in lines) and "\ufffd".encode() not in content


def has_cr_line_ends(content: bytes) -> bool:
    first, _, rest = content.partition(b"\n")
    return b"\r" in first.rstrip() and not rest.strip()


def has_conflict_markers(content: bytes) -> bool:
    start = _CONFLICT_START.search(content) if b"<<<<<<< " in content else None
    return bool(start and _CONFLICT.match(content, start.end()))


def require_content(content: bytes, name: str) -> None:
    if _LFS_POINTER.match(content):
        raise UnreadableError(say("{path} is a Git LFS pointer, not the file", path=name), "run git lfs pull", Gap.LFS)


def require_lines(content: bytes, name: str) -> None:
    """Refuse content whose lines are not those that an editor shows."""
    first, _, rest = content.partition(b"\n")
    if b"\0" in first or rest.startswith(b"\0"):
        message = say("{path} holds NUL bytes, so it is binary or UTF-16", path=name)
        raise UnreadableError(message, "save it as UTF-8")
    if has_cr_line_ends(content):
        message = say("{path} ends its lines with CR alone, so git sees one line", path=name)
        raise UnreadableError(message, "save it with LF or CRLF")


def require_source(content: bytes, name: str, is_unmerged: Callable[[str], bool] = lambda name: True) -> None:
    """Refuse content that is not the code itself, line for line. Markers outside a merge are a fixture's text."""
    require_content(content, name)
    require_lines(content, name)
    if has_conflict_markers(content) and is_unmerged(name):
        raise UnreadableError(say("{path} holds conflict markers", path=name), "finish the merge", Gap.CONFLICT)
