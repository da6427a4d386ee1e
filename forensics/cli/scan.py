import re
import unicodedata

import click

from forensics.cli.progress import progress_line
from forensics.cli.reviews import Delivery, deliver, review_options
from forensics.errors import ForensicsError
from forensics.review.policy import Policy
from forensics.review.scanning import scan
from forensics.session import Session

_ASSUMPTION = re.compile(r"([A-Za-z_]\w*) ?= ?([0-9]{1,19})")


@click.command("scan")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path())
@click.option("--at", metavar="REV", help="Scan this snapshot, not the work tree.")
@click.option("--assume", multiple=True, metavar="NAME=VALUE,...", help="Give values to fields of the tiling data.")
@review_options
def command(
    session: Session,
    policy: Policy,
    delivery: Delivery,
    paths: tuple[str, ...],
    at: str | None,
    assume: tuple[str, ...],
) -> None:
    """Find races, overruns and other hazards in AscendC kernels, with no compiler or SDK.

    A PATH is a file or a folder. With none, every kernel is scanned.

    \b
    Examples:
      forensics scan --at d0906c3e
      forensics scan optim/apply_adam_v2 --since origin/main
      forensics scan op_kernel --assume rows=3,tile=8192
    """
    assumed = _parse(assume)
    with progress_line() as progress:
        review = scan(session, paths, at, policy, progress, assumed)
    deliver(review, delivery)


def _parse(typed: tuple[str, ...]) -> dict[str, int]:
    assumed: dict[str, int] = {}
    for item in (item.strip() for each in typed for item in unicodedata.normalize("NFKC", each).split(",")):
        if not (match := _ASSUMPTION.fullmatch(item)):
            raise ForensicsError(
                f"--assume {item[:60]} is not a name and a whole number", "write it as rows=3,tile=8192"
            )
        if assumed.setdefault(match[1], int(match[2])) != int(match[2]):
            raise ForensicsError(f"--assume gives {match[1]} two values")
    return assumed
