"""Judges the citations that have a history. Those that one commit wrote of one file are read together."""

from typing import NamedTuple

from forensics.findings import Verdict
from forensics.history.history import History, Trail
from forensics.messages import say
from forensics.prose.citations import Citation
from forensics.rules.anchors.cited_version import cited_versions
from forensics.rules.anchors.downgrades import distrust_history
from forensics.rules.anchors.locate import Target
from forensics.rules.anchors.result import CitationResult, cited_place, without_history
from forensics.rules.anchors.weigh import weigh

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
        decision = decision._replace(observed=_removal(history, trail, target))
    return CitationResult(citation, target, decision, trail, written)


def _removal(history: History, trail: Trail, target: Target) -> str:
    remover, path = history.remover_of_lines(trail), trail.then.source.path
    if remover and target.path:
        return say("the cited code was removed in {commit}", commit=remover[:8])
    if remover:
        return say("{path} is gone, and the cited code was removed in {commit}", path=path, commit=remover[:8])
    if target.path:
        return say("the cited code, as it was at {commit}, is no longer in the file", commit=trail.commit[:8])
    return say("{path} is gone, and the cited code with it", path=path)
