"""What goes into the later sections of a report, in every format that has them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from forensics.findings import Finding
from forensics.render.rows import numbered
from forensics.results import Review

if TYPE_CHECKING:
    from forensics.memory.evidence import ModelEvidence


@dataclass(frozen=True)
class Exhibit:
    """One run of the model, and the findings that rest on it."""

    model: ModelEvidence
    findings: list[Finding]

    @property
    def assumptions(self) -> str:
        """Spelt as the arguments of `run`, which are the same in every language."""
        assumed = self.model.assumptions
        return f"step={assumed.step} B, ahead={assumed.ahead}, order={assumed.order}"


def hazard_groups(review: Review) -> dict[str, list[Finding]]:
    """Those of "introduced", "fixed" and "left" that are not empty."""
    if review.hazards is None:
        return {}
    # The copies among the findings have been through the gate, and have a row.
    graded = {(finding.rule, finding.at, finding.stated): finding for finding in review.findings}
    introduced = [graded.get((each.rule, each.at, each.stated), each) for each in review.hazards.introduced]
    groups = {"introduced": introduced, "fixed": list(review.hazards.fixed), "left": list(review.hazards.left)}
    return {name: findings for name, findings in groups.items() if findings}


def snapshot_of(finding: Finding, review: Review) -> str | None:
    """A hazard that the change fixed has its lines in the old snapshot. All else is in the tree under review."""
    if review.change and review.hazards and any(finding is fixed for fixed in review.hazards.fixed):
        return review.old_pin
    return None


def exhibits(review: Review) -> list[Exhibit]:
    """Each distinct run once, those behind discrepancies first."""
    hazards = (*review.hazards.fixed, *review.hazards.left) if review.hazards else ()
    users: dict[ModelEvidence, list[Finding]] = {}
    for finding in (*(finding for _, finding in numbered(review)), *hazards):
        for model in dict.fromkeys(finding.models):
            users.setdefault(model, []).append(finding)
    return [Exhibit(model, findings) for model, findings in users.items()]


def assumptions(review: Review) -> list[str]:
    return list(dict.fromkeys(exhibit.assumptions for exhibit in exhibits(review)))


def paragraphs_to_reread(review: Review) -> list[list[Finding]]:
    """The findings whose cited code was edited, by sentence. For a change, only those that it touched."""
    findings = review.touched if review.change else [finding for finding in review.findings if finding.reread]
    sentences: dict[tuple[str, str | int], list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.at):
        sentences.setdefault((finding.at.path, finding.context or finding.at.line), []).append(finding)
    return list(sentences.values())
