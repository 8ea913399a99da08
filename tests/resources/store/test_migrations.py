"""Files that the first release made, from the sample dump and the small wordnet, still open."""

import gzip
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import product

import pytest
from helpers import ROOT, rows, write

import kotolex
from kotolex import Aligner, Recognizer, Term, WordNet
from kotolex.cli.demo import SAMPLE_DUMP
from kotolex.resources.store import migrations

FORMAT_1 = ROOT / "tests/data/format1"
WITHOUT_KEYS = [
    "SELECT * FROM redirects",
    "SELECT title, page, kind FROM titles ORDER BY 1",
    "SELECT * FROM hyponyms",
    "SELECT alias, page, cue FROM aliases ORDER BY 1, 2",
    "SELECT * FROM pair_counts",
    "SELECT * FROM layers",
    "SELECT * FROM notes",
    "SELECT name FROM sqlite_master WHERE name LIKE 'my%'",
]


@pytest.fixture
def old(home):
    home.mkdir()
    for name in ("lexicon.db", "wordnet.db"):
        write(home / name, gzip.decompress((FORMAT_1 / f"{name}.gz").read_bytes()))
    with closing(sqlite3.connect(home / "lexicon.db")) as connection:
        connection.executescript(
            """CREATE TABLE notes AS SELECT 'mine' AS note;
            ALTER TABLE redirects ADD COLUMN checked;
            UPDATE redirects SET checked = 'yes' WHERE source = 'ソ連';
            CREATE INDEX my_index ON redirects (kind);"""
        )
    return home / "lexicon.db"


def contents(db):
    return [rows(db, sql) for sql in WITHOUT_KEYS]


def answers_by_its_new_keys(aligner):
    return aligner.match("数I・II", "数学I・II").evidence[0].page == "数学I・II"


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_lexicon_opens_whole(old, capsys, journal):
    rows(old, f"PRAGMA journal_mode = {journal}")
    before = contents(old)
    with Aligner() as aligner:
        assert answers_by_its_new_keys(aligner)
        assert aligner.match("ソ連", "政体").entails
    assert "upgrading to format 2" in capsys.readouterr().err
    assert contents(old) == before
    assert rows(old, "PRAGMA user_version") == [(2,)]


def test_a_wordnet_index_opens(old):
    assert WordNet().hypernyms("数学I・II") == ["実体"]
    keys = rows(old.with_name("wordnet.db"), "SELECT norm FROM words WHERE lemma = '数学I・II'")
    assert keys == [(Term("数学I・II").norm_key,)] != [("数学iii",)]


def test_an_upgraded_wordnet_index_scores_as_a_new_one_does(old, wordnet_file):
    upgraded, new = WordNet(), WordNet(wordnet_file)
    pairs = list(product(["犬", "猫", "動物", "買う", "購入", "購入する"], repeat=2))
    scores = list(upgraded.wu_palmer_many(pairs))
    assert scores == list(new.wu_palmer_many(pairs)) and len(set(scores)) > 2


def test_a_model_opens(old):
    with Recognizer(FORMAT_1 / "model.json.gz") as recognizer:
        assert recognizer.predict("象が庭で走る。", "象が走る。").entails
        assert not recognizer.predict("象が庭で走る。", "社長が契約書を読む。").entails


def test_a_build_upgrades_the_layers_that_it_keeps(old):
    kotolex.build_hyponyms(SAMPLE_DUMP, jobs=1)
    assert answers_by_its_new_keys(Aligner())


def test_an_interrupted_migration_changes_nothing(old, monkeypatch):
    before, renew = old.read_bytes(), migrations._renew_keys

    def renew_and_stop(*arguments):
        renew(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(migrations, "_renew_keys", renew_and_stop)
        Aligner()
    assert old.read_bytes() == before
    assert answers_by_its_new_keys(Aligner())


def test_several_may_open_it_at_once(old):
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: answers_by_its_new_keys(Aligner()), range(4)))


def test_a_read_only_lexicon_is_upgraded_in_a_copy(old, monkeypatch, tmp_path):
    before = old.read_bytes()
    monkeypatch.setattr(migrations, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(os, "access", lambda path, mode: path != old)
    assert answers_by_its_new_keys(Aligner())
    assert old.read_bytes() == before


def kind_of_hyponyms(db):
    return rows(db, "SELECT type FROM sqlite_master WHERE name = 'hyponyms'")[0][0]


def test_a_rebuild_makes_the_pairs_compact_and_gives_the_room_back(old):
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript(
            """WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
            INSERT INTO hyponyms SELECT i, 'a class', 'category', 1, 'a page' FROM n;
            UPDATE notes SET rowid = 7"""
        )
    size = old.stat().st_size
    kotolex.build(SAMPLE_DUMP, jobs=1, replace=True)
    assert kind_of_hyponyms(old) == "view" and old.stat().st_size < size / 3
    assert rows(old, "SELECT rowid, note FROM notes") == [(7, "mine")]
    assert Aligner().match("ソ連", "社会主義国家").entails


@pytest.mark.parametrize(
    "own",
    [
        "CREATE INDEX my_pages ON hyponyms (page)",
        "ALTER TABLE hyponyms ADD COLUMN checked",
        "CREATE TABLE hyponym_terms AS SELECT 'mine'",
    ],
)
def test_the_pairs_stay_a_table_where_a_view_would_lose_something(old, sample_db, own):
    rows(old, own)
    schema = rows(old, "SELECT sql FROM sqlite_master ORDER BY name")
    kotolex.build(SAMPLE_DUMP, jobs=1, replace=True)
    assert rows(old, "SELECT sql FROM sqlite_master ORDER BY name") == schema
    pairs = "SELECT hyponym, hypernym, strategy, score, page FROM hyponyms ORDER BY 1, 2, 3"
    assert rows(old, pairs) == rows(sample_db, pairs)
    assert Aligner().match("ソ連", "社会主義国家").entails
