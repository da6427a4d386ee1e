"""Judges the citations that have a history. Those that one commit wrote of one file are read together."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from forensics.anchors.case import Case, cited_place, without_history
from forensics.anchors.dating import Dating
from forensics.anchors.doubts import distrust_history
from forensics.anchors.history import UNREADABLE, History, Trail
from forensics.anchors.locate import Target
from forensics.anchors.vintage import Vintage, vintages
from forensics.anchors.weigh import weigh
from forensics.documents.citations import Citation
from forensics.findings import Verdict
from forensics.messages import say

Located = tuple[Citation, Target]
Result = TypeVar("Result")


class Origin(NamedTuple):
    """The cited file as it was then named, and the commit that wrote the numbers."""

    path: str
    written: str


def judge_batches(
    history: History, dating: Dating, batches: Mapping[Origin, list[Located]]
) -> dict[Origin, list[Case]]:
    """Each step is taken for every batch before the next, since code that repeats runs faster than code in turns."""

    def choose_versions(origin: Origin) -> list[Vintage | None]:
        path, written = origin
        stated = history.version_at_base(dating.bases.get(written), written, path)
        return vintages([citation for citation, _ in batches[origin]], history.versions(written, path), stated)

    def follow_lines(origin: Origin) -> list[Trail | None]:
        pairs = zip(chosen[origin], batches[origin], strict=True)
        return [history.trail(*vintage, target.path) if vintage else None for vintage, (_, target) in pairs]

    def weigh_signals(origin: Origin) -> list[Case]:
        pairs = zip(batches[origin], trails[origin], strict=True)
        return distrust_history([_case(history, *located, trail, origin.written) for located, trail in pairs])

    chosen = _where_readable(choose_versions, sorted(batches))
    trails = _where_readable(follow_lines, chosen)
    cases = _where_readable(weigh_signals, trails)
    return {
        origin: cases.get(origin) or [without_history(*located)._replace(cut_off=True) for located in batch]
        for origin, batch in batches.items()
    }


def _where_readable(step: Callable[[Origin], Result], origins: Iterable[Origin]) -> dict[Origin, Result]:
    results = {}
    for origin in origins:
        with suppress(*UNREADABLE):
            results[origin] = step(origin)
    return results


def _case(history: History, citation: Citation, target: Target, trail: Trail | None, written: str) -> Case:
    if not trail:
        # Lines that the file did not have even then suggest another file of the same name.
        return without_history(citation, target.doubted(), written)
    judgement = weigh(citation, cited_place(citation, target), trail)
    if judgement.verdict is Verdict.REFUTED and judgement.basis == ("history",):
        judgement = judgement._replace(observed=_removal(history, trail, target))
    return Case(citation, target, judgement, trail, written)


def _removal(history: History, trail: Trail, target: Target) -> str:
    remover, path = history.remover(trail), trail.then.source.path
    if remover and target.path:
        return say("the cited code was removed in {commit}", commit=remover[:8])
    if remover:
        return say("{path} is gone, and the cited code was removed in {commit}", path=path, commit=remover[:8])
    if target.path:
        return say("the cited code, as it was at {commit}, is no longer in the file", commit=trail.commit[:8])
    return say("{path} is gone, and the cited code with it", path=path)
