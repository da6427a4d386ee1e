"""The outline of a change, and what it left behind, as JSON data."""

from collections.abc import Callable

from forensics.findings import Finding
from forensics.investigate.model import Copy, DefinitionChange, LeftBehind, Outline, StaleName
from forensics.render.span_json import span_data
from forensics.source.roles import Role


def outline_data(outline: Outline) -> dict[str, object]:
    shares = {share.role: share for share in outline.shares}
    lines = {
        role: {"files": len(share.paths), "added": share.added, "removed": share.removed}
        if (share := shares.get(role))
        else {"files": 0, "added": 0, "removed": 0}
        for role in Role
    }
    return {"definitions": list(map(_definition, outline.definitions)), "lines": lines, "tests": outline.tests}


def left_behind_data(left: LeftBehind, finding_data: Callable[[Finding], object]) -> dict[str, object]:
    return {"copies": [_copy(copy, finding_data) for copy in left.copies], "names": list(map(_name, left.names))}


def _definition(definition: DefinitionChange) -> dict[str, object]:
    return {
        "action": definition.action,
        "kind": definition.kind,
        "name": definition.name,
        "old_name": definition.old_name,
        "role": definition.role,
        "span": span_data(definition.span),
        "old_span": span_data(definition.old_span),
        "signature": definition.signature,
        "old_signature": definition.old_signature,
    }


def _copy(copy: Copy, finding_data: Callable[[Finding], object]) -> dict[str, object]:
    return {
        "at": span_data(copy.span),
        "also": copy.also,
        "repository": copy.repository,
        "symbol": copy.symbol,
        "text": copy.text,
        "fixed": span_data(copy.fixed),
        "hazard": finding_data(copy.hazard) if copy.hazard else None,
    }


def _name(name: StaleName) -> dict[str, object]:
    return {
        "name": name.name,
        "successor": name.successor,
        "defined": span_data(name.defined),
        "uses": [{"at": span_data(use.span), "text": use.text} for use in name.uses],
    }
