import click

from forensics import limits
from forensics.cli.output import piped_document
from forensics.cli.progress import progress_line
from forensics.cli.reviews import Delivery, deliver, review_options
from forensics.files import read_stdin
from forensics.review.checking import Request, check
from forensics.review.policy import Policy
from forensics.session import Session


@click.command("check")
@click.argument("documents", nargs=-1, metavar="[DOC]...", type=click.Path(allow_dash=True))
@click.option("--fix", is_flag=True, help="Apply the safe fixes.")
@click.option("--unsafe-fixes", "unsafe", is_flag=True, help="Apply every fix, those that rest on one signal too.")
@click.option("--diff", "dry_run", is_flag=True, help="Show the fixes as a patch, and write nothing.")
@click.option("--retarget", nargs=2, metavar="A B", help="Move the citations that are pinned to A over to B.")
@click.option("--explain", metavar="DOC:LINE", help="Show the reasoning behind the verdicts on a line.")
@click.option("--comments", is_flag=True, help="Also read the comments and docstrings of source files.")
@click.option("--citing", metavar="PATH...", multiple=True, type=click.Path(), help="Only what is said of these files.")
@click.option("--stdin-filename", "piped", metavar="PATH", help="Judge standard input as if it were saved there.")
@click.option("--at", metavar="REV", help="Judge against this snapshot, not the work tree.")
@click.option("--base", metavar="A", help="Read each DOC as describing the change from A, or the range A...B.")
@click.option("--head", metavar="B", help="Where that change ends.  [default: the work tree]")
@click.option("--commit-messages", is_flag=True, help="Check the message of each commit in that change.")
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
    comments: bool,
    citing: tuple[str, ...],
    piped: str | None,
    at: str | None,
    base: str | None,
    head: str | None,
    commit_messages: bool,
) -> None:
    """Check what documents say of the code: lines, paths, names, quotes, figures and claims.

    A DOC is a file, a folder, or - for standard input. With none, every document in the repository is checked.

    \b
    Examples:
      forensics check
      forensics check --fix docs
      forensics check --citing src/pool.rs -v
      forensics check --since origin/main --format github
      forensics check --base main...HEAD - < description.md
    """
    is_fixing = fix or unsafe or dry_run or retarget
    if explain and (is_fixing or documents or policy.update):
        raise click.UsageError("--explain takes no other document, and writes nothing")
    if policy.update and (dry_run or retarget or citing or piped):
        raise click.UsageError("--write-baseline does not go with --diff, --retarget, --citing or --stdin-filename")
    if dry_run and any(target.format_name != "text" for target in delivery.targets):
        raise click.UsageError("--diff prints a patch and no other format; without it, sarif and rdjson hold the fixes")
    if piped and is_fixing and not dry_run:
        raise click.UsageError("unsaved text cannot be fixed in place; --diff prints its fixes")
    workspace = session.workspace
    if citing:
        # A shell expands `--citing *` to many arguments, and documents are cited too.
        citing += tuple(name for name in documents if name != "-")
        documents = tuple(name for name in documents if name == "-")
    cited = tuple(map(workspace.relative, citing))
    if piped:
        session = session.refreshed({workspace.relative(workspace.named(piped)): read_stdin(limits.DOCUMENT_BYTES)})
        documents = (piped, *(name for name in documents if name != "-"))
    request = Request(
        documents, piped_document(documents), at, base, head, commit_messages, citing=cited, comments=comments
    )
    if explain:
        from forensics.cli.explain import show_reasoning

        show_reasoning(session, request, policy, delivery, explain)
    if is_fixing:
        from forensics.cli.fix import Fixing, apply_fixes

        apply_fixes(session, request, policy, delivery, Fixing(unsafe, dry_run, retarget))
    with progress_line() as progress:
        review = check(session, request, policy, progress)
    deliver(review, delivery)
