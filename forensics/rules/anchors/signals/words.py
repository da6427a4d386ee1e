"""The words signal: the plain words of a sentence, among the names, strings and comments of the file.

A rare word says more than a common one. Comments retell the code and so fit best, but people cite the code. Alone the
signal often picks a line beside the right one, so it objects only to lines that have next to nothing of the sentence.
"""

from functools import cached_property, lru_cache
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
# Lines are sought by so many words, each of which stands at most so often.
_LEADS, _RARE = 8, 30
_SHOWN = 4


class _Matches:
    """The lines of a file that have some of a sentence's words."""

    def __init__(self, words: tuple[bytes, ...], source: Source) -> None:
        self._source, self._index = source, source.stems
        counts = {word: min(count, len(source)) for word in words if (count := self._index.frequency(word))}
        self._weights = {word: 1 - log(count) / log(len(source) + 1) for word, count in counts.items()}
        self._rare = [word for word in sorted(counts, key=counts.__getitem__)[:_LEADS] if counts[word] <= _RARE]

    def within(self, start: int, end: int) -> list[bytes]:
        text = self._index.between(start, end)
        return [word for word in self._weights if word in text]

    def weight(self, start: int, end: int) -> float:
        return sum(map(self._weights.__getitem__, self.within(start, end)))

    def best(self, near: int, least: float) -> tuple[float, int] | None:
        """The line that fits best and its score, if that exceeds `least`. Most wrong numbers are not far off."""
        found = None
        is_in_reach = sum(self._weights.values()) > least
        for own, line in self._candidates if is_in_reach else ():
            if own * (1 + 2 * _NEIGHBOUR_SHARE) <= least:
                break
            if (score := self._score(own, line) / (1 + log2(1 + abs(line - near) / 4) / 5)) > least:
                least, found = score, (score, line)
        return found

    @cached_property
    def _candidates(self) -> list[tuple[float, int]]:
        """The lines that have one of the rarest words, heaviest first."""
        lines = {line for word in self._rare for line in self._index.lines_with(word)}
        return sorted(((self.weight(line, line), line) for line in lines), reverse=True)

    def _score(self, own: float, line: int) -> float:
        if not self._source.is_prose and is_comment(self._source.line(line)):
            own *= _COMMENT_SHARE
        elif not self._source.is_prose:
            own += _NEIGHBOUR_SHARE * min(2 * own, self.weight(line - SLIP - 1, line + SLIP) - own)
        return own / float(max(1, len(self._index.between(line, line).split()) / _USUAL_WORDS) ** 0.35)

    def told(self, line: int) -> str:
        rarest = sorted(self.within(line, line), key=self._weights.__getitem__, reverse=True)[:_SHOWN]
        spelt = joined(dict.fromkeys(self._index.spelt(word, line) for word in rarest), ", ")
        return say("line {line} has the words {words}", line=line, words=spelt)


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
    line = max(place.numbers, key=lambda each: matches.weight(each, each))
    count, weight = len(matches.within(line, line)), matches.weight(line, line)
    is_telling = weight >= _TELLING / 2 if count == len(words) else weight >= _TELLING and count > 1
    if not is_telling or matches.best(line, weight / _RIVAL_SHARE):
        return None
    return Support("words", Fit.EXACT if line == place.start else Fit.COVERED, Proximity.SENTENCE, matches.told(line))


def are_many(cues: Cues, place: Place) -> bool:
    """Whether the first line has more of the sentence than two words, which any line on the topic might."""
    words = _words(cues)
    return len(_matches(words, place.source).within(place.start, place.start)) >= min(3, len(words))


def fit_elsewhere(cues: Cues, place: Place) -> bool:
    """Whether another line has so much more of the sentence that one name on these is no confirmation."""
    matches = _matches(_words(cues), place.source)
    return bool(matches.best(place.start, matches.weight(place.start, place.end) / _OUTDONE_SHARE))


def single_out(cues: Cues, place: Place) -> bool:
    """Whether no code close by has as much of the sentence as this line, so that a number a little off would show."""
    matches, source = _matches(_words(cues), place.source), place.source
    own = matches.weight(place.start, place.start)
    near = (line for line in place.widened(SLIP + 1).numbers if line != place.start and line <= len(source))
    rivals = (line for line in near if matches.weight(line, line) >= own)
    return all(is_comment(source.line(line)) or source.is_one_statement(place.start, line) for line in rivals)


def objection(cues: Cues, place: Place) -> Objection | None:
    """The line that fits far better. Less will do against lines that say nothing."""
    source, is_empty = place.source, not any(map(is_substantial, place.lines))
    if not (words := _words(cues)):
        return None
    matches = _matches(words, source)
    least = max(_TELLING if is_empty else _CONVINCING, matches.weight(place.start, place.end) / _NEGLIGIBLE_SHARE)
    _, line = matches.best(place.start, least) or (0, place.start)
    if not place.distance(line) or (not is_empty and source.is_one_statement(line, place.start)):
        return None
    return Objection("words", Place(source, line, min(line + place.length - 1, len(source))), matches.told(line))
