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

_SINCE_HINT = "hint: --since {base} sets aside the discrepancies that are older than this change"


@click.command("report")
@click.argument("base", metavar="A")
@click.argument("rest", nargs=-1, metavar="B [DOC]...", type=click.Path(allow_dash=True))
@click.option("--commit-messages", is_flag=True, help="Check the message of each commit in the change too.")
@review_options
def command(
    session: Session, policy: Policy, delivery: Delivery, base: str, rest: tuple[str, ...], commit_messages: bool
) -> None:
    """Review the change from A to B: its size, its hazards and what is said of it.

    The documents of B are checked against B, and each DOC is read as describing the change. The range A...B
    may stand for A B, and starts from their merge base.

    \b
    Examples:
      forensics report d0906c3e 88d8b965 notes/fix.md
      forensics report main...HEAD --since main --format html -o review.html
    """
    if is_range(base):
        head, documents = None, rest
    elif rest:
        head, documents = rest[0], rest[1:]
    else:
        raise click.UsageError(f"Missing argument 'B'. For one commit, give {base}^ {base}.")
    request = Request(documents, piped_document(documents), None, base, head, commit_messages)
    with progress_line() as progress:
        review = report(replace(session, detailed=True), request, policy, progress)
    may_be_old = not policy.since and _fails_in_untouched_document(review, map(session.workspace.relative, documents))
    deliver(review, delivery, [_SINCE_HINT.format(base=base.partition("..")[0])] if may_be_old else [])


def _fails_in_untouched_document(review: Review, descriptions: Iterable[str]) -> bool:
    changed = {file.path for file in review.change.files} if review.change else set()
    documents = {path for path in review.paths if not path.startswith("<")} - changed - set(descriptions)
    return any(finding.failing and finding.at.path in documents for finding in review.findings)
