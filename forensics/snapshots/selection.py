"""Choosing some of a snapshot's files, as `-- PATH...` does in git."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from forensics.errors import ForensicsError


def select(paths: Iterable[str], patterns: Sequence[str]) -> list[str]:
    """The paths that a pattern names: a file, a folder above it, or a wildcard. No patterns select everything."""
    if not patterns or "" in patterns:
        return list(paths)
    names = set(patterns)
    folders = tuple(f"{pattern}/" for pattern in patterns)
    wildcards = [pattern for pattern in patterns if any(sign in pattern for sign in "*?[")]
    return [
        path
        for path in paths
        if path in names or path.startswith(folders) or any(fnmatchcase(path, pattern) for pattern in wildcards)
    ]


def require_matches(paths: Sequence[str], patterns: Sequence[str], where: str) -> None:
    """A mistyped path must not pass for "nothing changed"."""
    for pattern in patterns:
        if pattern and not select(paths, [pattern]):
            endings = [path for path in paths if path.endswith("/" + pattern.rpartition("/")[2])]
            hint = f"did you mean {endings[0]}?" if len(set(endings)) == 1 else None
            raise ForensicsError(f"{pattern} matches no file in {where}", hint)
