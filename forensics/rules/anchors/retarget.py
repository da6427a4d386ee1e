"""Moves the anchors that are pinned to one snapshot to the same code in another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.findings import Finding, Fix, Verdict
from forensics.history.relocation import Search
from forensics.messages import say
from forensics.prose.filenames import COMMIT, Token
from forensics.rules.anchors.document_check import judge_citations
from forensics.rules.anchors.edits import number_edits, path_edits, replacing
from forensics.rules.anchors.findings import finding_of
from forensics.rules.anchors.result import CitationResult, cited_place
from forensics.rules.anchors.signals.model import lines_of
from forensics.rules.anchors.weigh import Decision
from forensics.session import Session, place_of
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE
from forensics.source.file import Source
from forensics.source.tree import SourceTree


def carry_pins(documents: Sequence[Document], session: Session, old: Snapshot, new: Snapshot) -> list[Finding]:
    """A finding for each anchor pinned to `old`, whose fix changes the pin and the numbers."""
    if new.name == WORKTREE:
        raise ForensicsError("an anchor cannot be pinned to the work tree", "commit it, or store it as a snapshot")
    if place_of(old) == place_of(new):
        return []
    tree = session.source_of(new)
    search = Search(tree)
    findings: list[Finding] = []
    for document in documents:
        # The citations that share one written pin can only change together.
        by_pin: dict[Token, list[tuple[CitationResult, CitationResult]]] = defaultdict(list)
        for result in judge_citations(document, session):
            pin = result.target.name.pin
            if pin and _is_pinned_to(result, old) and not result.citation.is_record:
                by_pin[pin].append((result, _carried(result, tree, search)))
        for pin, pairs in by_pin.items():
            findings += _findings(document, pin, pairs, new, session)
    return findings


def _is_pinned_to(result: CitationResult, old: Snapshot) -> bool:
    tree = result.target.tree
    return bool(
        result.target.pinned and tree and (tree.snapshot.name == old.name or place_of(tree.snapshot) == place_of(old))
    )


def _carried(result: CitationResult, tree: SourceTree, search: Search) -> CitationResult:
    """The result as it stands in the new snapshot. An anchor that was wrong in the old one is fixed on the way."""
    before, name = result.target.tree, tree.snapshot.name
    place = result.decision.place or cited_place(result.citation, result.target)
    if not before or not place or not place.exists:
        return result

    def as_it_was(path: str) -> Source | None:
        return before.open(path) if path in before.index.paths else None

    path = place.source.path
    found = search.whereabouts(place, path if path in tree.index.paths else None, as_it_was)
    if not found:
        decision = Decision(
            Verdict.REFUTED, say("{snapshot} does not have this code", snapshot=name), basis=("history",)
        )
    else:
        lines = lines_of(found.place)
        observed = (
            say("in {snapshot} this code is at {lines}, edited", snapshot=name, lines=lines)
            if found.edited
            else say("in {snapshot} this code is at {lines}", snapshot=name, lines=lines)
        )
        was_sound = result.target.certain and (result.decision.safe or not result.decision.is_alarm)
        safe = was_sound and not found.edited
        decision = Decision(Verdict.MOVED, observed, found.place, ("history",), safe, reread=found.edited)
    return CitationResult(result.citation, result.target._replace(tree=tree), decision)


def _findings(
    document: Document, pin: Token, pairs: list[tuple[CitationResult, CitationResult]], new: Snapshot, session: Session
) -> Iterator[Finding]:
    files = {(before.target.path, after.decision.place and after.decision.place.source.path) for before, after in pairs}
    stays = all(old == now for old, now in files)
    safe = all(after.decision.safe and after is not before for before, after in pairs) and (stays or len(pairs) == 1)
    for before, after in pairs:
        citation, place, old_path = after.citation, after.decision.place, before.target.path
        if after is before or not place or not old_path:
            yield finding_of(document, after, None, session)
            continue
        edits = list(number_edits(document, citation, place.start, place.end))
        for token in {pin, *(site.pin for site in citation.sites if site.pin)}:
            edits += replacing(document, token, _pin_for(new, token.text))
        if place.source.path == old_path:
            yield finding_of(document, after, Fix(tuple(sorted(edits)), safe), session)
        elif len(pairs) == 1 and any(site.path for site in citation.sites):
            edits += path_edits(document, citation, old_path, place.source.path, is_unique=False)
            yield finding_of(document, after, Fix(tuple(sorted(edits)), safe), session)
        else:
            yield finding_of(document, after, None, session)


def _pin_for(snapshot: Snapshot, old_pin: str) -> str:
    """A branch moves on, so a commit is pinned by its id, as long as the old pin was."""
    if isinstance(snapshot, Commit):
        return snapshot.id[: len(old_pin) if re.fullmatch(COMMIT, old_pin) else 8]
    return snapshot.name.rpartition("/")[2]
