"""The neighbours signal: the citations of one list follow one habit, and are often all off by as much."""

from collections.abc import Sequence

from forensics.messages import say
from forensics.rules.anchors.signals.model import SLIP, Objection
from forensics.source.file import Place
from forensics.source.words import is_substantial

_HABIT = 3


def objection(place: Place, shifts: Sequence[tuple[int, int]]) -> Objection | None:
    """`shifts` are the lines of the neighbours that a cue placed, each with how far off it found them.

    The nearest on either side in the file must agree, or else the nearest two.
    """
    above = sorted((each for each in shifts if each[0] <= place.start), reverse=True)
    below = sorted(each for each in shifts if each[0] > place.start)
    nearest = [shift for _, shift in (above[:1] + below[:1] if above and below else (above + below)[:2])]
    if len(nearest) < 2 or not (shift := nearest[0]) or shift != nearest[1]:
        return None
    target = Place(place.source, place.start + shift, place.end + shift)
    if target.start < 1 or not target.exists or not is_substantial(target.lines[0]):
        return None
    observed = say("the citations around it are all off by {count:line|lines}", count=abs(shift))
    return Objection("neighbours", target, observed)


def cite_definitions(depths: Sequence[int]) -> bool:
    """Whether a list is an index of definitions, given how far below its definition's name each citation lies.

    One that is a slip away says nothing either way.
    """
    at_head = depths.count(0)
    return at_head >= _HABIT * max(1, sum(abs(depth) > SLIP for depth in depths))
