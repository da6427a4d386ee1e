"""What the same files were already guilty of at an earlier revision."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from forensics.errors import ForensicsError, Gap
from forensics.findings import Finding, Problem, Verdict
from forensics.fingerprints import identity
from forensics.review.debt import debt_of, excuse, is_owing
from forensics.review.gaps import unfetched
from forensics.review.levels import grade
from forensics.review.outcomes import Outcomes
from forensics.session import Session
from forensics.snapshots.base import Nothing, Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE, WorkTree
from forensics.snapshots.git import GitError
from forensics.workspace import Workspace

# Finds what a command would have found in these paths of an earlier snapshot.
Replay = Callable[[Session, Sequence[str]], Outcomes]
_UNSHALLOW = "run git fetch --unshallow, or check out with fetch-depth: 0"


def open_since(workspace: Workspace, since: str) -> Snapshot:
    """Before the first commit, HEAD is nothing."""
    is_unborn = workspace.repository and since == "HEAD" and not workspace.revision(since)
    return Nothing() if is_unborn else workspace.open(since)


def starting_points(session: Session, since: str) -> list[Snapshot]:
    """A branch is not to blame for lacking what the main line fixed after the fork, nor for what it is merging."""
    earlier, tree = open_since(session.workspace, since), session.tree
    if not isinstance(earlier, Commit):
        # A pull request can add a folder under the name of a base that this clone lacks.
        if isinstance(tree, Commit | WorkTree) and earlier.files and not since.startswith((".", "/", WORKTREE)):
            hint = f"fetch it, with git fetch --unshallow if the clone is shallow; for a folder write ./{since}"
            raise ForensicsError(f"--since {since} is no revision of this clone", hint)
        return [earlier]
    repository = earlier.repository
    merging = repository.merging() if isinstance(tree, WorkTree) else []
    fork = _fork(earlier, tree, merging) or earlier.id
    others = merging if merging and fork == repository.commit_id("HEAD") else []
    return [Commit(repository, commit) for commit in (fork, *others)]


def require_fork(session: Session, since: str) -> None:
    """A shallow clone may hold both ends and nothing between, and then cannot say who broke what."""
    earlier, tree = open_since(session.workspace, since), session.tree
    if isinstance(earlier, Commit) and earlier.repository.is_shallow and not _fork(earlier, tree, []):
        tip = tree if isinstance(tree, Commit) else session.workspace.revision("HEAD")
        if not tip or tip.parent_id() != earlier.id:
            raise ForensicsError(f"this shallow clone lacks the commit at which the branch left {since}", _UNSHALLOW)


def _fork(earlier: Commit, tree: Snapshot, merging: list[str]) -> str | None:
    try:
        return earlier.repository.text(
            "merge-base", earlier.id, tree.id if isinstance(tree, Commit) else "HEAD", *merging
        )
    except GitError:
        return None


def mark_older(
    findings: list[Finding], session: Session, earlier: Snapshot, replay: Replay, fail_on: tuple[str, ...] | None
) -> list[Finding]:
    """Marks those that were wrong in `earlier` too. Only files that still owe something are read."""
    suspects = {finding.at.path for finding in findings if is_owing(finding) and not finding.known}
    then = list(grade(_findings_at(session, earlier, suspects, replay), session.settings, fail_on))
    # What can be read now and not then, such as a file in Git LFS, may have been wrong all along.
    debts = (debt_of(each) for each in then if is_owing(each) or each.gap in (Gap.LFS, Gap.SUBMODULE))
    # What is known already takes its debt too, or a mistake that a baseline lists would excuse a new copy of itself.
    owing = [replace(each, failing=each.failing or each.known, known=False) for each in findings]
    excused, _ = excuse(owing, debts, held={debt_of(each) for each in then if each.verdict is Verdict.HOLDS})
    return [replace(each, older=True) if old.known else each for each, old in zip(findings, excused, strict=True)]


def no_longer_confirmed(
    findings: Sequence[Finding], session: Session, earlier: Snapshot, replay: Replay
) -> Iterator[Problem]:
    """What held in `earlier`, and would now take the history that a shallow clone lacks, may well be broken."""
    undated = [each for each in findings if each.gap is Gap.COMMITS and each.verdict is Verdict.UNVERIFIED]
    then = list(_findings_at(session, earlier, {each.at.path for each in undated}, replay))
    held = {identity(each) for each in then if each.verdict is Verdict.HOLDS}
    held -= {identity(each) for each in then if each.verdict is not Verdict.HOLDS}
    for each in undated:
        if identity(each) in held:
            message = f"{each.at}: {each.stated} held before the change, and this shallow clone cannot judge it now"
            yield Problem(each.at.path, message, _UNSHALLOW, Gap.COMMITS)


def _findings_at(session: Session, earlier: Snapshot, paths: Collection[str], replay: Replay) -> Iterator[Finding]:
    """The findings of `paths` in an earlier snapshot, under the names that the files have now."""
    if not (names := _present_names(earlier, session.tree, paths)):
        return
    workspace = replace(session.workspace, as_of=earlier if isinstance(earlier, Commit) else None)
    outcomes = replay(replace(session.reviewing(earlier), workspace=workspace, detailed=False), sorted(names))
    for problem in (*outcomes.problems, *unfetched(outcomes.findings)):
        if problem.gap is Gap.OBJECT:
            raise ForensicsError(
                f"cannot tell what was already wrong at {earlier.name}: {problem.message}", problem.hint
            )
    for finding in outcomes.findings:
        if finding.at.path in names:
            yield replace(finding, at=replace(finding.at, path=names[finding.at.path]))


def _present_names(earlier: Snapshot, tree: Snapshot, paths: Collection[str]) -> dict[str, str]:
    """Maps the name that each of `paths` had in `earlier` to its name now."""
    names = {path: path for path in paths if path in earlier.files}
    if len(names) < len(paths) and earlier.files:
        from forensics.changes.compare import compare

        files = compare(earlier, tree, parse=False).files
        names |= {file.old_path: file.path for file in files if file.old_path and file.path in paths}
    return names
