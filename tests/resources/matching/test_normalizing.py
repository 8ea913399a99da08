import pytest
from helpers import page, redirect, write
from hypothesis import given, settings
from hypothesis import strategies as st

from kotolex import Aligner

LISTS = [["スマートフォン", "スマホ"], ["購入", "買い付け"], ["話す", "喋る"], ["探す", "捜す"]]
PIECES = "スマホ 国保 ソ連 問合せ 捜し た 。 の を 、 \r\n ｱ 1,000 円 AI 国連 する 「 」".split(" ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("国保に入った。", "国民健康保険に入った。"),
        ("ソ連は崩壊した。", "ソビエト連邦は崩壊した。"),
        ("AIを学ぶ。", "AIを学ぶ。"),
        ("略称は国連である。", "略称は国連である。"),
    ],
)
def test_only_safe_terms_are_rewritten(sample_db, text, expected):
    assert Aligner(sample_db).normalize(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("スマホを捜した。国保も。", "スマートフォンを探した。国保も。"),
        ("よく喋った。", "よく喋った。"),
    ],
)
def test_a_list_alone_with_inflection_intact(text, expected):
    assert Aligner(sources=[], synonyms=LISTS).normalize(text) == expected


def test_lists_that_lead_round_in_a_circle_change_nothing():
    aligner = Aligner(sources=[], synonyms=[["甲社", "乙社"], ["乙社", "甲社"]])
    assert aligner.normalize("甲社と乙社") == "甲社と乙社"


def test_it_is_idempotent(sample_db):
    aligner = Aligner(sample_db, synonyms=LISTS)

    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
    def check(text):
        once = aligner.normalize(text)
        assert aligner.normalize(once) == once

    check()


def test_a_file_with_no_known_variant_stays_byte_for_byte(run, tmp_path):
    data = "\ufeff山が　見える。\r\n\r\n\tＡ１ｱ\r川".encode()
    run("normalize", "--file", write(tmp_path / "in", data), "-o", tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == data


@pytest.mark.parametrize(
    "text",
    ["カナダの画家", "技術の展開", "上海で会う", "売上は2,000万円", "一つの例"],
)
def test_ordinary_words_and_numbers_name_no_odd_page(lexicon_of, text):
    titles = ["カナダーノ (カクテル)", "展開 (軍事)", "上海 (小惑星)", "20000000", "1"]
    db = lexicon_of(*map(page, titles), redirect("2,000万", "20000000"), redirect("一", "1"))
    assert not [m for m in Aligner(db).find(text) if set(m.candidates) & set(titles)]


def test_min_score_and_names_without_a_qualifier(lexicon_of):
    aligner = Aligner(lexicon_of(page("ヌルポガ (バンド)")))
    (mention,) = aligner.find("昨日ヌルポガを見た")
    assert (mention.name, mention.candidates) == ("ヌルポガ", ("ヌルポガ (バンド)",))
    assert mention.score < 1 and aligner.find("昨日ヌルポガを見た", min_score=1) == []


def test_a_dash_after_a_name_is_not_taken_for_a_long_vowel(lexicon_of):
    aligner = Aligner(lexicon_of(page("ヌルポガ")))
    assert [mention.text for mention in aligner.find("ヌルポガ──その歴史")] == ["ヌルポガ"]
