"""The versions of one document, and the commit that wrote each of their lines, letter for letter."""

import re
from functools import partial

from cachetools import LRUCache

from forensics.documents.document import Document
from forensics.history.commits import Commits
from forensics.history.document_text import Version, letters, without_numbers
from forensics.history.last_change import ChangeLog
from forensics.text import decode_loosely, encoded

_KEPT_BYTES = 16 << 20
_MOST_RESTORABLE = 12
# In commits.
_FARTHEST_REVERT = 300
# How such a subject begins, after any label like "fix(api):". Further on, these words name features.
_REVERT = re.compile(r"(?i)\W*+(?:[\w()/-]++[:：] *+)?(?:(?:revert|roll ?back|re-?land|reapply)\b|回退|回滚|撤销)")


def before_revert(commits: Commits, commit: str) -> list[str]:
    """If a commit says that it takes something back, those whose state it may restore, latest first."""
    distances = range(2, _FARTHEST_REVERT) if _REVERT.match(commits.subject(commit)) else ()
    return list(filter(None, (commits.ancestor(commit, each) for each in distances)))


class Versions:
    """Under each name that the document has had."""

    def __init__(self, commits: Commits, document: Document) -> None:
        self._commits, self._encoding = commits, document.encoding
        self.current = Version(encoded(document.text))
        self._kept: LRUCache[str, Version] = LRUCache(
            _KEPT_BYTES, lambda each: min(len(each.content), _KEPT_BYTES // 2)
        )
        self._gains: dict[tuple[str, str, str], set[bytes] | None] = {}

    def at(self, commit: str, path: str) -> Version | None:
        if (blob := self._commits.blob(commit, path)) is None:
            return None
        if blob not in self._kept:
            version = Version(encoded(decode_loosely(self._commits.read(blob, path), self._encoding)))
            self._kept[blob] = self.current if version.content == self.current.content else version
        return self._kept[blob]

    def wordings_gained(self, path: str, commit: str) -> list[bytes]:
        parents = self._commits.parents(commit)
        return list(map(letters, self.gained(commit, parents[0], path) or ())) if parents else []

    def change_before(self, path: str, commit: str) -> str | None:
        commits, parents = self._commits, self._commits.parents(commit)
        return commits.last_change(parents[0], path) if parents and commits.blob(parents[0], path) else None

    def gained(self, commit: str, parent: str, path: str) -> set[bytes] | None:
        """The lines that a commit added to the document. None if the parent has no such document."""
        key = commit, parent, path
        if key not in self._gains:
            new, old = self.at(commit, path), self.at(parent, path)
            self._gains[key] = new.gained_since(old) if new and old else None
        return self._gains[key]


class LineOrigins:
    def __init__(self, commits: Commits, versions: Versions) -> None:
        self._commits, self._versions = commits, versions
        # They call the versions and not this object: a cycle would keep every document's until a collection.
        self._logs: dict[str, ChangeLog] = {}
        self._found: dict[tuple[str, str, str], str] = {}
        self._restorable: dict[tuple[str, str], list[str]] = {}

    def of(self, start: str, path: str, line: str) -> str:
        """The line's twins must match too, for a renumbering can turn one into another."""
        key = start, path, without_numbers(line)
        if key not in self._found:
            version = self._versions.at(start, path)
            twins = (version.twins(line) if version else None) or [line]
            origin = self._added(start, path, twins)
            while restored := self._restored(origin, path, twins):
                origin = self._added(restored, path, twins)
            self._found[key] = origin
        return self._found[key]

    def _added(self, start: str, path: str, twins: list[str]) -> str:
        versions = self._versions
        if path not in self._logs:
            self._logs[path] = ChangeLog(partial(versions.wordings_gained, path), partial(versions.change_before, path))
        log, wanted, wording = self._logs[path], set(map(encoded, twins)), letters(encoded(twins[0]))

        def last_change(commit: str) -> str:
            return log.last_change(self._commits.last_change(commit, path), wording)

        def inherits(commit: str, parent: str) -> bool:
            gained = versions.gained(commit, parent, path)
            return gained is not None and gained.isdisjoint(wanted)

        return self._commits.origin(start, last_change, inherits)

    def _restored(self, commit: str, path: str, lines: list[str]) -> str | None:
        """A revert writes nothing new: this is an earlier commit with the lines that it put back."""
        if (commit, path) not in self._restorable:
            by_blob = {self._commits.blob(each, path): each for each in before_revert(self._commits, commit)}
            self._restorable[commit, path] = list(by_blob.values())[:_MOST_RESTORABLE]
        older = ((each, self._versions.at(each, path)) for each in self._restorable[commit, path])
        return next((each for each, old in older if old and all(old.has(f"\n{line}\n") for line in lines)), None)
