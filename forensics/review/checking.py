"""`check`: documents against a tree, or against a change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.findings import Finding
from forensics.results import Review
from forensics.review.documents import STDIN, Reading, discover, from_tree, gather, read_named
from forensics.review.gating import Examination, Policy, conclude, needs_sentences
from forensics.review.outcomes import Outcomes, Progress, run_checks, silent
from forensics.review.provenance import lasting_name, provenance
from forensics.rules.claims.declarations import document_of
from forensics.session import Comparison, Session
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE
from forensics.workers import spread
from forensics.workspace import Workspace


@dataclass(frozen=True)
class Request:
    # As typed. With none, every document that the settings select.
    documents: tuple[str, ...] = ()
    stdin: bytes = b""
    at: str | None = None
    base: str | None = None
    head: str | None = None
    commit_messages: bool = False
    detailed: bool = False
    # False if the findings go only to formats that show no sentences.
    sentences: bool = True

    def __post_init__(self) -> None:
        if (self.head or self.commit_messages) and not self.base:
            raise ForensicsError("--head and --commit-messages need --base")
        if self.at and self.base:
            raise ForensicsError("give --at or --base, not both", "--head says what a change is judged against")


def check(workspace: Workspace, request: Request, policy: Policy, progress: Progress = silent) -> Review:
    session = evidence_for(workspace, request)
    if not (request.sentences or request.detailed or needs_sentences(workspace, policy)):
        session = replace(session, sentences=False)
    reading = read_documents(request, session, workspace.tree)
    if not (reading.documents or reading.problems or request.commit_messages):
        raise ForensicsError(
            f"no documents found in {workspace.root}", "name one, or see `include` and `exclude` in forensics.yaml"
        )
    return conclude(workspace, examine("check", request, session, reading, policy, progress), policy)


def evidence_for(workspace: Workspace, request: Request) -> Session:
    if not request.base:
        tree = workspace.open(request.at) if request.at else workspace.tree
        return Session(workspace, tree, detailed=request.detailed)
    from forensics.changes.sides import open_sides

    head = request.head or (None if is_range(workspace, request.base) else WORKTREE)
    old, new = open_sides(workspace, request.base, head)
    return _of_change(workspace, old, new, bool(request.documents), request.detailed)


def is_range(workspace: Workspace, name: str) -> bool:
    return ".." in name and not (workspace.start / name).exists()


def _of_change(workspace: Workspace, old: Snapshot, new: Snapshot, described: bool, detailed: bool) -> Session:
    from forensics.changes.compare import compare

    change = compare(old, new, parse=detailed, line_maps=detailed)
    return Session(workspace, new, Comparison(old, new, change), described, detailed)


def read_documents(request: Request, session: Session, default_tree: Snapshot) -> Reading:
    workspace = session.workspace
    if request.documents:
        return gather(read_named(workspace, request.documents, session.tree, request.stdin))
    return gather(() if request.commit_messages else discover(workspace, default_tree))


def examine(
    kind: str, request: Request, session: Session, reading: Reading, policy: Policy, progress: Progress
) -> Examination:
    outcomes = run_checks(reading.documents, session, progress)
    outcomes.add(reading.problems)
    if request.commit_messages:
        for each in _check_commit_messages(session, progress):
            outcomes.merge(each)
    workspace, comparison = session.workspace, session.comparison
    snapshots = [comparison.old, comparison.new] if comparison else [session.tree]
    origin = provenance(workspace, _words(kind, request, session, policy), snapshots, request.detailed)
    return Examination(kind, outcomes, session.tree, partial(_replay, workspace), origin)


def _replay(workspace: Workspace, earlier: Snapshot, paths: Sequence[str]) -> list[Finding]:
    documents = [path for path in earlier.files if workspace.settings.selects(path)]
    reading = gather(from_tree(workspace, earlier, document_of(path, documents)) for path in paths)
    return run_checks(reading.documents, Session(workspace, earlier, detailed=False)).findings


def _check_commit_messages(session: Session, progress: Progress) -> Iterator[Outcomes]:
    """Each message is a description of its own commit."""
    from forensics.changes.sides import open_sides

    workspace, comparison = session.workspace, session.comparison
    if not (comparison and isinstance(comparison.old, Commit)):
        raise ForensicsError("--commit-messages needs a range of commits", "give it --base REV")
    last = comparison.new.id if isinstance(comparison.new, Commit) else "HEAD"
    log = comparison.old.repository.run(
        "log", "-z", "--reverse", "--format=%H%n%B", f"{comparison.old.id}..{last}", "--"
    )
    records = log.decode(errors="replace").split("\0")[:-1]

    def check_message(record: str) -> Outcomes:
        commit_id, _, message = record.partition("\n")
        document = Document(f"<commit {commit_id[:9]}>", message.replace("\r\n", "\n"), is_file=False)
        return run_checks([document], _of_change(workspace, *open_sides(workspace, commit_id), True, False))

    for number, outcomes in enumerate(spread(check_message, records), 1):
        progress(f"checked {number:,} of {len(records):,} commit messages")
        yield outcomes


def _words(kind: str, request: Request, session: Session, policy: Policy) -> list[str]:
    """The arguments that repeat this run from the root."""
    workspace, comparison = session.workspace, session.comparison
    words = [kind]
    if comparison:
        old, new = lasting_name(workspace, comparison.old), lasting_name(workspace, comparison.new)
        words += [old, new] if kind == "report" else ["--base", old, "--head", new]
    elif request.at:
        words += ["--at", lasting_name(workspace, session.tree)]
    words += [name if name == STDIN else workspace.relative(name) or "." for name in request.documents]
    return words + ["--commit-messages"] * request.commit_messages + policy.words(workspace)
