"""Says what a checkout lacked of the evidence. A run that could not look does not pass."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from forensics.errors import Gap
from forensics.findings import Finding, Problem, Remark, Verdict
from forensics.messages import say
from forensics.rules.statements import listed
from forensics.snapshots.base import Snapshot
from forensics.snapshots.git import FETCH_HINT
from forensics.snapshots.ignored import UnignoredFolder


def unfetched(findings: Iterable[Finding]) -> Iterator[Problem]:
    """The files with statements that are left open only because a partial clone did not fetch their evidence."""
    counts = Counter(each.at.path for each in findings if each.gap is Gap.OBJECT and each.verdict is Verdict.UNVERIFIED)
    for path, count in counts.items():
        statements = f"{count:,} statement{'s' * (count != 1)}"
        yield Problem(path, f"{path}: this clone lacks files that would decide {statements}", FETCH_HINT, Gap.OBJECT)


def gap_remarks(findings: Iterable[Finding]) -> Iterator[Remark]:
    counts: dict[tuple[str, Gap], Counter[str]] = defaultdict(Counter)
    for finding in findings:
        if finding.gap:
            counts[finding.rule, finding.gap][finding.at.path] += 1
    for (rule, gap), paths in counts.items():
        items = (say("{path}: {count:statement|statements}", path=path, count=count) for path, count in paths.items())
        yield Remark(rule, _message(gap, paths.total()), items=tuple(items))


def left_out(snapshots: Iterable[Snapshot]) -> Iterator[Remark]:
    for snapshot in snapshots:
        if isinstance(snapshot, UnignoredFolder) and snapshot.left_out:
            message = say("git ignores these files of {name}, so they were left out", name=snapshot.name)
            yield Remark("snapshot", message, items=listed(list(snapshot.left_out)))


def _message(gap: Gap, count: int) -> str:
    if gap is Gap.COMMITS:
        return say(
            "this shallow clone cannot date {count:statement|statements}, so history decided none of them; "
            "run git fetch --unshallow, or check out with fetch-depth: 0",
            count=count,
        )
    if gap is Gap.OBJECT:
        return say("this clone lacks files behind {count:statement|statements}; clone it without --filter", count=count)
    if gap is Gap.LFS:
        return say("Git LFS holds the files behind {count:statement|statements}; run git lfs pull", count=count)
    if gap is Gap.SUBMODULE:
        return say(
            "a submodule holds the files behind {count:statement|statements}; run git submodule update --init",
            count=count,
        )
    return say("the files behind {count:statement|statements} hold conflict markers; finish the merge", count=count)
