"""Kill builds and migrations at random moments, and check that nothing is lost or left running.

    python benchmarks/kills.py DATA WORK_FOLDER [COUNT]

Before each kill the user commits rows to a table of their own, also while the command runs.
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
from large_dump import generated_dump
from measuring import KOTOLEX, command_seconds

SCENARIOS = ("rebuild", "rebuild with a log left behind", "migration")
KILLS = ("SIGKILL", "SIGINT", "SIGKILL to a worker")
COLUMNS = {
    "redirects": "source, target, kind",
    "titles": "title",
    "hyponyms": "hyponym, hypernym",
    "aliases": "alias, page",
}
LEAVE_A_LOG = (
    "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1], isolation_level=None);"
    "db.execute('PRAGMA journal_mode = WAL'); db.execute('INSERT INTO mine VALUES (0)');"
    "os._exit(0)"
)


def execute(db, sql):
    with closing(sqlite3.connect(db, timeout=60, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def contents(db):
    assert execute(db, "PRAGMA integrity_check") == [("ok",)]
    return [sorted(execute(db, f"SELECT {names} FROM {table}")) for table, names in COLUMNS.items()]


def prepare(db, scenario):
    """Return the number of rows that this adds to the user's table."""
    execute(db, "PRAGMA journal_mode = DELETE")
    if scenario == "migration":
        execute(db, "PRAGMA user_version = 1")
    elif scenario == "rebuild with a log left behind":
        subprocess.run([sys.executable, "-c", LEAVE_A_LOG, db], check=True)
        return 1
    return 0


def kill(process, how, rng):
    """Return whether the command was still running."""
    workers = []
    with suppress(psutil.Error, ProcessLookupError):
        workers = process.children(recursive=True)
        if how == "SIGINT":
            os.killpg(process.pid, signal.SIGINT)
        else:
            (rng.choice(workers) if workers and how != "SIGKILL" else process).kill()
    was_killed = bool(process.wait(60))
    _, alive = psutil.wait_procs(workers, timeout=2)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
    return was_killed


def main(data, work, count):
    db, rng, outcomes, own_rows = work / "killed.db", random.Random(0), Counter(), 0
    for stale in work.glob("killed.db*"):
        stale.unlink()
    build = [*KOTOLEX, "build", generated_dump(data, work, 10), "--db", db, "--replace"]
    commands = dict.fromkeys(SCENARIOS, build) | {"migration": [*KOTOLEX, "info", "--db", db]}
    durations = dict.fromkeys(SCENARIOS, command_seconds(*build, runs=1))
    prepare(db, "migration")
    durations["migration"] = command_seconds(*commands["migration"], runs=1)
    execute(db, "CREATE TABLE mine (n)")
    expected = contents(db)
    while outcomes.total() < count:
        scenario = rng.choice(SCENARIOS)
        own_rows += prepare(db, scenario)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = psutil.Popen(commands[scenario], start_new_session=True, **quiet)
        pause = rng.uniform(0.05, 1) * durations[scenario] / 2
        time.sleep(pause)
        execute(db, "INSERT INTO mine VALUES (1)")
        own_rows += 1
        time.sleep(pause)
        outcomes[scenario] += kill(process, rng.choice(KILLS), rng)
        assert contents(db) == expected
        assert execute(db, "SELECT count(*) FROM mine") == [(own_rows,)]
    command_seconds(*build, runs=1)
    assert not list(work.glob(".killed.db*"))
    print(f"nothing lost or left: {dict(outcomes)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 100)
