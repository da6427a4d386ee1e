"""A review for the terminal."""

from forensics.render.options import RenderOptions
from forensics.results import Review


def render(review: Review, options: RenderOptions) -> str:
    paint = options.terminal.paint
    lines = []
    for finding in review.findings:
        if finding.is_discrepancy or options.verbose:
            lines.append(paint(f"{finding.at}  {finding.verdict}  {finding.stated}"))
            lines += ["  " + paint(line) for line in (finding.observed, *finding.notes)]
    lines += [paint(remark.message) for remark in review.remarks]
    lines.append(", ".join(f"{count} {verdict}" for verdict, count in review.summary.items()))
    return "\n".join(lines) + "\n"
