"""The words signal: the plain words of a sentence, among the names, strings and comments of the file.

A rare word says more than a common one. Comments retell the code and so fit best, but people cite the code. Alone the
signal often picks a line beside the right one, so it objects only to lines that have next to nothing of the sentence.
"""

from collections import defaultdict
from functools import lru_cache
from math import log, log2

from forensics.messages import joined, say
from forensics.prose.cues import Cues, Proximity
from forensics.rules.anchors.signals.model import SLIP, Fit, Objection, Support
from forensics.source.file import Place, Source
from forensics.source.stems import stems
from forensics.source.words import is_comment, is_substantial

# Scores are sums of weights, and a word that is on one line only weighs 1.
_TELLING, _CONVINCING = 1.0, 1.6
_COMMENT_SHARE, _NEIGHBOUR_SHARE = 0.4, 0.3
_RIVAL_SHARE, _OUTDONE_SHARE, _NEGLIGIBLE_SHARE = 0.6, 0.3, 0.17
# A longer line has more words by chance.
_USUAL_WORDS = 20
_LONGEST_RANGE = 40
_MOST_WORDS = 40
_SHOWN = 4


class _Matches:
    """The lines of a file that have some of a sentence's words."""

    def __init__(self, words: tuple[bytes, ...], source: Source) -> None:
        self._source = source
        self._weights: dict[bytes, float] = {}
        self._on_line: dict[int, set[bytes]] = defaultdict(set)
        for word in words:
            if lines := source.stems.lines_with(word):
                self._weights[word] = 1 - log(len(lines)) / log(len(source) + 1)
                for line in lines:
                    self._on_line[line].add(word)

    def within(self, start: int, end: int) -> set[bytes]:
        return {word for line in range(start, min(end, len(self._source)) + 1) for word in self._on_line.get(line, ())}

    def weight(self, words: set[bytes]) -> float:
        return sum(sorted(map(self._weights.__getitem__, words)))

    def best(self, near: int) -> tuple[float, int]:
        """The line that fits best, and its score. Most wrong numbers are not far off."""
        return max((self.score(line) / (1 + log2(1 + abs(line - near) / 4) / 5), line) for line in self._on_line)

    def score(self, line: int) -> float:
        own, text = self._on_line.get(line, set()), self._source.line(line)
        weight = self.weight(own)
        if not self._source.is_prose and is_comment(text):
            weight *= _COMMENT_SHARE
        elif not self._source.is_prose:
            weight += _NEIGHBOUR_SHARE * min(2 * weight, self.weight(self.within(line - SLIP - 1, line + SLIP) - own))
        return weight / float(max(1, self._source.stems.count(line) / _USUAL_WORDS) ** 0.35)

    def told(self, words: set[bytes], line: int) -> str:
        rarest = sorted(words, key=lambda word: (-self._weights[word], word))[:_SHOWN]
        spelt = joined([self._source.stems.spelt(word, line) for word in rarest], ", ")
        return say("line {line} has the words {words}", line=line, words=spelt)

    def __bool__(self) -> bool:
        return bool(self._on_line)


_matches = lru_cache(maxsize=4)(_Matches)


def _words(cues: Cues) -> tuple[bytes, ...]:
    """A fragment beside the citation may be retold, but the rest of its sentence is about something else."""
    subject = next((text for text, proximity in cues.fragments if proximity >= Proximity.ADJACENT), None)
    return (stems(subject) if subject else cues.read_words())[:_MOST_WORDS]


def support(cues: Cues, place: Place) -> Support | None:
    """Lines that have several rare words of the sentence, or all its words, while no other line fits much better."""
    words = _words(cues)
    if not words or not place.exists or place.length > _LONGEST_RANGE:
        return None
    matches = _matches(words, place.source)
    line = max(place.numbers, key=lambda each: matches.weight(matches.within(each, each)))
    found = matches.within(line, line)
    weight = matches.weight(found)
    is_telling = weight >= _TELLING / 2 if len(found) == len(words) else weight >= _TELLING and len(found) > 1
    if not is_telling or weight < _RIVAL_SHARE * matches.best(line)[0]:
        return None
    fit = Fit.EXACT if line == place.start else Fit.COVERED
    return Support("words", fit, Proximity.SENTENCE, matches.told(found, line))


def are_many(cues: Cues, place: Place) -> bool:
    """Whether the first line has more of the sentence than two words, which any line on the topic might."""
    words = _words(cues)
    return len(_matches(words, place.source).within(place.start, place.start)) >= min(3, len(words))


def fit_elsewhere(cues: Cues, place: Place) -> bool:
    """Whether another line has so much more of the sentence that one name on these is no confirmation."""
    matches = _matches(_words(cues), place.source)
    here = matches.weight(matches.within(place.start, place.end))
    return bool(matches) and here < _OUTDONE_SHARE * matches.best(place.start)[0]


def single_out(cues: Cues, place: Place) -> bool:
    """Whether no code close by has as much of the sentence as this line, so that a number a little off would show."""
    matches, source = _matches(_words(cues), place.source), place.source
    own = matches.weight(matches.within(place.start, place.start))
    near = (line for line in place.widened(SLIP + 1).numbers if line != place.start and line <= len(source))
    rivals = (line for line in near if matches.weight(matches.within(line, line)) >= own)
    return all(is_comment(source.line(line)) or source.is_one_statement(place.start, line) for line in rivals)


def objection(cues: Cues, place: Place, is_suspect: bool) -> Objection | None:
    """The line that fits far better. Less will do against lines that are `suspect` anyway."""
    source = place.source
    if not (words := _words(cues)) or not (matches := _matches(words, source)):
        return None
    score, line = matches.best(place.start)
    if not place.distance(line) or score < (_TELLING if is_suspect else _CONVINCING):
        return None
    if matches.weight(matches.within(place.start, place.end)) > _NEGLIGIBLE_SHARE * score:
        return None
    if is_substantial(source.line(min(place.start, len(source)))) and source.is_one_statement(line, place.start):
        return None
    target = Place(source, line, min(line + place.length - 1, len(source)))
    return Objection("words", target, matches.told(matches.within(line, line), line))
