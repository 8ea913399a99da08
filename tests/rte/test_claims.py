import unicodedata

import pytest
from helpers import write

from kotolex import Aligner, Recognizer
from kotolex.resources.sources import READY_SOURCES
from kotolex.rte.default.styles import style_features, style_of

FEES = "送料は売主の負担とする。梱包費は買主の負担とする。"


@pytest.fixture(scope="module")
def recognizer():
    return Recognizer(aligner=Aligner(sources=READY_SOURCES))


@pytest.mark.parametrize(
    ("premise", "hypothesis", "entails"),
    [
        ("祖父は犬を飼っている。", "祖父は動物を飼っている。", True),
        ("祖父は犬を飼っていない。", "祖父は動物を飼っていない。", False),
        ("祖父は動物を飼っていない。", "祖父は犬を飼っていない。", True),
        ("すべての犬が逃げた。", "すべての動物が逃げた。", False),
        ("犬の同伴は禁止だ。", "動物の同伴は禁止だ。", False),
        ("これは町で最も大きい犬だ。", "これは町で最も大きい動物だ。", False),
        ("姉は赤い車を持っていない。", "姉は車を持っていない。", False),
        (FEES, "梱包費は売主の負担とする。", False),
        (FEES, "梱包費は買主の負担とする。", True),
        ("兄は弟より背が高い。", "弟は兄より背が高い。", False),
        ("日本は中国の企業を買収した。", "中国は日本の企業を買収した。", False),
        ("梨は100円、桃は200円だ。", "梨は200円だ。", False),
        ("雪が降れば大会は延期になる。", "大会は延期になる。", False),
        ("許可を得た場合に限り、入場できる。", "入場できる。", False),
        ("生肉の持ち込みは禁止だ。", "肉の持ち込みは禁止だ。", False),
        ("男は車を盗んだ疑いがある。", "男は車を盗んだ。", False),
        ("水温は−2度だった。", "水温は2度だった。", False),
        ("式は午前9時に始まる。", "式は午後9時に始まる。", False),
        ("客は10人だった。", "客は10人未満だった。", False),
        ("契約100件を結んだ。", "契約105件を結んだ。", False),
        ("店は令和3年に開業した。", "店は2021年に開業した。", True),
        ("港まで1.5キロメートルある。", "港まで1500メートルある。", True),
    ],
)
def test_claims(recognizer, premise, hypothesis, entails):
    assert recognizer.predict(premise, hypothesis).entails == entails


def test_the_direction_is_explained(recognizer):
    refused = recognizer.predict("祖父は犬を飼っていない。", "祖父は動物を飼っていない。")
    assert "under negation" in refused.links[1].evidence[-1].detail
    assert [span.text for span in refused.unsupported] == ["動物"]
    assert refused.features[0][0].startswith("direction")
    assert not recognizer.predict(
        "祖父は動物を飼っていない。", "祖父は犬を飼っていない。"
    ).unsupported


def test_the_supporting_span_points_into_a_long_premise(recognizer):
    premise = "川の水が増えた。" * 300 + FEES + "山に雪が積もった。" * 250
    prediction = recognizer.predict(premise, "梱包費は買主の負担だ。")
    (span,) = prediction.support
    assert prediction.entails
    assert premise[span.start : span.end] == span.text == "梱包費は買主の負担とする。"
    assert all(premise[link.a.start : link.a.end] == link.a.text for link in prediction.links)


def test_spaces_between_words_change_nothing(recognizer):
    spaced = recognizer.predict("猫 が 魚 を 食べ ます 。", "猫 が 魚 を 食べ ませ ん 。")
    plain = recognizer.predict("猫が魚を食べます。", "猫が魚を食べません。")
    assert spaced.probabilities == plain.probabilities and not spaced.entails
    assert spaced.links[-1].b.text == "食べ ませ ん"


def test_decomposed_kana_change_nothing(recognizer):
    premise, hypothesis = "雨だ。子供が パンダを見た。", "子供がパンダを見た。"
    decomposed = recognizer.predict(unicodedata.normalize("NFD", premise), hypothesis)
    assert decomposed.probabilities == recognizer.predict(premise, hypothesis).probabilities
    assert decomposed.links[1].a.text == unicodedata.normalize("NFD", "パンダ")


def test_workers_print_the_same_lines(run, tmp_path):
    rows = "".join(f"犬が{n}匹走る。\t犬が{n % 3}匹走る。\n" for n in range(900))
    pairs = write(tmp_path / "pairs.tsv", f"premise\thypothesis\n{rows}")
    assert run("recognize", "--file", pairs, "-j", 2) == run("recognize", "--file", pairs, "-j", 1)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "style"),
    [
        ("白い皿の上にピザが置かれています。", "お皿にピザがのっています。", "photo-captions"),
        ("男性がギターを弾いている", "男性が楽器を演奏している", "simple-scenes"),
        ("乙は、月末までに報告書を提出する。", "乙は報告書を提出します。", None),
    ],
)
def test_only_captions_go_to_the_classifiers_for_captions(premise, hypothesis, style):
    assert style_of(style_features(premise, hypothesis)) == style
    assert Recognizer().predict(premise, hypothesis).entails


def test_a_phrase_that_sets_the_scene_stands_outside_a_negation():
    assert (
        Recognizer()
        .predict("検査の結果、異常は見つからなかった。", "異常は見つからなかった。")
        .entails
    )
