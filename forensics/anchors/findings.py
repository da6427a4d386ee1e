"""From the cases of a document to its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from forensics.anchors.case import Case
from forensics.anchors.edits import number_edits, path_edits
from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.findings import Excerpt, Finding, Fix, Span, Verdict, excerpt
from forensics.messages import say


def findings_of(document: Document, cases: Sequence[Case], evidence: Evidence) -> Iterator[Finding]:
    # The files in which the citations that rely on one written path have their code.
    homes: dict[int, set[str | None]] = defaultdict(set)
    for case in cases:
        if case.judgement.verdict is not Verdict.REFUTED:
            place = case.judgement.place
            homes[case.target.name.path.offset].add(place.source.path if place else case.target.path)
    spelt = {site.path.offset for case in cases for site in case.citation.sites if site.path}
    for case in cases:
        offset = case.target.name.path.offset
        fix = _fix(document, case, may_rename=len(homes[offset]) == 1 and offset in spelt)
        yield finding_of(document, case, fix, evidence)


def finding_of(document: Document, case: Case, fix: Fix | None, evidence: Evidence) -> Finding:
    citation, target, judgement = case.citation, case.target, case.judgement
    place = judgement.place
    actual = Span(place.source.path, place.start, place.end, _snapshot(case)) if place else None
    return Finding(
        "anchor",
        judgement.verdict,
        document.location(citation.offset),
        citation.stated,
        judgement.observed,
        cited=Span(target.name.path.text, citation.start, citation.end),
        actual=actual,
        basis=judgement.basis,
        fix=fix,
        context=document.sentence(citation.offset) if evidence.sentences else "",
        resolution=say("{path}: {how}", path=target.path, how=target.how)
        if target.path
        else target.how * (not target.paths),
        notes=judgement.notes,
        reasoning=tuple(_reasoning(case)) if evidence.detailed else (),
        excerpts=tuple(_excerpts(case, actual)) if evidence.detailed else (),
        reread=judgement.reread,
    )


def _snapshot(case: Case) -> str | None:
    return case.target.tree.snapshot.name if case.target.pinned and case.target.tree else None


def _fix(document: Document, case: Case, may_rename: bool) -> Fix | None:
    """A path that several citations share changes only if all their code went to the same file."""
    citation, target, judgement = case.citation, case.target, case.judgement
    place = judgement.place
    if judgement.verdict is not Verdict.MOVED or not place or not target.tree or not document.is_file:
        return None
    # A dated record takes its date from its numbers, so new ones would be judged against other code.
    if target.pinned and not target.name.pin:
        return None
    edits = list(number_edits(document, citation, place.start, place.end))
    safe = judgement.safe and target.certain
    if place.source.path != target.path:
        if not may_rename or not case.trail:
            return None
        new = place.source.path
        is_unique = len(target.tree.index.ending_in(new.rpartition("/")[2])) == 1
        edits += path_edits(document, citation, target.path or case.trail.then.source.path, new, is_unique)
    return Fix(tuple(edits), safe)


def _excerpts(case: Case, actual: Span | None) -> Iterator[Excerpt]:
    place, trail = case.judgement.place, case.trail
    if trail and (case.judgement.is_alarm or case.judgement.reread):
        then, commit = trail.then, trail.commit[:8]
        span = Span(then.source.path, then.start, then.end, commit)
        yield excerpt(say("As it was when cited"), span, then.source.between)
    elif place and actual and case.judgement.verdict is Verdict.MOVED and case.citation.start <= len(place.source):
        span = Span(actual.path, case.citation.start, min(case.citation.end, len(place.source)), actual.snapshot)
        yield excerpt(say("The cited lines"), span, place.source.between)
    if place and actual:
        yield excerpt(say("As it is"), actual, place.source.between)


def _reasoning(case: Case) -> Iterator[str]:
    cues = case.citation.cues
    for kind, found in (("names", cues.names), ("fragments", cues.fragments)):
        if found:
            yield f"{kind} beside it: " + ", ".join(f"{text} ({bond.name.lower()})" for text, bond in found)
    if cues.block:
        yield f"a block of code beside it, {len(cues.block.lines)} long"
    if case.target.paths or case.target.pinned or case.trail:
        yield from _history_steps(case)
    if case.judgement.verdict is Verdict.MOVED:
        yield _why_safe(case)


def _history_steps(case: Case) -> Iterator[str]:
    trail = case.trail
    if case.target.pinned:
        yield f"judged at {_snapshot(case)}, by quote and symbol alone"
    elif case.cut_off:
        yield "this clone lacks the history that would date the number"
    elif not case.written:
        yield "no commit wrote this number, so history says nothing"
    if case.written:
        yield f"the number was written in {case.written[:8]}"
    if trail and trail.commit != case.written:
        yield f"it fits the file as it was earlier, at {trail.commit[:8]}"
    if trail and trail.now:
        place, state = trail.now.place, "edited" if trail.now.edited else "unchanged"
        yield f"history follows those lines to {Span(place.source.path, place.start, place.end)}, {state}"
    elif trail:
        yield "history finds those lines neither in this file nor in another"


def _why_safe(case: Case) -> str:
    basis = case.judgement.basis
    if not (case.judgement.safe and case.target.certain):
        return "the new lines rest on one signal, or on weak ones, so look before you take them"
    return f"{' and '.join(basis)} agree" if len(basis) > 1 else f"the {basis[0]} fits one place only"
