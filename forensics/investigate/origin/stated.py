"""The commits that a fix's own message blames."""

import re
from collections.abc import Iterator, Sequence

from forensics.investigate.model import StatedOrigin
from forensics.investigate.origin.log import LOG
from forensics.snapshots.commit import Commit
from forensics.text import decode_loosely

_FIXES = re.compile(r"^[ \t]*Fixes:[ \t]*(?:commit[ \t]+)?([0-9a-f]{7,64})\b", re.IGNORECASE | re.MULTILINE)


def stated_origins(old: Commit, new: Commit, ranked: Sequence[str]) -> Iterator[StatedOrigin]:
    repository = new.repository
    message = decode_loosely(repository.run(*LOG, "--format=%B", f"{old.id}..{new.id}", "--"))
    for written in dict.fromkeys(_FIXES.findall(message)):
        commit = repository.commit_id(written)
        if commit and repository.text("rev-list", "-n1", commit, f"^{old.id}", "--"):
            commit = None
        # A number that names no commit is an issue's.
        if commit or not written.isdecimal():
            yield StatedOrigin(written, commit, ranked.index(commit) + 1 if commit in ranked else None)
