"""The file names in a saved patch, without their quotes and their `a/` and `b/`."""

import os
import re

NO_FILE = "/dev/null"
# Finding where one name ends and the next begins takes quadratic time.
_LONGEST_PAIR = 10_000
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_LETTERS = {b"a": b"\a", b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}


def unquote(name: str) -> str:
    """Git and GNU diff write an unusual name as a C string."""
    if len(name) < 2 or not name[0] == name[-1] == '"':
        return name

    def byte(match: re.Match[bytes]) -> bytes:
        return bytes([int(match[1], 8)]) if len(match[1]) == 3 else _LETTERS.get(match[1], match[1])

    return os.fsdecode(_ESCAPE.sub(byte, name[1:-1].encode(errors="surrogateescape")))


def shared_path(old: str, new: str) -> str | None:
    """The one path that both names stand for, where they differ at most in their first folder."""
    if old == new:
        return old
    tail = new.partition("/")[2]
    return tail if tail and tail == old.partition("/")[2] else None


def path_of(old: str, new: str) -> str:
    """Names that differ further, such as `x.orig` and `x`, are no rename: the new one is the file's."""
    if new == NO_FILE:
        return old.removeprefix("a/")
    return shared_path(old, new) or (new.removeprefix("b/") if old.startswith(("a/", NO_FILE)) else new)


def path_in_pair(pair: str, separator: str) -> str | None:
    """The path in "OLD NEW" or "OLD and NEW", where the names may hold the separator too."""
    if len(pair) > _LONGEST_PAIR:
        return None
    cuts = [match.span() for match in re.finditer(separator, pair)]
    splits = [(unquote(pair[:start]), unquote(pair[end:])) for start, end in cuts]
    for old, new in splits:
        if path := shared_path(old, new) or shared_path(old, unquote(new.rstrip(" "))):
            return path
    return next((path_of(old, new) for old, new in splits if new.startswith("b/") or len(splits) == 1), None)
