import csv
import io
import json

import pytest
import wn.lmf
import wn.validate
from helpers import lucene_tokens, page, redirect, write

from kotolex import Aligner

WIKIPEDIA = ("export", "synonyms", "--source", "spelling,redirects,aliases")
ODD_NAMES = ["1,000円札", "a=>b", "#青空", "C:\\空", "=1+1空", "焼餃子"]


@pytest.fixture
def odd_db(lexicon_of):
    names = "、".join(f"'''{name.replace('>', '&gt;')}'''" for name in ODD_NAMES if ">" not in name)
    return lexicon_of(
        page("見本", f"'''見本'''、{names}は、紙である。"),
        redirect("ソ連", "ソビエト連邦"),
        redirect("!?", "?!"),
    )


def test_solr_rules(run, built):
    lines = run(*WIKIPEDIA, "--format", "solr").splitlines()
    assert lines[0].startswith("#") and "CC BY-SA" in lines[0]
    assert {"AI => AI, 人工知能, じんこうちのう", "AI => AI, 人工授精, じんこうじゅせい"} <= set(
        lines
    )
    assert not any("学問のすゝめ" in line or "ソ連の歴史" in line for line in lines)
    assert "社会主義国家 => 社会主義国家, ソビエト連邦" in run(
        "export", "hyponyms", "--format", "solr"
    )


def test_lucene_loads_odd_titles(run, odd_db, tmp_path):
    mine = write(tmp_path / "mine.tsv", "矢印\ta=>b\n")
    rules = run(*WIKIPEDIA, "--format", "solr", "--db", odd_db)
    rules += run(
        "export",
        "synonyms",
        "--format",
        "solr",
        "--synonyms",
        mine,
        "--terms",
        write(tmp_path / "t", "矢印"),
    )
    soviet, sample, arrow = lucene_tokens(
        write(tmp_path / "rules.txt", rules), ["ソ連", "見本", "矢印"]
    )
    assert "ソビエト" in "".join(soviet)
    assert {"000", "c"} <= sample
    assert "青空" not in sample  # the analyser would take #青空 for the ordinary word
    assert arrow == {"矢印"}


@pytest.mark.parametrize("format", ["solr", "sudachi", "tsv"])
def test_an_export_goes_back_in(run, built, tmp_path, format):
    run(*WIKIPEDIA, "--format", format, "-o", tmp_path / "out")
    aligner = Aligner(sources=[], synonyms=tmp_path / "out")
    assert aligner.match("ソ連", "ソビエト連邦") and aligner.match("AI", "人工授精")
    assert not aligner.match("人工知能", "人工授精")


def test_csv_holds_no_formula(run, odd_db):
    text = run(*WIKIPEDIA, "--format", "csv", "--db", odd_db)
    synonyms = {row["synonym"] for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))}
    assert text[0] == "\ufeff" and {"'=1+1空", "1,000円札"} <= synonyms


def test_filters(run, built, tmp_path):
    def exported(*options):
        return [
            json.loads(line) for line in run("export", *options, "--format", "jsonl").splitlines()
        ]

    terms = write(tmp_path / "terms.txt", "ソ連\n買う\n")
    assert {row["term"] for row in exported("synonyms", "--terms", terms)} == {"ソ連", "買う"}
    assert {row["source"] for row in exported("synonyms", "--source", "aliases")} == {"aliases"}
    assert min(row["score"] for row in exported(*WIKIPEDIA[1:], "--min-score", 0.95)) >= 0.95
    assert {row["hyponym"] for row in exported("hyponyms", "--terms", terms)} == {"ソビエト連邦"}
    assert {row["strategy"] for row in exported("hyponyms", "--strategy", "category")} == {
        "category"
    }


def test_a_never_list_holds_in_exports(run, built, tmp_path):
    never = write(tmp_path / "never", "ソ連\tソ連邦\n国連\t国際連合\n")
    rules = run(*WIKIPEDIA, "--format", "solr", "--never", never)
    assert set(rules.replace(",", " ").split()) & {"ソ連", "ソ連邦", "国連"} == {"ソ連"}


def test_lmf_passes_wns_validation(run, built, tmp_path):
    run("export", "hyponyms", "--format", "lmf", "-o", tmp_path / "out.xml")
    (lexicon,) = wn.lmf.load(tmp_path / "out.xml", progress_handler=None)["lexicons"]
    assert not any(
        check["items"] for check in wn.validate.validate(lexicon, progress_handler=None).values()
    )
    before, wn.config.data_directory = wn.config.data_directory, tmp_path / "wn"
    try:
        wn.add(tmp_path / "out.xml", progress_handler=None)
        assert ["日本の川"] in [synset.lemmas() for synset in wn.synsets("信濃川")[0].hypernyms()]
    finally:
        wn.config.data_directory = before


def test_a_failed_export_replaces_nothing(run, built, home, tmp_path):
    old = write(tmp_path / "old.txt", "old")
    run(*WIKIPEDIA, "--format", "lmf", "-o", old, fails=True)
    assert old.read_text() == "old"
    assert "in use" in run("export", "synonyms", "-o", home / "lexicon.db", fails=True)
