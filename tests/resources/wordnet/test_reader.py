import itertools
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
import wn
import wn.similarity
from helpers import SYNSETS, write

from kotolex import Aligner, KotolexError, WordNet


@pytest.fixture
def wordnet(wordnet_file):
    return WordNet(wordnet_file)


@pytest.fixture
def own_wn(tmp_path):
    before = wn.config.data_directory
    wn.config.data_directory = tmp_path / "wn"
    yield
    wn.config.data_directory = before


def test_wu_palmer_equals_wn(wordnet, lmf_files, own_wn):
    for path in lmf_files:
        wn.add(path, progress_handler=None)
    oracle = wn.Wordnet("omw-ja:2.0", normalizer=None)
    for pos in "nv":
        words = {word for own, _, text in SYNSETS.values() if own == pos for word in text.split()}
        for a, b in itertools.product(words, repeat=2):
            senses = itertools.product(oracle.synsets(a), oracle.synsets(b))
            assert wordnet.wu_palmer(a, b) == max(wn.similarity.wup(x, y, True) for x, y in senses)


def test_scores_and_what_is_behind_them(wordnet):
    assert list(wordnet.wu_palmer_many([("犬", "犬"), ("犬", "謎"), ("犬", "買う")])) == [
        1,
        None,
        0,
    ]
    assert wordnet.relatedness("犬", "猫").ancestor.lemmas == ("哺乳類",)
    assert wordnet.relatedness("買う", "呼吸する").ancestor is None
    assert wordnet.wu_palmer("猫", "ドッグ", "ws4j") == 2 * 5 / (6 + 6)


def test_relations(wordnet):
    assert wordnet.synonyms("買う") == ["購入する"]
    assert wordnet.hypernyms("猫") == ["哺乳類"]
    assert wordnet.hypernyms("猫", transitive=True) == ["哺乳類", "動物", "実体"]
    assert set(wordnet.hyponyms("哺乳類")) == {"犬", "ドッグ", "イヌ", "猫"}
    assert wordnet.antonyms("裕福") == ["貧乏"]
    assert wordnet.glosses("猫") == ["catの意味"]


def test_other_spellings_are_found_but_voicing_is_kept(wordnet):
    assert wordnet.senses("呼吸した") == wordnet.senses("呼吸する") == wordnet.senses("呼吸") != []
    assert "祝する" in wordnet and "祝" not in wordnet
    assert [sense.lemmas for sense in wordnet.senses("カラス")] == [("烏",)]


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("犬", "動物", "narrower"),
        ("動物", "犬", "broader"),
        ("犬", "スパイ", "related"),
        ("犬", "イヌ", "synonym"),
        ("買う", "購入する", "synonym"),
        ("裕福", "貧乏", "opposite"),
        ("買った", "得た", "narrower"),
        ("買わない", "得ない", "broader"),
        ("買わない", "購入した", "opposite"),
        ("猫", "ガラス", "none"),
    ],
)
def test_the_aligners_relations(built, a, b, relation):
    match = Aligner().match(a, b)
    assert (match.relation, match.entails) == (relation, relation in ("narrower", "synonym"))


def test_raw_synsets_and_the_related_threshold(built):
    assert Aligner(raw_synsets=True).match("犬", "スパイ")
    assert Aligner().match("猫", "ドッグ").relation == "none"
    assert Aligner(related_threshold=0.7).match("猫", "ドッグ").relation == "related"


def test_without_an_index_the_command_is_named():
    with pytest.raises(KotolexError, match="kotolex build-wordnet"):
        WordNet()


def test_bad_files_are_named(run, lmf_files, tmp_path):
    assert "omw-en:2.0; give that file too" in run("build-wordnet", lmf_files[1], fails=True)
    assert "notes.xml" in run("build-wordnet", write(tmp_path / "notes.xml", "<a/>"), fails=True)


def test_download_through_wn_then_reuse(run, serve, lmf_files, own_wn, monkeypatch):
    url = serve(partial(SimpleHTTPRequestHandler, directory=lmf_files[0].parent))

    def point_at(folder):
        for language in ("en", "ja"):
            version = wn.config.index[f"omw-{language}"]["versions"]["2.0"]
            monkeypatch.setitem(version, "resource_urls", [f"{folder}/{language}.xml"])

    point_at(f"{url}/gone")
    assert "pass the files" in run("build-wordnet", "-q", fails=True)
    point_at(url)
    for _ in ("downloaded", "cached"):
        run("build-wordnet", "-q")
        assert WordNet().hypernyms("猫") == ["哺乳類"]
    point_at(f"{url}/gone")
    for path in lmf_files:
        wn.add(path, progress_handler=None)
    run("build-wordnet", "-q")
    assert WordNet().antonyms("裕福") == ["貧乏"]
