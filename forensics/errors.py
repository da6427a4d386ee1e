"""The errors that mean "could not run". Anything else that escapes is a bug."""

from collections.abc import Iterable
from enum import Enum, auto


class Gap(Enum):
    """What a checkout lacks, so that a statement cannot be judged in full there."""

    # The older commits of a shallow clone.
    COMMITS = auto()
    # Content that a partial clone did not fetch.
    OBJECT = auto()
    LFS = auto()
    SUBMODULE = auto()
    # The outcome of a merge.
    CONFLICT = auto()


class ForensicsError(Exception):
    """A problem that the user can correct: what is wrong, and perhaps what to do."""

    def __init__(self, message: str, hint: str | None = None, gap: Gap | None = None) -> None:
        super().__init__(message, hint, gap)
        self.message = message
        self.hint = hint
        self.gap = gap

    def __str__(self) -> str:
        return self.message


class UnreadableError(ForensicsError):
    """A file that is absent, or whose content cannot be had or is not its text."""


class LimitError(ForensicsError):
    """Input beyond one of the limits in `forensics.limits`."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint for a misspelt name: the closest known one, or else all of them."""
    from difflib import get_close_matches

    choices = sorted(known)
    if close := get_close_matches(word, choices, n=1):
        return f"did you mean {close[0]}?"
    return "choose from " + ", ".join(choices)
