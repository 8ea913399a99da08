"""Kill builds at random moments, and check that nothing is lost or left running.

python benchmarks/kills.py SHARED WORK_FOLDER [COUNT]
"""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import psutil
from measuring import KOTOLEX, command_seconds, generated_dump


def contents(db):
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = ("redirects", "titles", "hyponyms", "aliases")
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def main(shared, work, count):
    db, rng, outcomes = work / "killed.db", random.Random(0), Counter()
    command = [*KOTOLEX, "build", generated_dump(shared, work, 10), "--db", db, "--replace"]
    duration = command_seconds(*command, runs=1)
    expected = contents(db)
    while outcomes.total() - outcomes["finished first"] < count:
        process = psutil.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
        time.sleep(rng.uniform(0.05, 1) * duration)
        how, workers = rng.choice(["SIGKILL", "SIGINT", "SIGKILL to a worker"]), []
        with suppress(psutil.Error, ProcessLookupError, IndexError):
            workers = process.children(recursive=True)
            if how == "SIGINT":
                os.killpg(process.pid, signal.SIGINT)
            else:
                (process if how == "SIGKILL" else rng.choice(workers)).kill()
        outcomes[how if process.wait(60) else "finished first"] += 1
        _, alive = psutil.wait_procs(workers, timeout=2)
        assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
        assert contents(db) == expected
    command_seconds(*command, runs=1)
    assert not list(work.glob(".killed.db*"))
    print(f"nothing lost or left: {dict(outcomes)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 100)
