"""Which version of a file its citations were written against.

That is usually the one in the commit that wrote them. But numbers are often taken first and committed later, after
more changes to the code. Their cues then fit an earlier version, and so tell it for their neighbours too.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from forensics.anchors import reading
from forensics.anchors.signals import Fit, Strength
from forensics.anchors.source import Place, Source
from forensics.documents.citations import Citation
from forensics.documents.cues import has_subject

# Less than this could be chance: it is a subject on its very line, or two lesser cues.
_CONVINCING = 3


class Vintage(NamedTuple):
    commit: str
    then: Place


class _Version(NamedTuple):
    commit: str
    source: Source
    points: list[int]


def vintages(
    citations: Sequence[Citation], versions: Iterable[tuple[str, Source]], stated: tuple[str, Source] | None
) -> list[Vintage | None]:
    """For citations of one file that one commit wrote, given that file's versions, latest first.

    The version at a base that the document `stated` is presumed, unless the cues fit another.
    """
    seen = [_scored(citations, *stated)] if stated else []
    for version in versions:
        seen.append(_scored(citations, *version))
        if _is_settled(citations, seen[0]) or _is_settled(citations, seen[-1]):
            break
    best = max(seen, key=lambda version: sum(version.points))
    if sum(best.points) - sum(seen[0].points) < _CONVINCING:
        best = seen[0]
    chosen = []
    for index, citation in enumerate(citations):
        own = next((version for version in (best, *seen) if version.points[index] >= _CONVINCING), best)
        source = own.source
        then = Place(source, citation.start, min(citation.end, len(source)))
        chosen.append(Vintage(own.commit, then) if citation.start <= len(source) else None)
    return chosen


def _scored(citations: Sequence[Citation], commit: str, source: Source) -> _Version:
    return _Version(commit, source, [_points(citation, source) for citation in citations])


def _points(citation: Citation, source: Source) -> int:
    found = reading.literal_support(citation, Place(source, citation.start, citation.end))
    if not found or found.strength < Strength.LOOSE:
        return 0
    return (1 if found.strength is Strength.LOOSE else 2) + (found.fit is Fit.EXACT)


def _is_settled(citations: Sequence[Citation], version: _Version) -> bool:
    """Whether no earlier version is worth reading: every subject fits, or else most of the lesser cues do."""
    subjects = [points for each, points in zip(citations, version.points, strict=True) if has_subject(each.cues)]
    if subjects:
        return all(subjects) or sum(version.points) >= 2 * len(subjects) + _CONVINCING
    cued = [points for each, points in zip(citations, version.points, strict=True) if each.cues.names]
    return len(cued) < 2 or 2 * sum(map(bool, cued)) >= len(cued)
