"""Quotes that the source does not have word for word: which lines they resemble, and how they differ."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from forensics.history.history import Trail
from forensics.messages import say
from forensics.prose.cues import Cue, Cues, Proximity
from forensics.prose.quoted import Block
from forensics.rules.anchors.signals.model import Objection, lines_of
from forensics.source.file import Place, Source
from forensics.source.whitespace_search import squeeze
from forensics.source.words import is_substantial, likeness, tokens

# Shorter text, counted without whitespace, can match by chance.
TELLING = 8
ELLIPSIS = re.compile(r"(?://|#|--|/\*|;) ?(?:\.\.\.|…).*|\.\.\.+|…+")
_REMARK = re.compile(r"(?:^|\s)(?://|#|--|←|<-)\s.*")
_MOST_DIFFERENCES = 6
_LONGEST_SHOWN = 160


def is_elided(block: Block) -> bool:
    return any(map(ELLIPSIS.search, block.lines))


def resembling(block: Block, source: Source) -> Place | None:
    """The lines that most of a quote's own lines agree on, for a quote that is not in the file as a whole."""
    lines = [line.strip() for line in block.lines]
    plain = [
        _REMARK.sub("", line).strip() if _REMARK.search(line) and not source.count(line) else line for line in lines
    ]
    telling = [(index, line) for index, line in enumerate(plain) if is_substantial(line)]
    hits = [(index, number) for index, line in telling if (number := source.only_line(line))]
    if not hits or 2 * sum(source.count(line) > 0 for _, line in telling) < len(telling):
        return None
    middle = Counter(number - index for index, number in hits).most_common(1)[0][0]
    hits = [(index, number) for index, number in hits if abs(number - index - middle) <= 2 * len(lines) + 20]
    start, end = hits[0][1] - hits[0][0], hits[-1][1] + len(lines) - 1 - hits[-1][0]
    return Place(source, max(1, start), min(end, len(source))) if start <= end else None


def changed_block(block: Block, place: Place) -> Objection | None:
    """A quote that is line for line the source but for some words. A freer one is an illustration, and may differ."""
    if is_elided(block):
        return None
    here = Place(place.source, place.start, place.start + len(block.lines) - 1)
    for near in (resembling(block, place.source), here if place.length in (1, here.length) else None):
        if near and near.exists and near.length == len(block.lines) and _is_altered(block.lines, near.lines):
            return _differing(block.lines, near)
    return None


def retold_block(block: Block, place: Place) -> Objection | None:
    """A quote with remarks added or lines left out, whose other lines all lie elsewhere."""
    near = resembling(block, place.source)
    if not near or len(block.lines) < 2 or (near.start <= place.end and place.start <= near.end):
        return None
    observed = say("the quote is close to {lines}, but not word for word", lines=lines_of(near))
    return Objection("quote", near if place.length > 1 else near._replace(end=near.start), observed)


def _is_altered(quote: Sequence[str], source: Sequence[str]) -> bool:
    code = [(_REMARK.sub("", ours), _REMARK.sub("", theirs)) for ours, theirs in zip(quote, source, strict=True)]
    # A line of the quote may be part of the source's, or may hold the block that the source's only opens.
    unequal = [(ours, theirs) for ours, theirs in code if not _is_part(squeeze(ours), squeeze(theirs))]
    if not unequal or len(unequal) > max(1, len(quote) // 2):
        return False
    return all(likeness(set(tokens(ours)), set(tokens(theirs))) >= 0.5 for ours, theirs in unequal)


def _is_part(ours: str, theirs: str) -> bool:
    return ours in theirs or (theirs.endswith(("{", "(", "[", ":")) and ours.startswith(theirs))


def changed_fragment(fragment: Cue, place: Place) -> Objection | None:
    """A fragment that is the cited line with one word or number changed."""
    if place.length > 1 or not place.exists or ELLIPSIS.search(fragment.text):
        return None
    line = _REMARK.sub("", place.lines[0]).strip().rstrip(";,")
    ours, theirs = (re.findall(r"\w+|\S", text) for text in (fragment.text.rstrip(";,"), line))
    if len(ours) != len(theirs) or len(ours) < 3:
        return None
    changed = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    is_number = len(changed) == 1 and changed[0][0].isdigit() and changed[0][1].isdigit()
    return _differing([fragment.text], place) if is_number or (len(changed) == 1 and len(ours) >= 6) else None


def outdated(cues: Cues, trail: Trail | None, now: Place) -> Objection | None:
    """A quote that was word for word the cited lines when it was written, and is now nowhere in the file."""
    if not (trail and trail.now and trail.now.edited):
        return None
    quotes = [cues.block.lines] if cues.block and cues.block.introduced else []
    for lines in (*quotes, *((text,) for text, proximity in cues.fragments if proximity >= Proximity.ADJACENT)):
        whole = squeeze("".join(lines))
        was_there = len(whole) >= TELLING and whole in squeeze("".join(trail.then.lines))
        if was_there and whole not in squeeze("".join(now.lines)) and not now.source.whole.find([whole], 0):
            return _differing(lines, now)
    return None


def _differing(quote: Sequence[str], place: Place) -> Objection:
    observed = say("the quote differs from {lines}", lines=lines_of(place))
    return Objection("quote", place, observed, differs=True, notes=difference(quote, place.lines))


def difference(quote: Sequence[str], source: Sequence[str]) -> tuple[str, ...]:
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
