"""The stretch of prose that a citation backs, for when no name or quote says what it is about."""

import re
from collections.abc import Sequence

from forensics.prose.passages import REACH, Passage, sentence_around
from forensics.source.stems import stems

# Paths and link targets say where, and not what.
_PLACES = re.compile(r"\]\([^)\s]*\)|(?<![\w./-])[\w./-]+\.[a-z]{1,4}(?![\w(.])(?:[:#]L?[\d,-]+)?", re.ASCII)
# With fewer words a sentence only points, as "Source: a.py:3" does.
_POINTER = 3
# Chinese gives a stem for each pair of characters, so its labels are known by their shape.
_LABEL = re.compile(r"\W*[\u3400-\u9fff]{2,6}[:：]\W*")
# References nearer to each other than this stand in one list.
_LISTED = 8


def plain_words(text: str, passage: Passage, references: Sequence[tuple[int, int]], index: int) -> tuple[bytes, ...]:
    """The stems said of one among the references of a passage. What leads up to another belongs to that other."""
    first = last = index
    while first > max(0, index - _LISTED) and references[first][0] - references[first - 1][1] < _LISTED:
        first -= 1
    while last < min(len(references) - 1, index + _LISTED) and references[last + 1][0] - references[last][1] < _LISTED:
        last += 1
    opens, closes = references[first][0], references[last][1]
    start, end = sentence_around(text, passage, opens, closes)
    floor = max(references[first - 1][1] if first else passage.start, opens - REACH)
    is_followed = last + 1 < len(references) and references[last + 1][0] < end
    after = text[closes : references[last + 1][0] if is_followed else end]
    before = "" if _LABEL.fullmatch(text, max(start, floor), opens) else text[max(start, floor) : opens]
    if is_followed and len(own := _stems(before)) >= _POINTER:
        return own
    found = _stems(f"{before} {after}")
    return found if len(found) >= _POINTER else _stems(f"{text[floor:opens]} {after}")


def _stems(prose: str) -> tuple[bytes, ...]:
    return stems(_PLACES.sub(" ", prose))
