"""Judges the citations that have a history. Those that one commit wrote of one file are read together."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from forensics.findings import Verdict
from forensics.history.dating import Dating
from forensics.history.history import UNREADABLE, History, Trail
from forensics.messages import say
from forensics.prose.citations import Citation
from forensics.rules.anchors.cited_version import CitedVersion, cited_versions
from forensics.rules.anchors.downgrades import distrust_history
from forensics.rules.anchors.locate import Target
from forensics.rules.anchors.result import CitationResult, cited_place, without_history
from forensics.rules.anchors.weigh import weigh

Located = tuple[Citation, Target]
Result = TypeVar("Result")


class Batch(NamedTuple):
    """The cited file as it was then named, and the commit that wrote the numbers."""

    path: str
    written: str


def judge_batches(
    history: History, dating: Dating, batches: Mapping[Batch, list[Located]]
) -> dict[Batch, list[CitationResult]]:
    """Each step is taken for every batch before the next, since code that repeats runs faster than code in turns."""

    def choose_versions(key: Batch) -> list[CitedVersion | None]:
        path, written = key
        stated = history.version_at_base(dating.bases.get(written), written, path)
        return cited_versions([citation for citation, _ in batches[key]], history.versions(written, path), stated)

    def follow_lines(key: Batch) -> list[Trail | None]:
        pairs = zip(chosen[key], batches[key], strict=True)
        return [
            history.trail(*cited_version, target.path) if cited_version else None
            for cited_version, (_, target) in pairs
        ]

    def weigh_signals(key: Batch) -> list[CitationResult]:
        pairs = zip(batches[key], trails[key], strict=True)
        return distrust_history([_case(history, *located, trail, key.written) for located, trail in pairs])

    chosen = _where_readable(choose_versions, sorted(batches))
    trails = _where_readable(follow_lines, chosen)
    results = _where_readable(weigh_signals, trails)
    return {
        key: results.get(key) or [without_history(*located)._replace(cut_off=True) for located in batch]
        for key, batch in batches.items()
    }


def _where_readable(step: Callable[[Batch], Result], keys: Iterable[Batch]) -> dict[Batch, Result]:
    results = {}
    for key in keys:
        with suppress(*UNREADABLE):
            results[key] = step(key)
    return results


def _case(history: History, citation: Citation, target: Target, trail: Trail | None, written: str) -> CitationResult:
    if not trail:
        # Lines that the file did not have even then suggest another file of the same name.
        return without_history(citation, target.doubted(), written)
    decision = weigh(citation, cited_place(citation, target), trail)
    if decision.verdict is Verdict.REFUTED and decision.basis == ("history",):
        decision = decision._replace(observed=_removal(history, trail, target))
    return CitationResult(citation, target, decision, trail, written)


def _removal(history: History, trail: Trail, target: Target) -> str:
    remover, path = history.remover(trail), trail.then.source.path
    if remover and target.path:
        return say("the cited code was removed in {commit}", commit=remover[:8])
    if remover:
        return say("{path} is gone, and the cited code was removed in {commit}", path=path, commit=remover[:8])
    if target.path:
        return say("the cited code, as it was at {commit}, is no longer in the file", commit=trail.commit[:8])
    return say("{path} is gone, and the cited code with it", path=path)
