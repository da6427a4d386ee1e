"""The commit that wrote a citation's number, however its sentence was reworded, wrapped or renamed since."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from forensics.anchors.drafts import DIGITS, LONGEST_LINE, Draft, without_numbers
from forensics.anchors.history import History
from forensics.anchors.recent import Recent
from forensics.anchors.renames import former_names
from forensics.anchors.words import encoded, likeness, tokens
from forensics.documents.base import stated_base
from forensics.documents.citations import Citation
from forensics.documents.document import Document
from forensics.documents.filenames import base_name
from forensics.snapshots.base import git_id

_MORE_DIGITS = re.compile(r"[-–]?[0-9]")
_MOST_COMPARED = 12
_CONTEXT = 80
_SAME_CONTEXT = 0.3
_KEPT_BYTES = 16 << 20


class Writing(NamedTuple):
    # None if the numbers are not committed yet.
    commit: str | None
    start: int
    end: int


class _Spot(NamedTuple):
    """Where a number begins in some version of the document."""

    line: str
    column: int


class _Spelling(NamedTuple):
    # The number or range.
    numbers: str
    # The file's name and colon, where the number follows them directly.
    lead: str

    @property
    def text(self) -> str:
        return self.lead + self.numbers


@lru_cache(maxsize=64)
def _columns(line: str) -> list[int]:
    """Where each number of a line begins."""
    return [match.start() for match in DIGITS.finditer(line)]


class Dating:
    """Dates the citations of one document. `tips` are the commits from which its text may descend."""

    def __init__(self, history: History, tips: list[str], document: Document, encoding: str) -> None:
        self._timeline, self._document, self._encoding = history.timeline, document, encoding
        self._history, self._tips = history, tips
        self._current = Draft(encoded(document.text))
        self._line = cache(document.line)
        self._versions: Recent[str, Draft] = Recent(_KEPT_BYTES)
        self._origins: dict[tuple[str, str, str], str] = {}
        self._gains: dict[tuple[str, str, str], set[bytes] | None] = {}
        self._restorable: dict[tuple[str, str], list[str]] = {}
        self._former_names: dict[tuple[str, str, str | None], list[str]] = {}

    def writings(self, citation: Citation) -> Iterator[Writing]:
        """The citation's numbers with the commit that wrote them, and then those that they replaced, latest first."""
        if self._only_commit:
            return iter([Writing(self._only_commit, citation.start, citation.end)])
        return self._traced(citation)

    @cached_property
    def _only_commit(self) -> str | None:
        """Most notes are committed whole and never touched again, and then no number needs tracing."""
        timeline, path, tip = self._timeline, self._document.path, self._tips[0]
        if self._version(tip, path) is not self._current or self._document.longest_line > LONGEST_LINE:
            return None
        blob = timeline.blob(tip, path)
        added = timeline.origin(tip, path, lambda _, parent: timeline.blob(parent, path) == blob)
        may_be_older = any(self._names(path, parent, added) for parent in timeline.parents(added))
        return None if may_be_older or timeline.before_undoing(added) else added

    def _traced(self, citation: Citation) -> Iterator[Writing]:
        site, text = citation.sites[0], self._document.text
        first, last = site.numbers
        at = self._document.location(first.offset)
        spot, version, path = _Spot(self._line(at.line), at.column - 1), self._current, self._document.path
        is_attached = site.path and 0 < first.offset - site.path.end <= 2
        lead = base_name(text[site.path.offset : first.offset]) if site.path and is_attached else ""
        spelling = _Spelling(text[first.offset : (last or first).end], lead)
        start, end, parents = citation.start, citation.end, self._tips if len(spot.line) <= LONGEST_LINE else []
        while True:
            origin = None
            while earlier := self._carry_back(spot, spelling, version, path, origin, parents):
                parent, path, spot = earlier
                origin = self._origin(parent, path, spot.line)
                version, parents = self._version(origin, path) or version, self._timeline.parents(origin)
            yield Writing(origin, start, end)
            old = self._version(parents[0], path) if parents else None
            if not old or not (twin := _twin(spot, version, old)):
                return
            numbers = list(islice(DIGITS.finditer(twin.line, twin.column), 2 if last else 1))
            if not all(0 < len(each[0].lstrip("0")) < 7 for each in numbers):
                return
            start, end = int(numbers[0][0]), int(numbers[-1][0])
            spelling = _Spelling(twin.line[twin.column : numbers[-1].end()], lead)
            spot, version, parents = twin, old, parents[:1]

    @cached_property
    def bases(self) -> dict[str, str]:
        """The base that the document states, under the commit that stated it. Numbers written later have their own."""
        base, path = stated_base(self._document.text), self._document.path

        def states_it(commit: str) -> bool:
            version = self._version(commit, path)
            return bool(base and version and version.has(base))

        if not base or not (tip := next(filter(states_it, self._tips), None)):
            return {}
        stated = self._timeline.origin(tip, path, lambda _, parent: states_it(parent))
        ancestor = self._timeline.near_ancestor(stated, base)
        return {stated: ancestor} if ancestor else {}

    def _carry_back(
        self, spot: _Spot, spelling: _Spelling, version: Draft, path: str, commit: str | None, parents: list[str]
    ) -> tuple[str, str, _Spot] | None:
        """The same citation in a parent."""
        for parent in parents:
            for name in self._names(path, parent, commit):
                if (old := self._version(parent, name)) and (found := _same_citation(spot, spelling, version, old)):
                    return parent, name, found
        return None

    def _names(self, path: str, parent: str, commit: str | None) -> list[str]:
        """What a commit's document may be called in a parent: the same, or as one that the commit removed."""
        if self._timeline.blob(parent, path):
            return [path]
        key = path, parent, commit
        if key not in self._former_names:
            blob = (
                self._timeline.blob(commit, path) if commit else git_id(b"blob", encoded(self._document.text), parent)
            )
            self._former_names[key] = former_names(path, blob, self._history.removals(parent, commit))
        return self._former_names[key]

    def _origin(self, start: str, path: str, line: str) -> str:
        """The commit that wrote a line. Its twins must match too, for a renumbering can turn one into another."""
        key = start, path, without_numbers(line)
        if key not in self._origins:
            version = self._version(start, path)
            twins = version.twins(line) if version else [line]
            wanted = set(map(encoded, twins))

            def inherits(commit: str, parent: str) -> bool:
                gained = self._gained(commit, parent, path)
                return gained is not None and gained.isdisjoint(wanted)

            origin = self._timeline.origin(start, path, inherits)
            while restored := self._restored(origin, path, twins):
                origin = self._timeline.origin(restored, path, inherits)
            self._origins[key] = origin
        return self._origins[key]

    def _gained(self, commit: str, parent: str, path: str) -> set[bytes] | None:
        """The lines that a commit added to the document. None if the parent has no such document."""
        key = commit, parent, path
        if key not in self._gains:
            new, old = self._version(commit, path), self._version(parent, path)
            self._gains[key] = new.gained_since(old) if new and old else None
        return self._gains[key]

    def _restored(self, commit: str, path: str, lines: list[str]) -> str | None:
        """A revert writes no number: this is an earlier commit with the lines that it put back."""
        if (commit, path) not in self._restorable:
            earlier = self._timeline.before_undoing(commit)
            by_blob = {self._timeline.blob(each, path): each for each in earlier}
            self._restorable[commit, path] = list(by_blob.values())[:_MOST_COMPARED]
        drafts = ((each, self._version(each, path)) for each in self._restorable[commit, path])
        return next((each for each, old in drafts if old and all(old.has(f"\n{line}\n") for line in lines)), None)

    def _version(self, commit: str, path: str) -> Draft | None:
        blob = self._timeline.blob(commit, path)
        return self._versions.get(blob, lambda: self._read(blob)) if blob else None

    def _read(self, blob: str) -> Draft:
        content = self._timeline.read(blob)
        if codecs.lookup(self._encoding).name != "utf-8":
            content = encoded(content.decode(self._encoding, errors="replace"))
        content = content.removeprefix(codecs.BOM_UTF8)
        version = Draft(content.replace(b"\r\n", b"\n") if b"\r" in content else content)
        return self._current if version.content == self._current.content else version


def _same_citation(spot: _Spot, spelling: _Spelling, new: Draft, old: Draft) -> _Spot | None:
    if old is new:
        return spot
    if not old.has(spelling.text):
        return None
    if twin := _twin(spot, new, old):
        end = twin.column + len(spelling.numbers)
        return (
            twin
            if twin.line[twin.column : end] == spelling.numbers and not twin.line[end : end + 1].isdigit()
            else None
        )
    return spot if old.has(f"\n{spot.line}\n") else _reworded(spot, spelling, new, old)


def _twin(spot: _Spot, new: Draft, old: Draft) -> _Spot | None:
    """The number in the same position, in a line of which at most the numbers changed."""
    twins, old_twins = new.twins(spot.line), old.twins(spot.line)
    if len(twins) != len(old_twins) or spot.line not in twins:
        return None
    line = old_twins[twins.index(spot.line)]
    return _Spot(line, _columns(line)[bisect_left(_columns(spot.line), spot.column)])


def _reworded(spot: _Spot, spelling: _Spelling, new: Draft, old: Draft) -> _Spot | None:
    """The same spelling in a line that went away. A number with no path must also keep some of its company."""
    words = _company(spot)
    found = islice(_occurrences(spelling, old.lost_in(new, spelling.text)), _MOST_COMPARED)
    score, best = max(((likeness(words, _company(each)), each) for each in found), default=(0.0, None))
    return best if spelling.lead or score > _SAME_CONTEXT else None


def _occurrences(spelling: _Spelling, lines: list[str]) -> Iterator[_Spot]:
    wanted = spelling.text
    for line in lines:
        at = -1
        while (at := line.find(wanted, at + 1)) >= 0:
            if not line[at - 1 : at].isdigit() and not _MORE_DIGITS.match(line, at + len(wanted)):
                yield _Spot(line, at + len(spelling.lead))


def _company(spot: _Spot) -> set[str]:
    near = spot.line[max(0, spot.column - _CONTEXT) : spot.column + _CONTEXT]
    return {word for word in tokens(near) if not word.isdigit()}
