"""The two ways in which a claim gets no verdict: its evidence is missing, or it is miswritten."""

from forensics.errors import ForensicsError, Gap


class UndecidedError(Exception):
    """The claim is well written and nothing here decides it. `reason` comes from `messages.say`."""

    def __init__(self, reason: str, gap: Gap | None = None) -> None:
        super().__init__(reason)
        self.reason, self.gap = reason, gap


class PlacedError(ForensicsError):
    """A mistake whose message already begins with its file and line."""
