"""A review for the terminal."""

from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.render.options import RenderOptions
from forensics.render.phrases import full_stop
from forensics.render.standing import ATTENTION, Standing, by_cause, having
from forensics.render.text.findings import entry_lines, remark_lines, show
from forensics.render.wording import coverage, fixable, headline
from forensics.results import Review
from forensics.rules.registry import REFERENCE_RULES


def render(review: Review, options: RenderOptions) -> str:
    if review.kind == "report" and review.change:
        from forensics.render.text.report import report_blocks

        blocks = list(report_blocks(review, review.change, options))
    else:
        blocks = _blocks(review, options)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _blocks(review: Review, options: RenderOptions) -> list[list[str]]:
    quiet = having(review, Standing.UNVERIFIED, Standing.HOLDS)
    blocks = [entry_lines(group, options) for group in by_cause(having(review, *ATTENTION))]
    blocks += [entry_lines([finding], options, say("re-read")) for finding in quiet if finding.reread]
    if options.verbose:
        listed = (finding for finding in quiet if not finding.reread and (review.citing or not _is_routine(finding)))
        rest = [*having(review, Standing.KNOWN), *listed]
        blocks += [entry_lines(group, options) for group in by_cause(rest)]
    blocks += [remark_lines(remark, options) for remark in review.remarks]
    outcome = show(full_stop(headline(review)), options, "bold", "red" if review.exit_code else "green")
    return [*blocks, [f"{outcome} {show(fixable(review), options)}".rstrip(), show(coverage(review), options)]]


def _is_routine(finding: Finding) -> bool:
    """A manual has thousands of paths and names that hold, which would bury the rest."""
    return finding.verdict is Verdict.HOLDS and finding.rule in REFERENCE_RULES
