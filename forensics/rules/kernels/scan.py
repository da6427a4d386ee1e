"""Finds the buffer hazards in a snapshot's kernels, one operator at a time."""

import gc
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from forensics import limits
from forensics.ascendc.operators import Operators, kernels_tiled_by
from forensics.ascendc.tracing import Reach, Trace
from forensics.errors import ForensicsError
from forensics.findings import Finding, Location, Outcome, Problem, Remark
from forensics.rules.kernels.step_result import ALERTS, GRAVITY
from forensics.rules.registry import KERNEL_RULES, Rule, load
from forensics.session import Session
from forensics.text import require_source
from forensics.workers import spread

# Called with how many operators are done, and how many there are.
Progress = Callable[[int, int], None]
_Found = list[tuple[Reach, Outcome]]
# Bytes of source, apart from the largest operator, that pay for starting workers.
_WORTH_SPREADING = 50_000
# The collector cannot see how large a parse tree is, and would keep dead ones. So each worker runs it whenever all
# together have got through this much more source, which bounds what they keep however many they are.
# A scan that would soon be over is spared it.
_WORTH_COLLECTING = 8_000_000


class ScanResult(NamedTuple):
    # The kernel files that were scanned.
    paths: tuple[str, ...]
    # In order of place.
    findings: tuple[Finding, ...]
    # The kernel files that could not be read.
    problems: tuple[Problem, ...]
    remarks: tuple[Remark, ...]


def scan(
    session: Session,
    paths: Sequence[str] = (),
    progress: Progress | None = None,
    assumed: Mapping[str, int] | None = None,
) -> ScanResult:
    """`paths` are files or folders, from the root; none means all. The rest of their operators is read as context."""
    operators = Operators(session.source)
    chosen = operators.under(paths)
    problems = {path: problem for path in chosen if (problem := _unreadable(operators, path))}
    kernels = [path for path in chosen if path not in problems and operators.is_kernel(path)]
    sizes: Counter[str] = Counter()
    for path in kernels:
        sizes.update(dict.fromkeys(operators.folders_of(path), len(session.source.read(path))))
    for name in assumed or ():
        if not any(re.search(rf"\b{re.escape(name)}\b".encode(), session.source.read(path)) for path in kernels):
            raise ForensicsError(f"--assume names {name}, which none of these kernels has")
    rules = {name: load(name) for name in KERNEL_RULES}
    wanted = frozenset(kernels).union(
        path for path in chosen if kernels_tiled_by(path) in sizes and path not in problems
    )

    ordered = _in_working_order(sizes)
    reached = dict(zip(ordered, accumulate(sizes[folder] for folder in ordered), strict=True))
    collected_at = 0

    def examine_folder(folder: str) -> _Found:
        nonlocal collected_at
        if reached[folder] - collected_at > _WORTH_COLLECTING and sizes.total() > 2 * _WORTH_COLLECTING:
            gc.collect()
            collected_at = reached[folder]
        return _examine(Trace(operators, folder, wanted, assumed or {}), rules, session)

    is_large = sizes.total() - max(sizes.values(), default=0) > _WORTH_SPREADING
    results: dict[str, _Found] = {}
    found = spread(examine_folder, ordered, sizes.__getitem__) if is_large else map(examine_folder, ordered)
    for folder, findings in zip(ordered, found, strict=True):
        results[folder] = findings
        if progress:
            progress(len(results), len(ordered))
    outcomes = [pair for folder in sizes for pair in results[folder]]
    unread = (*problems.values(), *(each for _, each in outcomes if isinstance(each, Problem)))
    remarks = tuple(each for _, each in outcomes if isinstance(each, Remark))
    return ScanResult(tuple(kernels), _by_place(outcomes), unread, remarks)


def _examine(trace: Trace, rules: Mapping[str, Rule], session: Session) -> _Found:
    settings = [session.settings.for_path(path) for path in trace.own]
    chosen = [rule for name, rule in rules.items() if any(each.level(name) != "off" for each in settings)]
    outcomes = [outcome for rule in chosen for outcome in rule.check(trace, session)]
    for path in trace.own:
        if trace.program.file(path).is_too_deep:
            outcomes.append(Problem(path, f"{path} is nested too deeply to read", "split its longest expression"))
    reach = trace.reach_of_lines()
    return [
        (reach.get((each.at.path, each.at.line), Reach.NONE) if isinstance(each, Finding) else Reach.NONE, each)
        for each in outcomes
    ]


def _by_place(outcomes: _Found) -> tuple[Finding, ...]:
    """At each place, every rule that is broken there. If none is, the one verdict that is least sure.

    A header that several operators share is judged by each of them, and those that enter it count.
    """
    places: defaultdict[Location, list[tuple[Reach, Finding]]] = defaultdict(list)
    for reach, each in outcomes:
        if isinstance(each, Finding):
            places[each.at].append((reach, each))
    kept: list[Finding] = []
    for at in sorted(places):
        best = max(reach for reach, _ in places[at])
        found = sorted((each for reach, each in places[at] if reach == best), key=lambda each: -GRAVITY[each.verdict])
        broken: dict[str, Finding] = {}
        for finding in found:
            if finding.verdict in ALERTS:
                broken.setdefault(finding.rule, finding)
        kept += broken.values() or found[:1]
    return tuple(kept)


def _unreadable(operators: Operators, path: str) -> Problem | None:
    try:
        # It may be a kernel that Git LFS holds, which this refuses.
        content = operators.tree.read(path)
        if is_kernel := operators.is_kernel(path):
            limits.require_within(len(content), limits.PARSED_SOURCE_BYTES, f"bytes in {path}")
        if is_kernel or kernels_tiled_by(path):
            require_source(content, path, operators.tree.snapshot.is_unmerged)
    except ForensicsError as error:
        return Problem.of(path, error)
    return None


def _in_working_order(sizes: Counter[str]) -> list[str]:
    """The very large first and the small last, so that no core is left with a long one at the end.

    Otherwise neighbours stay together, since they share headers.
    """
    total = sizes.total()
    return sorted(sizes, key=lambda folder: (-(32 * sizes[folder] // total), sizes[folder] * len(sizes) < total))
