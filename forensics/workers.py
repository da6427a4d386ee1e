"""Runs a pure function on several cores. Parsing holds the interpreter's lock, so threads would not."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from forensics.errors import ForensicsError

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_WORKERS = 8
_BATCHES_PER_WORKER = 16
# A forked worker finds its work here, so that only numbers and results are pickled.
_work: tuple[Callable[[Any], Any], Sequence[Any]]


def spread(function: Callable[[Job], Result], jobs: Sequence[Job], batch: int | None = None) -> Iterator[Result]:
    """`function` of each job, in order. It stays in this process where forking is unsafe or gains nothing.

    `batch` is how many jobs a worker takes at a time.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    workers = min(cores, len(jobs), _MOST_WORKERS)
    if workers < 2 or threading.active_count() > 1:
        yield from map(function, jobs)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    if multiprocessing.parent_process():
        yield from map(function, jobs)
        return
    batch = batch or 1 + len(jobs) // (workers * _BATCHES_PER_WORKER)
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, fork, initializer=_receive, initargs=(function, jobs)) as pool:
        try:
            yield from pool.map(_run, range(len(jobs)), chunksize=batch)
        except BrokenExecutor as error:
            raise ForensicsError("a worker process was killed", "the usual cause is too little memory") from error


def _receive(function: Callable[[Any], Any], jobs: Sequence[Any]) -> None:
    global _work
    _work = (function, jobs)
    # Collecting would touch, and so copy, every page that the worker inherited.
    gc.freeze()
    # Ctrl-C reaches the workers too, and only their parent should answer it.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """If it is killed, a worker would wait for ever, and so would whoever reads the command's output."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(index: int) -> Any:
    function, jobs = _work
    return function(jobs[index])
