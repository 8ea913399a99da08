"""Timing calls and whole commands."""

import gc
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress

import psutil
from scipy.stats import binomtest

KOTOLEX = [sys.executable, "-m", "kotolex"]


def seconds(function, *arguments):
    gc.freeze()  # the benchmark's own data is not the function's to collect
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def consume(results):
    deque(results, maxlen=0)


def rate(function, items):
    """Return items a second for a function that takes each item's fields."""
    return len(items) / seconds(lambda: [function(*item) and None for item in items])


def command_seconds(*command, runs=3):
    """Return the median time of a whole process."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
    return sorted(seconds(lambda: subprocess.run(command, **quiet)) for _ in range(runs))[runs // 2]


def seconds_and_megabytes(*command, interval=0.1):
    """Memory is the peak over all the command's processes, counting a shared page once (PSS)."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            peak = max(
                peak, sum(p.memory_full_info().pss for p in [process, *process.children(True)])
            )
        with suppress(psutil.TimeoutExpired):
            if process.wait(interval):
                raise SystemExit(f"failed: {command}")
            return time.perf_counter() - start, peak / 2**20


def row(*cells):
    text = [
        f"{cell:,.0f}"
        if isinstance(cell, float) and cell >= 100
        else f"{cell:.3g}"
        if isinstance(cell, float)
        else str(cell)
        for cell in cells
    ]
    print("| " + " | ".join(text) + " |", flush=True)


def share(name, outcomes):
    outcomes = list(map(bool, outcomes))
    low, high = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    row(
        name,
        f"{sum(outcomes) / len(outcomes):.1%}",
        f"{sum(outcomes):,} of {len(outcomes):,}",
        f"{low:.1%} to {high:.1%}",
    )
