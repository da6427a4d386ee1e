"""Finds the buffer hazards in a snapshot's kernels, one operator at a time."""

import gc
import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass

from forensics.errors import ForensicsError
from forensics.findings import Finding, Location
from forensics.kernels.examine import examine
from forensics.kernels.operators import Operator, Operators, is_kernel, operator_folder
from forensics.kernels.tally import Rank
from forensics.snapshots.base import Snapshot

# Called with how many operators are done, and how many there are.
Progress = Callable[[int, int], None]
_Job = tuple[Operator, frozenset[str], bool]
_FEWEST_FOR_PROCESSES = 8
_MOST_PROCESSES = 4


@dataclass(frozen=True)
class ScanResult:
    # The kernel files that were scanned.
    paths: tuple[str, ...]
    # One for each instruction, in order of place.
    findings: tuple[Finding, ...]


def scan(
    snapshot: Snapshot, paths: Sequence[str] = (), progress: Progress | None = None, *, detailed: bool = True
) -> ScanResult:
    """`paths` are files or folders, from the root; none means all. The rest of their operators is read as context."""
    kernels = [path for path in files_under(snapshot, paths) if is_kernel(snapshot, path)]
    wanted = frozenset(kernels)
    folders = list(dict.fromkeys(map(operator_folder, kernels)))
    loaded = map(Operators(snapshot).load, folders)
    jobs = ((operator, wanted.intersection(operator.contents), detailed) for operator in loaded)
    # A header that several operators share is judged by each of them.
    gravest: dict[Location, tuple[Rank, Finding]] = {}
    for done, found in enumerate(_results(jobs, len(folders)), 1):
        for rank, finding in found:
            if finding.at not in gravest or rank > gravest[finding.at][0]:
                gravest[finding.at] = (rank, finding)
        if progress:
            progress(done, len(folders))
    return ScanResult(tuple(kernels), tuple(gravest[at][1] for at in sorted(gravest)))


def files_under(snapshot: Snapshot, paths: Sequence[str]) -> list[str]:
    chosen: dict[str, None] = {}
    for path in paths or [""]:
        prefix = path.rstrip("/") + "/" if path.strip("./") else ""
        found = [path] if path in snapshot.files else [name for name in snapshot.files if name.startswith(prefix)]
        if prefix and not found:
            raise ForensicsError(f"{snapshot.name} has no file or folder {path}")
        chosen |= dict.fromkeys(found)
    return sorted(chosen)


def _examine(job: _Job) -> list[tuple[Rank, Finding]]:
    return examine(*job)


def _results(jobs: Iterable[_Job], count: int) -> Iterator[list[tuple[Rank, Finding]]]:
    workers = min(os.cpu_count() or 1, _MOST_PROCESSES)
    if count < _FEWEST_FOR_PROCESSES or workers < 2 or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(_examine, jobs)
        return
    # Forking spares a script that calls us from being imported again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _tune_collector) as pool:
        waiting: deque[Future[list[tuple[Rank, Finding]]]] = deque()
        for job in jobs:
            waiting.append(pool.submit(_examine, job))
            if len(waiting) > 16 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _tune_collector() -> None:
    """The interpreter makes many small objects that live until the operator is done."""
    gc.freeze()
    gc.set_threshold(100_000, 5, 5)
