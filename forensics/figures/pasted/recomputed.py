"""What the commands share: where they run, and how a result becomes a ruling."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from forensics.evidence import Evidence
from forensics.figures.pasted.places import NotOursError, Place, expand, locate
from forensics.figures.pasted.transcripts import Line, Transcript
from forensics.messages import say


class Result(NamedTuple):
    """A statement of the pasted output, and what the command really gives. `agrees` is None if that is unknown."""

    line: Line
    agrees: bool | None
    observed: str
    pinned: bool = True
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Run:
    transcript: Transcript
    evidence: Evidence
    document_path: str

    def locate(self, typed: str) -> Place:
        return locate(self.evidence, self.document_path, typed)

    def expand(self, operands: list[str]) -> Iterator[Place]:
        for typed in operands:
            yield from expand(self.evidence, self.document_path, typed)

    def require_only(self, *understood: str) -> list[str]:
        """The command's options. Any other than these would change its output in a way that is not modelled."""
        options = self.transcript.options()
        if not set(options) <= set(understood):
            raise NotOursError
        return options


def absent(line: Line, name: str) -> Result:
    return Result(line, None, say("the snapshot {name} is not here; store it with forensics snapshot add", name=name))


def no_such_file(line: Line, place: Place) -> Result:
    """A stored snapshot may hold only some of its commit's files."""
    return Result(line, None, say("{snapshot} has no file {path}", snapshot=place.snapshot.name, path=place.path))
