"""Runs a pure function on several cores. Parsing holds the interpreter's lock, so threads would not."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_WORKERS = 8
_BATCHES_PER_WORKER = 16
# A forked worker finds its work here, so that only numbers and results are pickled.
_work: tuple[Callable[[Any], Any], Sequence[Any]]


def spread(function: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """`function` of each job, in order. It stays in this process where forking is unsafe or gains nothing."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    workers = min(cores, len(jobs), _MOST_WORKERS)
    if workers < 2 or threading.active_count() > 1:
        return [function(job) for job in jobs]
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    if multiprocessing.parent_process():
        return [function(job) for job in jobs]
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, fork, initializer=_receive, initargs=(function, jobs)) as pool:
        return list(pool.map(_run, range(len(jobs)), chunksize=1 + len(jobs) // (workers * _BATCHES_PER_WORKER)))


def _receive(function: Callable[[Any], Any], jobs: Sequence[Any]) -> None:
    global _work
    _work = (function, jobs)
    # Collecting would touch, and so copy, every page that the worker inherited.
    gc.freeze()


def _run(index: int) -> Any:
    function, jobs = _work
    return function(jobs[index])
