"""Finds the buffer hazards in a snapshot's kernels, one operator at a time."""

import gc
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from forensics import limits
from forensics.ascendc.operators import Operators, is_kernel, operator_folder
from forensics.errors import ForensicsError
from forensics.findings import Finding, Location, Problem
from forensics.rules.kernels.examine import examine
from forensics.rules.kernels.tally import Rank
from forensics.snapshots.base import Snapshot
from forensics.text import require_source
from forensics.workers import spread

# Called with how many operators are done, and how many there are.
Progress = Callable[[int, int], None]
_Found = tuple[list[tuple[Rank, Finding]], list[Problem]]
# Bytes of source, apart from the largest operator, that pay for starting workers.
_WORTH_SPREADING = 50_000
# The collector cannot see how large a parse tree is, and would keep dead ones. So each worker runs it whenever all
# together have got through this much more source, which bounds what they keep however many they are.
# A scan that would soon be over is spared it.
_WORTH_COLLECTING = 8_000_000


class ScanResult(NamedTuple):
    # The kernel files that were scanned.
    paths: tuple[str, ...]
    # One for each instruction, in order of place.
    findings: tuple[Finding, ...]
    # The kernel files that could not be read.
    problems: tuple[Problem, ...]


def scan(
    snapshot: Snapshot, paths: Sequence[str] = (), progress: Progress | None = None, *, detailed: bool = True
) -> ScanResult:
    """`paths` are files or folders, from the root; none means all. The rest of their operators is read as context."""
    kernels = [path for path in _files_under(snapshot, paths) if is_kernel(snapshot, path)]
    problems = {path: problem for path in kernels if (problem := _unreadable(snapshot, path))}
    kernels = [path for path in kernels if path not in problems]
    wanted = frozenset(kernels)
    operators = Operators(snapshot)
    sizes: Counter[str] = Counter()
    for path in kernels:
        sizes[operator_folder(path)] += len(snapshot.read(path))

    ordered = _in_working_order(sizes)
    reached = dict(zip(ordered, accumulate(sizes[folder] for folder in ordered), strict=True))
    collected_at = 0

    def examine_folder(folder: str) -> _Found:
        nonlocal collected_at
        if reached[folder] - collected_at > _WORTH_COLLECTING and sizes.total() > 2 * _WORTH_COLLECTING:
            gc.collect()
            collected_at = reached[folder]
        operator = operators.load(folder)
        return examine(operator, wanted.intersection(operator.contents), detailed)

    is_large = sizes.total() - max(sizes.values(), default=0) > _WORTH_SPREADING
    results: dict[str, _Found] = {}
    found = spread(examine_folder, ordered, sizes.__getitem__) if is_large else map(examine_folder, ordered)
    for folder, findings in zip(ordered, found, strict=True):
        results[folder] = findings
        if progress:
            progress(len(results), len(ordered))
    # A header that several operators share is judged by each of them.
    gravest: dict[Location, tuple[Rank, Finding]] = {}
    for rank, finding in (pair for folder in sizes for pair in results[folder][0]):
        if finding.at not in gravest or rank > gravest[finding.at][0]:
            gravest[finding.at] = (rank, finding)
    unread = (*problems.values(), *(problem for folder in sizes for problem in results[folder][1]))
    return ScanResult(tuple(kernels), tuple(gravest[at][1] for at in sorted(gravest)), unread)


def _unreadable(snapshot: Snapshot, path: str) -> Problem | None:
    try:
        limits.require_within(len(content := snapshot.read(path)), limits.PARSED_SOURCE_BYTES, f"bytes in {path}")
        require_source(content, path)
    except ForensicsError as error:
        return Problem.of(path, error)
    return None


def _in_working_order(sizes: Counter[str]) -> list[str]:
    """The very large first and the small last, so that no core is left with a long one at the end.

    Otherwise neighbours stay together, since they share headers.
    """
    total = sizes.total()
    return sorted(sizes, key=lambda folder: (-(32 * sizes[folder] // total), sizes[folder] * len(sizes) < total))


def _files_under(snapshot: Snapshot, paths: Sequence[str]) -> list[str]:
    chosen: dict[str, None] = {}
    for path in paths or [""]:
        prefix = path.rstrip("/") + "/" if path.strip("./") else ""
        found = [path] if path in snapshot.files else [name for name in snapshot.files if name.startswith(prefix)]
        if prefix and not found:
            raise ForensicsError(f"{snapshot.name} has no file or folder {path}")
        chosen |= dict.fromkeys(found)
    return sorted(chosen)
