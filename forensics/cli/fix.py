"""check --fix, --unsafe-fixes, --diff and --retarget."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from forensics.cli.output import emit, terminal
from forensics.cli.progress import progress_line
from forensics.cli.reviews import Delivery, deliver, finish
from forensics.render.text.fix_preview import fix_preview
from forensics.results import Review
from forensics.review.checking import Request, check
from forensics.review.fixes import FixedDocument, plan_repairs, write_repairs
from forensics.review.gating import Policy
from forensics.review.retargeting import retarget
from forensics.workspace import Workspace


@dataclass(frozen=True)
class Mending:
    unsafe: bool
    dry_run: bool
    retarget: tuple[str, str] | None


def mend(workspace: Workspace, request: Request, policy: Policy, delivery: Delivery, how: Mending) -> NoReturn:
    """Write the fixes, then deliver what is still amiss."""

    def survey(place: Workspace, gate: Policy) -> Review:
        with progress_line() as progress:
            if how.retarget:
                return retarget(place, request, gate, *how.retarget)
            return check(place, request, gate, progress)

    review = survey(workspace, policy._replace(update=None))
    repairs = plan_repairs(workspace, review.findings, how.unsafe)
    if how.dry_run:
        _preview(review, repairs, delivery)
    write_repairs(workspace, repairs)
    if repairs or policy.update:
        # A new workspace, because the old one remembers the files as they were.
        workspace = Workspace(workspace.start, workspace.store)
        review = survey(workspace, policy._replace(update=policy.update or "prune"))
    deliver(review, delivery, [f"Fixed {_tally(repairs)}."])


def _preview(review: Review, repairs: Sequence[FixedDocument], delivery: Delivery) -> NoReturn:
    file = delivery.targets[-1].file
    screen = terminal(delivery.color, file)
    emit("".join(fix_preview(repair.path, repair.before, repair.after, screen) for repair in repairs), file)
    finish(review, [f"Would fix {_tally(repairs)}."], max(review.exit_code, bool(repairs)))


def _tally(repairs: Sequence[FixedDocument]) -> str:
    fixes = sum(repair.fixes for repair in repairs)
    return f"{fixes:,} anchor{'s' * (fixes != 1)} in {len(repairs):,} document{'s' * (len(repairs) != 1)}"
