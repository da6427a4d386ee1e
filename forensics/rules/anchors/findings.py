"""From the results of a document to its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from forensics.documents.document import Document
from forensics.findings import Excerpt, Finding, Fix, Span, Verdict, excerpt
from forensics.messages import say
from forensics.rules.anchors.edits import has_dependent_number, number_edits, path_edits, spelt
from forensics.rules.anchors.result import CitationResult
from forensics.session import Session


def findings_of(document: Document, results: Sequence[CitationResult], session: Session) -> Iterator[Finding]:
    # The files in which the citations that rely on one written path have their code.
    homes: dict[int, set[str | None]] = defaultdict(set)
    for result in results:
        if result.decision.verdict is not Verdict.REFUTED:
            place = result.decision.place
            homes[result.target.name.path.offset].add(place.source.path if place else result.target.path)
    written = {site.path.offset for result in results for site in result.citation.sites if site.path}
    for result in results:
        offset = result.target.name.path.offset
        fix = _fix(document, result, may_rename=len(homes[offset]) == 1 and offset in written)
        yield finding_of(document, result, fix, session)


def finding_of(document: Document, result: CitationResult, fix: Fix | None, session: Session) -> Finding:
    citation, target, decision = result.citation, result.target, result.decision
    place = decision.place
    actual = Span(place.source.path, place.start, place.end, _snapshot(result)) if place else None
    return Finding(
        "anchor",
        decision.verdict,
        document.location(citation.offset),
        spelt(document, citation),
        decision.observed,
        end=document.location(citation.end_offset),
        cited=Span(target.name.path.text, citation.start, citation.end),
        actual=actual,
        basis=decision.basis,
        fix=fix,
        replacement=_replacement(document, result, fix),
        context=document.sentence(citation.offset),
        resolution=say("{path}: {how}", path=target.path, how=target.how)
        if target.path
        else target.how * (not target.paths),
        notes=decision.notes,
        reasoning=tuple(_reasoning(result)) if session.detailed else (),
        excerpts=tuple(_excerpts(result, actual)) if session.detailed else (),
        reread=decision.reread,
        gap=result.gap,
        about=_about(result),
    )


def _replacement(document: Document, result: CitationResult, fix: Fix | None) -> str | None:
    citation, place = result.citation, result.decision.place
    if result.decision.verdict is not Verdict.MOVED or not place:
        return None
    if fix:
        return spelt(document, citation, fix.edits)
    if place.source.path != result.target.path:
        return str(Span(place.source.path, place.start, place.end))
    return spelt(document, citation, list(number_edits(document, citation, place.start, place.end)))


def _about(result: CitationResult) -> tuple[str, ...]:
    places = (result.decision.place, result.trail and result.trail.then)
    return tuple(dict.fromkeys([*result.target.paths, *(place.source.path for place in places if place)]))


def _snapshot(result: CitationResult) -> str | None:
    return result.target.tree.snapshot.name if result.target.pinned and result.target.tree else None


def _fix(document: Document, result: CitationResult, may_rename: bool) -> Fix | None:
    """A path that several citations share changes only if all their code went to the same file."""
    citation, target, decision = result.citation, result.target, result.decision
    place = decision.place
    if decision.verdict is not Verdict.MOVED or not place or not target.tree or not document.is_file:
        return None
    # An account of the past takes its date from its numbers, so new ones would be judged against other code.
    if target.pinned and not target.name.pin:
        return None
    edits = list(number_edits(document, citation, place.start, place.end))
    safe = decision.safe and target.certain and not has_dependent_number(document, citation)
    if place.source.path != target.path:
        if not may_rename or not result.trail:
            return None
        new = place.source.path
        is_unique = len(target.tree.index.ending_in(new.rpartition("/")[2])) == 1
        edits += path_edits(document, citation, target.path or result.trail.then.source.path, new, is_unique)
    return Fix(tuple(edits), safe)


def _excerpts(result: CitationResult, actual: Span | None) -> Iterator[Excerpt]:
    place, trail = result.decision.place, result.trail
    if trail and (result.decision.is_alarm or result.decision.reread):
        then, commit = trail.then, trail.commit[:8]
        span = Span(then.source.path, then.start, then.end, commit)
        yield excerpt(say("As it was when cited"), span, then.source.between)
    elif place and actual and result.decision.verdict is Verdict.MOVED and result.citation.start <= len(place.source):
        span = Span(actual.path, result.citation.start, min(result.citation.end, len(place.source)), actual.snapshot)
        yield excerpt(say("The cited lines"), span, place.source.between)
    if place and actual:
        yield excerpt(say("As it is"), actual, place.source.between)


def _reasoning(result: CitationResult) -> Iterator[str]:
    cues = result.citation.cues
    for kind, found in (("names", cues.names), ("fragments", cues.fragments)):
        if found:
            yield f"{kind} beside it: " + ", ".join(f"{text} ({proximity.name.lower()})" for text, proximity in found)
    if cues.block:
        yield f"a block of code beside it, {len(cues.block.lines)} long"
    if words := cues.read_words():
        yield "words beside it: " + ", ".join(word.decode().strip() for word in words)
    if result.target.paths or result.target.pinned or result.trail:
        yield from _history_steps(result)
    if result.decision.verdict is Verdict.MOVED:
        yield _why_safe(result)


def _history_steps(result: CitationResult) -> Iterator[str]:
    trail = result.trail
    if result.target.pinned:
        yield f"judged at {_snapshot(result)}, by its cues alone"
    elif result.gap:
        yield "this clone lacks the history that would date the number"
    elif not result.written:
        yield "no commit wrote this number, so history says nothing"
    if result.written:
        yield f"the number was written in {result.written[:8]}"
    if trail and trail.commit != result.written:
        yield f"it fits the file as it was earlier, at {trail.commit[:8]}"
    if trail and trail.now:
        place, state = trail.now.place, "edited" if trail.now.edited else "unchanged"
        state = "rewritten" if trail.now.rewritten else state
        yield f"history follows those lines to {Span(place.source.path, place.start, place.end)}, {state}"
    elif trail:
        yield "history finds those lines neither in this file nor in another"


def _why_safe(result: CitationResult) -> str:
    basis = result.decision.basis
    if not (result.decision.safe and result.target.certain):
        return "the new lines rest on one signal, or on weak ones, so look before you take them"
    return f"{' and '.join(basis)} agree" if len(basis) > 1 else f"the {basis[0]} fits one place only"
