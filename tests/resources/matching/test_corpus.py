import csv
import io

import pytest
from helpers import lucene_tokens, page, write

from kotolex import Aligner
from kotolex.cli.main import main

TEXT = "問い合わせの件数と問合せの内容。振込手数料と振り込み手数料。国保に加入する。C++とC#。\n"


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "docs/more").mkdir(parents=True)
    write(tmp_path / "docs/a.txt", TEXT)
    write(tmp_path / "docs/more/b.txt", "パソコンの問合せが届いた。\n".encode("cp932"))
    return tmp_path / "docs"


def test_the_review_sheet_has_counts_and_goes_back_in(run, corpus, tmp_path):
    sheet = run("export", "synonyms", "--corpus", corpus)
    rows = {
        (r["term"], r["synonym"]): r for r in csv.DictReader(io.StringIO(sheet), delimiter="\t")
    }
    assert {("国保", "国民健康保険"), ("パソコン", "パーソナルコンピューター")} <= rows.keys()
    row = rows["問合せ", "問い合わせ"]
    assert (row["term_count"], row["synonym_count"]) == ("2", "1") and row["evidence"]
    assert not [pair for pair in rows if pair[0] + "する" == pair[1] or pair[1] + "する" == pair[0]]
    edited = "".join(line for line in sheet.splitlines(True) if "国保" not in line)
    aligner = Aligner(sources=[], synonyms=write(tmp_path / "edited.tsv", edited))
    assert aligner.match("振込手数料", "振り込み手数料")
    assert not aligner.match("国保", "国民健康保険")


def test_rules_expand_in_lucene_and_only_on_their_own_terms(run, corpus, tmp_path):
    mine = write(tmp_path / "mine.csv", "C#,シーシャープ\n")
    rules = run("export", "synonyms", "--corpus", corpus, "--format", "solr", "--synonyms", mine)
    insurance, vitamin = lucene_tokens(write(tmp_path / "rules", rules), ["国保", "ビタミンC"])
    assert "保険" in insurance and vitamin == {"ビタミン", "c"}


def test_a_huge_class_is_cut_and_still_builds_a_query(run, lexicon_of, tmp_path, caplog):
    people = [page(f"山川{n}郎", f"'''山川{n}郎'''は、日本の漫画家。") for n in range(1500)]
    rules = run("export", "hyponyms", "--format", "solr", "--db", lexicon_of(*people))
    assert "漫画家 (1,301)" in caplog.text
    assert "山川" in lucene_tokens(write(tmp_path / "rules", rules), ["漫画家"])[0]


def test_an_export_that_finds_nothing_says_so(tmp_path, capsys):
    assert not main(["export", "synonyms", "--corpus", str(write(tmp_path / "c", "ぬぬぬ。"))])
    assert "found no synonyms" in capsys.readouterr().err


def test_a_loose_synonym_makes_no_rule_for_a_corpus(run, tmp_path):
    text = write(tmp_path / "text.txt", "代償を払って宿屋に泊まる。")
    rules = run("export", "synonyms", "--corpus", text, "--format", "solr")
    assert "旅館" in rules and "償い" not in rules


def exported_pairs(run, tmp_path, text):
    sheet = run("export", "synonyms", "--corpus", write(tmp_path / "text.txt", text))
    return {frozenset(line.split("\t")[:2]) for line in sheet.splitlines()}


def test_spellings_that_only_a_query_would_use_are_listed(run, tmp_path):
    pairs = exported_pairs(run, tmp_path, "税込みの見積もりを出す。けがをした。")
    assert (
        {"税込み", "税込"} in pairs
        and {"見積もり", "見積り"} in pairs
        and {"けが", "怪我"} in pairs
    )


def test_a_word_is_not_given_a_numeral_or_a_noun_for_its_verb(run, tmp_path):
    names = set().union(*exported_pairs(run, tmp_path, "一方的に行う。"))
    assert "行う" in names and not {"1方的", "行為"} & names
