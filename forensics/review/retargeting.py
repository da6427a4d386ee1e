"""`check --retarget`: the anchors pinned to one snapshot, as findings whose fixes pin them to another."""

import re
from dataclasses import replace

from forensics.prose.filenames import COMMIT
from forensics.results import Review
from forensics.review.checking import Request, read_documents, session_for
from forensics.review.gating import Examination, conclude
from forensics.review.ignores import apply_ignores
from forensics.review.outcomes import Outcomes, withhold_fixes
from forensics.review.policy import Policy
from forensics.review.provenance import provenance
from forensics.rules.anchors.pins import Pins
from forensics.rules.anchors.retarget import carry_pins
from forensics.session import Session
from forensics.snapshots.base import Snapshot


def retarget(session: Session, request: Request, policy: Policy, old_name: str, new_name: str) -> Review:
    old, new = _open(session, old_name), _open(session, new_name)
    session = session_for(session, request)
    reading = read_documents(request, session)
    sifted = apply_ignores(reading.documents, carry_pins(reading.documents, session, old, new))
    outcomes = replace(Outcomes.of(reading.documents), findings=sifted.findings, ignored=sifted.ignored)
    outcomes.add(reading.notices)
    withhold_fixes(outcomes, session)
    origin = provenance(session.workspace, ["check", "--retarget", old_name, new_name], [old, new], session.detailed)
    run = Examination("check", outcomes, lambda *_: Outcomes(), origin)
    return replace(conclude(session, run, Policy(policy.fail_on)), remarks=())


def _open(session: Session, name: str) -> Snapshot:
    """A snapshot as a pin names it, such as the bare id of a folder, or else as any command does."""
    tree = session.derived(Pins).pinned(name) if re.fullmatch(COMMIT, name) else None
    return tree.snapshot if tree else session.workspace.open(name)
