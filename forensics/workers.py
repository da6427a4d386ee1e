"""Runs a pure function on several cores. Parsing holds the interpreter's lock, so threads would not."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from forensics.errors import ForensicsError

if TYPE_CHECKING:
    from concurrent.futures import Executor

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_WORKERS = 8
# Each batch costs a millisecond to hand over, and the last one may be left to one core.
_BATCHES_PER_WORKER = 40
# A forked worker finds its work here, so that only numbers and results are pickled.
_work: tuple[Callable[[Any], Any], Sequence[Any]]


def spread(
    function: Callable[[Job], Result], jobs: Sequence[Job], size: Callable[[Job], int] = lambda _: 1
) -> Iterator[Result]:
    """`function` of each job, in order. It stays in this process where forking is unsafe or gains nothing.

    Jobs of little `size` are handed to a worker together.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    workers = min(cores, len(jobs), _MOST_WORKERS)
    if workers < 2 or threading.active_count() > 1 or not (pool := _pool(workers, function, jobs)):
        yield from map(function, jobs)
        return
    from concurrent.futures import BrokenExecutor

    batches = _batches(list(map(size, jobs)), workers * _BATCHES_PER_WORKER)
    try:
        # `map` would cancel what is left from this thread, which makes the pool's own fail if a worker died too.
        pending = [pool.submit(_run, batch) for batch in batches][::-1]
        while pending:
            yield from pending.pop().result()
    except BrokenExecutor as error:
        raise ForensicsError("a worker process was killed", "the usual cause is too little memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _pool(workers: int, function: Callable[[Job], Result], jobs: Sequence[Job]) -> "Executor | None":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    if multiprocessing.parent_process():
        return None
    try:
        return ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _receive, (function, jobs))
    except (OSError, NotImplementedError):
        # Its queues need semaphores, which a sandbox with a read-only /dev/shm does not give.
        return None


def _batches(sizes: list[int], count: int) -> Iterator[slice]:
    """About `count` runs of jobs. A large job ends its run."""
    share, start, held = sum(sizes) / count, 0, 0
    for end, size in enumerate(sizes, 1):
        held += size
        if held >= share or end == len(sizes):
            yield slice(start, end)
            start, held = end, 0


def _receive(function: Callable[[Any], Any], jobs: Sequence[Any]) -> None:
    global _work
    _work = function, jobs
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


def _run(batch: slice) -> list[Any]:
    function, jobs = _work
    return list(map(function, jobs[batch]))
