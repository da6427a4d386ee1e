"""The review of a change for the terminal, in the sections of the other reports."""

from collections.abc import Iterator

from forensics.changes.model import Change
from forensics.findings import Finding, Span
from forensics.messages import say, translate
from forensics.render.change_text import change_patch, change_summary
from forensics.render.change_wording import size_phrase, totals_phrase
from forensics.render.labels import LABELS, TITLES
from forensics.render.options import RenderOptions
from forensics.render.sections import (
    SHORT_TABLE,
    assumptions,
    exhibits,
    hazard_groups,
    paragraphs_to_reread,
    snapshot_of,
)
from forensics.render.standing import ATTENTION, numbered, standing
from forensics.render.text_findings import finding_lines, remark_lines, show
from forensics.render.wording import conclusions, coverage, headline, place, sentence
from forensics.results import Review

# Past these, the rest is counted, and listed only by --verbose.
_PATCH_LINES = 30
_FILES = 20
_HUNKS = 40
_MODELS = 1
_PARAGRAPHS = 20
_SENTENCE = 240
_SCREENFUL = 50


def report_blocks(review: Review, change: Change, options: RenderOptions) -> Iterator[list[str]]:
    yield [
        show(say("{title} {old} → {new}", title=TITLES["report"], old=change.old_name, new=change.new_name), options)
    ]
    outcome = show(headline(review), options, "bold", "red" if review.exit_code else "green")
    yield [
        outcome,
        *(f"  {show(each, options)}" for each in conclusions(review)),
    ]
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
            yield [show(f"## {translate(LABELS[name], options.language)}", options, "bold"), *lines]
    # The conclusions have scrolled away by now.
    if sum(map(len, sections.values())) > _SCREENFUL:
        yield [outcome, f"  {show(coverage(review), options)}"]


def _table(review: Review, options: RenderOptions) -> list[str]:
    rows = numbered(review)
    if not options.verbose and len(rows) > SHORT_TABLE:
        rows = [(number, finding) for number, finding in rows if standing(finding) in ATTENTION]
    if not rows:
        return []
    from forensics.render.text_table import table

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
        for finding in findings:
            head = f"{show(_where(finding, review), options)}  {show(finding.stated, options)}"
            lines += [f"  {head}  {show(f'[{finding.rule}]', options, 'dim')}"]
            lines += [f"  {line}" for line in finding_lines(finding, options)[1:]]
    return lines


def _models(review: Review, options: RenderOptions) -> list[str]:
    if not (every := exhibits(review)):
        return []
    from forensics.render.model_text import model_text

    numbers = {id(finding): number for number, finding in numbered(review)}
    shown = every if options.verbose else every[:_MODELS]
    lines = []
    for exhibit in shown:
        for finding in exhibit.findings:
            where = say("Row {n}", n=numbers[id(finding)]) if id(finding) in numbers else _where(finding, review)
            lines.append(f"{show(where, options, 'bold')}  {show(finding.stated, options)}")
        lines += [
            f"  {line}".rstrip() for line in _split(model_text(exhibit.model, options.terminal, options.language))
        ]
        lines.append("")
    more = _more(len(every) - len(shown), options)
    return lines + more if more else lines[:-1]


def _touched(review: Review, options: RenderOptions) -> list[str]:
    every = paragraphs_to_reread(review)
    shown = every if options.verbose else every[:_PARAGRAPHS]
    lines = []
    for first, *_ in shown:
        lines.append(show(f"{first.at.path}:{first.at.line}", options, "bold"))
        lines.append(f"  {show(sentence(first, _SENTENCE) or first.stated, options)}")
    return lines + _more(len(every) - len(shown), options)


def _provenance(review: Review, options: RenderOptions) -> list[str]:
    provenance = review.provenance
    width = max((len(source.name) for source in provenance.sources), default=0)
    return [
        *(show(f"{source.name:<{width}}  {source.identity}", options) for source in provenance.sources),
        *(f"{show(LABELS['assumptions'], options)}: {show(each, options)}" for each in assumptions(review)),
        show(f"forensics {provenance.version}", options),
        options.terminal.paint(f"$ {provenance.command}"),
    ]


def _where(finding: Finding, review: Review) -> str:
    return place(Span(finding.at.path, finding.at.line, finding.at.line, snapshot_of(finding, review)))


def _more(count: int, options: RenderOptions) -> list[str]:
    return [show(say("… and {n:,} more, which --verbose lists", n=count), options, "dim")] if count else []


def _split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")
