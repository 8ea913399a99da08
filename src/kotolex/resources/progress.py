"""Progress bars on stderr."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def progress_bar(
    label: str, total: int | None, unit: str, shown: bool
) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances the bar. A log file gets a line now and then instead."""
    if not shown:
        yield lambda _: None
        return
    from tqdm import tqdm

    terminal = sys.stderr.isatty()
    with tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        leave=False,
        delay=0 if terminal else 30,
        mininterval=0.2 if terminal else 30,
        maxinterval=60,
    ) as bar:
        yield bar.update


def tracked(
    items: Iterable[T], label: str, total: int | None, unit: str, shown: bool
) -> Iterator[T]:
    with progress_bar(label, total, unit, shown and total != 0) as advance:
        for item in items:
            yield item
            advance(1)
