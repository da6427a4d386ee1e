"""Finds the buffer hazards in a snapshot's kernels, one operator at a time."""

import gc
import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, as_completed, wait
from dataclasses import dataclass
from itertools import starmap

from forensics.errors import ForensicsError
from forensics.findings import Finding, Location
from forensics.kernels.examine import examine
from forensics.kernels.operators import Operator, Operators, is_kernel, operator_folder
from forensics.kernels.tally import Rank
from forensics.snapshots.base import Snapshot

# Called with how many operators are done, and how many there are.
Progress = Callable[[int, int], None]
_Job = tuple[Operator, frozenset[str], bool]
_Found = list[tuple[Rank, Finding]]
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
    results: dict[int, _Found] = {}
    for number, found in _results(jobs, len(folders)):
        results[number] = found
        if progress:
            progress(len(results), len(folders))
    # A header that several operators share is judged by each of them.
    gravest: dict[Location, tuple[Rank, Finding]] = {}
    for rank, finding in (pair for number in sorted(results) for pair in results[number]):
        if finding.at not in gravest or rank > gravest[finding.at][0]:
            gravest[finding.at] = (rank, finding)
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


def _examine(number: int, job: _Job) -> tuple[int, _Found]:
    return number, examine(*job)


def _results(jobs: Iterable[_Job], count: int) -> Iterator[tuple[int, _Found]]:
    """Each job's number and findings, as it finishes. Only a few operators are in memory at a time."""
    workers = min(os.cpu_count() or 1, _MOST_PROCESSES)
    if count < _FEWEST_FOR_PROCESSES or workers < 2 or "fork" not in multiprocessing.get_all_start_methods():
        yield from starmap(_examine, enumerate(jobs))
        return
    # Forking spares a script that calls us from being imported again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _tune_collector) as pool:
        waiting: set[Future[tuple[int, _Found]]] = set()
        for number, job in enumerate(jobs):
            waiting.add(pool.submit(_examine, number, job))
            if len(waiting) > 4 * workers:
                done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        yield from (future.result() for future in as_completed(waiting))


def _tune_collector() -> None:
    """The interpreter makes many small objects that live until the operator is done."""
    gc.freeze()
    gc.set_threshold(100_000, 5, 5)
