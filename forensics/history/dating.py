"""The commit that wrote a citation's number, however its sentence was reworded, wrapped or renamed since."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.history.document_text import DIGITS, LONGEST_LINE, Draft
from forensics.history.document_versions import Drafts, Origins
from forensics.history.history import History
from forensics.history.renames import former_names
from forensics.prose.citations import Citation
from forensics.prose.filenames import base_name
from forensics.prose.stated_base import stated_base
from forensics.snapshots.base import git_id
from forensics.source.words import encoded, likeness, tokens

_MORE_DIGITS = re.compile(r"[-–]?[0-9]")
_MOST_COMPARED = 12
_CONTEXT = 80
_SAME_CONTEXT = 0.3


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
        self._history, self._timeline, self._tips, self._document = history, history.timeline, tips, document
        self._current = Draft(encoded(document.text))
        self._line = cache(document.line)
        self._drafts = Drafts(history.timeline, self._current, encoding)
        self._origins = Origins(history.timeline, self._drafts)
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
        if self._drafts.at(tip, path) is not self._current or self._document.longest_line > LONGEST_LINE:
            return None
        blob = timeline.blob(tip, path)
        added = self._since(tip, lambda commit: timeline.blob(commit, path) == blob)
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
                origin = self._origins.of(parent, path, spot.line)
                version, parents = self._drafts.at(origin, path) or version, self._timeline.parents(origin)
            yield Writing(origin, start, end)
            old = self._drafts.at(parents[0], path) if parents else None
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
            version = self._drafts.at(commit, path)
            return bool(base and version and version.has(base))

        if not base or not (tip := next(filter(states_it, self._tips), None)):
            return {}
        stated = self._since(tip, states_it)
        ancestor = self._timeline.near_ancestor(stated, base)
        return {stated: ancestor} if ancestor else {}

    def _since(self, tip: str, holds: Callable[[str], bool]) -> str:
        """The commit since which something has held of the document."""
        last_change = partial(self._timeline.last_change, path=self._document.path)
        return self._timeline.origin(tip, last_change, lambda _, parent: holds(parent))

    def _carry_back(
        self, spot: _Spot, spelling: _Spelling, version: Draft, path: str, commit: str | None, parents: list[str]
    ) -> tuple[str, str, _Spot] | None:
        """The same citation in a parent."""
        for parent in parents:
            for name in self._names(path, parent, commit):
                if (old := self._drafts.at(parent, name)) and (found := _same_citation(spot, spelling, version, old)):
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
