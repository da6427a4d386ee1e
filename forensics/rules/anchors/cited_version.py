"""Which version of a file its citations were written against.

That is usually the one in the commit that wrote them. But numbers are often taken first and committed later, after
more changes to the code. Their cues then fit an earlier version, and so tell it for their neighbours too.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from forensics.prose.citations import Citation
from forensics.prose.cues import has_subject
from forensics.rules.anchors import cue_evidence
from forensics.rules.anchors.signals.model import Fit, Strength
from forensics.source.file import Place, Source

# Less than this could be chance: it is a subject on its very line, or two lesser cues.
_CONVINCING = 3


class CitedVersion(NamedTuple):
    commit: str
    then: Place


class _Version:
    """Most batches are settled by the subjects in the first version, so the other cues are scored only on demand."""

    def __init__(self, commit: str, source: Source) -> None:
        self.commit, self.source = commit, source
        self._points: dict[Citation, int] = {}

    def points(self, citation: Citation) -> int:
        if citation not in self._points:
            self._points[citation] = _points(citation, self.source)
        return self._points[citation]

    def cited_version(self, citation: Citation) -> CitedVersion | None:
        length = len(self.source)
        then = Place(self.source, citation.start, min(citation.end, length))
        return CitedVersion(self.commit, then) if citation.start <= length else None


def cited_versions(
    citations: Sequence[Citation], versions: Iterable[tuple[str, Source]], stated: tuple[str, Source] | None
) -> list[CitedVersion | None]:
    """For citations of one file that one commit wrote, given that file's versions, latest first.

    The version at a base that the document `stated` is presumed, unless the cues fit another.
    """
    seen = [_Version(*stated)] if stated else []
    subjects = [citation for citation in citations if has_subject(citation.cues)]
    for version in versions:
        seen.append(_Version(*version))
        if _is_settled(citations, subjects, seen[0]) or _is_settled(citations, subjects, seen[-1]):
            break
    if len(seen) == 1:
        return list(map(seen[0].cited_version, citations))
    totals = {version: sum(map(version.points, citations)) for version in seen}
    best = max(seen, key=totals.__getitem__)
    if totals[best] - totals[seen[0]] < _CONVINCING:
        best = seen[0]
    return [
        next((version for version in (best, *seen) if version.points(citation) >= _CONVINCING), best).cited_version(
            citation
        )
        for citation in citations
    ]


def _points(citation: Citation, source: Source) -> int:
    found = cue_evidence.literal_support(citation, Place(source, citation.start, citation.end))
    if not found or found.strength < Strength.LOOSE:
        return 0
    return (1 if found.strength is Strength.LOOSE else 2) + (found.fit is Fit.EXACT)


def _is_settled(citations: Sequence[Citation], subjects: Sequence[Citation], version: _Version) -> bool:
    """Whether no earlier version is worth reading: every subject fits, or else most of the lesser cues do."""
    if subjects:
        enough = 2 * len(subjects) + _CONVINCING
        return all(map(version.points, subjects)) or sum(map(version.points, citations)) >= enough
    cued = [citation for citation in citations if citation.cues.names]
    return len(cued) < 2 or 2 * sum(bool(version.points(citation)) for citation in cued) >= len(cued)
