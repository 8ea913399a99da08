import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from helpers import write
from hypothesis import given
from hypothesis import strategies as st

from kotolex import Aligner, KotolexError, Term
from kotolex.resources.sources import READY_SOURCES, SOURCES
from kotolex.resources.sources.user import TermGroups
from kotolex.resources.text.spelling import fold, normalize, respell, title_key, title_keys

SAME = """
ｶﾞｲﾄﾞ/ガイド りんご/リンゴ 廣島/広島 髙橋/高橋 ヴァイオリン/バイオリン サーバー/サーバ
レオナルド・ダ・ヴィンチ/レオナルド＝ダ＝ビンチ 三十五歳/35歳 1万円/10,000円 二〇二五年/2025年
三ヶ月/3か月 申込/申し込み 子ども/子供 佐々木/佐佐木 Wi-Fi/wifi Tシャツ/tシャツ 食べました/食べる
高かった/高い 勉強した/勉強 食べません/食べない 国連大学/国際連合大学 経済の成長/経済成長
パソコン/パーソナルコンピューター
"""
DIFFERENT = """
カキ/ガキ ビル/ビール カード/カド 雨/飴 2.5/25 1・5/15 -1/1 10²/102 二三日/23日 C/C# Co/CO 5m/5M
病院/美容院 食べる/食べない 食べる/食べたい 書く/書ける 行く/行こう 走る/走れ 見る/見られる
東京の大学/東京大学 本の店/本店 有効/無効 盗る/執る 乗る/載る 引く/轢く 漫画/漫画雑誌
マッコリ/マッコーリー 公開/非公開 上院/下院 第3章/第4章
イエロー/イエローカード 大学/大学院 ドラマ/ドラマー
"""
WORDS = sorted({word for pair in (SAME + DIFFERENT).split() for word in pair.split("/")})
KNOWN = (
    "ソ連 ソビエト連邦 社会主義国家 国家 政体 犬 動物 人 スパイ AI 人工知能 信濃川 買わない "
    "得ない 裕福 貧乏"
).split()
TRICKY = st.text(
    "アヴァーあ一十万〇1,.・= -aAßİ々ヶ月學ｶﾞ²\u3099\u200b\n()走るない", min_size=1, max_size=8
)


@pytest.mark.parametrize("pair", SAME.split())
def test_names_of_one_thing_match_with_evidence(pair):
    match = Aligner().match(*pair.split("/"))
    assert match and match.evidence


@pytest.mark.parametrize("pair", DIFFERENT.split())
def test_look_alikes_do_not_match(pair):
    assert not Aligner().match(*pair.split("/"))


@pytest.fixture(scope="module")
def full(sample_db, wordnet_file):
    return Aligner(sample_db, wordnet=wordnet_file)


def test_a_term_that_keeps_coming_back_gets_the_same_answers(sample_db, wordnet_file):
    """Such terms are screened by their masks, and the others are not."""
    pairs = list(
        product([*KNOWN, "柴犬", "国立大学", "大学", "ひらめ", "魚", *WORDS[::4]], repeat=2)
    )
    aligner = Aligner(sample_db, wordnet=wordnet_file)
    unscreened = [aligner.matcher.compare(Term(a), Term(b)) for a, b in pairs]
    assert {"narrower", "broader", "synonym", "none"} <= {found.relation for found in unscreened}
    for _ in range(2):
        assert [(m.relation, m.score, m.evidence) for m in aligner.match_many(pairs)] == unscreened


@given(*[st.one_of(st.sampled_from(WORDS), st.sampled_from(KNOWN), TRICKY).filter(normalize)] * 2)
def test_the_answer_mirrors(full, a, b):
    there, back = full.match(a, b), full.match(b, a)
    assert back.relation == {"narrower": "broader", "broader": "narrower"}.get(
        there.relation, there.relation
    )
    assert (bool(there), there.score) == (bool(back), back.score)
    assert 0 <= there.score <= 1


@given(st.one_of(st.text(max_size=12), TRICKY))
def test_normalisation_is_idempotent(text):
    assert normalize(normalize(text)) == normalize(text)


@pytest.mark.parametrize("word", WORDS)
def test_respelling_a_word_twice_changes_nothing(word):
    assert respell(respell(normalize(word))) == respell(normalize(word))


@given(st.lists(TRICKY, max_size=5))
def test_keys_in_bulk_equal_keys_one_by_one(titles):
    assert title_keys(titles) == [title_key(title) for title in titles]


def test_stored_keys_are_stable():
    """Lexicons hold these keys, so a change here needs a new format version and a migration."""
    keys = {
        "ヴァスコ・ダ・ガマ": "バスコダガマ",
        "第二十三回 ＡＢＣ": "第23回abc",
        "ふくざわ學校": "フクザワ学校",
        "五ヶ年": "5カ年",
    }
    assert {text: fold(text) for text in keys} == keys


@pytest.mark.parametrize("term", ["", " \u200b", "あ" * 1001])
def test_an_empty_or_huge_term_is_refused(term):
    with pytest.raises(KotolexError, match=r"empty|limit"):
        Aligner().match(term, "犬")


def test_sources_can_be_chosen(built):
    assert Aligner().sources == SOURCES
    assert not Aligner(sources=["spelling"]).match("ソ連", "ソビエト連邦")
    assert (
        Aligner(sources=["aliases"]).match("ソ連邦", "ソビエト連邦").evidence[0].page
        == "ソビエト連邦"
    )


def test_a_source_that_is_not_built_cannot_be_asked_for():
    assert Aligner().sources == READY_SOURCES
    with pytest.raises(KotolexError, match="build-redirects"):
        Aligner(sources=["redirects"])


def test_threads_and_pickles_give_the_same_answers(full):
    pairs = [(a, b) for a in KNOWN for b in KNOWN + WORDS]
    copy = pickle.loads(pickle.dumps(full))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: copy.match(*pair), pairs)) == list(full.match_many(pairs))


def test_synonyms_and_suggestions(full):
    assert {"ソビエト連邦", "ソ連邦", "ソビエト社会主義共和国連邦"} <= set(full.synonyms("ソ連"))
    assert "ソ連の歴史" not in full.synonyms("ソ連")
    assert full.suggest("オーストラリヤ")[0] == "オーストラリア"


@pytest.mark.parametrize(
    "text",
    [
        "甲社\t乙商事\n丙\t丁\n",
        "# ours\n甲社, 乙商事\n",
        "term,synonym,note\r\n甲社,乙商事,丙\r\n",
        "甲社 => 乙商事, 丙\n",
        "no,term,synonym\n1,甲社,乙商事\n2,丙,丁\n",
        "9, 1, 0, 1, 0, 0, 0, (), 甲社\n9, 1, 0, 2, 0, 0, 0, (), 乙商事\n",
        "900001,1,0,1,0,0,0,(),甲社,,\n900001,1,1,2,0,0,0,(),乙商事,,\n"
        "900001,1,2,3,0,0,0,(),丙,,\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_synonym_lists(tmp_path, text, encoding):
    aligner = Aligner(synonyms=write(tmp_path / "list.txt", text.encode(encoding)))
    assert aligner.match("乙商事", "甲社").evidence[0].source == "user"
    assert not aligner.match("乙商事", "丙")


def test_solr_escapes_and_errors(tmp_path):
    assert Aligner(synonyms=write(tmp_path / "a", r"\#1\,000, a\=>b")).match("#1,000", "a=>b")
    with pytest.raises(KotolexError, match="line 2"):
        Aligner(synonyms=write(tmp_path / "b", "a => b\na => b => c"))


def test_never_wins_over_everything(sample_db):
    pair = ("ソ連", "ソビエト連邦")
    aligner = Aligner(sample_db, synonyms=[pair], never=[pair, ("プリンタ", "プリンター")])
    assert not aligner.match("ｿ連", "ソビエト連邦")
    assert not aligner.match("プリンタ", "プリンター")
    assert aligner.match("プリンタ", "ﾌﾟﾘﾝﾀ")
    assert "ソビエト連邦" not in aligner.synonyms("ソ連")


@pytest.mark.parametrize(
    "call",
    [
        lambda aligner: aligner.match(None, "犬"),
        lambda aligner: aligner.match("犬", float("nan")),
        lambda aligner: aligner.lookup(["犬"]),
        lambda aligner: aligner.group("国際連合"),
        lambda aligner: list(aligner.match_many(["犬猫"])),
        lambda aligner: aligner.find(None),
        lambda aligner: aligner.align("犬", 1),
        lambda aligner: aligner.hyponyms("犬", "many"),
        lambda aligner: aligner.wordnet.senses("犬", "noun"),
        lambda aligner: aligner.wordnet.wu_palmer(None, "犬"),
        lambda aligner: Aligner(synonyms=[("犬", None)]),
        lambda aligner: Aligner(never=None),
    ],
)
def test_a_wrong_type_is_our_own_error(full, call):
    with pytest.raises(KotolexError):
        call(full)


def count_calls(monkeypatch, owner, method):
    calls, original = [], getattr(owner, method)
    monkeypatch.setattr(owner, method, lambda *arguments: calls.append(1) or original(*arguments))
    return calls


def test_grouping_many_spellings_with_a_never_list_is_linear(monkeypatch):
    letters = product(*({letter, letter.upper()} for letter in "kotolexica"))
    spellings, calls = list(map("".join, letters)), count_calls(monkeypatch, TermGroups, "joining")
    aligner = Aligner(sources=["spelling"], never=[("kotolexica", "猫")])
    assert aligner.group(spellings) == [spellings]
    assert len(calls) < 30 * len(spellings)


def test_a_term_in_many_groups_lists_them_all():
    names = [f"別名{number}号" for number in range(5000)]
    aligner = Aligner(sources=[], synonyms=[("本名", name) for name in names])
    assert aligner.synonyms("本名") == names
