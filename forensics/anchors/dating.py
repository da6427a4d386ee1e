"""The commit that wrote a citation's number, however its sentence was reworded, wrapped or renamed since."""

import codecs
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from forensics.anchors.recent import Recent
from forensics.anchors.timeline import Timeline
from forensics.anchors.words import encoded, likeness, lines_holding, tokens
from forensics.documents.base import stated_base
from forensics.documents.citations import Citation
from forensics.documents.document import Document
from forensics.documents.filenames import base_name

# Spelt so that the search skips ahead to a digit.
_DIGITS = re.compile(r"[0-9][0-9]*+")
_MORE_DIGITS = re.compile(r"[-–]?[0-9]")
# Each citation of a line is sought in all of it, so a line far longer than any paragraph is not dated.
_LONGEST_LINE = 20_000
_FEW_QUESTIONS = 16
_MOST_COMPARED = 12
_CONTEXT = 80
_SAME_CONTEXT = 0.3
_MOST_RENAMED = 50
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


class _Version:
    """The document at some commit. It is only searched, which needs no decoding."""

    def __init__(self, content: bytes) -> None:
        self.content = b"\n%s\n" % content
        self._twins: dict[str, list[str]] = {}

    @cached_property
    def lines(self) -> frozenset[bytes]:
        return frozenset(self.content.split(b"\n"))

    @cached_property
    def _by_letters(self) -> dict[bytes, list[bytes]]:
        """A search for each citation would take quadratic time in a long table."""
        found = defaultdict(list)
        for letters, line in zip(_letters(self.content).split(b"\n"), self.content.split(b"\n"), strict=True):
            found[letters].append(line)
        return found

    def has(self, text: str) -> bool:
        return encoded(text) in self.content

    def twins(self, line: str) -> list[str]:
        """The lines that differ from one in their numbers alone."""
        wording = _wording(line)
        if wording not in self._twins:
            is_few = len(self._twins) < _FEW_QUESTIONS
            alike = (
                self._holding(max(wording.split("0"), key=len)) if is_few else self._by_letters[_letters(encoded(line))]
            )
            others = map(_decoded, alike)
            self._twins[wording] = [other for other in others if other == line or _wording(other) == wording]
        return self._twins[wording]

    def lost_in(self, later: "_Version", piece: str) -> list[str]:
        """The lines that hold a text, and that a later version lacks."""
        lost = (_decoded(line) for line in set(self._holding(piece)) if line not in later.lines)
        return sorted(line for line in lost if len(line) <= _LONGEST_LINE)

    def _holding(self, piece: str) -> Iterator[bytes]:
        return (line for _, line in lines_holding(piece, self.content))


def _letters(content: bytes) -> bytes:
    return content.translate(None, b"0123456789")


def _decoded(content: bytes) -> str:
    return content.decode(errors="surrogateescape")


@lru_cache(maxsize=512)
def _wording(line: str) -> str:
    return _DIGITS.sub("0", line)


@lru_cache(maxsize=64)
def _columns(line: str) -> list[int]:
    """Where each number of a line begins."""
    return [match.start() for match in _DIGITS.finditer(line)]


class Dating:
    """Dates the citations of one document. `tips` are the commits from which its text may descend."""

    def __init__(self, timeline: Timeline, tips: list[str], document: Document, encoding: str) -> None:
        self._timeline, self._document, self._encoding = timeline, document, encoding
        self._tips = tips
        self._current = _Version(encoded(document.text))
        self._line = cache(document.line)
        self._versions: Recent[str, _Version] = Recent(_KEPT_BYTES)
        self._origins: dict[tuple[str, str, str], str] = {}
        self._latest: dict[tuple[str, str], str] = {}

    def writings(self, citation: Citation) -> Iterator[Writing]:
        """The citation's numbers with the commit that wrote them, and then those that they replaced, latest first."""
        if self._only_commit:
            return iter([Writing(self._only_commit, citation.start, citation.end)])
        return self._traced(citation)

    @cached_property
    def _only_commit(self) -> str | None:
        """Most notes are committed whole and never touched again, and then no number needs tracing."""
        timeline, path, tip = self._timeline, self._document.path, self._tips[0]
        if self._version(tip, path) is not self._current or self._document.longest_line > _LONGEST_LINE:
            return None
        blob = timeline.blob(tip, path)
        added = timeline.earliest(tip, lambda commit: timeline.blob(commit, path) == blob)
        return None if any(self._names(path, parent, added) for parent in timeline.parents(added)) else added

    def _traced(self, citation: Citation) -> Iterator[Writing]:
        site, text = citation.sites[0], self._document.text
        first, last = site.numbers
        at = self._document.location(first.offset)
        spot, version, path = _Spot(self._line(at.line), at.column - 1), self._current, self._document.path
        is_attached = site.path and 0 < first.offset - site.path.end <= 2
        lead = base_name(text[site.path.offset : first.offset]) if site.path and is_attached else ""
        spelling = _Spelling(text[first.offset : (last or first).end], lead)
        start, end, parents = citation.start, citation.end, self._tips if len(spot.line) <= _LONGEST_LINE else []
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
            numbers = list(islice(_DIGITS.finditer(twin.line, twin.column), 2 if last else 1))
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
        stated = self._timeline.earliest(tip, states_it)
        ancestor = self._timeline.near_ancestor(stated, base)
        return {stated: ancestor} if ancestor else {}

    def _carry_back(
        self, spot: _Spot, spelling: _Spelling, version: _Version, path: str, commit: str | None, parents: list[str]
    ) -> tuple[str, str, _Spot] | None:
        """The same citation in a parent."""
        for parent in parents:
            for name in self._names(path, parent, commit) if commit else [path]:
                if (old := self._version(parent, name)) and (found := _same_citation(spot, spelling, version, old)):
                    return parent, name, found
        return None

    def _names(self, path: str, parent: str, commit: str) -> list[str]:
        """What a commit's document may be called in a parent: the same, or as one that the commit removed."""
        if self._timeline.blob(parent, path):
            return [path]
        removed = self._timeline.removed(parent, commit)
        alike = [name for name in removed if name.endswith((".md", ".mdx", ".markdown", base_name(path)))]
        return sorted(alike, key=lambda name: base_name(name) != base_name(path))[:_MOST_RENAMED]

    def _origin(self, start: str, path: str, line: str) -> str:
        """The commit that wrote a line. Its twins must match too, for a renumbering can turn one into another."""
        key = start, path, _wording(line)
        if key not in self._origins:
            version = self._version(start, path)
            twins = version.twins(line) if version else [line]
            # Many commits have one version.
            answers = {version: True, None: False}

            def has_line(commit: str) -> bool:
                old = self._version(commit, path)
                if old and old not in answers:
                    answers[old] = all(old.has(f"\n{twin}\n") for twin in twins)
                return answers[old]

            # Neighbouring lines were mostly written together, so the last answer is the best place to start.
            latest = self._latest.get((start, path))
            origin = self._timeline.earliest(latest if latest and has_line(latest) else start, has_line)
            self._origins[key] = self._latest[start, path] = origin
        return self._origins[key]

    def _version(self, commit: str, path: str) -> _Version | None:
        blob = self._timeline.blob(commit, path)
        return self._versions.get(blob, lambda: self._read(blob)) if blob else None

    def _read(self, blob: str) -> _Version:
        content = self._timeline.read(blob)
        if codecs.lookup(self._encoding).name != "utf-8":
            content = encoded(content.decode(self._encoding, errors="replace"))
        content = content.removeprefix(codecs.BOM_UTF8)
        version = _Version(content.replace(b"\r\n", b"\n") if b"\r" in content else content)
        return self._current if version.content == self._current.content else version


def _same_citation(spot: _Spot, spelling: _Spelling, new: _Version, old: _Version) -> _Spot | None:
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


def _twin(spot: _Spot, new: _Version, old: _Version) -> _Spot | None:
    """The number in the same position, in a line of which at most the numbers changed."""
    twins, old_twins = new.twins(spot.line), old.twins(spot.line)
    if len(twins) != len(old_twins) or spot.line not in twins:
        return None
    line = old_twins[twins.index(spot.line)]
    return _Spot(line, _columns(line)[bisect_left(_columns(spot.line), spot.column)])


def _reworded(spot: _Spot, spelling: _Spelling, new: _Version, old: _Version) -> _Spot | None:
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
