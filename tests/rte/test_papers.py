"""The worked examples of the two papers, and their systems end to end."""

from importlib.util import find_spec
from math import log

import pytest
from helpers import page, rows, write, xml

import kotolex
from kotolex import Aligner, EntailmentClassifier, KotolexError, Recognizer
from kotolex.builders import cooccurrence
from kotolex.resources.choices import SYSTEMS
from kotolex.resources.store.cooccurrence import Cooccurrence
from kotolex.rte.papers import muramatsu, shima, syntax
from kotolex.rte.papers.soft_matching import (
    basic_elements,
    be_overlap,
    character_score,
    kanji_score,
)
from kotolex.rte.papers.syntax import Chunk, Morpheme
from kotolex.rte.systems import Extractor, bin_number

needs_parser = pytest.mark.skipif(
    not find_spec("ja_ginza"), reason="the syntax extra is not installed"
)


def tree(*chunks):
    """Each chunk is its content, its particle and the number of its head."""
    return tuple(
        Chunk(
            (
                Morpheme(content, content, "名詞"),
                *[Morpheme(particle, particle, "助詞")] * bool(particle),
            ),
            head,
        )
        for content, particle, head in chunks
    )


ID421 = tree(
    ("防災無線", "が", 2),
    ("停電", "で", 2),
    ("使えない", "", 3),
    ("事態", "が", 4),
    ("立ちはだかった", "", None),
)


def test_basic_elements_of_id421():
    assert set(basic_elements(ID421)) == {
        ("使えない", "防災無線", "が"),
        ("使えない", "停電", "で"),
        ("事態", "使えない", "使えない"),
        ("立ちはだかった", "事態", "が"),
    }
    assert (
        be_overlap(ID421, tree(("無線", "が", 2), ("地震", "で", 2), ("使えない", "", None))) == 0.5
    )


@pytest.mark.parametrize(
    ("t1", "t2", "characters", "kanji"),
    [
        ("雪国はつらつ条例", "雪国はつらいよ条例", 0.78, 1.0),
        ("高性能外壁材ダインコンクリート", "独自コンクリート外壁", 0.8, 0.5),
    ],
)
def test_soft_matching_scores(t1, t2, characters, kanji):
    assert (round(character_score(t1, t2), 2), kanji_score(t1, t2)) == (characters, kanji)


def test_binning():
    assert [bin_number(score, 5) for score in (0, 0.3, 0.6, 1)] == [1, 2, 4, 5]


def test_quote_on_id246():
    premise = "オジサンが「人類は麺(めん)類!」と叫んでいた。"
    assert shima.quote(premise, "人は麺(めん)類だ。")
    assert not shima.quote(premise, "オジサンが叫んでいた。")


def test_morpheme_diff_on_id75():
    assert shima.morpheme_diff(
        "旧経団連は、政治献金のあっせんを廃止した。", "旧経団連は、政治献金のあっせんを中止した。"
    )
    assert not shima.morpheme_diff(
        "旧経団連は、政治献金のあっせんを廃止した。", "旧経団連は、政治献金のあっせんを継続した。"
    )


def test_bleu():
    assert muramatsu.bleu("月は地球の衛星である。", "月は地球の周りにある。") == 0.75
    assert muramatsu.bleu("月は地球の衛星である。", "月は衛星である。") < 1


@needs_parser
def test_subpath():
    trees = syntax.parse(
        [
            "キャンペーン中なので、ポイントが2倍付く。",
            "キャンペーン中なので、ポイントが普段より2倍付く。",
        ]
    )
    assert muramatsu.subpath_overlap(Aligner(), *trees.values()) == 6 / 7


def test_subpath_nodes_reach_one_step_in_wordnet(built):
    scores = [
        muramatsu.subpath_overlap(Aligner(), tree(("猫", "", None)), tree((word, "", None)))
        for word in ("哺乳類", "動物")
    ]
    assert scores == [1, 0]


@needs_parser
def test_hyponymy_counts_only_upward_and_between_aligned_words(built):
    pairs = [
        ("福澤諭吉が登場した", "思想家が登場した"),
        ("思想家が登場した", "福澤諭吉が登場した"),
        ("福澤諭吉で登場した", "思想家が登場した"),
    ]
    up, down, unaligned = (
        features["morpheme overlap"] for _, features in Extractor("lti", bins=0)(pairs)
    )
    assert up == 1 and down < 1 and unaligned < 0.75


def test_cooccurrence_counts_within_the_window_whatever_the_memory(tmp_path, monkeypatch):
    text = "犬が猫を見た。犬とととととととと鳥。\n" * 3
    db = kotolex.build_cooccurrence(write(tmp_path / "a.txt", text), tmp_path / "a.db", jobs=1).path
    counts = Cooccurrence(Aligner(db).lexicon)
    assert (
        counts.together("猫", "犬"),
        counts.together("犬", "鳥"),
        counts.together("見る", "鳥"),
    ) == (3, 0, 0)
    totals = counts.layer["summary"]["kept"]
    discount = 3 / 4 * 3 / 4
    assert counts.pmi("猫", "犬") == pytest.approx(discount * log(3 * totals["words"] / (3 * 6)))
    assert counts.pmi("蒟蒻", "蛞蝓") == 0
    monkeypatch.setattr(cooccurrence, "_PAIRS_IN_MEMORY", 1)
    dumps = [
        write(
            tmp_path / f"{n}.xml",
            xml([page("甲", text[: len(text) // 3].replace("猫", "[[ネコ|猫]]"))]),
        )
        for n in range(3)
    ]
    other = kotolex.build_cooccurrence(dumps, tmp_path / "b.db", jobs=1).path
    assert rows(other, "SELECT * FROM pair_counts") == rows(db, "SELECT * FROM pair_counts")


@pytest.mark.parametrize(
    "system",
    [
        pytest.param(s, marks=[] if s in ("default", "bleu", "mi") else needs_parser)
        for s in SYSTEMS
    ],
)
def test_every_system_learns_and_is_stored(built, tmp_path, system):
    animals = ["犬", "猫", "鳥", "馬", "牛", "羊"]
    kotolex.build_cooccurrence(
        write(
            tmp_path / "c.txt", "".join(f"{a}が庭で走った。会社が倒産した。" for a in animals * 9)
        ),
        jobs=1,
    )
    pairs = [
        (f"{a}が庭で走った。", h) for a in animals for h in (f"{a}が走った。", "会社が倒産した。")
    ]
    EntailmentClassifier(system).fit(pairs[2:], ["yes", "no"] * 5).save(tmp_path / "model.json")
    assert [p.entails for p in Recognizer(tmp_path / "model.json").predict_many(pairs[:2])] == [
        True,
        False,
    ]


def test_missing_parts_say_what_to_do(monkeypatch):
    with pytest.raises(KotolexError, match="build-cooccurrence"):
        Extractor("mi")
    monkeypatch.setattr(syntax, "find_spec", lambda _: None)
    with pytest.raises(KotolexError, match=r"\[syntax\]"):
        Extractor("lti")
