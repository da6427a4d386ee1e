"""A verdict on one step, before it is placed in the source as a finding."""

from dataclasses import dataclass

from forensics.ascendc.interpreter.values import Tensor
from forensics.findings import Related, Verdict

ALERTS = (Verdict.REFUTED, Verdict.DEPENDS)
GRAVITY = {Verdict.HOLDS: 0, Verdict.UNVERIFIED: 1, Verdict.DEPENDS: 2, Verdict.REFUTED: 3}


@dataclass(frozen=True, slots=True)
class Overlap:
    """An instruction as the byte model runs it. `gap` is how many bytes the source starts above the destination."""

    destination: str
    source: str
    gap: int
    count: int


@dataclass(frozen=True, slots=True)
class StepResult:
    rule: str
    verdict: Verdict
    observed: str
    notes: tuple[str, ...] = ()
    # The operands whose making explains the verdict.
    tensors: tuple[Tensor, ...] = ()
    overlap: Overlap | None = None
    related: tuple[Related, ...] = ()
    cause: str = ""

    @property
    def gravity(self) -> int:
        return GRAVITY[self.verdict]
