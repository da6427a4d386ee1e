import click

from forensics.cli.progress import progress_line
from forensics.cli.reviews import Delivery, deliver, review_options
from forensics.review.policy import Policy
from forensics.review.scanning import scan
from forensics.session import Session


@click.command("scan")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path())
@click.option("--at", metavar="REV", help="Scan this snapshot, not the work tree.")
@review_options
def command(session: Session, policy: Policy, delivery: Delivery, paths: tuple[str, ...], at: str | None) -> None:
    """Find buffer hazards in AscendC kernels, with no compiler or SDK.

    A PATH is a file or a folder. With none, every kernel is scanned.

    \b
    Examples:
      forensics scan --at d0906c3e
      forensics scan optim/apply_adam_v2 --since origin/main
    """
    with progress_line() as progress:
        review = scan(session, paths, at, policy, progress)
    deliver(review, delivery)
