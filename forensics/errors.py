"""The errors that mean "could not run". Anything else that escapes is a bug."""

from collections.abc import Iterable


class ForensicsError(Exception):
    """A problem that the user can correct: what is wrong, and perhaps what to do."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return self.message


class LimitError(ForensicsError):
    """Input beyond one of the limits in `forensics.limits`."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint for a misspelt name: the closest known one, or else all of them."""
    from difflib import get_close_matches

    choices = sorted(known)
    if close := get_close_matches(word, choices, n=1):
        return f"did you mean {close[0]}?"
    return "choose from " + ", ".join(choices)
