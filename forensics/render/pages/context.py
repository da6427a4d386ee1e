"""A review as plain data in the reader's language, for our templates and for users' own.

docs/reports.md lists every field. Users' templates depend on them, so a field once listed stays.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from forensics.findings import Excerpt, Finding, Location, Remark, Span
from forensics.memory.evidence import ModelEvidence
from forensics.messages import translate
from forensics.render import wording
from forensics.render.labels import LABELS, TITLES
from forensics.render.leftovers import Leftover, leftovers
from forensics.render.model.markdown import model_markdown
from forensics.render.model.svg import model_svg
from forensics.render.pages.context_change import change_context
from forensics.render.pages.context_outline import outline_context
from forensics.render.pages.links import span_url
from forensics.render.rows import counted_rules, numbered
from forensics.render.sections import Exhibit, assumptions, exhibits, hazard_groups, paragraphs_to_reread, snapshot_of
from forensics.render.sentences import sentence
from forensics.render.standing import ATTENTION, Standing, standing
from forensics.results import Review

Data = dict[str, Any]

# How many runs of the model a report draws.
MODELS = 40
_PHONE_WIDTH = 440
_STATUSES = ("passed", "failed", "incomplete")


def build_context(review: Review, language: str, format_name: str, whole: bool = True) -> Data:
    """`format_name` is "markdown" or "html": the one in which the models are drawn.

    Unless it is `whole`, the findings are without those that are only counted.
    """
    rows = numbered(review)
    counted = {} if whole else counted_rules(review)
    listed = [each for _, each in rows if not (each.rule in counted and standing(each) is Standing.HOLDS)]
    runs = exhibits(review)
    writer = _Writer(
        review,
        language,
        numbers={id(finding): number for number, finding in rows},
        runs={exhibit.model: number for number, exhibit in enumerate(runs[:MODELS], 1)},
    )
    text = writer.text
    documents = Counter(finding.at.path for finding in listed)
    return {
        "language": language,
        "kind": review.kind,
        "labels": {name: text(label) for name, label in LABELS.items()},
        "title": text(TITLES[review.kind]),
        "status": _STATUSES[review.exit_code],
        "headline": text(wording.headline(review)),
        "conclusions": [text(sentence) for sentence in wording.conclusions(review)],
        "summary": {verdict.value: count for verdict, count in review.summary.items()},
        "verdicts": {verdict.value: text(wording.verdict_label(verdict)) for verdict in review.summary},
        "documents": dict(sorted(documents.items())),
        "findings": writer.findings(listed),
        "only_counted": text(wording.only_counted(counted)),
        "remarks": [writer.remark(remark) for remark in review.remarks],
        "problems": [
            {"path": each.path, "message": text(each.message), "hint": each.hint and text(each.hint)}
            for each in review.problems
        ],
        "change": review.change and change_context(review.change, review.outline, review.provenance.forge, language),
        "hazards": {name: writer.findings(findings) for name, findings in hazard_groups(review).items()},
        "undecided": writer.findings(review.hazards.undecided if review.hazards else ()),
        "hazard_counts": text(wording.hazard_counts(review.hazards)) if review.hazards else "",
        "left_behind": [writer.leftover(each) for each in leftovers(review)],
        "outline": outline_context(review.outline, text, writer.span) if review.outline else None,
        "models": [writer.exhibit(exhibit, format_name) for exhibit in runs[:MODELS]],
        "models_left_out": len(runs[MODELS:]),
        "touched": [
            {"at": rows[0]["at"], "sentence": rows[0]["sentence"] or rows[0]["stated"], "findings": rows}
            for rows in map(writer.findings, paragraphs_to_reread(review))
        ],
        "provenance": {
            "version": review.provenance.version,
            "command": review.provenance.command,
            "sources": [{"name": each.name, "identity": each.identity} for each in review.provenance.sources],
            "assumptions": assumptions(review),
        },
    }


@dataclass(frozen=True)
class _Writer:
    review: Review
    language: str
    # Row numbers, by each finding's `id()`.
    numbers: dict[int, int]
    runs: dict[ModelEvidence, int]

    def text(self, text: str) -> str:
        return wording.clip(translate(text, self.language))

    def findings(self, findings: Sequence[Finding]) -> list[Data]:
        return [self.finding(finding) for finding in findings]

    def finding(self, finding: Finding) -> Data:
        text, home = self.text, snapshot_of(finding, self.review)
        return {
            "number": self.numbers.get(id(finding)),
            "rule": finding.rule,
            "id": finding.id,
            "verdict": finding.verdict.value,
            "standing": standing(finding).value,
            "attention": standing(finding) in ATTENTION,
            "older": finding.older,
            "cause": finding.cause,
            "qualifier": text(wording.qualifier(finding)),
            "at": self.location(finding.at, home),
            "stated": text(finding.stated),
            "sentence": sentence(finding),
            "observed": text(finding.observed),
            "notes": [text(note) for note in finding.notes],
            "correction": wording.correction(finding),
            "actual": finding.actual and self.span(finding.actual, home),
            "resolution": text(finding.resolution),
            "basis": [text(wording.basis_label(name)) for name in finding.basis],
            "fix": text(wording.describe_fix(finding)),
            "related": [{"at": self.span(each.span, home), "note": text(each.note)} for each in finding.related],
            "excerpts": [self.excerpt(excerpt, home) for excerpt in finding.excerpts],
            "models": [self.runs[model] for model in finding.models if model in self.runs],
        }

    def excerpt(self, excerpt: Excerpt, home: str | None) -> Data:
        return {
            "title": self.text(excerpt.title),
            "at": self.span(excerpt.span, home),
            "first_line": excerpt.first_line,
            "lines": [wording.clip(line) for line in excerpt.lines],
            "left_out": self.text(wording.lines_left_out(excerpt.left_out)),
        }

    def leftover(self, leftover: Leftover) -> Data:
        sites = [
            {"at": self.span(span), "code": self.text(code), "symbol": symbol, "notes": list(map(self.text, notes))}
            for span, code, symbol, notes in leftover.sites
        ]
        return {"message": self.text(leftover.message), "sites": sites}

    def remark(self, remark: Remark) -> Data:
        return {
            "rule": remark.rule,
            "at": remark.at and self.location(remark.at),
            "message": self.text(remark.message),
            "lines": [self.text(item) for item in remark.items],
        }

    def exhibit(self, exhibit: Exhibit, format_name: str) -> Data:
        model, language, is_html = exhibit.model, self.language, format_name == "html"
        return {
            "number": self.runs[exhibit.model],
            "findings": self.findings(exhibit.findings),
            "assumptions": exhibit.assumptions,
            "body": Markup(model_svg(model, language) if is_html else model_markdown(model, language)),
            "narrow_body": Markup(model_svg(model, language, _PHONE_WIDTH) if is_html else ""),
        }

    def location(self, at: Location, home: str | None = None) -> Data:
        return self.span(Span(at.path, at.line, at.line), home)

    def span(self, span: Span, home: str | None = None) -> Data:
        if home and not span.snapshot:
            span = replace(span, snapshot=home)
        url = span_url(self.review.provenance.forge, span)
        return {
            "path": span.path,
            "start": span.start,
            "end": span.end,
            "text": self.text(wording.place(span)),
            "url": url,
        }
