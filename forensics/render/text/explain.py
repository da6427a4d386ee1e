"""The whole reasoning behind verdicts, for `check --explain`."""

from collections.abc import Sequence

from forensics.findings import Excerpt, Finding
from forensics.render.options import RenderOptions
from forensics.render.terminal import Terminal
from forensics.render.text.findings import heading_line, show
from forensics.render.wording import clip, describe_fix, lines_left_out, place

_LONGEST_SOURCE_LINE = 240


def explain(findings: Sequence[Finding], terminal: Terminal) -> str:
    options = RenderOptions(terminal)
    return "\n".join("\n".join(_explanation(finding, options)) + "\n" for finding in findings)


def _explanation(finding: Finding, options: RenderOptions) -> list[str]:
    fields = {
        "sentence": [finding.context],
        "found": [finding.observed, *finding.notes],
        "path": [finding.resolution],
        "basis": [", ".join(finding.basis)],
        "reasoning": finding.reasoning,
        "see also": [f"{place(related.span)}  {related.note}" for related in finding.related],
        "fix": [describe_fix(finding)],
    }
    lines = [heading_line(finding, options)]
    for name, texts in fields.items():
        for index, text in enumerate(filter(None, texts)):
            label = "" if index else name
            lines.append(f"  {show(f'{label:<9}', options, 'dim')}  {show(text, options)}")
    for excerpt in finding.excerpts:
        lines += ["", *_excerpt_lines(excerpt, options)]
    return lines


def _excerpt_lines(excerpt: Excerpt, options: RenderOptions) -> list[str]:
    lines = [f"  {show(excerpt.title, options, 'bold')}  {show(place(excerpt.span), options, 'dim')}"]
    width = len(str(excerpt.first_line + len(excerpt.lines) - 1))
    for number, text in enumerate(excerpt.lines, excerpt.first_line):
        cited = excerpt.span.start <= number <= excerpt.span.end
        line = f"{'>' if cited else ' '} {number:>{width}} | {clip(text, _LONGEST_SOURCE_LINE).expandtabs(4)}".rstrip()
        lines.append("  " + (show(line, options) if cited else show(line, options, "dim")))
    if excerpt.left_out:
        lines.append("  " + show(lines_left_out(excerpt.left_out), options, "dim"))
    return lines
