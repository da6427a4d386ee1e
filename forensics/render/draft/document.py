"""The order of a write-up's sections."""

from dataclasses import dataclass

from forensics.investigate.draft import Draft
from forensics.messages import translate
from forensics.render.draft import change, hazards, summary, trail
from forensics.render.draft.claims import claims_yaml
from forensics.render.markdown_text import fenced

_SECTIONS = (
    summary.opening,
    summary.conclusions,
    change.files,
    change.definitions,
    hazards.hazards,
    trail.origin,
    trail.left_behind,
    change.tests,
)


@dataclass(frozen=True)
class WriteUp:
    markdown: str
    # The YAML of the claims file that belongs beside it.
    claims: str

    def as_one(self) -> str:
        return f"{self.markdown}\n{fenced(self.claims.rstrip(), 'yaml claims')}\n"


def write_up(draft: Draft, language: str = "en") -> WriteUp:
    blocks = (translate(block, language) for section in _SECTIONS for block in section(draft, language))
    return WriteUp("\n\n".join(blocks) + "\n", claims_yaml(draft, language))
