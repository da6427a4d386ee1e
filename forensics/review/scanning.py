"""`scan`: the hazards in a tree's kernels."""

from collections.abc import Sequence

from forensics.changes.sides import paths_in
from forensics.errors import ForensicsError
from forensics.results import Review
from forensics.review.gaps import left_out
from forensics.review.gating import Examination, conclude
from forensics.review.outcomes import Outcomes, Progress, silent
from forensics.review.policy import Policy
from forensics.review.provenance import lasting_name, provenance
from forensics.rules.kernels.scan import scan as scan_kernels
from forensics.rules.registry import KERNEL_RULES, SETTABLE
from forensics.session import Session

_WHAT_A_KERNEL_IS = "a kernel is a C++ file that names __aicore__ or LocalTensor"


def scan(session: Session, typed: Sequence[str], at: str | None, policy: Policy, progress: Progress = silent) -> Review:
    workspace, detailed = session.workspace, session.detailed
    workspace.settings.require_rules(SETTABLE)
    tree = workspace.open(at) if at else workspace.tree
    paths = paths_in(workspace, typed, tree)
    result = scan_kernels(
        session.reviewing(tree), paths, lambda done, count: progress(f"scanning operator {done:,} of {count:,}")
    )
    if not result.paths and not result.problems:
        raise ForensicsError(f"{tree.name} has no AscendC kernel" + " there" * bool(paths), _WHAT_A_KERNEL_IS)
    words = ["scan", *(path or "." for path in paths), *(["--at", lasting_name(workspace, tree)] if at else [])]
    origin = provenance(workspace, words + policy.words(workspace), [tree], detailed)
    outcomes = Outcomes(
        list(result.paths), list(result.findings), [*left_out([tree]), *result.remarks], list(result.problems)
    )
    return conclude(
        session.reviewing(tree),
        Examination("scan", outcomes, _replay, origin, complete=() if paths else KERNEL_RULES),
        policy,
    )


def _replay(earlier: Session, paths: Sequence[str]) -> Outcomes:
    return Outcomes(findings=list(scan_kernels(earlier, paths).findings))
