"""Runs one job over many items on every core, with results in order."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

Result = TypeVar("Result")
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_job: Callable[[int], Any]


def run(job: Callable[[int], Result], count: int, is_worth_it: bool) -> Iterator[Result]:
    """`job(0)` to `job(count - 1)`. A forked worker inherits the job; a spawned one, as on macOS, unpickles it."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, count, 8)
    if workers < 2 or not is_worth_it:
        yield from map(job, range(count))
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context(START_METHOD)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (job,))
    try:
        yield from pool.map(_work, range(count), chunksize=max(1, min(32, count // (workers * 16))))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(job: Callable[[int], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(index: int) -> Any:
    return _job(index)
