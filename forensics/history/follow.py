"""Where some lines of one version of a file are in another.

A diff would cost a process for each pair of versions, and reads a moved or indented block as removed. This starts from
the cited lines instead, and steers by landmarks: lines that occur once in both versions.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from forensics.source.file import Place, Source
from forensics.source.words import is_comment, is_substantial, likeness, tokens

# A line this long is no coincidence. A shorter landmark needs a neighbour that came with it.
_DISTINCTIVE = 40
_WIDEST_GAP = 400
_DRAGGED = 60
_ALIKE = 0.6
_SURVIVING_SHARE = 0.3
_SAMPLED_LINES = 40
_SETS_OR_CALLS = re.compile(r"^(?:\w+[ .]){0,3}(?P<set>\w+)(?:: | = )|\b(?P<called>\w{8,})\(")


class Followed(NamedTuple):
    place: Place
    edited: bool
    # Only its name or its position shows that this took the place of the lines.
    rewritten: bool = False


class _Pair(NamedTuple):
    old: int
    new: int


def follow(cited: Place, new: Source) -> Followed | None:
    """None if the lines are gone."""
    old, start, end = cited
    if cited.lines == new.between(start, end) and _has_same_surroundings(cited, new):
        return Followed(Place(new, start, end), edited=False)
    tracker = _Tracker(cited, new)
    lead = next(_sample(cited), start)
    if (found := tracker.line(lead)) and (moved := _if_intact(cited, new, found - lead)):
        return Followed(moved, edited=False)
    numbers = list(_sample(cited)) or [start]
    pairs = _main_run([_Pair(line, found) for line in numbers if (found := tracker.line(line))], cited.length)
    if not pairs or len(pairs) < _SURVIVING_SHARE * len(numbers):
        return None
    first = tracker.edge(start, pairs[0], numbers[0])
    last = max(first, tracker.edge(end, pairs[-1], numbers[-1]))
    place = Place(new, first, last)
    edited = old.texts.between(start, end) != new.stripped[first : last + 1]
    return Followed(place, edited)


def _if_intact(cited: Place, new: Source, shift: int) -> Place | None:
    place = Place(new, cited.start + shift, cited.end + shift)
    return place if place.start > 0 and place.lines == cited.lines else None


def _has_same_surroundings(cited: Place, new: Source) -> bool:
    old, start, end = cited.widened(3)
    return old.between(start, end) == new.between(start, end)


def _sample(cited: Place) -> Iterator[int]:
    """The lines that stand for a range: those with content, and of a long range those near its two ends."""
    everything = range(cited.start, cited.end + 1)
    half = _SAMPLED_LINES // 2
    ends = everything if len(everything) <= _SAMPLED_LINES else [*everything[:half], *everything[-half:]]
    return (line for line in ends if is_substantial(cited.source.texts[line]))


def _main_run(pairs: list[_Pair], length: int) -> list[_Pair]:
    """The most lines that stayed together and in order. The others went their own way."""
    runs: list[list[_Pair]] = []
    for pair in pairs:
        for run in runs:
            if 0 < pair.new - run[-1].new <= 3 * (pair.old - run[-1].old) + max(60, length):
                run.append(pair)
                break
        else:
            runs.append([pair])
    return max(runs, key=len, default=[])


class _Landmarks(dict[int, int]):
    """For each old line, where it is now if it is a landmark, or else 0. Each is worked out when first asked for."""

    def __init__(self, old: Source, new: Source) -> None:
        self._old, self._new = old, new

    def __missing__(self, line: int) -> int:
        text = self._old.texts[line]
        found = self[line] = self._place_of(line, text) if self._new.counts.get(text) == 1 else 0
        return found

    def _place_of(self, line: int, text: str) -> int:
        if not is_substantial(text) or self._old.count(text) != 1:
            return 0
        found = self._new.numbers[text]
        if len(text) >= _DISTINCTIVE:
            return found
        old, new = self._old.texts, self._new.stripped
        neighbours = set(old.between(line - 2, line + 2)) & set(new[max(0, found - 2) : found + 3])
        return found if sum(map(is_substantial, neighbours)) > 1 or _is_whole_declaration(text) else 0


class _Tracker:
    def __init__(self, cited: Place, new: Source) -> None:
        self._cited, self._old, self._new = cited, cited.source, new
        self._landmarks = _Landmarks(cited.source, new)
        self._gaps: dict[tuple[int, int], dict[int, int]] = {}

    def line(self, line: int) -> int | None:
        """Where a line is, unchanged or edited."""
        if found := self._landmarks[line]:
            return found
        above, below = self._nearest(line, -1), self._nearest(line, 1)
        old, new = self._old.texts, self._new.stripped
        for mark in sorted((above, below), key=lambda mark: abs(mark.old - line)):
            low, high, shift = min(mark.old, line), max(mark.old, line) + 1, mark.new - mark.old
            may_be = 0 < line + shift < len(new) and old[line] == new[line + shift]
            if may_be and old.between(low, high - 1) == new[max(0, low + shift) : high + shift]:
                return line + shift
        if (above.old, below.old) not in self._gaps:
            self._gaps[above.old, below.old] = self._align_gap(above, below)
        return self._gaps[above.old, below.old].get(line)

    def edge(self, line: int, nearest: _Pair, outermost: int) -> int:
        """Where an end of the range is, given the nearest line that was followed and the nearest that was tried."""
        if line == nearest.old:
            return nearest.new
        shifted = min(max(1, line + nearest.new - nearest.old), len(self._new))
        found = self.line(line)
        is_outside = found and (found - nearest.new) * (line - nearest.old) > 0
        if found and is_outside and abs(found - shifted) <= 60:
            return found
        return shifted if nearest.old == outermost else nearest.new

    def _nearest(self, line: int, step: int) -> _Pair:
        """The next landmark in one direction. The two ends of the file count as such."""
        others = range(line + step, len(self._old) + 1 if step > 0 else 0, step)[:_WIDEST_GAP]
        surviving = compress(others, map(self._new.counts.__contains__, map(self._old.texts.__getitem__, others)))
        if other := next(filter(self._landmarks.__getitem__, surviving), None):
            return _Pair(other, self._landmarks[other])
        if step < 0:
            return _Pair(0, 0) if line <= _WIDEST_GAP else _Pair(line - _WIDEST_GAP, -len(self._old))
        at_end = len(self._old) - line <= _WIDEST_GAP
        return _Pair(len(self._old) + 1, len(self._new) + 1) if at_end else _Pair(line + _WIDEST_GAP, -len(self._old))

    def _align_gap(self, above: _Pair, below: _Pair) -> dict[int, int]:
        old = range(above.old + 1, below.old)
        if 0 <= above.new < below.new <= above.new + len(old) + _WIDEST_GAP:
            return self._align(old, range(above.new + 1, below.new), bounded=True)
        # The landmarks parted, so the lines between them went with one or the other, if they were close to it.
        old_after, old_before = old[:_DRAGGED], old[-_DRAGGED:]
        after = range(above.new + 1, min(above.new + len(old_after) + 10, len(self._new)) + 1)
        before = range(max(1, below.new - len(old_before) - 10), max(1, below.new))
        sides = [(old_after, after)] * (above.new >= 0) + [(old_before, before)]
        near = (side for side in sides if side[0].start <= self._cited.end and self._cited.start < side[0].stop)
        return max((self._align(*side, bounded=False) for side in near), key=len, default={})

    def _align(self, old: range, new: range, bounded: bool) -> dict[int, int]:
        was, now = self._old.texts.between(old.start, old.stop - 1), self._new.stripped[new.start : new.stop]
        pairs: dict[int, int] = {}
        for tag, i, i_end, j, j_end in SequenceMatcher(None, was, now).get_opcodes():
            first, last = max(i, self._cited.start - old.start), min(i_end, self._cited.end + 1 - old.start)
            # A line or two replaced by as many, between lines that stayed, were edited however little is left.
            in_place = bounded and i_end - i == j_end - j <= 2 and all(map(is_substantial, now[j:j_end]))
            if tag == "equal" or (in_place and all(map(_share_a_word, was[i:i_end], now[j:j_end]))):
                pairs.update(zip(old[i:i_end], new[j:j_end], strict=True))
            elif tag == "replace" and first < last:
                alike = _alike(was[first:last], now[j:j_end], bounded, expected=first - i)
                pairs.update((old[first + a], new[j + b]) for a, b in alike)
        return pairs


def _is_whole_declaration(text: str) -> bool:
    """A short line that opens a block names something, and so is a landmark even if all around it changed."""
    return len(text) >= 10 and text.endswith((":", "{", "(")) and not text.startswith(("if", "for", "while", "}"))


@lru_cache(maxsize=2048)
def _words(line: str) -> frozenset[str]:
    return frozenset(tokens(line))


def _share_a_word(one: str, other: str) -> bool:
    return not _words(one).isdisjoint(_words(other))


def _alike(was: list[str], now: list[str], bounded: bool, expected: int) -> Iterator[tuple[int, int]]:
    """Each old line with the new one that shares most of its words, or in a `bounded` gap its one telling word."""
    new_words = list(map(_words, now))
    holders = defaultdict(list)
    for index, words in enumerate(new_words):
        for word in words:
            holders[word].append(index)
    for index, line in enumerate(was):
        words = _words(line)
        # A line that is alike shares one of the rarer half of the words.
        rarer = sorted(words, key=lambda word: (len(holders[word]), word))[: len(words) // 2 + 1]
        near = sorted({other for word in rarer for other in holders[word][:40]}, key=lambda at: abs(at - expected))
        best = max(near, key=lambda other: likeness(words, new_words[other]), default=None)
        if best is None or likeness(words, new_words[best]) < _ALIKE:
            best = _successor(line, now, holders) if bounded else None
        if best is not None:
            expected = best + 1
            yield index, best


def _successor(line: str, now: list[str], holders: dict[str, list[int]]) -> int | None:
    """The only new line that sets the same name, or that calls the same function."""
    if is_comment(line) or not (found := _SETS_OR_CALLS.search(line, 0, 200)):
        return None
    same = [index for index in holders[found["set"] or found["called"]] if found[0] in now[index]]
    same = [index for index in same if found["called"] or now[index].startswith(found[0])]
    return same[0] if len(same) == 1 else None
