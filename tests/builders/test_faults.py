"""Builds that are killed, starved or raced leave the last lexicon whole."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from helpers import HEADER, redirect, write, xml

import kotolex
from kotolex import Aligner
from kotolex.cli.demo import SAMPLE_DUMP

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")
PAGES = [redirect(f"名{n}", f"頁{n}", id=n) for n in range(8000)]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def building(built, home):
    """A build that has begun, and that waits for the rest of its input."""
    before = (home / "lexicon.db").read_bytes()
    command = [sys.executable, "-m", "kotolex", "build", "-", "--jobs", "2", "--replace"]
    with psutil.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        process.stdin.write((HEADER + "".join(PAGES)).encode())
        process.stdin.flush()
        wait_until(lambda: list(home.glob(".*/work/scratch/tables.db")))
        workers = process.children(recursive=True)
        yield process
        if process.poll() is None:
            process.kill()
    wait_until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    assert (home / "lexicon.db").read_bytes() == before
    kotolex.build(SAMPLE_DUMP, jobs=1)
    assert sorted(path.name for path in home.iterdir()) == ["lexicon.db", "wordnet.db"]


@pytest.mark.parametrize("sent", ["SIGKILL", "SIGINT", "SIGTERM"])
def test_a_signal(building, sent):
    if sent == "SIGINT":
        os.killpg(building.pid, signal.SIGINT)
    else:
        building.send_signal(getattr(signal, sent))
    assert building.wait(60) != 0
    assert b"Traceback" not in building.stderr.read()


def test_a_killed_worker(building):
    for worker in building.children():
        worker.kill()
    _, message = building.communicate("".join(PAGES).encode() + b"</mediawiki>", timeout=60)
    assert b"a worker process died" in message and building.returncode == 1


def test_a_second_build_is_refused_and_queries_go_on(building, run):
    assert "another build" in run("build", SAMPLE_DUMP, fails=True)
    assert Aligner().match("ソ連", "ソビエト連邦").evidence[0].source == "redirects"


def test_an_open_aligner_keeps_its_view_across_a_rebuild(built, tmp_path):
    aligner = Aligner()
    kotolex.build(write(tmp_path / "d", xml(PAGES[:50])), jobs=1, replace=True)
    assert aligner.match("ソ連", "社会主義国家").entails
    assert not Aligner().match("ソ連", "社会主義国家").entails


def test_no_room_to_write(built, home, tmp_path):
    import resource

    before = (home / "lexicon.db").read_bytes()
    result = subprocess.run(
        [sys.executable, "-m", "kotolex", "build", write(tmp_path / "d", xml(PAGES)), "--replace"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    assert b"nothing was changed" in result.stderr and b"Traceback" not in result.stderr
    assert (home / "lexicon.db").read_bytes() == before
    assert not list(home.glob(".*"))
