"""What a signal can say about some lines."""

from enum import IntEnum
from typing import NamedTuple

from forensics.messages import say
from forensics.prose.cues import Proximity
from forensics.source.file import Place

# How many lines a number may be off by a slip of the eye.
SLIP = 2


class Fit(IntEnum):
    # The lines lie inside the named definition.
    INSIDE = 1
    # The name or quote is somewhere in the lines.
    COVERED = 2
    # It is on their first line.
    EXACT = 3


class Strength(IntEnum):
    NONE = 0
    # Consistent with the citation, but too slight to outweigh a cue that points elsewhere.
    FAINT = 1
    INSIDE = 2
    LOOSE = 3
    COVERED = 4
    EXACT = 5


# Of a cue with each proximity, for each fit in order.
_STRENGTHS = {
    Proximity.SLIGHT: (Strength.FAINT, Strength.FAINT, Strength.FAINT),
    Proximity.SENTENCE: (Strength.FAINT, Strength.LOOSE, Strength.LOOSE),
    Proximity.ADJACENT: (Strength.INSIDE, Strength.COVERED, Strength.EXACT),
    Proximity.FIELD: (Strength.INSIDE, Strength.COVERED, Strength.EXACT),
}


class Support(NamedTuple):
    """A cue that fits some lines."""

    signal: str
    fit: Fit
    proximity: Proximity
    observed: str
    notes: tuple[str, ...] = ()
    # The length of the definition that the lines are inside.
    span: int = 0
    # The name that stands on the lines.
    word: str = ""

    @property
    def strength(self) -> Strength:
        return _STRENGTHS[self.proximity][self.fit - 1]

    def faint(self) -> "Support":
        return self._replace(proximity=Proximity.SLIGHT)

    def outdoes(self, proximity: Proximity) -> bool:
        """Whether no cue with such a proximity could be stronger, so that none need be looked for."""
        return self.fit is Fit.EXACT and self.proximity >= proximity


class Objection(NamedTuple):
    """A cue that belongs to other lines, or that differs from the source."""

    signal: str
    place: Place
    observed: str
    # Whether it leaves no doubt of the right lines.
    conclusive: bool = False
    # The quote is no longer, or never was, what `place` says.
    differs: bool = False
    notes: tuple[str, ...] = ()


def strength(support: Support | None) -> Strength:
    return support.strength if support else Strength.NONE


def is_firm(support: Support | None) -> bool:
    """Whether it is enough for a citation to hold."""
    return strength(support) > Strength.FAINT


def stronger(one: Support | None, other: Support | None) -> Support | None:
    """Of equals, the first."""
    return other if not one or (other and (other.strength, other.fit) > (one.strength, one.fit)) else one


def lines_of(place: Place) -> str:
    if place.length == 1:
        return say("line {line}", line=place.start)
    return say("lines {start}-{end}", start=place.start, end=place.end)
