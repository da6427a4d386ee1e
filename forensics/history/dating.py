"""The commit that wrote some words of a document, however their sentence was reworded, wrapped or renamed since."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.history.commits import Commits
from forensics.history.document_text import DIGITS, LONGEST_LINE, Version
from forensics.history.document_versions import LineOrigins, Versions, before_revert
from forensics.history.renames import former_names
from forensics.snapshots.base import git_id
from forensics.source.words import likeness, tokens
from forensics.text import encoded

# What would make a number, or a word, part of a longer one.
_MORE_DIGITS = re.compile(r"[-–]?[0-9]")
_MORE_LETTERS = re.compile(r"\w", re.ASCII)
_MOST_COMPARED = 12
_CONTEXT = 80
_SAME_CONTEXT = 0.3

# The files of a parent that a commit removed, or else the uncommitted changes, each with the id of its content.
Removals = Callable[[str, str | None], Mapping[str, str | None]]


class Writing(NamedTuple):
    # None if it is not committed yet.
    commit: str | None
    text: str


class _Spot(NamedTuple):
    """Where the text stands in some version of the document."""

    line: str
    column: int
    text: str


class Dating:
    def __init__(self, commits: Commits, removals: Removals, document: Document) -> None:
        document = document.as_saved
        self._commits, self._removals, self._document = commits, removals, document
        self._line = cache(document.line)
        self._versions = Versions(commits, document)
        self._origins = LineOrigins(commits, self._versions)
        self._former_names: dict[tuple[str, str, str | None], list[str]] = {}

    def written(self, start: int, end: int) -> str | None:
        """The commit that wrote the text between two offsets of one line. None if that is not committed yet."""
        return next(self.writings(start, end)).commit

    def writings(self, start: int, end: int, lead: str = "") -> Iterator[Writing]:
        """That commit, and then those of what stood there with other numbers, latest first.

        `lead` is text just before, such as a file's name, by which a number is known in a reworded line.
        """
        at = self._document.location(start)
        spot = _Spot(self._line(at.line), at.column - 1, self._document.text[start:end])
        return iter([Writing(self._only_commit, spot.text)]) if self._only_commit else self._traced(spot, lead)

    def first_with(self, text: str) -> str | None:
        """The commit since which the document has held a text, anywhere."""

        def has_it(commit: str) -> bool:
            version = self._versions.at(commit, self._document.path)
            return bool(version and version.has(text))

        tip = next(filter(has_it, self._commits.tips), None)
        return tip and self._since(tip, has_it)

    @cached_property
    def _only_commit(self) -> str | None:
        """Most notes are committed whole and never touched again, and then nothing in them needs tracing."""
        commits, path, tip = self._commits, self._document.path, self._commits.tips[0]
        if self._versions.at(tip, path) is not self._versions.current or self._document.longest_line > LONGEST_LINE:
            return None
        blob = commits.blob(tip, path)
        added = self._since(tip, lambda commit: commits.blob(commit, path) == blob)
        may_be_older = any(self._names(path, parent, added) for parent in commits.parents(added))
        return None if may_be_older or before_revert(commits, added) else added

    def _traced(self, spot: _Spot, lead: str) -> Iterator[Writing]:
        version, path = self._versions.current, self._document.path
        parents = list(self._commits.tips) if len(spot.line) <= LONGEST_LINE else []
        while True:
            origin = None
            while earlier := self._carry_back(spot, lead, version, path, origin, parents):
                parent, path, spot = earlier
                origin = self._origins.of(parent, path, spot.line)
                version, parents = self._versions.at(origin, path) or version, self._commits.parents(origin)
            yield Writing(origin, spot.text)
            old = self._versions.at(parents[0], path) if parents else None
            if not old or not (twin := _twin(spot, version, old)):
                return
            spot, version, parents = twin, old, parents[:1]

    def _since(self, tip: str, holds: Callable[[str], bool]) -> str:
        """The commit since which something has held of the document."""
        last_change = partial(self._commits.last_change, path=self._document.path)
        return self._commits.origin(tip, last_change, lambda _, parent: holds(parent))

    def _carry_back(
        self, spot: _Spot, lead: str, version: Version, path: str, commit: str | None, parents: list[str]
    ) -> tuple[str, str, _Spot] | None:
        """The same words in a parent."""
        for parent in parents:
            for name in self._names(path, parent, commit):
                if (old := self._versions.at(parent, name)) and (found := _same_words(spot, lead, version, old)):
                    return parent, name, found
        return None

    def _names(self, path: str, parent: str, commit: str | None) -> list[str]:
        """What a commit's document may be called in a parent: the same, or as one that the commit removed."""
        if self._commits.blob(parent, path):
            return [path]
        key = path, parent, commit
        if key not in self._former_names:
            blob = self._commits.blob(commit, path) if commit else git_id(b"blob", encoded(self._document.text), parent)
            self._former_names[key] = former_names(path, blob, self._removals(parent, commit))
        return self._former_names[key]


def _same_words(spot: _Spot, lead: str, new: Version, old: Version) -> _Spot | None:
    if old is new:
        return spot
    if not old.has(lead + spot.text):
        return None
    if twin := _twin(spot, new, old):
        return twin if twin.text == spot.text else None
    return spot if old.has(f"\n{spot.line}\n") else _reworded(spot, lead, new, old)


def _twin(spot: _Spot, new: Version, old: Version) -> _Spot | None:
    """What stands in the same position, in a line of which at most the numbers changed."""
    twins, old_twins = new.twins(spot.line), old.twins(spot.line)
    if len(twins) != len(old_twins) or spot.line not in twins:
        return None
    line = old_twins[twins.index(spot.line)]
    ends, old_ends = _number_ends(spot.line), _number_ends(line)

    def carried(column: int) -> int:
        index = bisect_right(ends, column) - 1
        return column + old_ends[index] - ends[index]

    start = carried(spot.column)
    return _Spot(line, start, line[start : carried(spot.column + len(spot.text))])


@lru_cache(maxsize=64)
def _number_ends(line: str) -> list[int]:
    return [0, *(match.end() for match in DIGITS.finditer(line))]


def _reworded(spot: _Spot, lead: str, new: Version, old: Version) -> _Spot | None:
    """The same text in a line that went away. A number with no lead must also keep some of its company."""
    words = _company(spot)
    found = islice(_occurrences(lead, spot.text, old.lost_in(new, lead + spot.text)), _MOST_COMPARED)
    score, best = max(((likeness(words, _company(each)), each) for each in found), default=(0.0, None))
    return best if lead or not DIGITS.match(spot.text) or score > _SAME_CONTEXT else None


def _occurrences(lead: str, text: str, lines: list[str]) -> Iterator[_Spot]:
    wanted = lead + text
    before, after = (DIGITS, _MORE_DIGITS) if DIGITS.match(text) else (_MORE_LETTERS, _MORE_LETTERS)
    for line in lines:
        at = -1
        while (at := line.find(wanted, at + 1)) >= 0:
            if not before.match(line[at - 1 : at]) and not after.match(line, at + len(wanted)):
                yield _Spot(line, at + len(lead), text)


def _company(spot: _Spot) -> set[str]:
    near = spot.line[max(0, spot.column - _CONTEXT) : spot.column + _CONTEXT]
    return {word for word in tokens(near) if not word.isdigit()}
