"""What the commands share: where they run, and how a result becomes a ruling."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.errors import Gap
from forensics.messages import say
from forensics.rules.pasted.operands import NotOursError, Operand, expand, locate
from forensics.rules.pasted.transcripts import Line, Transcript
from forensics.session import Session


class Result(NamedTuple):
    """A statement of the pasted output, and what the command really gives. `agrees` is None if that is unknown."""

    line: Line
    agrees: bool | None
    observed: str
    pinned: bool = True
    notes: tuple[str, ...] = ()
    gap: Gap | None = None


@dataclass(frozen=True)
class Invocation:
    transcript: Transcript
    session: Session
    document: Document

    def locate(self, typed: str) -> Operand:
        return locate(self.session, self.document.path, typed)

    def expand(self, operands: list[str]) -> Iterator[Operand]:
        for typed in operands:
            yield from expand(self.session, self.document.path, typed)

    def require_only(self, *understood: str) -> list[str]:
        """The command's options. Any other than these would change its output in a way that is not modelled."""
        options = self.transcript.options()
        if not set(options) <= set(understood):
            raise NotOursError
        return options


def absent(line: Line, name: str) -> Result:
    return Result(line, None, say("the snapshot {name} is not here; store it with forensics snapshot add", name=name))


def no_such_file(line: Line, place: Operand) -> Result:
    """A stored snapshot may hold only some of its commit's files."""
    return Result(line, None, say("{snapshot} has no file {path}", snapshot=place.tree.name, path=place.path))
