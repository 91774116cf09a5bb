"""Runs one job over many items on every core, with results in order."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_MOST_WORKERS = 8
_LARGEST_BATCH = 40
_FEWEST_BATCHES = 32
_job: Callable[[Any], Any]
"""In a worker: the job, which is sent once rather than with each item."""


def batches(count: int) -> list[slice]:
    """Slices of a list of that length: enough to keep all workers busy to the end, and each small enough to hold."""
    size = max(1, min(_LARGEST_BATCH, count // _FEWEST_BATCHES))
    return [slice(start, start + size) for start in range(0, count, size)]


def run(job: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """A forked worker inherits the job. A spawned one, as on macOS and Windows, unpickles it."""
    workers = min(_cores(), len(items), _MOST_WORKERS)
    if workers < 2:
        yield from map(job, items)
        return
    # Imported late, so that a small catalog does not pay for them.
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # What exists now is shared with forked workers for as long as no collection touches it.
    gc.freeze()
    pool = ProcessPoolExecutor(
        max_workers=workers,
        mp_context=multiprocessing.get_context(START_METHOD),
        initializer=_start_worker,
        initargs=(job, gc.get_threshold(), sys.getrecursionlimit()),
    )
    try:
        yield from pool.map(_work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start_worker(job: Callable[[Any], Any], gc_threshold: tuple[int, int, int], recursion_limit: int) -> None:
    global _job
    _job = job
    gc.set_threshold(*gc_threshold)
    sys.setrecursionlimit(recursion_limit)
    # Ctrl-C reaches every process of the group; the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot shut its workers down."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(item: Any) -> Any:
    return _job(item)
