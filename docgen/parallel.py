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
_job: Callable[[Any], Any]


def run(job: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """A forked worker inherits the job. A spawned one, as on macOS and Windows, unpickles it."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(items), _MOST_WORKERS)
    if workers < 2:
        yield from map(job, items)
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # What exists now is shared with forked workers for as long as no collection touches it.
    gc.freeze()
    pool = ProcessPoolExecutor(
        workers,
        multiprocessing.get_context(START_METHOD),
        _start_worker,
        (job, gc.get_threshold(), sys.getrecursionlimit()),
    )
    try:
        yield from pool.map(_work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(job: Callable[[Any], Any], gc_threshold: tuple[int, int, int], recursion_limit: int) -> None:
    global _job
    _job = job
    gc.set_threshold(*gc_threshold)
    sys.setrecursionlimit(recursion_limit)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(item: Any) -> Any:
    return _job(item)
