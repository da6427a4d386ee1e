"""A Code Quality report for GitLab."""

from hashlib import sha256

from forensics.render.ci.diagnostics import Diagnostic, diagnostics, fingerprint_of
from forensics.render.json_text import dump
from forensics.render.options import RenderOptions
from forensics.results import Review

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(review: Review, options: RenderOptions) -> str:
    fingerprints = fingerprint_of(review)
    return dump(
        [
            {
                "description": " — ".join((entry.title, *entry.details)),
                "check_name": f"forensics/{entry.rule}",
                "fingerprint": fingerprints[id(entry.finding)] if entry.finding else _own_fingerprint(entry),
                "severity": _SEVERITIES[entry.level],
                "location": {"path": entry.at.path, "lines": {"begin": entry.at.line}},
            }
            for entry in diagnostics(review, options)
            # GitLab has no place for a remark on the run as a whole.
            if entry.at
        ]
    )


def _own_fingerprint(entry: Diagnostic) -> str:
    return sha256(ascii((entry.rule, str(entry.at), entry.message)).encode()).hexdigest()[:32]
