"""`scan`: the hazards in a tree's kernels."""

from collections.abc import Sequence

from forensics.changes.sides import paths_in
from forensics.findings import Finding
from forensics.results import Review
from forensics.review.gating import Examination, Policy, conclude
from forensics.review.outcomes import Outcomes, Progress, silent
from forensics.review.provenance import lasting_name, provenance
from forensics.rules.kernels.scan import scan as scan_kernels
from forensics.snapshots.base import Snapshot
from forensics.workspace import Workspace


def scan(
    workspace: Workspace,
    typed: Sequence[str],
    at: str | None,
    policy: Policy,
    detailed: bool = False,
    progress: Progress = silent,
) -> Review:
    tree = workspace.open(at) if at else workspace.tree
    paths = paths_in(workspace, typed, tree)
    result = scan_kernels(
        tree, paths, lambda done, count: progress(f"scanning operator {done:,} of {count:,}"), detailed=detailed
    )
    words = ["scan", *(path or "." for path in paths), *(["--at", lasting_name(workspace, tree)] if at else [])]
    origin = provenance(workspace, words + policy.words(workspace), [tree], detailed)
    outcomes = Outcomes(list(result.paths), list(result.findings))
    return conclude(workspace, Examination("scan", outcomes, tree, _replay, origin), policy)


def _replay(earlier: Snapshot, paths: Sequence[str]) -> Sequence[Finding]:
    return scan_kernels(earlier, paths, detailed=False).findings
