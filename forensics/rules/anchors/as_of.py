"""Judges a citation in an account of the past against the code of its day."""

from itertools import chain

from forensics.findings import Verdict
from forensics.history.history import History
from forensics.messages import say
from forensics.prose.citations import Citation
from forensics.rules.anchors.locate import Target
from forensics.rules.anchors.result import CitationResult, without_history
from forensics.rules.anchors.weigh import Decision
from forensics.session import Session
from forensics.snapshots.commit import Commit


def judge_as_of(
    session: Session, history: History, citation: Citation, target: Target, written: str, base: str | None
) -> CitationResult:
    """It is right if it fits the file as the commit that wrote it has it, or as it was shortly before.

    `target` has the file's path in that commit. `base` is the commit against which the document says it was written.
    """
    path, results = target.paths[0], []
    stated = [(base, source)] if base and (source := history.source_at(base, path)) else []
    for commit, version in chain(stated, history.versions(written, path)):
        tree = session.source_of(Commit(history.commits.repository, commit))
        results.append(without_history(citation, target._replace(tree=tree, pinned=True, version=version), written))
        if results[-1].decision.verdict is Verdict.HOLDS:
            return results[-1]
        if not results[0].decision.is_alarm:
            break
    first = results[0]
    # A file that was longer a day earlier excuses a number past its end.
    if first.decision.basis == ("length",):
        return next((each for each in results if not each.decision.is_alarm), first)
    # Nobody will edit the past for a guess.
    if first.decision.is_alarm and "words" in first.decision.basis:
        observed = say("nothing named or quoted beside it is on these lines")
        return first._replace(decision=Decision(Verdict.UNVERIFIED, observed))
    return first
