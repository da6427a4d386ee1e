"""The review of a change for the terminal, in the sections of the other reports."""

from collections.abc import Iterator
from dataclasses import replace

from forensics.changes.model import Change
from forensics.findings import Finding, Span
from forensics.messages import say
from forensics.render.change.text import change_patch, change_summary
from forensics.render.change.wording import size_phrase, totals_phrase
from forensics.render.labels import LABELS, TITLES
from forensics.render.options import RenderOptions
from forensics.render.phrases import labelled
from forensics.render.sections import (
    SHORT_TABLE,
    assumptions,
    exhibits,
    hazard_groups,
    paragraphs_to_reread,
    snapshot_of,
)
from forensics.render.standing import ATTENTION, Standing, having, numbered, standing
from forensics.render.terminal import columns_of, padded
from forensics.render.text.findings import more, remark_lines, show, wrapped
from forensics.render.text.table import NARROWEST, table
from forensics.render.wording import conclusions, coverage, headline, place, sentence
from forensics.results import Review

# Past these, the rest is counted, and listed only by --verbose.
_HOLDS = 3
_PATCH_LINES = 30
_FILES = 20
_HUNKS = 40
_HAZARDS = 5
_PARAGRAPHS = 20
_SENTENCE = 240
_SCREENFUL = 50


def report_blocks(review: Review, change: Change, options: RenderOptions) -> Iterator[list[str]]:
    yield [
        show(say("{title} {old} → {new}", title=TITLES["report"], old=change.old_name, new=change.new_name), options)
    ]
    outcome = show(headline(review), options, "bold", "red" if review.exit_code else "green")
    yield [outcome, *(line for each in conclusions(review) for line in _indented(each, 2, options))]
    sections = {
        "table": _table(review, options),
        "remarks": [line for remark in review.remarks for line in remark_lines(remark, options)],
        "change": _change(change, options),
        "hazards": _hazards(review, options),
        "models": _models(review, options),
        "touched": _touched(review, options),
        "provenance": _provenance(review, options),
    }
    for name, lines in sections.items():
        if lines:
            title = show(LABELS[name], options, "bold")
            yield [title, show("═" * columns_of(title), options, "dim"), *lines]
    # The conclusions have scrolled away by now.
    if sum(map(len, sections.values())) > _SCREENFUL:
        yield [outcome, *_indented(coverage(review), 2, options)]


def _table(review: Review, options: RenderOptions) -> list[str]:
    rows = numbered(review)
    if not options.verbose and len(rows) > SHORT_TABLE:
        rows = [(number, finding) for number, finding in rows if standing(finding) in ATTENTION]
    elif not options.verbose and having(review, *ATTENTION):
        rows = rows[: len(rows) - len(having(review, Standing.HOLDS)) + _HOLDS]
    if not rows:
        return []
    return [*table(rows, options), *_more(len(review.findings) - len(rows), options)]


def _change(change: Change, options: RenderOptions) -> list[str]:
    terminal, language, totals = options.terminal, options.language, change.totals
    if not totals.files:
        return []
    if totals.added + totals.removed <= _PATCH_LINES:
        return _split(change_patch(change, terminal, language))
    if options.verbose or totals.hunks <= _HUNKS:
        return _split(change_summary(change, terminal, language))
    largest = sorted(change.files, key=lambda file: -file.added - file.removed)[:_FILES]
    sizes = [size_phrase(file.removed, file.added) for file in largest]
    width = max(map(len, sizes))
    return [
        show(totals_phrase(change), options),
        *(f"  {size:>{width}}  {show(file.path, options)}" for size, file in zip(sizes, largest, strict=True)),
        *_more(totals.files - len(largest), options),
    ]


def _hazards(review: Review, options: RenderOptions) -> list[str]:
    lines = []
    for name, findings in hazard_groups(review).items():
        lines.append(show(LABELS[name], options, "bold"))
        shown = findings if options.verbose or name == "introduced" else findings[:_HAZARDS]
        for finding in shown:
            lines += _hazard(finding, review, options, with_trail=options.verbose or name == "introduced")
        lines += [f"  {line}" for line in _more(len(findings) - len(shown), options)]
    return lines


def _hazard(finding: Finding, review: Review, options: RenderOptions, with_trail: bool) -> list[str]:
    lines = [f"  {show(_where(finding, review), options)}  {show(f'[{finding.rule}]', options, 'dim')}"]
    for text in (finding.stated, finding.observed, *finding.notes):
        lines += _indented(text, 4, options)
    for each in finding.related if with_trail else ():
        span = replace(each.span, snapshot=each.span.snapshot or snapshot_of(finding, review))
        lines.append(f"    {show(place(span), options, 'dim')}  {show(each.note, options)}")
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
    shown = every if options.verbose else every[:_PARAGRAPHS]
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
