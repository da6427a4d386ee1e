"""Judges the citations that have a history. Those that one commit wrote of one file are read together."""

from collections import defaultdict
from typing import NamedTuple

from forensics.findings import Verdict
from forensics.history.history import History, Trail
from forensics.history.rewrites import successor
from forensics.messages import say
from forensics.prose.citations import Citation
from forensics.prose.cues import has_subject
from forensics.rules.anchors.cited_version import cited_versions
from forensics.rules.anchors.downgrades import distrust_history
from forensics.rules.anchors.locate import Target
from forensics.rules.anchors.result import CitationResult, cited_place, without_history
from forensics.rules.anchors.signals import neighbours, symbol
from forensics.rules.anchors.signals.model import Objection, Strength
from forensics.rules.anchors.weigh import Decision, weigh
from forensics.source.file import Place

Located = tuple[Citation, Target]


class Batch(NamedTuple):
    """The cited file as it was then named, and the commit that wrote the numbers."""

    path: str
    written: str


def judge_batch(history: History, batch: Batch, base: str | None, members: list[Located]) -> list[CitationResult]:
    """`base` is the commit against which the document says that it was written."""
    path, written = batch
    differs = base and history.commits.blob(base, path) != history.commits.blob(written, path)
    stated = (base, source) if base and differs and (source := history.source_at(base, path)) else None
    versions = cited_versions([citation for citation, _ in members], history.versions(written, path), stated)
    results = [
        _result(history, citation, target, version and history.trail(*version, target.path), written)
        for version, (citation, target) in zip(versions, members, strict=True)
    ]
    return distrust_history(results)


def _result(history: History, citation: Citation, target: Target, trail: Trail | None, written: str) -> CitationResult:
    if not trail:
        # Lines that the file did not have even then suggest another file of the same name.
        return without_history(citation, target.doubted(), written)
    decision = weigh(citation, cited_place(citation, target), trail)
    if decision.verdict is Verdict.REFUTED and decision.basis == ("history",):
        remover = history.remover_of_lines(trail)
        if heir := successor(history, trail, target.path, remover):
            trail = trail._replace(now=heir)
            decision = weigh(citation, cited_place(citation, target), trail)
        else:
            decision = decision._replace(observed=_removal(remover, trail, target))
    return CitationResult(citation, target, decision, trail, written)


def shifted_with_neighbours(results: list[CitationResult]) -> list[CitationResult]:
    """Within a list, a table or a paragraph, those that no cue places follow those that cues do."""
    shifts = defaultdict(list)
    for result in results:
        expected, (verdict, _, place, basis, *_) = _expected(result), result.decision
        is_placed = verdict is Verdict.MOVED or result.decision.fit >= Strength.LOOSE
        if expected and place and place.source is expected.source and is_placed and basis != ("history",):
            shifts[_company(result)].append((expected.start, 0 if "history" in basis else place.start - expected.start))
    return [_shifted(result, shifts.get(_company(result), [])) for result in results]


def like_neighbours(results: list[CitationResult]) -> list[CitationResult]:
    """In an index of definitions, a line that is merely inside its definition was meant to be the head."""
    blocks = {result.citation.block for result in results if result.decision.fit is Strength.INSIDE}
    heads = [_head(result) if result.citation.block in blocks else None for result in results]
    habits = defaultdict(list)
    for result, head in zip(results, heads, strict=True):
        if head and result.decision.place:
            habits[result.citation.block].append(result.decision.place.start - head.place.start)
    return [
        result._replace(decision=_to_head(result, head))
        if head
        and result.decision.fit is Strength.INSIDE
        and neighbours.cite_definitions(habits[result.citation.block])
        else result
        for result, head in zip(results, heads, strict=True)
    ]


def _head(result: CitationResult) -> Objection | None:
    name, place = symbol.subject(result.citation.cues.names), result.decision.place
    return symbol.head_of(name, place) if name and place and place.length == 1 else None


def _to_head(result: CitationResult, head: Objection) -> Decision:
    verdict = Verdict.HOLDS if head.place == cited_place(result.citation, result.target) else Verdict.MOVED
    return Decision(verdict, head.observed, head.place, ("neighbours", "symbol"), fit=Strength.EXACT)


def _company(result: CitationResult) -> object:
    return result.citation.block, result.target.tree, result.target.path, result.written


def _expected(result: CitationResult) -> Place | None:
    """Where the lines would be if the number had been right."""
    return result.trail.now and result.trail.now.place if result.trail else cited_place(result.citation, result.target)


def _shifted(result: CitationResult, shifts: list[tuple[int, int]]) -> CitationResult:
    is_open = result.decision.basis in ((), ("history",)) and not has_subject(result.citation.cues)
    expected = _expected(result) if shifts and is_open else None
    if not (against := expected and neighbours.objection(expected, shifts)):
        return result
    if against.place == cited_place(result.citation, result.target):
        return result._replace(decision=Decision(Verdict.UNVERIFIED, against.observed, against.place))
    return result._replace(decision=Decision(Verdict.MOVED, against.observed, against.place, (against.signal,)))


def _removal(remover: str | None, trail: Trail, target: Target) -> str:
    path = trail.then.source.path
    if remover and target.path:
        return say("the cited code was removed in {commit}", commit=remover[:8])
    if remover:
        return say("{path} is gone, and the cited code was removed in {commit}", path=path, commit=remover[:8])
    if target.path:
        return say("the cited code, as it was at {commit}, is no longer in the file", commit=trail.commit[:8])
    return say("{path} is gone, and the cited code with it", path=path)
