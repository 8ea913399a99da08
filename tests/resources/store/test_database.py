import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from helpers import redirect, rows, write

from kotolex import Aligner, KotolexError, Recognizer, WordNet
from kotolex.resources.store.connections import file_uri

LOOKUP = "from kotolex import Aligner; print(Aligner(sources=['sudachi']).synonyms('国保'))"


def cites(aligner, number):
    return aligner.pages(f"名{number}") or aligner.lexicon.rows(
        "SELECT target FROM redirects WHERE source = ?", (f"名{number}",)
    )


def test_a_reader_survives_a_vacuum_and_a_copy_over_its_file(lexicon_of, sample_db):
    db = lexicon_of(*(redirect(f"名{n}", f"頁{n}", id=n) for n in range(3000)))
    aligner = Aligner(db)
    assert cites(aligner, 1)
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript("DELETE FROM redirects WHERE source < '名2'; VACUUM")
    assert all(cites(aligner, number) for number in range(2000, 3000))
    shutil.copyfile(sample_db, db)
    assert aligner.pages("ソ連") == ["ソビエト連邦"]
    write(db, b"")
    with pytest.raises(KotolexError, match=r"lexicon\.db"):
        aligner.pages("国連")


def test_closing(built):
    with Aligner() as aligner, WordNet() as wordnet:
        with Recognizer(aligner=aligner):
            pass
        assert aligner.pages("ソ連")
    with Recognizer() as recognizer:
        pass
    for use in (
        lambda: aligner.pages("国連"),
        lambda: wordnet.senses("犬"),
        lambda: recognizer.predict("犬だ", "猫だ"),
    ):
        with pytest.raises(KotolexError, match="closed"):
            use()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        ("//server/share/x.db", "file:////server/share/x.db?mode=ro"),
        ("C:/a b/x#?.db", "file:///C:/a%20b/x%23%3F.db?mode=ro"),
    ],
)
def test_windows_paths_have_no_host_in_their_uri(path, uri):
    assert file_uri(path, "mode=ro") == uri


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")
class TestTheCacheOfSudachisGroups:
    @pytest.fixture
    def look_up(self, monkeypatch):
        def look_up(cache, processes=1):
            monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
            command = [sys.executable, "-X", "utf8", "-c", LOOKUP]
            started = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(processes)]
            return all("国民健康保険" in process.communicate()[0].decode() for process in started)

        return look_up

    def test_two_processes_make_one_and_a_damaged_one_is_made_again(self, look_up, tmp_path):
        assert look_up(tmp_path, processes=2)
        (cache,) = (tmp_path / "kotolex").iterdir()
        assert rows(cache, "PRAGMA integrity_check") == [("ok",)]
        write(cache, cache.read_bytes()[:5000])
        assert look_up(tmp_path)

    def test_it_needs_no_folder_to_write_in(self, look_up, tmp_path):
        assert look_up(write(tmp_path / "a file", "") / "cache")
