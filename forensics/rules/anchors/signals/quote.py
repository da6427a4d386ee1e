"""The quote signal: the code that a document shows beside a citation, and where the file has it."""

import re
from functools import lru_cache

from forensics.messages import say
from forensics.prose.cues import Cues, Proximity
from forensics.prose.quoted import Block
from forensics.rules.anchors.signals.misquote import (
    ELLIPSIS,
    TELLING,
    changed_block,
    changed_fragment,
    difference,
    is_elided,
    resembling,
    retold_block,
)
from forensics.rules.anchors.signals.model import Fit, Objection, Support, lines_of, stronger
from forensics.source.file import Place, Source
from forensics.source.whitespace_search import squeeze
from forensics.source.words import is_comment, tokens

# How many lines an ellipsis may stand for, in a block and in a fragment.
_BLOCK_REACH, _FRAGMENT_REACH = 400, 8
# Text this long, counted without whitespace, is no coincidence.
_UNMISTAKABLE = 16
_SETS_STRING = re.compile(r"""[\w\s."']{1,80}[:=] ?["']([^"']{4,100})["'][,;]?""")


def quoted(cues: Cues, place: Place) -> Support | None:
    """The strongest quote that stands on the lines."""
    best = _block_support(cues.block, place) if cues.block else None
    if not cues.fragments:
        return best
    near = _Neighbourhood(place)
    for text, proximity in cues.fragments:
        if not (best and best.outdoes(proximity)) and (line := near.line_of(text)):
            fit = Fit.EXACT if line == place.start else Fit.COVERED
            closeness = proximity if len(squeeze(text)) > 3 else Proximity.SLIGHT
            observed = say("{code} is at line {line}", code=text, line=line)
            best = stronger(best, Support("quote", fit, closeness, observed))
    return best


class _Neighbourhood:
    """Some lines, with those around them over which a fragment may be wrapped."""

    def __init__(self, place: Place) -> None:
        self._place, self._window = place, place.widened(_FRAGMENT_REACH)
        lines = self._window.lines
        self._text, self._first = "".join(lines), "".join(lines[place.start - self._window.start :][:1])
        self._bare = ""

    def line_of(self, fragment: str) -> int | None:
        """Where a fragment begins that stands on the lines, at least in part."""
        if fragment in self._first and _pieces((fragment,)):
            return self._place.start
        found = _overlapping(self.find(fragment), self._place)
        return found.start if found else None

    def find(self, fragment: str) -> list[Place]:
        """Most fragments are not there, which their longest word or their beginning shows at once."""
        if _longest_word(fragment) not in self._text:
            return []
        self._bare = self._bare or squeeze(self._text)
        if "".join(_pieces((fragment,))[:1]) not in self._bare:
            return []
        return _find((fragment,), self._window, _FRAGMENT_REACH)


def _find_anywhere(text: str, source: Source) -> list[Place]:
    """Looks around a rare word of the fragment, if it has one, rather than through the whole file."""
    if not source.has(word := _longest_word(text)):
        return []
    lines = source.mentions(word) if word and word.isascii() else []
    if not 0 < len(lines) <= 12:
        return _find((text,), source.whole, _FRAGMENT_REACH)
    found = {each for line in lines for each in _Neighbourhood(Place(source, line, line)).find(text)}
    return sorted(found, key=lambda each: each.start)


@lru_cache(maxsize=1024)
def _longest_word(text: str) -> str:
    return max(tokens(text), key=len, default="")


def objection(cues: Cues, place: Place) -> Objection | None:
    """Where the quote is, or how it differs, if it contradicts the lines."""
    if cues.block and cues.block.introduced:
        return _block_objection(cues.block, place)
    return None


def fragment_objection(cues: Cues, place: Place) -> Objection | None:
    """The same for the fragment right beside the citation."""
    fragment = next((cue for cue in cues.fragments if cue.proximity >= Proximity.ADJACENT), None)
    if not fragment:
        return None
    source, size = place.source, len(squeeze(fragment.text))
    found = _find_anywhere(fragment.text, source)
    if not found:
        return changed_fragment(fragment, place)
    if len(found) > 1:
        found = [each for each in found if not is_comment(each.lines[0])]
    if len(found) != 1:
        return None
    (only,) = found
    is_whole_line = len(squeeze("".join(only.lines))) - size <= 1
    if not is_whole_line and (size < TELLING or source.is_one_statement(only.start, place.start)):
        return None
    if _opens(only, place) or (not is_whole_line and _declares_part(place, fragment.text)):
        return None
    observed = say("{code} is at line {line}", code=fragment.text, line=only.start)
    conclusive = place.length in (1, only.length) and size >= (TELLING if is_whole_line else _UNMISTAKABLE)
    return Objection("quote", _shaped(only, place, elided=False), observed, conclusive)


def survivor(cues: Cues, lost: Place, source: Source) -> Objection | None:
    """The one place that still has a fragment which, when it was cited, only the lost lines had."""
    for text, _ in cues.fragments:
        before = _find_anywhere(text, lost.source) if len(squeeze(text)) >= TELLING else []
        if len(before) == 1 and _overlapping(before, lost):
            found = [each for each in _find_anywhere(text, source) if not is_comment(each.lines[0])]
            if len(found) == 1:
                observed = say("{code} is at line {line}", code=text, line=found[0].start)
                return Objection("quote", _shaped(found[0], lost, elided=False), observed)
    return None


def _declares_part(place: Place, fragment: str) -> bool:
    """Whether the lines define a name that the fragment uses, which is reason enough to cite them."""
    words = set(tokens(fragment)).intersection(tokens("".join(place.lines[:1])))
    return any(each.line == place.start for word in words for each in place.source.definitions_of(word))


def is_quoted_whole(cues: Cues, place: Place) -> bool:
    line = squeeze("".join(place.lines)).rstrip(",;")
    return len(line) >= TELLING and any(squeeze(cue.text).rstrip(",;") == line for cue in cues.fragments)


def is_quoted_value(cues: Cues, place: Place) -> bool:
    """Whether the line only gives a name to a string that the sentence has."""
    found = _SETS_STRING.fullmatch(place.lines[0])
    return found is not None and any(cue.text == found[1] for cue in (*cues.names, *cues.fragments))


@lru_cache(maxsize=256)
def _pieces(lines: tuple[str, ...]) -> list[str]:
    pieces = map(squeeze, "\n".join(ELLIPSIS.sub("\0", line) for line in lines).split("\0"))
    return [piece for piece in pieces if piece]


def _find(lines: tuple[str, ...], within: Place, reach: int) -> list[Place]:
    """Three dots may be the source's own, so the text is first tried as it stands."""
    whole, pieces = squeeze("".join(lines)), _pieces(lines)
    if not pieces:
        return []
    return within.find([whole], 0) or (within.find(pieces, reach) if pieces != [whole] else [])


def _overlapping(found: list[Place], place: Place) -> Place | None:
    touching = [each for each in found if each.start <= place.end and place.start <= each.end]
    return min(touching, key=lambda each: abs(each.start - place.start)) if touching else None


def _agrees(found: Place, place: Place) -> bool:
    """A range may hold its quote, and a quote may show what leads up to the cited lines."""
    within = place.start <= found.start and found.end <= place.end
    around = found.start <= place.start and place.end <= found.end
    return within or (around and (place.length == 1 or found.start < place.start))


def _block_support(block: Block, place: Place) -> Support | None:
    proximity = Proximity.ADJACENT if block.introduced else Proximity.SENTENCE
    text = "\n".join(place.widened(2).lines)
    if not any(word in text for word in map(_longest_word, block.lines) if word):
        return None
    # Wrapped in any likely way, a whole quote that touches the lines lies this near them.
    within = place.source.whole if is_elided(block) else place.widened(4 * len(block.lines) + _FRAGMENT_REACH)
    found = _overlapping(_find(block.lines, within, _BLOCK_REACH), place)
    if not found:
        near = resembling(block, place.source)
        if not near or not _overlapping([near], place):
            return None
        observed = say("the quote is close to these lines, but not word for word")
        return Support("quote", Fit.COVERED, Proximity.SENTENCE, observed, difference(block.lines, near.lines))
    if not _agrees(found, place):
        return None
    if is_elided(block) and squeeze("".join(block.lines)) not in squeeze("".join(found.lines)):
        observed = say("the quote matches, apart from what it leaves out")
    elif list(block.lines) == list(found.lines):
        observed = say("the quote matches exactly")
    elif squeeze("".join(block.lines)) == squeeze("".join(found.lines)):
        observed = say("the quote matches, apart from whitespace")
    else:
        observed = say("the quote matches part of the line")
    notes = (_misfit(found, place),) if place.length > 1 and found != place and not is_elided(block) else ()
    return Support("quote", Fit.EXACT if found.start == place.start else Fit.COVERED, proximity, observed, notes)


def _misfit(found: Place, place: Place) -> str:
    return say("the quote has {quoted:line|lines}, and the range {cited}", quoted=found.length, cited=place.length)


def _block_objection(block: Block, place: Place) -> Objection | None:
    found = _find(block.lines, place.source.whole, _BLOCK_REACH)
    if not found:
        retold = retold_block(block, place)
        return changed_block(block, place) or (None if retold and _opens(place, retold.place) else retold)
    size = sum(map(len, _pieces(block.lines)))
    if size < TELLING or any(_agrees(each, place) and not _is_shifted(each, place) for each in found):
        return None
    nearest = min(found, key=lambda each: abs(each.start - place.start))
    # The one cited line may be the head of the definition from which the quote is taken.
    if place.length == 1 and _opens(place, nearest):
        return None
    elided = is_elided(block)
    if elided and nearest.start == place.start:
        return None
    fits = elided or place.length in (1, nearest.length)
    observed = say("the quoted code is at {lines}", lines=lines_of(nearest))
    notes = () if fits else (_misfit(nearest, place),)
    conclusive = len(found) == 1 and fits and size >= _UNMISTAKABLE
    return Objection("quote", _shaped(nearest, place, elided), observed, conclusive, notes=notes)


def _is_shifted(found: Place, place: Place) -> bool:
    return found.length == place.length and found.start != place.start


def _opens(head: Place, body: Place) -> bool:
    """Whether `head` begins a definition or a section in which `body` lies."""
    return head.start < body.start and any(
        each.line == head.start and body.start <= each.end for each in head.source.definitions
    )


def _shaped(found: Place, cited: Place, elided: bool) -> Place:
    """One line stays one line, and a range that was longer than its quote keeps its length."""
    length = 1 if cited.length == 1 else found.length if elided else max(found.length, cited.length)
    return Place(found.source, found.start, min(found.start + length - 1, len(found.source)))
