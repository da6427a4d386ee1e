"""One step back: where the tokens of a line were before the commit that last wrote it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from forensics.changes.git_diff import FOR_MAPPING, Record, Trees
from forensics.changes.hunks import read_hunks
from forensics.changes.model import Hunk
from forensics.investigate.code import Code
from forensics.investigate.edits import common_runs
from forensics.investigate.origin.blame import Version
from forensics.investigate.shapes import is_name
from forensics.snapshots.git import Repository
from forensics.source.paths import shared_folders
from forensics.source.symbols.languages import language_of

# So many tokens in a row, removed in one place and added in another, were moved and not written anew.
_MOVED_RUN = 14
# The lines around a line that are compared with what it replaced.
_REACH = 15
_MOST_PLACES = 50
_MOST_FILES = 300


class Token(NamedTuple):
    line: int
    # Among the tokens of its line.
    place: int


Earlier = dict[Token, tuple[Version, Token]]


class _Stretch(NamedTuple):
    """Some lines of one version, as tokens."""

    version: Version
    places: list[Token]
    texts: list[str]


class Step:
    def __init__(
        self, repository: Repository, version: Version, previous: Version, opened: Callable[[Version], Code]
    ) -> None:
        """`previous` has an empty path if the commit made the file."""
        self._repository, self._version, self._previous, self._opened = repository, version, previous, opened
        self._aligned: dict[tuple[int, int], Earlier] = {}

    def earlier(self, line: int) -> Earlier:
        """The tokens of the line that this commit only rewrapped, renamed or moved. It wrote the others."""
        own = self._stretch(self._version, line, line)
        kept = self._in_place(own, line)
        return kept if len(kept) == len(own.places) else self._moved(own, line) or kept

    def _in_place(self, own: _Stretch, line: int) -> Earlier:
        hunk = self._hunk_at(line)
        if not (hunk and hunk.old_count):
            return {}
        first, last = max(hunk.new_first, line - _REACH), min(hunk.new_first + hunk.new_count - 1, line + _REACH)
        if (first, last) not in self._aligned:
            old = self._stretch(self._previous, hunk.old_first, hunk.old_first + hunk.old_count - 1)
            self._aligned[first, last] = dict(self._align(old, self._stretch(self._version, first, last)))
        kept = {token: self._aligned[first, last][token] for token in own.places if token in self._aligned[first, last]}
        # Any two lines share some punctuation. This one continues another only if half of its words do.
        words = [
            token for token, text in zip(own.places, own.texts, strict=True) if text[0].isalnum() or text[0] == "_"
        ]
        telling = words or own.places
        return kept if 2 * sum(token in kept for token in telling) >= len(telling) else {}

    def _align(self, old: _Stretch, new: _Stretch) -> Iterator[tuple[Token, tuple[Version, Token]]]:
        after_old = after_new = 0
        for in_old, in_new, size in (*common_runs(old.texts, new.texts), (len(old.texts), len(new.texts), 0)):
            is_swap = in_old - after_old == in_new - after_new == 1
            renamed = is_swap and self._is_rename(old.texts[after_old], new.texts[after_new])
            for step in range(-renamed, size):
                yield new.places[in_new + step], (old.version, old.places[in_old + step])
            after_old, after_new = in_old + size, in_new + size

    def _is_rename(self, old: str, new: str) -> bool:
        """The one name took the other's place throughout the file."""
        before, after = self._words
        return is_name(old) and is_name(new) and not after[old] and not before[new] and after[new] >= before[old] > 1

    @cached_property
    def _words(self) -> tuple[Counter[str], Counter[str]]:
        return Counter(self._opened(self._previous).tokens), Counter(self._opened(self._version).tokens)

    def _moved(self, own: _Stretch, line: int) -> Earlier:
        """From the removed lines that hold this one, and the most of what is around it."""
        around = self._stretch(self._version, max(1, line - _REACH), line + _REACH)
        at, size = around.places.index(own.places[0]), len(own.places)
        best: tuple[int, _Stretch, int] | None = None
        for stretch in self._removed_with(max(own.texts, key=len)):
            starts = [start for start, text in enumerate(stretch.texts) if text == own.texts[0]]
            for start in [each for each in starts if stretch.texts[each : each + size] == own.texts][:_MOST_PLACES]:
                run = _shared(stretch.texts[start:], around.texts[at:]) + _shared(
                    stretch.texts[:start][::-1], around.texts[:at][::-1]
                )
                if run >= _MOVED_RUN and (not best or run > best[0]):
                    best = run, stretch, start
        if not best:
            return {}
        _, stretch, start = best
        return {token: (stretch.version, stretch.places[start + token.place]) for token in own.places}

    def _removed_with(self, word: str) -> Iterator[_Stretch]:
        holding = [(path, hunk) for path, hunk in self._removals if word in hunk.text]
        for path, hunk in holding[:_MOST_PLACES]:
            yield self._stretch(
                Version(self._previous.commit, path), hunk.old_first, hunk.old_first + hunk.old_count - 1
            )

    @cached_property
    def _removals(self) -> list[tuple[str, Hunk]]:
        """In this file first, and then in the others of its language."""
        own = [(self._previous.path, hunk) for hunk in self._hunks]
        trees = Trees(self._repository.folder, self._previous.commit, self._version.commit)
        paths = self._donors(trees.records("--no-renames", "--diff-filter=MD"))
        patches = replace(trees, paths=paths).patches(*FOR_MAPPING[:-1], "-U0", "--no-renames") if paths else []
        others = [(patch.record.old_path, hunk) for patch in patches for hunk in read_hunks(patch.text)]
        return [(path, hunk) for path, hunk in own + others if hunk.old_count]

    def _donors(self, records: Sequence[Record]) -> list[str]:
        """The nearest files from which code may have come. One that the clone lacks is passed over."""
        path = self._version.path
        alike = [
            each for each in records if each.path != self._previous.path and language_of(each.path) == language_of(path)
        ]
        alike = sorted(alike, key=lambda each: -shared_folders(each.path, path))[:_MOST_FILES]
        here = set(self._repository.present({blob for each in alike for blob in (each.old_id, each.new_id)}, "blob"))
        return [each.path for each in alike if each.old_id in here and (each.new_id in here or not each.new_mode)]

    @cached_property
    def _hunks(self) -> Sequence[Hunk]:
        if not self._previous.path:
            return ()
        paths = [self._previous.path, self._version.path]
        patches = Trees(self._repository.folder, self._previous.commit, self._version.commit, paths).patches(
            *FOR_MAPPING, "-U0", "-w"
        )
        return next(
            (read_hunks(each.text) for each in patches if [each.record.old_path, each.record.path] == paths), ()
        )

    def _hunk_at(self, line: int) -> Hunk | None:
        index = bisect_right(self._hunks, line, key=lambda hunk: hunk.new_first)
        hunk = self._hunks[index - 1] if index else None
        return hunk if hunk and line < hunk.new_first + hunk.new_count else None

    def _stretch(self, version: Version, first: int, last: int) -> _Stretch:
        code = self._opened(version)
        rows = [(line, code.tokens_on(line, line)) for line in range(first, last + 1)]
        places = [Token(line, place) for line, texts in rows for place in range(len(texts))]
        return _Stretch(version, places, [text for _, texts in rows for text in texts])


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of their common beginning."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
