"""A citation, and all that was found out about it."""

from typing import NamedTuple

from forensics.errors import ForensicsError, Gap
from forensics.findings import Verdict
from forensics.history.history import Trail
from forensics.messages import say
from forensics.prose.citations import Citation
from forensics.rules.anchors.locate import Target
from forensics.rules.anchors.weigh import Decision, weigh
from forensics.source.file import Place


class CitationResult(NamedTuple):
    citation: Citation
    target: Target
    decision: Decision
    trail: Trail | None = None
    # The commit that wrote the number.
    written: str | None = None
    gap: Gap | None = None


def cited_place(citation: Citation, target: Target) -> Place | None:
    source = target.source
    return None if source is None else Place(source, citation.start, citation.end)


def without_history(citation: Citation, target: Target, written: str | None = None) -> CitationResult:
    cited = cited_place(citation, target)
    decision = weigh(citation, cited, None) if cited else Decision(Verdict.UNVERIFIED, _why_no_file(target))
    return CitationResult(citation, target, decision, None, written)


def unreadable(citation: Citation, error: ForensicsError) -> CitationResult:
    decision = Decision(Verdict.UNVERIFIED, error.message)
    return CitationResult(citation, Target(citation.files[0], None), decision, gap=error.gap)


def _why_no_file(target: Target) -> str:
    name = target.name
    path, pin = name.path.text, name.pin.text if name.pin else ""
    if not target.tree and name.project:
        return say("it links to {project} at {pin}, which is not here", project=name.project, pin=pin)
    if not target.tree:
        return say("there is no snapshot or commit {pin} here", pin=pin)
    if target.paths:
        some = ", ".join(target.paths[:4]) + (", ..." if len(target.paths) > 4 else "")
        return say("{path} is ambiguous: it could be {paths}", path=path, paths=some)
    if target.pinned:
        return say("{snapshot} has no file {path}", snapshot=target.tree.snapshot.name, path=path)
    return say("no file here matches {path}", path=path)
