"""An ordered process pool that cannot hang on a dead worker and leaves none behind.

The standard pools share one result pipe, so a worker killed in mid-write blocks its parent for
ever, and their workers outlive a killed parent. Here each worker has a pipe of its own.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from kotolex.resources.errors import KotolexError, UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")
_TASKS_AHEAD_PER_WORKER = 3
_LARGE_BLOCK_BYTES = 30 * 2**20
"""Just under the size past which glibc stops raising its threshold."""


def job_count(jobs: int | None) -> int:
    if jobs is None:
        return (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
    if not 1 <= jobs <= 512:
        raise UsageError(f"jobs must be between 1 and 512, not {jobs}")
    return jobs


class Workers:
    """Processes that live for one ``with`` block. With one job, the work stays in this process."""

    def __init__(self, jobs: int | None = None, state: object = None) -> None:
        self.jobs, self._state = job_count(jobs), state
        self._processes: list[multiprocessing.Process] = []
        self._pipes: list[Connection] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._couriers = ThreadPoolExecutor(self.jobs)

    def __enter__(self) -> Self:
        if self.jobs > 1:
            _keep_freed_memory()
        # Even a forked worker opens its own files, by way of a pickle.
        state = pickle.dumps(self._state) if self.jobs > 1 else b""
        for _ in range(self.jobs if self.jobs > 1 else 0):
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.Process(target=_serve, args=(theirs, state), daemon=True)
            process.start()
            theirs.close()
            self._processes.append(process)
            self._pipes.append(ours)
            self._idle.put(ours)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._couriers.shutdown(cancel_futures=True)
        for process, pipe in zip(self._processes, self._pipes, strict=True):
            process.join()
            pipe.close()
        self._processes, self._pipes = [], []

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield results in the order of the items, reading only a few items ahead."""
        return self.map_with_state(partial(_without_state, function), items)

    def map_with_state(
        self, function: Callable[[Any, Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        if not self._processes:
            yield from (function(self._state, item) for item in items)
            return
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(self._couriers.submit(self._call, function, item))
            if len(pending) >= self.jobs * _TASKS_AHEAD_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def _call(self, function: Callable[[Any, Any], Any], item: object) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send((function, item))
            succeeded, outcome = pipe.recv()
        except (EOFError, OSError):
            raise KotolexError(
                "a worker process died, perhaps for lack of memory; try fewer jobs. (On macOS, on "
                "Windows and from Python 3.14, a script must start workers under "
                '`if __name__ == "__main__":`.)'
            ) from None
        finally:
            self._idle.put(pipe)
        if not succeeded:
            raise outcome
        return outcome


def _without_state(function: Callable[[Item], Result], _: object, item: Item) -> Result:
    return function(item)


def _serve(pipe: Connection, pickled_state: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides how to stop
    _keep_freed_memory()
    gc.freeze()  # to scan what it shares with its parent would make a copy of it
    # Tasks make millions of tuples and few cycles, so collections mostly cost time.
    gc.set_threshold(500_000, 20, 100)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    state = cache(partial(pickle.loads, pickled_state))  # so that a failure goes to the parent
    try:
        while True:
            function, item = pipe.recv()
            try:
                outcome = True, function(state(), item)
            except Exception as error:
                outcome = False, error
            pipe.send(outcome)
    except (EOFError, OSError):
        return


def _keep_freed_memory() -> None:
    """After freeing one large block, glibc keeps smaller ones for reuse.

    Otherwise each piece's buffers go back to the kernel and fault in again, which costs over half
    as much as decoding them.
    """
    block = bytes(_LARGE_BLOCK_BYTES)
    del block


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
