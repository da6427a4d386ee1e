"""A verdict on one step, before it is placed in the source as a finding."""

from dataclasses import dataclass
from typing import Any

from forensics.ascendc.interpreter.values import Tensor
from forensics.ascendc.shapes import Answer, Possibility
from forensics.findings import Related, Verdict
from forensics.messages import say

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


def witnessed(rule: str, answer: Answer, fault: str, *, is_sure: bool = True, **details: Any) -> StepResult:
    """A fault that the solver found an input for."""
    if answer.possibility is Possibility.PERHAPS:
        observed = say(
            "it is safe only if a check that could not be followed excludes {witness}, where {fault}",
            witness=answer.witness,
            fault=fault,
        )
        return StepResult(rule, Verdict.DEPENDS, observed, **details)
    observed = say("{witness}: {fault}", witness=answer.witness, fault=fault)
    return StepResult(rule, Verdict.REFUTED if is_sure else Verdict.DEPENDS, observed, **details)
