"""Findings and remarks as a compiler prints its messages: where, what was stated, what is true."""

from forensics.findings import Finding, Remark, Verdict
from forensics.messages import say, translate
from forensics.render.options import RenderOptions
from forensics.render.terminal import printable, wrap
from forensics.render.wording import clip, correction, is_path_surprising, place, qualifier, verdict_label

COLORS = {
    Verdict.HOLDS: "green",
    Verdict.MOVED: "yellow",
    Verdict.REFUTED: "red",
    Verdict.DEPENDS: "magenta",
    Verdict.SECOND_HAND: "cyan",
    Verdict.UNVERIFIED: "blue",
}
_REMARK_ITEMS = 10


def show(text: str, options: RenderOptions, *styles: str) -> str:
    return options.terminal.paint(clip(translate(text, options.language)), *styles)


def wrapped(text: str, width: int, options: RenderOptions, *styles: str) -> list[str]:
    """`show`, in lines of at most this width."""
    plain = printable(clip(translate(text, options.language))).expandtabs(4)
    return [options.terminal.paint(line, *styles) for line in wrap(plain, width)]


def more(count: int) -> list[str]:
    return [say("… and {n:,} more, which --verbose lists", n=count)] if count else []


def heading_line(finding: Finding, options: RenderOptions, mark: str = "") -> str:
    verdict = show(verdict_label(finding.verdict), options, "bold", COLORS[finding.verdict])
    if mark := mark or qualifier(finding):
        verdict += f" ({show(mark, options)})"
    line = f"{show(str(finding.at), options, 'bold')}  {verdict}  {show(finding.stated, options)}"
    if target := correction(finding):
        line += f" -> {show(target, options, 'green')}"
    if finding.rule != "anchor":
        line += "  " + show(f"[{finding.rule} {finding.id}]" if finding.id else f"[{finding.rule}]", options, "dim")
    return line


def finding_lines(finding: Finding, options: RenderOptions, mark: str = "") -> list[str]:
    details = [show(text, options) for text in (finding.observed, *finding.notes)]
    details += [f"{show(place(each.span), options, 'dim')}  {show(each.note, options)}" for each in finding.related]
    if options.verbose or (finding.is_discrepancy and is_path_surprising(finding)):
        details.append(show(finding.resolution, options, "dim"))
    return [heading_line(finding, options, mark), *(f"  {line}" for line in details if line)]


def remark_lines(remark: Remark, options: RenderOptions) -> list[str]:
    where = f"{show(str(remark.at), options, 'bold')}  " if remark.at else ""
    items = list(remark.items if options.verbose else remark.items[:_REMARK_ITEMS])
    items += more(len(remark.items) - len(items))
    head = f"{where}{show(say('note'), options, 'bold', 'blue')}  {show(remark.message, options)}"
    return [head, *(f"  {show(item, options)}" for item in items)]
