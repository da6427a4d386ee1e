"""Findings and remarks as a compiler prints its messages: where, what was stated, what is true."""

from collections.abc import Sequence

from forensics.findings import Finding, Remark, Verdict
from forensics.messages import say, translate
from forensics.render.options import RenderOptions
from forensics.render.terminal import printable, wrap
from forensics.render.wording import clip, correction, is_path_surprising, place, qualifier, same_cause, verdict_label

COLORS = {
    Verdict.HOLDS: "green",
    Verdict.MOVED: "yellow",
    Verdict.REFUTED: "red",
    Verdict.DEPENDS: "magenta",
    Verdict.SECOND_HAND: "cyan",
    Verdict.UNVERIFIED: "blue",
}
_REMARK_ITEMS = 10
_PLACES = 5


def show(text: str, options: RenderOptions, *styles: str) -> str:
    return options.terminal.paint(clip(translate(text, options.language)), *styles)


def wrapped(text: str, width: int, options: RenderOptions, *styles: str) -> list[str]:
    """`show`, in lines of at most this width."""
    plain = printable(clip(translate(text, options.language))).expandtabs(4)
    return [options.terminal.paint(line, *styles) for line in wrap(plain, width)]


def more(count: int) -> list[str]:
    return [say("… and {n:,} more, which --verbose lists", n=count)] if count else []


def heading_line(finding: Finding, options: RenderOptions, mark: str = "") -> str:
    line = f"{show(str(finding.at), options, 'bold')}  {_verdict(finding, options, mark)}  {_stated(finding, options)}"
    if finding.rule != "anchor":
        line += "  " + show(f"[{finding.rule} {finding.id}]" if finding.id else f"[{finding.rule}]", options, "dim")
    return line


def entry_lines(findings: Sequence[Finding], options: RenderOptions, mark: str = "") -> list[str]:
    """The first of some findings with one cause, and the places of the others."""
    first = findings[0]
    details = [show(text, options) for text in (first.observed, *first.notes)]
    details += [f"{show(place(each.span), options, 'dim')}  {show(each.note, options)}" for each in first.related]
    if options.verbose or (first.is_discrepancy and is_path_surprising(first)):
        details.append(show(first.resolution, options, "dim"))
    details += other_places(findings, options)
    return [heading_line(first, options, mark), *(f"  {line}" for line in details if line)]


def other_places(findings: Sequence[Finding], options: RenderOptions) -> list[str]:
    """Where the cause of the first finding shows again, each with whatever sets it apart."""
    first, *others = findings
    if not others:
        return []
    shown = others if options.verbose else others[:_PLACES]
    lines = []
    for finding in shown:
        parts = [show(str(finding.at), options)]
        parts += [
            write(finding, options) for write in (_verdict, _stated) if write(finding, options) != write(first, options)
        ]
        lines.append("  ".join(parts))
    lines += [show(text, options, "dim") for text in more(len(others) - len(shown))]
    return [show(same_cause(len(others)), options, "dim"), *(f"  {line}" for line in lines)]


def _verdict(finding: Finding, options: RenderOptions, mark: str = "") -> str:
    verdict = show(verdict_label(finding.verdict), options, "bold", COLORS[finding.verdict])
    mark = mark or qualifier(finding)
    return f"{verdict} ({show(mark, options)})" if mark else verdict


def _stated(finding: Finding, options: RenderOptions) -> str:
    stated, target = show(finding.stated, options), correction(finding)
    return f"{stated} -> {show(target, options, 'green')}" if target else stated


def remark_lines(remark: Remark, options: RenderOptions) -> list[str]:
    where = f"{show(str(remark.at), options, 'bold')}  " if remark.at else ""
    items = list(remark.items if options.verbose else remark.items[:_REMARK_ITEMS])
    items += more(len(remark.items) - len(items))
    head = f"{where}{show(say('note'), options, 'bold', 'blue')}  {show(remark.message, options)}"
    return [head, *(f"  {show(item, options)}" for item in items)]
