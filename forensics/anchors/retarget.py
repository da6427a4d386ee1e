"""Moves the anchors that are pinned to one snapshot to the same code in another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from forensics.anchors.case import Case, cited_place
from forensics.anchors.edits import number_edits, path_edits, replacing
from forensics.anchors.findings import finding_of
from forensics.anchors.judge import Judge
from forensics.anchors.relocation import Search
from forensics.anchors.signals import lines_of
from forensics.anchors.source import Source
from forensics.anchors.trees import Tree, place_of
from forensics.anchors.weigh import Judgement
from forensics.documents.document import Document
from forensics.documents.filenames import COMMIT, Token
from forensics.errors import ForensicsError
from forensics.evidence import Evidence
from forensics.findings import Finding, Fix, Verdict
from forensics.messages import say
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE


def retarget(documents: Sequence[Document], evidence: Evidence, old: Snapshot, new: Snapshot) -> list[Finding]:
    """A finding for each anchor pinned to `old`, whose fix changes the pin and the numbers."""
    if new.name == WORKTREE:
        raise ForensicsError("an anchor cannot be pinned to the work tree", "commit it, or store it as a snapshot")
    if place_of(old) == place_of(new):
        return []
    judge = Judge(evidence)
    tree = judge.trees.of(new)
    search = Search(tree)
    findings: list[Finding] = []
    for document in documents:
        # The citations that share one written pin can only change together.
        by_pin: dict[Token, list[tuple[Case, Case]]] = defaultdict(list)
        for case in judge.cases(document):
            pin = case.target.name.pin
            if pin and _is_pinned_to(case, old) and not case.citation.is_record:
                by_pin[pin].append((case, _carried(case, tree, search)))
        for pin, pairs in by_pin.items():
            findings += _findings(document, pin, pairs, new, evidence)
    return findings


def _is_pinned_to(case: Case, old: Snapshot) -> bool:
    tree = case.target.tree
    return bool(
        case.target.pinned and tree and (tree.snapshot.name == old.name or place_of(tree.snapshot) == place_of(old))
    )


def _carried(case: Case, tree: Tree, search: Search) -> Case:
    """The case as it stands in the new snapshot. An anchor that was wrong in the old one is mended on the way."""
    before, name = case.target.tree, tree.snapshot.name
    place = case.judgement.place or cited_place(case.citation, case.target)
    if not before or not place or not place.exists:
        return case

    def as_it_was(path: str) -> Source | None:
        return before.open(path) if path in before.index.paths else None

    path = place.source.path
    found = search.whereabouts(place, path if path in tree.index.paths else None, as_it_was)
    if not found:
        judgement = Judgement(
            Verdict.REFUTED, say("{snapshot} does not have this code", snapshot=name), basis=("history",)
        )
    else:
        lines = lines_of(found.place)
        observed = (
            say("in {snapshot} this code is at {lines}, edited", snapshot=name, lines=lines)
            if found.edited
            else say("in {snapshot} this code is at {lines}", snapshot=name, lines=lines)
        )
        was_sound = case.target.certain and (case.judgement.safe or not case.judgement.is_alarm)
        safe = was_sound and not found.edited
        judgement = Judgement(Verdict.MOVED, observed, found.place, ("history",), safe, reread=found.edited)
    return Case(case.citation, case.target._replace(tree=tree), judgement)


def _findings(
    document: Document, pin: Token, pairs: list[tuple[Case, Case]], new: Snapshot, evidence: Evidence
) -> Iterator[Finding]:
    files = {
        (before.target.path, after.judgement.place and after.judgement.place.source.path) for before, after in pairs
    }
    stays = all(old == now for old, now in files)
    safe = all(after.judgement.safe and after is not before for before, after in pairs) and (stays or len(pairs) == 1)
    for before, after in pairs:
        citation, place, old_path = after.citation, after.judgement.place, before.target.path
        if after is before or not place or not old_path:
            yield finding_of(document, after, None, evidence)
            continue
        edits = list(number_edits(document, citation, place.start, place.end))
        for token in {pin, *(site.pin for site in citation.sites if site.pin)}:
            edits += replacing(document, token, _pin_for(new, token.text))
        if place.source.path == old_path:
            yield finding_of(document, after, Fix(tuple(sorted(edits)), safe), evidence)
        elif len(pairs) == 1 and any(site.path for site in citation.sites):
            edits += path_edits(document, citation, old_path, place.source.path, is_unique=False)
            yield finding_of(document, after, Fix(tuple(sorted(edits)), safe), evidence)
        else:
            yield finding_of(document, after, None, evidence)


def _pin_for(snapshot: Snapshot, old_pin: str) -> str:
    """A branch moves on, so a commit is pinned by its id, as long as the old pin was."""
    if isinstance(snapshot, Commit):
        return snapshot.id[: len(old_pin) if re.fullmatch(COMMIT, old_pin) else 8]
    return snapshot.name.rpartition("/")[2]
