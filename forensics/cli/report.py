import os
from collections.abc import Iterable
from dataclasses import replace

import click

from forensics.changes.sides import is_range
from forensics.cli.output import piped_document
from forensics.cli.progress import progress_line
from forensics.cli.reviews import Delivery, deliver, review_options
from forensics.results import Review
from forensics.review.checking import Request
from forensics.review.policy import Policy
from forensics.review.reporting import report
from forensics.session import Session
from forensics.workspace import Workspace

_SINCE_HINT = "hint: --since {base} sets aside the discrepancies that are older than this change"

search_option = click.option(
    "--search", metavar="DIR", multiple=True, help="Seek copies of the fixed code in this repository too."
)


@click.command("report")
@click.argument("base", metavar="A")
@click.argument("rest", nargs=-1, metavar="[B] [DOC]...", type=click.Path(allow_dash=True))
@click.option("--commit-messages", is_flag=True, help="Check the message of each commit in the change too.")
@search_option
@review_options
def command(
    session: Session,
    policy: Policy,
    delivery: Delivery,
    base: str,
    rest: tuple[str, ...],
    commit_messages: bool,
    search: tuple[str, ...],
) -> None:
    """Review the change from A to B: its outline, its hazards, what it left behind and what is said of it.

    The documents of B are checked against B, and each DOC is read as describing the change. One revision is
    compared with its first parent, and A...B from the merge base.

    \b
    Examples:
      forensics report HEAD --search ../fork
      forensics report d0906c3e 88d8b965 notes/fix.md
      forensics report main...HEAD --since main --format html -o review.html
    """
    has_head = rest and not is_range(base) and not _is_document(session.workspace, rest[0])
    head, documents = (rest[0], rest[1:]) if has_head else (None, rest)
    request = Request(documents, piped_document(documents), None, base, head, commit_messages)
    with progress_line() as progress:
        review = report(replace(session, detailed=True), request, policy, progress, search)
    may_be_old = not policy.since and _fails_in_untouched_document(review, map(session.workspace.relative, documents))
    since = base.partition("..")[0] if head or is_range(base) or not review.change else review.change.old_name
    deliver(review, delivery, [_SINCE_HINT.format(base=since)] if may_be_old else [])


def _is_document(workspace: Workspace, argument: str) -> bool:
    """A revision comes first, since a pull request can add a file of any name."""
    return argument == "-" or (os.path.isfile(workspace.start / argument) and not workspace.revision(argument))  # noqa: PTH113 (Path raises on an overlong name)


def _fails_in_untouched_document(review: Review, descriptions: Iterable[str]) -> bool:
    changed = {file.path for file in review.change.files} if review.change else set()
    documents = {path for path in review.paths if not path.startswith("<")} - changed - set(descriptions)
    return any(finding.failing and finding.at.path in documents for finding in review.findings)
