"""The commits behind the tree under review. It imports little, so git can read them while the rest is imported."""

from typing import NamedTuple

from forensics.history.commits import Timeline
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WorkTree


class Ancestry(NamedTuple):
    timeline: Timeline
    # The commits from which a document may descend: the tree's, and that of the files on disk.
    tips: list[str]


def ancestry_of(tree: Snapshot, citations: int = 0) -> Ancestry | None:
    """Given a number of `citations`, it reads as much of the history as they are worth. Otherwise it reads none yet."""
    if not isinstance(tree, Commit | WorkTree):
        return None
    commits = (tree.id if isinstance(tree, Commit) else None, tree.repository.commit_id("HEAD"))
    if not (tips := [commit for commit in dict.fromkeys(commits) if commit]):
        return None
    timeline = Timeline(tree.repository)
    # A commit costs the ledger about what it saves a citation.
    timeline.adopt_ledger(tips, most_commits=citations)
    return Ancestry(timeline, tips)
