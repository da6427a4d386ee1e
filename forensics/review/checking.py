"""`check`: documents against a tree, or against a change."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.errors import ForensicsError
from forensics.findings import Problem
from forensics.results import Review
from forensics.review.baseline import NON_MARKDOWN
from forensics.review.documents import STDIN, Read, Reading, discover, from_tree, gather, read_named
from forensics.review.gaps import left_out
from forensics.review.gating import Examination, conclude
from forensics.review.outcomes import Outcomes, Progress, run_rules, silent
from forensics.review.policy import Policy
from forensics.review.provenance import lasting_name, provenance
from forensics.rules.claims.declarations import document_of
from forensics.rules.registry import DOCUMENT_RULES, SETTABLE
from forensics.session import Comparison, Session
from forensics.snapshots.base import Nothing, Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE
from forensics.snapshots.selection import require_matches, select
from forensics.text import decode_loosely
from forensics.workers import spread


@dataclass(frozen=True)
class Request:
    # As typed. With none, every document that the settings select.
    documents: tuple[str, ...] = ()
    stdin: bytes = b""
    at: str | None = None
    base: str | None = None
    head: str | None = None
    commit_messages: bool = False
    # Files or folders, from the root. With any, only the statements about those are kept.
    citing: tuple[str, ...] = ()
    # Whether the comments of source files are documents too.
    comments: bool = False

    def __post_init__(self) -> None:
        if (self.head or self.commit_messages) and not self.base:
            raise ForensicsError("--head and --commit-messages need --base")
        if self.at and self.base:
            raise ForensicsError("give --at or --base, not both", "--head says what a change is judged against")


def check(session: Session, request: Request, policy: Policy, progress: Progress = silent) -> Review:
    session = session_for(session, request)
    workspace, reading = session.workspace, read_documents(request, session)
    if not (
        reading.documents
        or request.commit_messages
        or request.citing
        or any(isinstance(each, Problem) for each in reading.notices)
    ):
        raise ForensicsError(
            f"no documents found in {workspace.root}", "name one, or see `include` and `exclude` in forensics.yaml"
        )
    review = conclude(session, examine("check", request, session, reading, policy, progress), policy)
    return _about(review, session, request.citing) if request.citing else review


def _about(review: Review, session: Session, citing: Sequence[str]) -> Review:
    paths = [path and session.source.index.real(path) for path in citing]
    findings = tuple(finding for finding in review.findings if select(finding.files, paths))
    absent = [path for path in citing if not (findings or os.path.lexists(session.workspace.root / path))]
    if absent and (head := session.workspace.revision("HEAD")):
        require_matches(list(head.files), absent, "the work tree or HEAD")
    return replace(review, findings=findings, remarks=(), ignored=0, citing=tuple(citing))


def session_for(session: Session, request: Request) -> Session:
    """One that reviews the tree, or the change, that the request names."""
    workspace = session.workspace
    if not request.base:
        return session.reviewing(workspace.open(request.at)) if request.at else session
    from forensics.changes.sides import is_range, open_sides

    head = request.head or (None if is_range(request.base) else WORKTREE)
    return _of_change(session, *open_sides(workspace, request.base, head))


def _of_change(session: Session, old: Snapshot, new: Snapshot) -> Session:
    from forensics.changes.compare import compare

    change = compare(old, new, parse=session.detailed, line_maps=session.detailed)
    return session.reviewing(new, Comparison(old, new, change))


def read_documents(request: Request, session: Session) -> Reading:
    """Those that are named, or else all."""
    workspace = session.workspace
    if request.documents:
        return gather(named_documents(request, session))
    return gather(discover(workspace, workspace.tree, comments=request.comments))


def named_documents(request: Request, session: Session) -> Iterator[Read]:
    for each in read_named(session.workspace, request.documents, session.tree, request.stdin, request.comments):
        if session.comparison and isinstance(each, Document) and each.markup is not Markup.COMMENTS:
            yield replace(each, is_description=True)
        else:
            yield each


def examine(
    kind: str, request: Request, session: Session, reading: Reading, policy: Policy, progress: Progress
) -> Examination:
    session.settings.require_rules(SETTABLE)
    outcomes = run_rules(reading.documents, session, progress)
    outcomes.add(reading.notices)
    if request.commit_messages:
        for each in _check_commit_messages(session, progress):
            outcomes.merge(each)
    comparison = session.comparison
    snapshots = [comparison.old, comparison.new] if comparison else [session.tree]
    outcomes.add(left_out(snapshots))
    origin = provenance(session.workspace, _words(kind, request, session, policy), snapshots, session.detailed)
    return Examination(kind, outcomes, _replay, origin, () if request.documents else (*DOCUMENT_RULES, NON_MARKDOWN))


def _replay(earlier: Session, paths: Sequence[str]) -> Outcomes:
    documents = [path for path in earlier.tree.files if earlier.settings.selects(path)]
    reading = gather(from_tree(earlier.workspace, earlier.tree, document_of(path, documents)) for path in paths)
    outcomes = run_rules(reading.documents, earlier)
    outcomes.add(reading.notices)
    return outcomes


def _check_commit_messages(session: Session, progress: Progress) -> Iterator[Outcomes]:
    """Each message is a description of its own commit."""
    from forensics.changes.sides import open_sides

    comparison, repository, plain = session.comparison, session.workspace.repository, replace(session, detailed=False)
    if not (comparison and isinstance(comparison.old, Commit | Nothing) and repository):
        raise ForensicsError("--commit-messages needs a range of commits", "give it --base REV")
    last = comparison.new.id if isinstance(comparison.new, Commit) else "HEAD"
    first = [f"^{comparison.old.id}"] if isinstance(comparison.old, Commit) else []
    log = repository.run("log", "-z", "--reverse", "--format=%H%n%B", *first, last, "--")
    records = decode_loosely(log).split("\0")[:-1]

    def check_message(record: str) -> Outcomes:
        commit_id, _, message = record.partition("\n")
        document = Document(f"<commit {commit_id[:9]}>", message, is_file=False, is_description=True)
        return run_rules([document], _of_change(plain, *open_sides(session.workspace, commit_id)))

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
    words += [word for path in request.citing for word in ("--citing", path)]
    words += ["--comments"] * request.comments
    return words + ["--commit-messages"] * request.commit_messages + policy.words(workspace)
