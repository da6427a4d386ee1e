"""What `report`, `origin` and `draft` share: the change that their arguments name, and its hazards."""

from collections.abc import Iterable, Sequence

from forensics.ascendc.operators import Operators
from forensics.changes.compare import compare
from forensics.changes.model import Status
from forensics.changes.sides import open_sides
from forensics.errors import ForensicsError
from forensics.findings import Finding, Hazards, Verdict
from forensics.rules.kernels.changes import hazard_changes
from forensics.session import Comparison, Session
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WorkTree
from forensics.snapshots.git import find_repository
from forensics.snapshots.ignored import TypedFolder
from forensics.workspace import Workspace


def of_change(session: Session, a: str, b: str | None) -> tuple[Session, Comparison]:
    """The arguments mean what they do in `diff`."""
    old, new = open_sides(session.workspace, a, b)
    comparison = Comparison(old, new, compare(old, new, parse=session.detailed, line_maps=session.detailed))
    return session.reviewing(new, comparison), comparison


def searched(workspace: Workspace, folders: Iterable[str]) -> list[Snapshot]:
    """The files of each folder that git does not ignore. A bare repository has those of its HEAD."""
    snapshots: list[Snapshot] = []
    for typed in dict.fromkeys(folder.rstrip("/") or folder for folder in folders):
        folder = workspace.named(typed).resolve()
        if not folder.is_dir():
            raise ForensicsError(f"{typed} is not a folder", "--search takes another repository's checkout")
        repository = find_repository(folder)
        if not (repository and repository.folder == folder):
            snapshot: Snapshot = TypedFolder(folder, typed)
        elif repository.work_tree:
            snapshot = WorkTree(repository)
        elif head := repository.commit_id("HEAD"):
            snapshot = Commit(repository, head)
        else:
            raise ForensicsError(f"the repository {typed} has no commits")
        snapshot.name = typed
        snapshots.append(snapshot)
    return snapshots


def hazards_of(session: Session, comparison: Comparison) -> Hazards | None:
    changed = [
        (
            None if file.status is Status.ADDED else file.old_path or file.path,
            None if file.status is Status.DELETED else file.path,
        )
        for file in comparison.change.files
    ]
    return hazard_changes(comparison.old, comparison.new, changed, session)


def hazards_in(session: Session, snapshot: Snapshot, paths: Sequence[str]) -> list[Finding]:
    operators = Operators(session.source_of(snapshot))
    if not (kernels := [path for path in paths if path in snapshot.files and operators.is_kernel(path)]):
        return []
    from forensics.rules.kernels.scan import scan

    return [
        each
        for each in scan(session.reviewing(snapshot), kernels).findings
        if each.verdict in (Verdict.REFUTED, Verdict.DEPENDS)
    ]
