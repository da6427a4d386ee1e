"""What the same files were already guilty of at an earlier revision."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from forensics.findings import Finding
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.git import GitError
from forensics.workspace import Workspace

# Finds what a command would have found in these paths of an earlier snapshot.
Replay = Callable[[Snapshot, Sequence[str]], Iterable[Finding]]


def findings_since(
    workspace: Workspace, since: str, tree: Snapshot, paths: Collection[str], replay: Replay
) -> Iterator[Finding]:
    """The findings of `paths` at `since`, under the names that the files have now."""
    earlier = _fork_point(workspace.open(since), tree)
    if names := _present_names(earlier, tree, paths):
        for finding in replay(earlier, sorted(names)):
            if finding.at.path in names:
                yield replace(finding, at=replace(finding.at, path=names[finding.at.path]))


def _fork_point(earlier: Snapshot, tree: Snapshot) -> Snapshot:
    """A branch is not to blame for lacking what the main line fixed after the fork."""
    if not isinstance(earlier, Commit):
        return earlier
    try:
        fork = earlier.repository.text("merge-base", earlier.id, tree.id if isinstance(tree, Commit) else "HEAD")
    except GitError:
        # A shallow clone may hold both commits and nothing between them.
        return earlier
    return Commit(earlier.repository, fork)


def _present_names(earlier: Snapshot, tree: Snapshot, paths: Collection[str]) -> dict[str, str]:
    """Maps the name that each of `paths` had in `earlier` to its name now."""
    names = {path: path for path in paths if path in earlier.files}
    if len(names) < len(paths):
        from forensics.changes.compare import compare

        names |= {
            file.old_path: file.path for file in compare(earlier, tree).files if file.old_path and file.path in paths
        }
    return names
