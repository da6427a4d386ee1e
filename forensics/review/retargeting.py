"""`check --retarget`: the anchors pinned to one snapshot, as findings whose fixes pin them to another."""

from dataclasses import replace

from forensics.results import Review
from forensics.review.checking import Request, evidence_for, read_documents
from forensics.review.gating import Examination, Policy, conclude
from forensics.review.ignores import apply_ignores
from forensics.review.outcomes import Outcomes
from forensics.review.provenance import provenance
from forensics.snapshots.base import Snapshot
from forensics.workspace import UnknownSnapshotError, Workspace


def retarget(workspace: Workspace, request: Request, policy: Policy, old_name: str, new_name: str) -> Review:
    from forensics.rules.anchors import retarget as anchors

    old, new = _open(workspace, old_name), _open(workspace, new_name)
    evidence = evidence_for(workspace, request)
    reading = read_documents(request, evidence, workspace.tree)
    sifted = apply_ignores(reading.documents, anchors.retarget(reading.documents, evidence, old, new))
    outcomes = replace(Outcomes.of(reading.documents), findings=sifted.findings, ignored=sifted.ignored)
    outcomes.add(reading.problems)
    origin = provenance(workspace, ["check", "--retarget", old_name, new_name], [old, new], request.detailed)
    review = conclude(workspace, Examination("check", outcomes, new, lambda *_: (), origin), Policy(policy.fail_on))
    return replace(review, remarks=())


def _open(workspace: Workspace, name: str) -> Snapshot:
    """A snapshot by any name that a command takes, or by the bare id with which anchors are pinned to a folder."""
    from forensics.source.tree import Trees

    try:
        return workspace.open(name)
    except UnknownSnapshotError:
        if tree := Trees(workspace, workspace.tree).pinned(name):
            return tree.snapshot
        raise
