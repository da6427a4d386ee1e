"""What the formats for CI platforms share: one neutral entry for each thing that a reviewer should see."""

from dataclasses import dataclass

from forensics.findings import Finding, Location, Problem, Remark
from forensics.fingerprints import fingerprints
from forensics.messages import translate
from forensics.render.options import RenderOptions
from forensics.render.phrases import labelled
from forensics.render.standing import FLAGGED, by_cause, standing
from forensics.render.terminal import printable
from forensics.render.wording import clip, correction, verdict_label
from forensics.results import Review

PROBLEM_RULE = "not-checked"


@dataclass(frozen=True)
class Diagnostic:
    # "error", "warning" or "note".
    level: str
    rule: str
    at: Location | None
    title: str
    details: tuple[str, ...]
    finding: Finding | None = None

    @property
    def end(self) -> Location | None:
        return self.finding.end if self.finding else None

    @property
    def message(self) -> str:
        return "\n".join((self.title, *self.details))


def diagnostics(review: Review, options: RenderOptions) -> list[Diagnostic]:
    """Problems, errors, warnings and remarks, in that order. What is known or in order is left out.

    A platform shows only the first few. So what is new comes before what is older, and each cause before any repeats.
    """
    flagged = [finding for finding in review.findings if standing(finding) in FLAGGED]
    repeats = {id(finding) for group in by_cause(flagged) for finding in group[1:]}
    flagged.sort(key=lambda finding: (not finding.failing, finding.older, id(finding) in repeats))
    return [
        *(of_problem(problem) for problem in review.problems),
        *(of_finding(finding, options.language) for finding in flagged),
        *(of_remark(remark, options.language) for remark in review.remarks),
    ]


def of_finding(finding: Finding, language: str) -> Diagnostic:
    title = labelled(verdict_label(finding.verdict), finding.stated)
    head, *details = _lines(language, title, finding.observed, *finding.notes)
    if target := correction(finding):
        head += f" -> {printable(target)}"
    level = "error" if finding.failing else "warning"
    return Diagnostic(level, finding.rule, finding.at, head, tuple(details), finding)


def of_problem(problem: Problem) -> Diagnostic:
    title, *details = _lines("en", problem.message, *([problem.hint] if problem.hint else []))
    return Diagnostic("error", PROBLEM_RULE, Location(problem.path, problem.line), title, tuple(details))


def of_remark(remark: Remark, language: str) -> Diagnostic:
    title, *details = _lines(language, remark.message, *remark.items)
    return Diagnostic("note", remark.rule, remark.at, title, tuple(details))


def fingerprint_of(review: Review) -> dict[int, str]:
    """Each finding's fingerprint by its `id()`. All are taken together, so that excusing one renames no other."""
    return dict(zip(map(id, review.findings), fingerprints(review.findings), strict=True))


def _lines(language: str, *texts: str) -> list[str]:
    return [printable(clip(translate(text, language))) for text in texts]
