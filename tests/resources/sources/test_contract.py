"""What every source must keep to, so that all jobs agree."""

import io
import json
import pickle
from itertools import combinations

import pytest

from kotolex import Aligner, Claim, KotolexError, Source, export_synonyms
from kotolex.resources.sources import SOURCES


class Stations(Source):
    """A source such as a user would write."""

    name = "stations"
    CODES = ("甲府南口", "KFM"), ("乙川中央", "OGC")

    def names(self, term):
        return next((names for names in self.CODES if term.text in names), ())

    def keys(self, term):
        return self.names(term)[:1]

    def signals(self, a, b):
        if b.text in self.names(a):
            yield self.signal(Claim.SYNONYM, "a station and its code")

    def vocabulary(self):
        return [name for names in self.CODES for name in names]


# For each source, a pair that it relates on its own.
PAIRS = {
    "user": ("甲社", "乙商事"),
    "spelling": ("廣島", "広島"),
    "sudachi": ("国保", "国民健康保険"),
    "compound": ("経済の成長", "経済成長"),
    "values": ("令和元年", "2019年"),
    "organisations": ("株式会社青空商事", "青空商事"),
    "reviewed": ("宿屋", "旅館"),
    "heads": ("国立大学", "大学"),
    "redirects": ("ソ連", "ソビエト連邦"),
    "aliases": ("ソ連邦", "ソビエト連邦"),
    "hyponyms": ("ソビエト連邦", "社会主義国家"),
    "wordnet": ("ドッグ", "イヌ"),
    "stations": ("KFM", "甲府南口"),
}
MORE_TERMS = """
    引越し 引っ越し ひっこし 連出す 連れ出す 風がわり 風変わり 国連大学 国際連合大学 5km 5000m
    Ⅱ型 2型
    ㈱青空商事 有限会社青空商事 キヤノン株式会社 キャノン㈱ 買う 購入した 買わない 購入しない
    犬 いぬ
    スパイ 動物 AI 人工知能 人工授精 ビル ビール サーバ サーバー 三十人 30人 飲む 呑む
""".split()
TERMS = sorted({*MORE_TERMS, *(term for pair in PAIRS.values() for term in pair)})
MIRRORED = {"narrower": "broader", "broader": "narrower"}


@pytest.fixture(params=[*PAIRS, "all"])
def name(request):
    return request.param


@pytest.fixture
def make(name, sample_db, wordnet_file):
    def make(**options):
        chosen = PAIRS if name == "all" else [name]
        return Aligner(
            sample_db,
            wordnet=wordnet_file,
            sources=[Stations() if n == "stations" else n for n in chosen if n != "user"],
            synonyms=[PAIRS["user"]] if "user" in chosen else [],
            raw_synsets=name == "wordnet",
            **options,
        )

    return make


def own_pairs(name):
    return list(PAIRS.values()) if name == "all" else [PAIRS[name]]


def exported(aligner, terms):
    out = io.StringIO()
    export_synonyms(aligner, out, "jsonl", terms=terms)
    return {frozenset(list(json.loads(row).values())[:2]) for row in out.getvalue().splitlines()}


def test_every_registered_source_is_under_contract():
    assert set(SOURCES) <= PAIRS.keys()


def test_it_relates_its_pair_with_evidence(make, name):
    for match in make().match_many(own_pairs(name)):
        assert match.entails and match.evidence


def test_answers_are_symmetric_and_matches_share_a_key(make):
    aligner = make()
    matcher = aligner.matcher
    for a, b in combinations(TERMS, 2):
        there, back = aligner.match(a, b), aligner.match(b, a)
        assert (MIRRORED.get(there.relation, there.relation), there.score) == (
            back.relation,
            back.score,
        )
        assert bool(there) == (len(aligner.group([a, b])) == 1), (a, b)
        if there:
            assert matcher.keys(matcher.term(a)) & matcher.keys(matcher.term(b)), (a, b)


def test_signals_do_not_depend_on_the_order(make):
    matcher = make().matcher
    for a, b in combinations(map(matcher.term, TERMS), 2):
        assert matcher.signals(a, b).keys() == matcher.signals(b, a).keys(), (a, b)


def test_clues_pass_over_no_pair_that_a_source_knows(make, monkeypatch):
    pairs = list(combinations(TERMS, 2))
    with_clues, asking_always = list(make().match_many(pairs)), make()
    monkeypatch.setattr(asking_always.matcher, "_are_strangers", lambda a, b: False)
    assert with_clues == list(asking_always.match_many(iter(pairs)))


def test_what_is_listed_matches(make, name):
    aligner = make()
    for term in TERMS:
        assert all(aligner.match(term, other) for other in aligner.synonyms(term))
    for a, b in own_pairs(name):
        if aligner.match(a, b).relation == "synonym":
            assert b in aligner.synonyms(a) and {a, b} in exported(aligner, [a])


def test_never_wins_in_every_job(make, name):
    for a, b in own_pairs(name):
        aligner = make(never=[(a, b)])
        assert aligner.match(a, b).relation == "none"
        assert aligner.group([a, b]) == [[a], [b]]
        assert b not in [found.b for found in aligner.lookup(a)] + aligner.synonyms(a)
        assert b not in [kin.term for kin in aligner.hypernyms(a)]
        assert a not in [kin.term for kin in aligner.hyponyms(b)]
        assert (a, b) not in [(link.a.text, link.b.text) for link in aligner.align(a, b).links]
        assert not any(b in found.candidates for found in aligner.find(f"{a}だ") if found.text == a)
        assert {a, b} not in exported(aligner, [a, b])


def test_a_source_of_ones_own_serves_every_job():
    aligner = Aligner(sources=["spelling", Stations()])
    assert aligner.sources == ("spelling", "stations")
    assert [(m.text, m.canonical) for m in aligner.find("KFMへ行く")] == [("KFM", "甲府南口")]
    assert exported(aligner, None) == set(map(frozenset, Stations.CODES))
    assert aligner.align("OGCだ", "乙川中央だ").links[0].evidence[0].source == "stations"
    assert pickle.loads(pickle.dumps(aligner)).match("KFM", "甲府南口")


def test_a_source_of_ones_own_needs_its_own_name():
    with pytest.raises(KotolexError, match="needs a name"):
        Aligner(sources=[Source()])
