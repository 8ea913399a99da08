"""A rebuild keeps whatever the user has put in the lexicon, or stops."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from helpers import page, redirect, rows, write, xml

import kotolex
from kotolex import Aligner, KotolexError
from kotolex.builders import wikipedia
from kotolex.cli.demo import SAMPLE_DUMP


@pytest.fixture
def db(built, home):
    execute(home / "lexicon.db", "CREATE TABLE notes (note)")
    return home / "lexicon.db"


def execute(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


def execute_and_die(db, script):
    code = "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.executescript(sys.argv[2])"
    subprocess.run([sys.executable, "-c", f"{code}; os._exit(0)", db, script], check=True)


def rebuild(**options):
    return kotolex.build(SAMPLE_DUMP, jobs=1, **options)


def is_whole(db):
    return rows(db, "PRAGMA integrity_check") == [("ok",)] and Aligner().pages("ソ連")


def test_a_write_ahead_log_that_was_left_behind(db):
    execute_and_die(db, "PRAGMA journal_mode = WAL; INSERT INTO notes VALUES ('mine')")
    assert db.with_name("lexicon.db-wal").stat().st_size
    rebuild()
    assert rows(db, "SELECT * FROM notes") == [("mine",)] and is_whole(db)
    assert rows(db, "PRAGMA journal_mode") == [("wal",)]


def test_a_log_whose_file_was_deleted_is_not_applied_to_the_new_one(db):
    execute_and_die(db, "PRAGMA journal_mode = WAL; DELETE FROM titles")
    db.unlink()
    rebuild()
    assert is_whole(db)


@pytest.mark.parametrize("then", [rebuild, Aligner])
def test_a_hot_journal_is_rolled_back(db, then):
    execute_and_die(
        db,
        "PRAGMA cache_size = 1; BEGIN; DELETE FROM titles; INSERT INTO notes SELECT zeroblob(9e6)",
    )
    assert db.with_name("lexicon.db-journal").stat().st_size
    then()
    assert not db.with_name("lexicon.db-journal").exists()
    assert rows(db, "SELECT * FROM notes") == [] and is_whole(db)


def test_a_program_that_has_it_open_in_wal_mode_stops_the_build(db):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; INSERT INTO notes VALUES ('mine')")
        with pytest.raises(KotolexError, match="open in WAL mode"):
            rebuild()
    assert rows(db, "SELECT * FROM notes") == [("mine",)]


def test_rows_committed_during_a_build_stay(db, monkeypatch):
    stage = wikipedia._stage

    def write_meanwhile(*arguments):
        execute(db, "INSERT INTO notes VALUES ('meanwhile')")
        return stage(*arguments)

    monkeypatch.setattr(wikipedia, "_stage", write_meanwhile)
    rebuild()
    assert rows(db, "SELECT * FROM notes") == [("meanwhile",)]


def test_indexes_triggers_views_columns_and_the_mode_stay(db):
    execute(
        db,
        """ALTER TABLE redirects ADD COLUMN "my note" DEFAULT 'unseen';
        UPDATE redirects SET "my note" = 'checked' WHERE source = 'ソ連';
        CREATE INDEX by_kind ON redirects (kind);
        CREATE VIEW sources AS SELECT source FROM redirects;
        CREATE TRIGGER logged AFTER INSERT ON titles BEGIN INSERT INTO notes VALUES (1); END;""",
    )
    db.chmod(0o600)
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    before = rows(db, schema), rows(db, "SELECT * FROM redirects"), db.stat().st_mode
    rebuild()
    assert (rows(db, schema), rows(db, "SELECT * FROM redirects"), db.stat().st_mode) == before
    assert rows(db, "SELECT * FROM notes") == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("ALTER TABLE redirects ADD mine; UPDATE redirects SET mine = 1", "your column mine"),
        ("DELETE FROM redirects; CREATE UNIQUE INDEX one ON redirects (target)", "your index one"),
        ("DELETE FROM layers WHERE name = 'aliases'", "your own table aliases"),
    ],
)
def test_what_cannot_be_kept_stops_the_build(db, tmp_path, script, cause):
    execute(db, script)
    before = db.read_bytes()
    dump = write(tmp_path / "d", xml([page("丙"), redirect("甲", "丙"), redirect("乙", "丙")]))
    with pytest.raises(KotolexError, match=cause):
        kotolex.build(dump, jobs=1, replace=True)
    assert db.read_bytes() == before


def test_the_view_of_pairs_can_be_edited_as_a_table(db):
    execute(
        db,
        """INSERT INTO hyponyms VALUES ('甲虫丸', '社会主義国家', 'category', 0.75, 'ある頁');
        UPDATE hyponyms SET hypernym = '架空の船' WHERE hyponym = '甲虫丸';
        DELETE FROM hyponyms WHERE hyponym != '甲虫丸'""",
    )
    assert rows(db, "SELECT * FROM hyponyms") == [
        ("甲虫丸", "架空の船", "category", 0.75, "ある頁")
    ]
    assert Aligner().match("甲虫丸", "架空の船").entails
