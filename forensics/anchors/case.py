"""A citation, and all that was found out about it."""

from typing import NamedTuple

from forensics.anchors.history import Trail
from forensics.anchors.locate import Target
from forensics.anchors.source import Place
from forensics.anchors.weigh import Judgement, weigh
from forensics.documents.citations import Citation
from forensics.findings import Verdict
from forensics.messages import say


class Case(NamedTuple):
    citation: Citation
    target: Target
    judgement: Judgement
    trail: Trail | None = None
    # The commit that wrote the number.
    written: str | None = None
    # The clone lacks the history that would tell.
    cut_off: bool = False


def cited_place(citation: Citation, target: Target) -> Place | None:
    source = target.source
    return None if source is None else Place(source, citation.start, citation.end)


def without_history(citation: Citation, target: Target, written: str | None = None) -> Case:
    cited = cited_place(citation, target)
    judgement = weigh(citation, cited, None) if cited else Judgement(Verdict.UNVERIFIED, _why_no_file(target))
    return Case(citation, target, judgement, None, written)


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
