"""Works a pasted command's output out again. Nothing that a document says is run."""

from collections.abc import Iterator
from dataclasses import replace

from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.pasted.diff import recompute_diff
from forensics.rules.pasted.diffstat import recompute_stat
from forensics.rules.pasted.grep import recompute_grep
from forensics.rules.pasted.operands import AbsentError, NotOursError
from forensics.rules.pasted.recomputed import Invocation, Result, absent
from forensics.rules.pasted.transcripts import Transcript
from forensics.rules.pasted.wc import recompute_wc
from forensics.rules.statements import Ruling, finding, holds_if
from forensics.session import Session

_PROGRAMS = {
    "wc": recompute_wc,
    "diff": recompute_diff,
    "git": recompute_stat,
    **dict.fromkeys(("grep", "egrep", "fgrep"), recompute_grep),
}


def replayed(document: Document, transcript: Transcript, session: Session) -> Iterator[Finding]:
    for result, decisive in _results(Invocation(transcript, session, document)):
        line = result.line
        yield finding("pasted-output", document, line.start, line.end, _ruling(result, decisive), line.text)


def _results(run: Invocation) -> Iterator[tuple[Result, bool]]:
    """Output that names no snapshot may be a sample, or true of an earlier day. Only a description of a change has
    a known day, and then it may show either side."""
    comparison = run.session.comparison if run.document.is_description else None
    results = _recomputed(run)
    before: dict[int, Result] = {}
    if comparison and any(not result.agrees and not result.pinned for result in results):
        earlier = _recomputed(replace(run, session=run.session.reviewing(comparison.old, comparison)))
        before = {result.line.start: result for result in earlier if result.agrees}
        if len(before) == len(earlier) == len(results):
            results = earlier
    for result in results:
        yield result if result.agrees else before.get(result.line.start, result), result.pinned or bool(comparison)


def _recomputed(run: Invocation) -> list[Result]:
    command = run.transcript.command
    try:
        return list(_PROGRAMS[run.transcript.words[0]](run))
    except NotOursError:
        return []
    except AbsentError as error:
        return [absent(command, str(error))]
    except ForensicsError as error:
        return [Result(command, None, say("it cannot be recomputed: {reason}", reason=error.message), gap=error.gap)]


def _ruling(result: Result, decisive: bool) -> Ruling:
    if result.agrees is None:
        return Ruling(Verdict.UNVERIFIED, result.observed, gap=result.gap)
    if result.agrees or decisive:
        return Ruling(holds_if(result.agrees), result.observed, "recomputed", result.notes)
    observed = say("it names no snapshot, and may have been true once; today {observed}", observed=result.observed)
    return Ruling(Verdict.UNVERIFIED, observed, notes=result.notes)
