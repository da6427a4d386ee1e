"""A review as JSON. `schemas/review.schema.json` describes it, and a field once published stays."""

from forensics.findings import Finding, Location, Related, Remark
from forensics.messages import translate
from forensics.render.json_text import dump_versioned
from forensics.render.options import RenderOptions
from forensics.render.sections import hazard_groups
from forensics.render.span_json import span_data
from forensics.results import Review


def render(review: Review, options: RenderOptions) -> str:
    language = options.language
    data: dict[str, object] = {
        "summary": review.summary,
        "findings": [_finding(finding, language) for finding in review.findings],
        "remarks": [_remark(remark, language) for remark in review.remarks],
        "problems": [{"path": each.path, "message": each.message, "hint": each.hint} for each in review.problems],
        "ignored": review.ignored,
    }
    if review.change:
        from forensics.render.change.investigation_json import left_behind_data
        from forensics.render.change.json import change_data

        data["change"] = change_data(review.change, review.outline)
        if review.left_behind is not None:
            data["left_behind"] = left_behind_data(review.left_behind, lambda hazard: _finding(hazard, language))
        data["hazards"] = _hazards(review, language)
        data["touched"] = [_location(finding.at) for finding in review.touched]
        data["provenance"] = {
            "version": review.provenance.version,
            "command": review.provenance.command,
            "sources": [{"name": each.name, "identity": each.identity} for each in review.provenance.sources],
        }
    return dump_versioned(data)


def _hazards(review: Review, language: str) -> dict[str, object] | None:
    if review.hazards is None:
        return None
    groups = hazard_groups(review)
    names = ("introduced", "fixed", "left")
    listed = {name: [_finding(finding, language) for finding in groups.get(name, ())] for name in names}
    return {**listed, "unverified": review.hazards.unverified}


def _finding(finding: Finding, language: str) -> dict[str, object]:
    span = finding.actual or finding.cited
    return {
        "rule": finding.rule,
        "id": finding.id,
        "verdict": finding.verdict,
        "at": _location(finding.at),
        "end": _location(finding.end),
        "stated": translate(finding.stated, language),
        "observed": translate(finding.observed, language),
        "cited": span_data(finding.cited),
        "actual": span_data(finding.actual),
        "snapshot": span.snapshot if span else None,
        "basis": finding.basis,
        "fix": finding.fix and ("safe" if finding.fix.safe else "unsafe"),
        "replacement": finding.replacement,
        "notes": [translate(note, language) for note in finding.notes],
        "resolution": translate(finding.resolution, language) or None,
        "related": [_related(each, language) for each in finding.related],
        "reread": finding.reread,
        "failing": finding.failing,
        "known": finding.known,
    }


def _related(related: Related, language: str) -> dict[str, object]:
    return {"at": span_data(related.span), "snapshot": related.span.snapshot, "note": translate(related.note, language)}


def _remark(remark: Remark, language: str) -> dict[str, object]:
    return {
        "rule": remark.rule,
        "at": _location(remark.at),
        "message": translate(remark.message, language),
        "items": [translate(item, language) for item in remark.items],
    }


def _location(at: Location | None) -> dict[str, object] | None:
    return None if at is None else {"path": at.path, "line": at.line, "column": at.column}
