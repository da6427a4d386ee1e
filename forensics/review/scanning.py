"""`scan`: the hazards in a tree's kernels."""

from collections.abc import Mapping, Sequence
from functools import partial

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


def scan(
    session: Session,
    typed: Sequence[str],
    at: str | None,
    policy: Policy,
    progress: Progress = silent,
    assumed: Mapping[str, int] | None = None,
) -> Review:
    workspace, detailed = session.workspace, session.detailed
    workspace.settings.require_rules(SETTABLE)
    tree = workspace.open(at) if at else workspace.tree
    paths = paths_in(workspace, typed, tree)
    result = scan_kernels(
        session.reviewing(tree),
        paths,
        lambda done, count: progress(f"scanning operator {done:,} of {count:,}"),
        assumed,
    )
    if not result.paths and not result.problems:
        raise ForensicsError(f"{tree.name} has no AscendC kernel" + " there" * bool(paths), _WHAT_A_KERNEL_IS)
    words = ["scan", *(path or "." for path in paths), *(["--at", lasting_name(workspace, tree)] if at else [])]
    words += ["--assume", ",".join(f"{name}={value}" for name, value in assumed.items())] if assumed else []
    origin = provenance(workspace, words + policy.words(workspace), [tree], detailed)
    outcomes = Outcomes(
        list(result.paths), list(result.findings), [*left_out([tree]), *result.remarks], list(result.problems)
    )
    return conclude(
        session.reviewing(tree),
        Examination(
            "scan", outcomes, partial(_replay, assumed), origin, complete=() if paths or assumed else KERNEL_RULES
        ),
        policy,
    )


def _replay(assumed: Mapping[str, int] | None, earlier: Session, paths: Sequence[str]) -> Outcomes:
    return Outcomes(findings=list(scan_kernels(earlier, paths, assumed=assumed).findings))
