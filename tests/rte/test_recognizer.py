import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kotolex import KotolexError, Recognizer
from kotolex.resources.text.words import words_of
from kotolex.rte.default.clauses import chunks_of
from kotolex.rte.model import BUNDLED


@pytest.fixture(scope="module")
def recognizer():
    from kotolex import Aligner

    return Recognizer(aligner=Aligner(sources=["spelling", "sudachi", "compound"]))


@pytest.mark.parametrize(
    ("premise", "hypothesis", "entails"),
    [
        ("市は昨年、駅前に図書館を建設した。", "市は図書館を建設した。", True),
        ("市は図書館を建設した。", "市は昨年、駅前に図書館を建設した。", False),
        ("市は図書館を建設した。", "図書館は市によって建設された。", True),
        ("市は図書館を建設した。", "市は図書館を建設しなかった。", False),
        ("市は図書館を建設する予定だ。", "市は図書館を建設した。", False),
        ("店員が客を助けた。", "客が店員を助けた。", False),
        ("事故で十二人がけがをした。", "事故で12人がけがをした。", True),
        ("事故で12人がけがをした。", "事故で21人がけがをした。", False),
        ("台風が上陸した。国連は支援を始めた。", "国際連合は支援を始めた。", True),
    ],
)
def test_plain_cases(recognizer, premise, hypothesis, entails):
    assert recognizer.predict(premise, hypothesis).entails == entails


def test_the_explanation(recognizer):
    prediction = recognizer.predict("ソ連は1991年に崩壊した。", "ソビエト連邦は1989年に崩壊した。")
    assert prediction.label == "contradiction"
    assert prediction.links[0].evidence[0].source == "sudachi"
    assert [span.text for span in prediction.unsupported] == ["1989年"]
    assert any(name.startswith("numbers") and weight > 0 for name, _, weight in prediction.features)
    assert "<svg" in prediction._repr_html_()


def test_it_streams_and_can_be_sent_to_workers(recognizer):
    copy = pickle.loads(pickle.dumps(recognizer))
    assert next(copy.predict_many(itertools.repeat(("犬が走る。", "犬が走る。")))).entails


@pytest.mark.parametrize(
    ("premise", "message"),
    [(" ", "premise is empty"), ("犬。" * 3000, "limit is 5,000")],
    ids=["empty", "long"],
)
def test_limits(recognizer, premise, message):
    with pytest.raises(KotolexError, match=message):
        recognizer.predict(premise, "犬。")


PIECES = [
    "犬",
    "が",
    "を",
    "は",
    "の",
    "と",
    "か",
    "走る",
    "られ",
    "た",
    "ない",
    "。",
    "、",
    "!",
    "3",
    "人",
    "以上",
    "赤い",
    "こと",
    "\u200b",
    " ",
    "お",
    "だ",
]


@given(
    *[st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join).filter(str.strip)] * 2
)
def test_any_text_gets_probabilities(recognizer, premise, hypothesis):
    assert sum(
        recognizer.predict(premise, hypothesis).to_dict()["probabilities"].values()
    ) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("sentence", "facts"),
    [
        ("猫を犬が追った。", "追う:が:犬 追う:を:猫"),
        ("猫が犬によって追われた。", "追う:が:犬 追う:を:猫"),
        ("犬が眠っている猫を追った。", "眠る:が:猫 追う:が:犬 追う:を:猫"),
    ],
)
def test_roles_through_scrambling_the_passive_and_relative_clauses(sentence, facts):
    chunks = chunks_of(words_of(sentence))
    assert {
        f"{c.norm}:{role}:{filler.norm}" for c in chunks for role, filler in c.arguments
    } == set(facts.split())


def test_the_bundled_model_is_small():
    assert BUNDLED.stat().st_size < 5_000_000
