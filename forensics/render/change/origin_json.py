"""The origins of a fix as JSON data. `schemas/origin.schema.json` describes it."""

from forensics.findings import Verdict
from forensics.investigate.model import Origin, Origins, StatedOrigin
from forensics.messages import translate
from forensics.render.span_json import span_data


def origins_data(origins: Origins, language: str) -> dict[str, object]:
    return {
        "origins": [_origin(each, language) for each in origins.candidates],
        "of": origins.subject,
        "stated": list(map(_stated, origins.stated)),
        "skipped": origins.skipped,
    }


def _origin(origin: Origin, language: str) -> dict[str, object]:
    return {
        "commit": origin.commit,
        "author": origin.author,
        "date": origin.date.isoformat(),
        "age_days": origin.age_days,
        "subject": origin.subject,
        "sure": origin.sure,
        "basis": origin.basis,
        "reasons": [translate(reason, language) for reason in origin.reasons],
        "lines": list(map(span_data, origin.lines)),
        "snapshot": origin.lines[0].snapshot if origin.lines else None,
        "boundary": origin.boundary,
    }


def _stated(stated: StatedOrigin) -> dict[str, object]:
    verdict = Verdict.HOLDS if stated.rank == 1 else Verdict.UNVERIFIED
    return {"written": stated.written, "commit": stated.commit, "rank": stated.rank, "verdict": verdict}
