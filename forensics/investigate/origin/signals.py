"""The reasons to suspect a commit, and how they are weighed."""

from collections.abc import Mapping
from enum import StrEnum
from math import log

from forensics.messages import say


class Signal(StrEnum):
    HAZARD = "hazard"
    TOKEN = "token"
    LINE = "line"
    FUNCTION = "function"
    NAME = "name"
    CONTEXT = "context"
    MENTION = "mention"
    VOCABULARY = "vocabulary"
    RESTORED = "restored"


REASONS = {
    Signal.HAZARD: say("the fixed hazard first appears in it"),
    Signal.TOKEN: say("it wrote code that the fix replaced"),
    Signal.LINE: say("it last edited the lines"),
    Signal.FUNCTION: say("it wrote or edited the fixed function"),
    Signal.NAME: say("it wrote nearby uses of the names that the fix adds"),
    Signal.CONTEXT: say("it wrote the code beside the fix"),
    Signal.MENTION: say("it wrote other uses of the fix's rare names in the file"),
    Signal.VOCABULARY: say("its diff has most of the fix's names"),
    Signal.RESTORED: say("it removed code that the fix puts back"),
}
# Each is about the logarithm of how much likelier the signal makes a commit. A scan outweighs all the rest.
_WEIGHTS = {
    Signal.HAZARD: 16.0,
    Signal.TOKEN: 2.5,
    Signal.LINE: 3.0,
    Signal.FUNCTION: 1.0,
    Signal.NAME: 1.5,
    Signal.CONTEXT: 1.5,
    Signal.MENTION: 0.1,
    Signal.VOCABULARY: 3.0,
    Signal.RESTORED: 1.0,
}
# Most bugs are found young. Among commits of the last few days, age tells little.
_AGE_WEIGHT, _FEW_DAYS = 1.0, 10
# A commit whose score leads the next by so much is singled out.
SURE_LEAD = 3.5
# A lead without one of these often means only that the cause lies in code that the fix did not touch.
CONFIRMING = frozenset({Signal.HAZARD, Signal.VOCABULARY, Signal.NAME, Signal.LINE})


def score(strengths: Mapping[Signal, float], age_days: float) -> float:
    """A strength runs from 0 to 1."""
    evidence = sum(_WEIGHTS[signal] * strength for signal, strength in strengths.items())
    return evidence - _AGE_WEIGHT * log(_FEW_DAYS + max(age_days, 0))
