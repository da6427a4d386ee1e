"""Asks git which commit last wrote some lines, with every option that config could change pinned."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from forensics.changes.patch_names import unquote
from forensics.investigate.code import read_text
from forensics.snapshots.base import Snapshot
from forensics.snapshots.git import Repository
from forensics.text import decode_loosely

IGNORE_FILE = ".git-blame-ignore-revs"
_BLAME = (
    *("-c", "diff.algorithm=myers", "-c", "diff.indentHeuristic=true"),
    *("blame", "--incremental", "--root", "--no-textconv", "--no-ignore-revs-file", "--no-progress"),
)
_ENTRY = re.compile(
    r"^([0-9a-f]{40,64}) (\d+) (\d+) (\d+)\n(?:.*\n)*?(?:previous (\w+) (.*)\n)?filename (.*)\n", re.MULTILINE
)
_LISTED = re.compile(r"^\s*([0-9a-fA-F]{40}|[0-9a-fA-F]{64})\b", re.MULTILINE)


class Version(NamedTuple):
    commit: str
    path: str


class Blamed(NamedTuple):
    version: Version
    line: int
    # None if that commit made the file.
    previous: Version | None


def blame(
    repository: Repository, version: Version, lines: Collection[int], ignored: Sequence[str], exact: bool = False
) -> dict[int, Blamed]:
    """Unless `exact`, a change of whitespace is passed over."""
    options = [f"--ignore-rev={commit}" for commit in ignored] + ["-w"] * (not exact)
    options += [f"-L{first},{last}" for first, last in runs(lines)]
    found = {}
    for entry in _ENTRY.finditer(repository.text(*_BLAME, *options, version.commit, "--", version.path) + "\n"):
        commit, then, now, count, parent, old_path, path = entry.groups()
        previous = Version(parent, unquote(old_path)) if parent else None
        for step in range(int(count)):
            found[int(now) + step] = Blamed(Version(commit, unquote(path)), int(then) + step, previous)
    return found


def ignored_commits(repository: Repository, tree: Snapshot) -> list[str]:
    """Those that the tree lists and this clone has. Git refuses any other."""
    return repository.present(_LISTED.findall(decode_loosely(read_text(tree, IGNORE_FILE))), "commit")


def runs(lines: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    groups = (list(run) for _, run in groupby(enumerate(sorted(set(lines))), key=lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1]) for run in groups]
