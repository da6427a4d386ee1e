"""The two ways in which a claim gets no verdict: its evidence is missing, or it is miswritten."""

from forensics.errors import ForensicsError


class UndecidedError(Exception):
    """The claim is well written and nothing here decides it. `reason` comes from `messages.say`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class PlacedError(ForensicsError):
    """A mistake whose message already begins with its file and line."""
