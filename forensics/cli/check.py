from dataclasses import replace

import click

from forensics.cli.output import piped_document
from forensics.cli.progress import progress_line
from forensics.cli.reviews import Delivery, deliver, review_options
from forensics.review.checking import Request, check
from forensics.review.gating import Policy
from forensics.session import Session


@click.command("check")
@click.argument("documents", nargs=-1, metavar="[DOC]...", type=click.Path(allow_dash=True))
@click.option("--fix", is_flag=True, help="Apply the safe fixes.")
@click.option("--unsafe-fixes", "unsafe", is_flag=True, help="Apply every fix, those that rest on one signal too.")
@click.option("--diff", "dry_run", is_flag=True, help="Show the fixes as a patch, and write nothing.")
@click.option("--retarget", nargs=2, metavar="A B", help="Move the anchors that are pinned to A over to B.")
@click.option("--explain", metavar="DOC:LINE", help="Show the reasoning behind the verdicts on a line.")
@click.option("--at", metavar="REV", help="Judge against this snapshot, not the work tree.")
@click.option("--base", metavar="A", help="Read each DOC as describing the change from A, or the range A...B.")
@click.option("--head", metavar="B", help="Where that change ends.  [default: the work tree]")
@click.option("--commit-messages", is_flag=True, help="Check the message of each commit in that change.")
@click.option("--tracked", is_flag=True, help="Leave out the files that git does not track yet.")
@review_options
def command(
    session: Session,
    policy: Policy,
    delivery: Delivery,
    documents: tuple[str, ...],
    fix: bool,
    unsafe: bool,
    dry_run: bool,
    retarget: tuple[str, str] | None,
    explain: str | None,
    at: str | None,
    base: str | None,
    head: str | None,
    commit_messages: bool,
    tracked: bool,
) -> None:
    """Check the anchors, quotes, figures and claims in Markdown.

    A DOC is a file, a folder, or - for standard input. With none, every document in the repository is checked.

    \b
    Examples:
      forensics check
      forensics check --fix docs
      forensics check --since origin/main --format github
      forensics check --base main...HEAD - < description.md
    """
    is_fixing = fix or unsafe or dry_run or retarget
    if explain and (is_fixing or documents or policy.update):
        raise click.UsageError("--explain takes no other document, and writes nothing")
    if policy.update and (dry_run or retarget):
        raise click.UsageError("--write-baseline does not go with --diff or --retarget; run it afterwards")
    if dry_run and any(target.format_name != "text" for target in delivery.targets):
        raise click.UsageError("--diff prints a patch and no other format; without it, sarif and rdjson hold the fixes")
    if tracked:
        session = replace(session, workspace=replace(session.workspace, untracked=False))
    stdin = piped_document(documents)
    request = Request(documents, stdin, at, base, head, commit_messages)
    if explain:
        from forensics.cli.explain import show_reasoning

        show_reasoning(session, request, policy, delivery, explain)
    if is_fixing:
        from forensics.cli.fix import Fixing, apply_fixes

        apply_fixes(session, request, policy, delivery, Fixing(unsafe, dry_run, retarget))
    with progress_line() as progress:
        review = check(session, request, policy, progress)
    deliver(review, delivery)
