"""Spreading a job over the cores, with its results in the order of its items."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from kotolex.resources.collector import collector_paused
from kotolex.resources.progress import progress_bar

State = TypeVar("State")
Item = TypeVar("Item")
Result = TypeVar("Result")
_BATCHES_WORTH_WORKERS = 4


def in_batches(
    work: Callable[[State, Sequence[Item]], Result],
    state: State,
    items: Sequence[Item],
    size: int,
    jobs: int | None = 1,
    progress: str | None = None,
) -> Iterator[Result]:
    """Yield ``work(state, batch)`` for each batch. Every worker gets its own copy of ``state``.

    ``progress`` is the label of a bar, if one is wanted.
    """
    from kotolex.resources.workers import Workers, job_count

    starts = range(0, len(items), size)
    jobs = job_count(jobs)
    if len(starts) < _BATCHES_WORTH_WORKERS:
        jobs = 1
    with (
        Workers(jobs, state) as workers,
        progress_bar(progress or "", len(items), "", bool(progress)) as advance,
    ):
        batches = (items[start : start + size] for start in starts)
        results = workers.map_with_state(partial(_uninterrupted, work), batches)
        for start, result in zip(starts, results, strict=True):
            yield result
            advance(min(size, len(items) - start))


def _uninterrupted(
    work: Callable[[State, Sequence[Item]], Result], state: State, batch: Sequence[Item]
) -> Result:
    with collector_paused():
        return work(state, batch)
