import bz2
import hashlib
from datetime import UTC, datetime
from http.client import HTTPResponse
from http.server import BaseHTTPRequestHandler
from ssl import SSLError
from types import SimpleNamespace

import pytest
from helpers import write

from kotolex.builders.download import fetching

DATA = bytes(range(256)) * 400
NAME = "jawiki-20260101-pages-articles-multistream.xml.bz2"
SUMS = f"{hashlib.sha1(DATA).hexdigest()}  {NAME}\n".encode()
LEGACY = {
    "/jawiki/": b'<a href="20260101/">20260101/</a> <a href="20260120/">20260120/</a>',
    "/jawiki/20260120/jawiki-20260120-sha1sums.txt": b"0" * 40 + b"  jawiki-20260120-stub.xml.gz\n",
    "/jawiki/20260101/jawiki-20260101-sha1sums.txt": SUMS,
    f"/jawiki/20260101/{NAME}": DATA,
}


def monthly(date, *names):
    folder = f"/other/mediawiki_content_current/jawiki/{date}/xml/bzip2"
    sums = "".join(f"{hashlib.sha256(DATA).hexdigest()}  {name}\n" for name in names)
    return {f"{folder}/SHA256SUMS": sums.encode()} | {f"{folder}/{name}": DATA for name in names}


@pytest.fixture
def mirror(serve, monkeypatch):
    state = SimpleNamespace(files=dict(LEGACY), troubles=[], ranges=[], waits=[])
    monkeypatch.setattr(fetching, "time", SimpleNamespace(sleep=state.waits.append))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.headers["User-Agent"].startswith("kotolex/"):
                return self.send_error(403)
            if (body := state.files.get(self.path)) is None:
                return self.send_error(404)
            trouble, start = None, 0
            if self.path.endswith(".bz2"):
                trouble = state.troubles.pop(0) if state.troubles else None
                state.ranges.append(self.headers["Range"])
                start = (
                    int(self.headers["Range"][6:-1])
                    if self.headers["Range"] and trouble != "no ranges"
                    else 0
                )
            if start >= len(body):
                return self.send_error(416)
            self.send_response(429 if trouble == "busy" else 206 if start else 200)
            self.send_header("Retry-After", "7")
            self.send_header("Content-Length", str(len(body) - start))
            self.end_headers()
            return self.wfile.write(
                body[start : start + 1000 if trouble in ("drop", "busy") else None]
            )

        def log_message(self, *_):
            pass

    state.url = serve(Handler)
    return state


@pytest.fixture
def download(run, mirror, tmp_path):
    return lambda *options, **how: run(
        "download", "--mirror", mirror.url, "-o", tmp_path, *options, **how
    )


def test_it_waits_when_told_and_resumes(download, mirror, tmp_path):
    mirror.troubles = ["busy", "drop", "drop"]
    assert download().strip() == str(tmp_path / NAME)
    assert (tmp_path / NAME).read_bytes() == DATA
    assert mirror.waits[0] == 7
    assert mirror.ranges == [None, None, "bytes=1000-", "bytes=2000-"]
    download()
    assert len(mirror.ranges) == 4
    assert [path.name for path in tmp_path.iterdir()] == [NAME]


@pytest.mark.parametrize(
    ("left", "troubles"),
    [(b"junk", []), (DATA[:9], ["no ranges"]), (DATA, [])],
    ids=["junk", "no ranges", "whole"],
)
def test_whatever_was_left_the_file_ends_whole(download, mirror, tmp_path, left, troubles):
    write(tmp_path / f"{NAME}.part", left)
    mirror.troubles = troubles
    download()
    assert (tmp_path / NAME).read_bytes() == DATA


def test_a_wrong_checksum_leaves_no_file(download, mirror, tmp_path):
    mirror.files[f"/jawiki/20260101/{NAME}"] = DATA[::-1]
    assert "checksum" in download(fails=True)
    assert list(tmp_path.iterdir()) == []


def test_the_monthly_layout_steps_back_to_a_finished_run(download, mirror, tmp_path):
    parts = ["jawiki-2026-02-01-p1p9.xml.bz2", "jawiki-2026-02-01-p10p19.xml.bz2"]
    mirror.files |= monthly("2026-02-01", *parts) | {
        "/other/mediawiki_content_current/jawiki/": b"2026-02-01/ 2026-03-01/"
    }
    assert download().split() == [str(tmp_path / part) for part in parts]
    assert NAME in download("--layout", "legacy")


@pytest.mark.parametrize("name", ["../out.bz2", "/tmp/out.bz2", "a\\..\\out.bz2"])
def test_a_listed_name_cannot_leave_the_folder(download, mirror, name):
    mirror.files = monthly(f"{datetime.now(UTC):%Y-%m}-01", name)
    assert "no plain file name" in download(fails=True)
    assert mirror.ranges == []


def test_an_empty_mirror(download, mirror):
    mirror.files = {}
    assert "no finished jawiki dump" in download(fails=True)


def test_a_refusal_gives_the_servers_reason_and_names_the_contact_option(run, serve, tmp_path):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403, explain="Please set a user-agent")

        def log_message(self, *_):
            pass

    message = run("download", "--mirror", serve(Refusing), "-o", tmp_path, fails=True)
    assert "Please set a user-agent" in message and "--contact" in message
    assert "resumes" not in message


def test_a_tls_error_in_mid_transfer_is_retried(download, mirror, tmp_path, monkeypatch):
    read, errors = HTTPResponse.read1, [SSLError("bad record mac")]

    def read_or_fail(response, size):
        if errors and response.length < len(DATA):
            raise errors.pop()
        return read(response, 1000)

    monkeypatch.setattr(HTTPResponse, "read1", read_or_fail)
    download()
    assert (tmp_path / NAME).read_bytes() == DATA and mirror.ranges == [None, "bytes=1000-"]


def test_setup_builds_what_is_missing_and_resumes(run, mirror, built, home, sample_dump):
    (home / "lexicon.db").unlink()
    assert "to build: Wikipedia" in run("setup", "--dry-run")
    assert "checksum" in run("setup", "--mirror", serve_dump(mirror, b"", sample_dump), fails=True)
    run("setup", "--mirror", serve_dump(mirror, None, sample_dump))
    assert "redirects: ソ連" in run("match", "ソ連", "ソビエト連邦")
    assert "to build" not in run("setup", "--dry-run")


def serve_dump(mirror, summed, sample_dump):
    data = bz2.compress(sample_dump.read_bytes())
    sums = f"{hashlib.sha1(data if summed is None else summed).hexdigest()}  {NAME}\n"
    mirror.files["/jawiki/20260101/jawiki-20260101-sha1sums.txt"] = sums.encode()
    mirror.files[f"/jawiki/20260101/{NAME}"] = data
    return mirror.url
