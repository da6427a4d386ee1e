"""The review of a change for the terminal. It opens with what the diff does not show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from forensics.changes.model import Change
from forensics.findings import Finding, Span
from forensics.messages import joined, say
from forensics.render.change.outline_text import outline_lines
from forensics.render.change.outline_wording import shares_phrase
from forensics.render.change.text import change_patch
from forensics.render.labels import LABELS, TITLES
from forensics.render.leftovers import leftovers, other_remarks
from forensics.render.notes import is_preformatted
from forensics.render.options import RenderOptions
from forensics.render.outline import brief_outline
from forensics.render.phrases import labelled, listed
from forensics.render.rows import numbered, older, pressing
from forensics.render.sections import assumptions, exhibits, hazard_groups, paragraphs_to_reread, snapshot_of
from forensics.render.sentences import sentence
from forensics.render.standing import by_cause
from forensics.render.terminal import columns_of, padded
from forensics.render.text.findings import heading_line, more, other_places, remark_lines, show, wrapped
from forensics.render.text.table import NARROWEST, table
from forensics.render.wording import clip, conclusions, headline, place
from forensics.results import Review

# Past these, the rest is counted, and listed only by --verbose.
_FEW = 3
_ENTRIES = 5
_SENTENCE = 240
_CODE = 120
_SCREENFUL = 50


def report_blocks(review: Review, change: Change, options: RenderOptions) -> Iterator[list[str]]:
    yield [
        show(say("{title} {old} → {new}", title=TITLES["report"], old=change.old_name, new=change.new_name), options)
    ]
    outcome = show(headline(review), options, "bold", "red" if review.exit_code else "green")
    yield [outcome, *(line for each in conclusions(review) for line in _indented(each, 2, options))]
    sections = {
        "table": _table(review, options),
        "hazards": _hazards(review, options),
        "left_behind": _left_behind(review, options),
        "outline": _outline(review, options),
        "remarks": [line for remark in other_remarks(review) for line in remark_lines(remark, options)],
        "touched": _touched(review, options),
        "models": _models(review, options),
        "hazards_undecided": _hazard_list(review.hazards.undecided if review.hazards else (), review, options),
        "older": _older(review, options),
        "change": _change(change, options),
        "provenance": _provenance(review, options),
    }
    for name, lines in sections.items():
        if lines:
            title = show(LABELS[name], options, "bold")
            yield [title, show("═" * columns_of(title), options, "dim"), *lines]
    # The headline has scrolled away by now.
    if sum(map(len, sections.values())) > _SCREENFUL:
        yield [outcome]


def _table(review: Review, options: RenderOptions) -> list[str]:
    rows = numbered(review)
    if options.verbose:
        return table([(number, [finding]) for number, finding in rows], options) if rows else []
    numbers = {id(finding): number for number, finding in rows}
    entries = [(numbers[id(group[0])], group) for group in by_cause(pressing(review))]
    return table(entries, options) if entries else []


def _older(review: Review, options: RenderOptions) -> list[str]:
    """With --verbose the table has them."""
    every = [] if options.verbose else older(review)
    return [*(heading_line(finding, options) for finding in every[:_FEW]), *_more(len(every[_FEW:]), options)]


def _change(change: Change, options: RenderOptions) -> list[str]:
    return _split(change_patch(change, options.terminal, options.language)) if options.verbose and change.files else []


def _hazards(review: Review, options: RenderOptions) -> list[str]:
    """Those that the change introduced are in the table."""
    lines = []
    for name, findings in hazard_groups(review).items():
        if name != "introduced":
            lines.append(show(LABELS[name], options, "bold"))
            lines += _hazard_list(findings, review, options, in_full=name == "fixed")
    return lines


def _hazard_list(
    findings: Sequence[Finding], review: Review, options: RenderOptions, in_full: bool = False
) -> list[str]:
    every = by_cause(findings)
    shown = every if options.verbose else every[:_FEW]
    lines = [line for group in shown for line in _hazard(group, review, options, in_full or options.verbose)]
    return lines + [f"  {line}" for line in _more(sum(map(len, every[len(shown) :])), options)]


def _hazard(group: list[Finding], review: Review, options: RenderOptions, in_full: bool) -> list[str]:
    finding = group[0]
    lines = [f"  {show(_where(finding, review), options)}  {show(f'[{finding.rule}]', options, 'dim')}"]
    for text in (finding.stated, finding.observed, *finding.notes) if in_full else (finding.observed,):
        lines += [f"    {show(text, options)}"] if is_preformatted(text) else _indented(text, 4, options)
    for each in finding.related if options.verbose else ():
        span = replace(each.span, snapshot=each.span.snapshot or snapshot_of(finding, review))
        lines.append(f"    {show(place(span), options, 'dim')}  {show(each.note, options)}")
    return lines + [f"    {line}" for line in other_places(group, options)]


def _left_behind(review: Review, options: RenderOptions) -> list[str]:
    every = leftovers(review)
    shown = every if options.verbose else every[:_ENTRIES]
    lines = []
    for message, sites in shown:
        lines.append(show(message, options))
        listed_sites = sites if options.verbose else sites[:_FEW]
        for site in listed_sites:
            symbol = f"  {show(site.symbol, options, 'dim')}" if site.symbol else ""
            lines.append(f"  {show(place(site.span), options, 'bold')}{symbol}")
            lines.append(f"    {show(clip(site.code, _CODE), options, 'dim')}")
            lines += [line for note in site.notes for line in _indented(note, 4, options)]
        lines += [f"  {line}" for line in _more(len(sites) - len(listed_sites), options)]
    return lines + _more(len(every) - len(shown), options)


def _outline(review: Review, options: RenderOptions) -> list[str]:
    if not ((outline := review.outline) and outline.shares):
        return []
    if options.verbose:
        return outline_lines(outline, options.terminal, options.language)
    lines = _indented(shares_phrase(outline), 0, options)
    for label, names, rest in brief_outline(outline):
        text = labelled(label, joined(filter(None, (listed(name.text for name in names), rest)), " "))
        first, *others = _indented(text, 2, options)
        lines += [first.lstrip(), *others]
    return lines


def _models(review: Review, options: RenderOptions) -> list[str]:
    """A sketch of the first run, or with --verbose the whole of each."""
    if not (every := exhibits(review)):
        return []
    from forensics.render.model.text import model_sketch, model_text

    numbers = {id(finding): number for number, finding in numbered(review)}

    def titles(findings: list[Finding]) -> Iterator[str]:
        for finding in findings:
            if number := numbers.get(id(finding)):
                yield f"{show(say('Row {n}', n=number), options, 'bold')}  {show(finding.stated, options)}"
            else:
                yield show(_where(finding, review), options, "bold")

    if not options.verbose:
        sketch = model_sketch(every[0].model, options.terminal, options.language)
        return [*titles(every[0].findings[:1]), *(f"  {line}" for line in sketch), *_more(len(every) - 1, options)]
    lines: list[str] = []
    for exhibit in every:
        whole = _split(model_text(exhibit.model, options.terminal, options.language))
        lines += [*titles(exhibit.findings), *(f"  {line}".rstrip() for line in whole), ""]
    return lines[:-1]


def _touched(review: Review, options: RenderOptions) -> list[str]:
    every = paragraphs_to_reread(review)
    shown = every if options.verbose else every[:_ENTRIES]
    lines = []
    for first, *_ in shown:
        lines.append(show(f"{first.at.path}:{first.at.line}", options, "bold"))
        lines += _indented(sentence(first, _SENTENCE) or first.stated, 2, options)
    return lines + _more(len(every) - len(shown), options)


def _provenance(review: Review, options: RenderOptions) -> list[str]:
    provenance = review.provenance
    width = max((columns_of(source.name) for source in provenance.sources), default=0)
    return [
        *(show(f"{padded(source.name, width)}  {source.identity}", options) for source in provenance.sources),
        *(show(labelled(LABELS["assumptions"], each), options) for each in assumptions(review)),
        show(f"forensics {provenance.version}", options),
        options.terminal.paint(f"$ {provenance.command}"),
    ]


def _where(finding: Finding, review: Review) -> str:
    return place(Span(finding.at.path, finding.at.line, finding.at.line, snapshot_of(finding, review)))


def _more(count: int, options: RenderOptions) -> list[str]:
    return [show(text, options, "dim") for text in more(count)]


def _indented(text: str, depth: int, options: RenderOptions) -> list[str]:
    return [" " * depth + line for line in wrapped(text, max(options.terminal.width, NARROWEST) - depth, options)]


def _split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")
