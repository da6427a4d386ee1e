"""check --fix, --unsafe-fixes, --diff and --retarget."""

from typing import NamedTuple, NoReturn

from forensics.cli.output import emit, terminal
from forensics.cli.progress import progress_line
from forensics.cli.reviews import Delivery, deliver, finish
from forensics.render.text.fix_preview import fix_preview
from forensics.results import Review
from forensics.review.baseline import baseline_path
from forensics.review.checking import Request, check
from forensics.review.fixes import Plan, plan_fixes, write_fixes
from forensics.review.policy import Policy
from forensics.review.retargeting import retarget
from forensics.session import Session


class Fixing(NamedTuple):
    unsafe: bool
    dry_run: bool
    retarget: tuple[str, str] | None


def apply_fixes(session: Session, request: Request, policy: Policy, delivery: Delivery, how: Fixing) -> NoReturn:
    """Write the fixes, then deliver what is still amiss."""

    def survey(session: Session, update: Policy | None = None) -> Review:
        with progress_line() as progress:
            if how.retarget:
                return retarget(session, request, policy, *how.retarget)
            return check(session, request, update or policy._replace(update=None), progress)

    plan = plan_fixes(session, survey, how.unsafe, only_new=bool(policy.since))
    if how.dry_run:
        _preview(plan, delivery)
    write_fixes(session.workspace, plan.documents)
    review = plan.after
    if policy.update or (plan.documents and baseline_path(session.workspace, policy).exists()):
        review = survey(session.refreshed(), policy._replace(update=policy.update or "prune"))
    deliver(review, delivery, _notices("Fixed", plan))


def _preview(plan: Plan, delivery: Delivery) -> NoReturn:
    file = delivery.targets[-1].file
    screen = terminal(delivery.color, file)
    emit("".join(fix_preview(each.path, each.before, each.after, screen) for each in plan.documents), file)
    finish(plan.before, _notices("Would fix", plan), max(plan.before.exit_code, bool(plan.documents)))


def _notices(verb: str, plan: Plan) -> list[str]:
    fixes, documents = sum(each.fixes for each in plan.documents), len(plan.documents)
    done = f"{verb} {fixes:,} statement{'s' * (fixes != 1)} in {documents:,} document{'s' * (documents != 1)}."
    withheld = f"Left {plan.withheld:,} unfixed, since the run would then fail where it passes now."
    return [done, withheld] if plan.withheld else [done]
