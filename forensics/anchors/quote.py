"""The quote signal: the code that a document shows beside a citation, and where the file has it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from forensics.anchors.signals import Fit, Objection, Support
from forensics.anchors.source import Place, Source, is_comment, is_substantial, likeness, squeeze, tokens
from forensics.documents.cues import Bond, Cue, Cues
from forensics.documents.quoted import Block
from forensics.messages import say

_ELLIPSIS = re.compile(r"(?://|#|--|/\*|;) ?(?:\.\.\.|…).*|\.\.\.+|…+")
_REMARK = re.compile(r"(?:^|\s)(?://|#|--|←|<-)\s.*")
# How many lines an ellipsis may stand for, in a block and in a fragment.
_BLOCK_REACH, _FRAGMENT_REACH = 400, 8
# Shorter text, counted without whitespace, can match by chance.
_TELLING, _UNMISTAKABLE = 8, 16
_MOST_DIFFERENCES = 6
_LONGEST_SHOWN = 160


def quoted(cues: Cues, place: Place) -> Iterator[Support]:
    """The quotes that stand on the lines."""
    if cues.block and (support := _block_support(cues.block, place)):
        yield support
    for text, bond in cues.fragments:
        if found := _overlapping(_find_near(text, place), place):
            fit = Fit.EXACT if found.start == place.start else Fit.COVERED
            closeness = bond if len(squeeze(text)) > 3 else Bond.SLIGHT
            yield Support("quote", fit, closeness, say("{code} is at line {line}", code=text, line=found.start))


def _find_near(text: str, place: Place) -> list[Place]:
    """A fragment on or around some lines. Most are not there, which their longest word shows at once."""
    window = place.widened(_FRAGMENT_REACH)
    lines = window.lines
    joined = "".join(lines)
    if _longest_word(text) not in joined or _first_piece(text) not in squeeze(joined):
        return []
    found = _find([text], Source("", lines), _FRAGMENT_REACH)
    return [Place(place.source, each.start + window.start - 1, each.end + window.start - 1) for each in found]


def _find_anywhere(text: str, source: Source) -> list[Place]:
    """Looks around a rare word of the fragment, if it has one, rather than through the whole file."""
    if not source.has(word := _longest_word(text)):
        return []
    lines = source.mentions(word) if word and word.isascii() else []
    if not 0 < len(lines) <= 12:
        return _find([text], source, _FRAGMENT_REACH)
    found = {each for line in lines for each in _find_near(text, Place(source, line, line))}
    return sorted(found, key=lambda each: each.start)


@lru_cache(maxsize=256)
def _first_piece(text: str) -> str:
    return next(iter(_pieces([text])), "")


@lru_cache(maxsize=256)
def _longest_word(text: str) -> str:
    return max(tokens(text), key=len, default="")


def objection(cues: Cues, place: Place) -> Objection | None:
    """Where the quote is, or how it differs, if it contradicts the lines."""
    if cues.block and cues.block.introduced:
        return _block_objection(cues.block, place)
    return None


def fragment_objection(cues: Cues, place: Place) -> Objection | None:
    """The same for the fragment right beside the citation."""
    fragment = next((cue for cue in cues.fragments if cue.bond >= Bond.ADJACENT), None)
    if not fragment:
        return None
    source, size = place.source, len(squeeze(fragment.text))
    found = _find_anywhere(fragment.text, source)
    if not found:
        return _changed_fragment(fragment, place)
    if len(found) > 1:
        found = [each for each in found if not is_comment(each.lines[0])]
    if len(found) != 1:
        return None
    (only,) = found
    is_whole_line = len(squeeze("".join(only.lines))) - size <= 1
    if not is_whole_line and (size < _TELLING or source.is_one_statement(only.start, place.start)):
        return None
    if _opens(only, place):
        return None
    observed = say("{code} is at line {line}", code=fragment.text, line=only.start)
    conclusive = place.length in (1, only.length) and size >= (_TELLING if is_whole_line else _UNMISTAKABLE)
    return Objection("quote", _shaped(only, place, elided=False), observed, conclusive)


def is_quoted_whole(cues: Cues, place: Place) -> bool:
    line = squeeze("".join(place.lines)).rstrip(",;")
    return len(line) >= _TELLING and any(squeeze(cue.text).rstrip(",;") == line for cue in cues.fragments)


def _pieces(lines: Sequence[str]) -> list[str]:
    pieces = map(squeeze, "\n".join(_ELLIPSIS.sub("\0", line) for line in lines).split("\0"))
    return [piece for piece in pieces if piece]


def _find(lines: Sequence[str], source: Source, reach: int) -> list[Place]:
    """Three dots may be the source's own, so the text is first tried as it stands."""
    whole, pieces = squeeze("".join(lines)), _pieces(lines)
    if not pieces:
        return []
    return source.find([whole], 0) or (source.find(pieces, reach) if pieces != [whole] else [])


def _overlapping(found: list[Place], place: Place) -> Place | None:
    touching = (each for each in found if each.start <= place.end and place.start <= each.end)
    return min(touching, key=lambda each: abs(each.start - place.start), default=None)


def _is_elided(block: Block) -> bool:
    return any(map(_ELLIPSIS.search, block.lines))


def _agrees(found: Place, place: Place) -> bool:
    """A range may hold its quote, and a quote may show what leads up to the cited lines."""
    within = place.start <= found.start and found.end <= place.end
    around = found.start <= place.start and place.end <= found.end
    return within or (around and (place.length == 1 or found.start < place.start))


def _block_support(block: Block, place: Place) -> Support | None:
    bond = Bond.ADJACENT if block.introduced else Bond.SENTENCE
    text = "\n".join(place.widened(2).lines)
    if not any(word in text for word in map(_longest_word, block.lines) if word):
        return None
    found = _overlapping(_find(block.lines, place.source, _BLOCK_REACH), place)
    if not found:
        near = _resembling(block, place.source)
        if not near or not _overlapping([near], place):
            return None
        observed = say("the quote is close to these lines, but not word for word")
        return Support("quote", Fit.COVERED, Bond.SENTENCE, observed, _difference(block.lines, near.lines))
    if not _agrees(found, place):
        return None
    if _is_elided(block) and squeeze("".join(block.lines)) not in squeeze("".join(found.lines)):
        observed = say("the quote matches, apart from what it leaves out")
    elif list(block.lines) == list(found.lines):
        observed = say("the quote matches exactly")
    elif squeeze("".join(block.lines)) == squeeze("".join(found.lines)):
        observed = say("the quote matches, apart from whitespace")
    else:
        observed = say("the quote matches part of the line")
    notes = (_misfit(found, place),) if place.length > 1 and found != place and not _is_elided(block) else ()
    return Support("quote", Fit.EXACT if found.start == place.start else Fit.COVERED, bond, observed, notes)


def _misfit(found: Place, place: Place) -> str:
    return say("the quote has {quoted:line|lines}, and the range {cited}", quoted=found.length, cited=place.length)


def _block_objection(block: Block, place: Place) -> Objection | None:
    found = _find(block.lines, place.source, _BLOCK_REACH)
    if not found:
        return _changed_block(block, place)
    size = sum(map(len, _pieces(block.lines)))
    if size < _TELLING or any(_agrees(each, place) and not _is_shifted(each, place) for each in found):
        return None
    nearest = min(found, key=lambda each: abs(each.start - place.start))
    # The one cited line may be the head of the definition from which the quote is taken.
    if place.length == 1 and _opens(place, nearest):
        return None
    elided = _is_elided(block)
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


def lines_of(place: Place) -> str:
    if place.length == 1:
        return say("line {line}", line=place.start)
    return say("lines {start}-{end}", start=place.start, end=place.end)


def _shaped(found: Place, cited: Place, elided: bool) -> Place:
    """One line stays one line, and a range that was longer than its quote keeps its length."""
    length = 1 if cited.length == 1 else found.length if elided else max(found.length, cited.length)
    return Place(found.source, found.start, min(found.start + length - 1, len(found.source)))


def _resembling(block: Block, source: Source) -> Place | None:
    """The lines that most of a quote's own lines agree on, for a quote that is not in the file as a whole."""
    lines = [line.strip() for line in block.lines]
    plain = [line if line in source.counts else _REMARK.sub("", line).strip() for line in lines]
    telling = [(index, line) for index, line in enumerate(plain) if is_substantial(line)]
    hits = [(index, source.numbers[line]) for index, line in telling if source.counts[line] == 1]
    if not hits or 2 * sum(line in source.counts for _, line in telling) < len(telling):
        return None
    middle = Counter(number - index for index, number in hits).most_common(1)[0][0]
    hits = [(index, number) for index, number in hits if abs(number - index - middle) <= 2 * len(lines) + 20]
    start, end = hits[0][1] - hits[0][0], hits[-1][1] + len(lines) - 1 - hits[-1][0]
    return Place(source, max(1, start), min(end, len(source))) if start <= end else None


def _changed_block(block: Block, place: Place) -> Objection | None:
    """A quote that is line for line the source but for some words. A freer one is an illustration, and may differ."""
    if _is_elided(block):
        return None
    here = Place(place.source, place.start, place.start + len(block.lines) - 1)
    for near in (_resembling(block, place.source), here if place.length in (1, here.length) else None):
        if near and near.exists and near.length == len(block.lines) and _is_altered(block.lines, near.lines):
            return differing(block.lines, near)
    return None


def _is_altered(quote: Sequence[str], source: Sequence[str]) -> bool:
    code = [(_REMARK.sub("", ours), _REMARK.sub("", theirs)) for ours, theirs in zip(quote, source, strict=True)]
    unequal = [(ours, theirs) for ours, theirs in code if squeeze(ours) not in squeeze(theirs)]
    if not unequal or len(unequal) > max(1, len(quote) // 2):
        return False
    return all(likeness(set(tokens(ours)), set(tokens(theirs))) >= 0.5 for ours, theirs in unequal)


def _changed_fragment(fragment: Cue, place: Place) -> Objection | None:
    """A fragment that is the cited line with one word or number changed."""
    if place.length > 1 or not place.exists or _ELLIPSIS.search(fragment.text):
        return None
    line = _REMARK.sub("", place.lines[0]).strip().rstrip(";,")
    ours, theirs = (re.findall(r"\w+|\S", text) for text in (fragment.text.rstrip(";,"), line))
    if len(ours) != len(theirs) or len(ours) < 3:
        return None
    changed = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    is_number = len(changed) == 1 and changed[0][0].isdigit() and changed[0][1].isdigit()
    return differing([fragment.text], place) if is_number or (len(changed) == 1 and len(ours) >= 6) else None


def outdated(cues: Cues, then: Place, now: Place) -> Objection | None:
    """A quote that was word for word the cited lines when it was written, and is now nowhere in the file."""
    quotes = [cues.block.lines] if cues.block and cues.block.introduced else []
    for lines in (*quotes, *((text,) for text, bond in cues.fragments if bond >= Bond.ADJACENT)):
        whole = squeeze("".join(lines))
        if len(whole) >= _TELLING and whole in squeeze("".join(then.lines)) and not now.source.find([whole], 0):
            return differing(lines, now)
    return None


def differing(quote: Sequence[str], place: Place) -> Objection:
    observed = say("the quote differs from {lines}", lines=lines_of(place))
    return Objection("quote", place, observed, differs=True, notes=_difference(quote, place.lines))


def _difference(quote: Sequence[str], source: Sequence[str]) -> tuple[str, ...]:
    notes: list[str] = []
    matcher = SequenceMatcher(None, list(map(squeeze, quote)), list(map(squeeze, source)))
    for tag, i, i_end, j, j_end in matcher.get_opcodes():
        if tag != "equal":
            notes += [say("quoted: {code}", code=_clip(line)) for line in quote[i:i_end][:3] if line.strip()]
            notes += [say("source: {code}", code=_clip(line)) for line in source[j:j_end][:3] if line.strip()]
    return tuple(notes[:_MOST_DIFFERENCES])


def _clip(line: str) -> str:
    line = line.strip()
    return line if len(line) <= _LONGEST_SHOWN else f"{line[:_LONGEST_SHOWN]}..."
