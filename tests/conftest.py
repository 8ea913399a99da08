import json
import os
import shutil
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from helpers import ROOT, lmf, write, xml
from hypothesis import HealthCheck, settings

import kotolex
from kotolex.cli.demo import SAMPLE_DUMP
from kotolex.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own data folder."""
    monkeypatch.setenv("KOTOLEX_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("KOTOLEX_SHARED", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("needs the real data")
    return folder


@pytest.fixture(scope="session")
def sample_dump():
    return SAMPLE_DUMP


@pytest.fixture(scope="session")
def sample_db(tmp_path_factory):
    return kotolex.build(SAMPLE_DUMP, tmp_path_factory.mktemp("sample") / "sample.db", jobs=1).path


@pytest.fixture(scope="session")
def lmf_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lmf")
    return [write(folder / f"{language}.xml", lmf(language)) for language in ("en", "ja")]


@pytest.fixture(scope="session")
def wordnet_file(lmf_files):
    return Path(kotolex.build_wordnet(lmf_files, lmf_files[0].with_name("wordnet.db"))["path"])


@pytest.fixture
def built(home, sample_db, wordnet_file):
    """Put the sample lexicon and the small wordnet in the data folder."""
    home.mkdir()
    shutil.copy(sample_db, home / "lexicon.db")
    shutil.copy(wordnet_file, home / "wordnet.db")


@pytest.fixture
def lexicon_of(tmp_path):
    def make(*pages, **options):
        dump = write(tmp_path / "dump.xml", xml(pages))
        return kotolex.build(dump, tmp_path / "lexicon.db", jobs=1, replace=True, **options).path

    return make


@pytest.fixture
def run(capsys):
    def run(*arguments, fails=False):
        """Return stdout, or stderr for a command that must fail."""
        code = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert bool(code) == fails, printed.err
        if "--json" in arguments and not fails:
            return [json.loads(line) for line in printed.out.splitlines()]
        return printed.err if fails else printed.out

    return run


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    servers = []

    def serve(handler):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
