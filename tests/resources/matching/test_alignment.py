"""Aligning, finding and grouping."""

import pickle

import pytest
from helpers import page
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from kotolex import Aligner, KotolexError


def test_links_spans_and_leftovers(built):
    alignment = Aligner().align(
        "ｿ連の国連環境計画は三十人に犬を買わなかった。",
        "国際連合環境計画が30人に動物を購入した、と猫。",
    )
    assert [(link.a.text, link.b.text, link.relation) for link in alignment.links] == [
        ("国連環境計画", "国際連合環境計画", "synonym"),
        ("三十人", "30人", "variant"),
        ("犬", "動物", "narrower"),
        ("買わなかった", "購入した", "opposite"),
    ]
    assert (alignment.unaligned1, alignment.unaligned2) == ([(0, 2, "ｿ連")], [(22, 23, "猫")])
    assert pickle.loads(pickle.dumps(alignment)) == alignment


@pytest.mark.parametrize("unit", ["犬が", "赤い", "{}の"])
def test_the_longest_texts_allowed_are_aligned(unit):
    text = "".join(unit.format(chr(0x4E00 + n)) for n in range(2500))
    assert Aligner().align(text, text).unaligned2 == []


def test_part_of_a_number_is_not_linked():
    assert Aligner().align("三十人", "10人").links == []


SENTENCES = st.lists(
    st.sampled_from(
        [
            "犬",
            "が",
            "の",
            "走っ",
            "た",
            "ない",
            "。",
            " ",
            "㍿",
            "１",
            "<&",
            "\n",
            "\x00",
            "𠮷",
            "お",
            "ﾃﾞ",
            "\u200b",
            "ソ連",
        ]
    ),
    min_size=1,
    max_size=12,
)


@given(*[SENTENCES.map("".join).filter(str.strip)] * 2)
def test_spans_point_into_the_text_and_never_overlap(text1, text2):
    alignment = Aligner().align(text1, text2)
    for text, spans in (
        (text1, alignment.unaligned1 + [link.a for link in alignment.links]),
        (text2, alignment.unaligned2 + [link.b for link in alignment.links]),
    ):
        assert all(text[span.start : span.end] == span.text for span in spans)
        covered = [index for span in spans for index in range(span.start, span.end)]
        assert len(covered) == len(set(covered))
    etree.fromstring(alignment.to_svg())


def test_a_picture_keeps_text_as_text():
    picture = etree.fromstring(Aligner().align("<script>犬</script>", '"犬"&')._repr_svg_())
    assert "<script>犬</script>" in list(picture.itertext())
    assert not picture.findall(".//{*}script")


@pytest.mark.parametrize("text", ["", "　", "あ" * 5001])
def test_empty_or_overlong_text_is_refused(text):
    with pytest.raises(KotolexError, match=r"empty|limit"):
        Aligner().align(text, "犬")


def test_finding_terms(sample_db):
    text = "ｿ連邦と国連。\nAIとマーキュリーと学問のすゝめ。"
    found = Aligner(sample_db).find(text)
    assert [(text[m.start : m.end], m.canonical, set(m.candidates)) for m in found] == [
        ("ｿ連邦", "ソビエト連邦", {"ソビエト連邦"}),
        ("国連", "国際連合", {"国際連合"}),
        ("AI", None, {"人工知能", "人工授精"}),
        ("マーキュリー", None, {"マーキュリー (神)", "マーキュリー (自動車)"}),
    ]


def test_terms_are_found_between_words_in_text_of_any_length(lexicon_of):
    aligner = Aligner(lexicon_of(page("京都"), page("コト")), synonyms=[("弊社", "甲・乙商事")])
    found = aligner.find("東京都と京都のことは甲乙商事へ。" * 2000)
    assert [m.canonical for m in found] == ["京都", "弊社"] * 2000
    assert found[-1].end == 16 * 2000 - 2


@pytest.mark.parametrize("step", [1, -1])
def test_an_ambiguous_name_never_bridges_groups(sample_db, step):
    terms = [
        "AI",
        "ソ連",
        "人工知能",
        "ＡＩ",
        "ソヴィエト連邦",
        "人工授精",
        "じんこうちのう",
        "ソ連",
        "ビル",
        "ビール",
    ][::step]
    assert sorted(map(sorted, Aligner(sample_db).group(terms))) == [
        ["AI", "ＡＩ"], ["じんこうちのう", "人工知能"],
        ["ソヴィエト連邦", "ソ連"], ["ビル"], ["ビール"], ["人工授精"],
    ]  # fmt: skip


def test_texts_that_sudachi_cannot_take_whole():
    assert Aligner().align("あ" * 4000 + "。", "犬").links == []
    assert [mention.start for mention in Aligner().find("ﷺ" * 3000 + "。国保")] == [3001]
