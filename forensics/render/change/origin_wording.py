"""The origins of a fix, in words that `origin` and `draft` share."""

from forensics.investigate.model import Boundary, Origin, StatedOrigin
from forensics.messages import say

BOUNDARIES = {
    Boundary.IMPORT: say("The trail ends in a bulk import, so the code may be older."),
    Boundary.SHALLOW: say("The trail ends where this shallow clone does; git fetch --unshallow brings the rest."),
}
NOTHING_FOUND = say("The change edits no line that was there before, so there is nothing to trace.")


def age_phrase(origin: Origin) -> str:
    return say("{n:day|days} earlier", n=origin.age_days) if origin.age_days else say("the same day")


def skipped_phrase(count: int) -> str:
    return say("The change is too large for one fix: {n:file was|files were} not followed.", n=count)


def stated_phrase(stated: StatedOrigin, name: str) -> str:
    if stated.commit is None:
        return say("The message blames {name}, which is no commit in the history of this fix.", name=name)
    if stated.rank is None:
        return say("The message blames {name}, and no signal points at it.", name=name)
    if stated.rank == 1:
        return say("The message blames {name}, and the evidence agrees.", name=name)
    return say("The message blames {name}, which is candidate {rank}.", name=name, rank=stated.rank)
