"""SARIF 2.1.0, within what GitHub's code scanning accepts."""

from urllib.parse import quote

from forensics.findings import Finding, Fix, Location, Span
from forensics.messages import say, translate
from forensics.render.ci.diagnostics import Diagnostic, diagnostics, fingerprint_of
from forensics.render.json_text import dump
from forensics.render.options import RenderOptions
from forensics.render.terminal import printable
from forensics.results import Review
from forensics.rules.registry import RULES, load

# GitHub refuses a run with more than RESULTS, and of those keeps the KEPT most severe.
RESULTS, KEPT = 25_000, 5_000
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

_Json = dict[str, object]


def render(review: Review, options: RenderOptions) -> str:
    entries = diagnostics(review, options)
    fingerprints = fingerprint_of(review)
    flagged = [(entry, entry.finding) for entry in entries if entry.finding]
    notifications = [_entry(entry) for entry in entries if not entry.finding]
    if len(flagged) > RESULTS:
        cut = say(
            "GitHub accepts {limit:,} results in a run. Results left out: {cut:,}.",
            cut=len(flagged) - RESULTS,
            limit=RESULTS,
        )
        notifications.append({"level": "warning", "message": _message(translate(cut, options.language))})
    if len(flagged) > KEPT:
        cut = say("GitHub keeps only {limit:,} of these {count:,} results.", limit=KEPT, count=len(flagged))
        notifications.append({"level": "warning", "message": _message(translate(cut, options.language))})
    driver = {"name": "forensics", "version": review.provenance.version, "rules": list(map(_rule, RULES))}
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": not review.problems, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(entry, finding, fingerprints[id(finding)], options.language) for entry, finding in flagged[:RESULTS]
        ],
        "properties": {"summary": review.summary},
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str) -> _Json:
    rule = load(name)
    return {
        "id": name,
        "shortDescription": {"text": rule.TITLE},
        "fullDescription": {"text": (rule.__doc__ or rule.TITLE).partition("\n")[0]},
        "help": {"text": rule.ADVICE},
    }


def _entry(entry: Diagnostic) -> _Json:
    data: _Json = {"level": entry.level, "message": _message(entry.message)}
    if entry.at:
        data["locations"] = [_location(entry.at.path, _region(entry.at, entry.end))]
    return data


def _result(entry: Diagnostic, finding: Finding, fingerprint: str, language: str) -> _Json:
    # upload-sarif computes primaryLocationLineHash itself, and warns if ours differs.
    result = {"ruleId": finding.rule, **_entry(entry), "partialFingerprints": {"forensics/v1": fingerprint}}
    places = [(finding.actual, finding.observed)] if finding.actual else []
    places += [(related.span, related.note) for related in finding.related]
    if in_tree := [(span, note) for span, note in places if span.snapshot is None and span.start >= 1]:
        result["relatedLocations"] = [
            _related(number, span, translate(note, language)) for number, (span, note) in enumerate(in_tree)
        ]
    if finding.fix and finding.fix.edits:
        result["fixes"] = [_fix(finding.fix)]
    result["properties"] = {"verdict": finding.verdict}
    return result


def _related(number: int, span: Span, note: str) -> _Json:
    region: _Json = {"startLine": span.start, "endLine": span.end}
    return {"id": number, **_location(span.path, region), "message": _message(printable(note))}


def _fix(fix: Fix) -> _Json:
    replacements: dict[str, list[_Json]] = {}
    for edit in sorted(fix.edits):
        replacements.setdefault(edit.at.path, []).append(
            {"deletedRegion": _region(edit.at, edit.end), "insertedContent": {"text": edit.new}}
        )
    changes = [{"artifactLocation": _artifact(path), "replacements": each} for path, each in replacements.items()]
    return {"artifactChanges": changes, "properties": {"safe": fix.safe}}


def _region(at: Location, end: Location | None) -> _Json:
    region: _Json = {"startLine": at.line, "startColumn": at.column}
    if end and end.line != at.line:
        region["endLine"] = end.line
    return region | {"endColumn": end.column} if end else region


def _location(path: str, region: _Json) -> _Json:
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _artifact(path: str) -> _Json:
    return {"uri": quote(path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> _Json:
    """Even in plain text, SARIF reads braces as placeholders and `[text](target)` as a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}
