"""The targets that can be checked on real data. These skip without it."""

import bz2
import csv
import gzip
import html
import json
import random
import re
import subprocess
import sys

import pytest
from helpers import ROOT, first_sentences, lucene_tokens, rows, tsv

import kotolex
from kotolex import Aligner, Recognizer, WordNet, read_dataset


@pytest.fixture(scope="module")
def data(shared):
    return shared / "data"


@pytest.fixture(scope="module")
def leads(data, tmp_path_factory):
    return kotolex.build(
        data / "jawiki/leads-20260501.xml.bz2", tmp_path_factory.mktemp("real") / "leads.db"
    ).path


@pytest.fixture(scope="module")
def wordnet(data, leads):
    return kotolex.build_wordnet(
        sorted(data.glob("wordnet/*-2.0.xml.xz")), leads.with_name("wordnet.db")
    )["path"]


@pytest.fixture(params=["nothing", "wordnet", "everything"])
def aligner(request):
    return Aligner(
        request.getfixturevalue("leads") if request.param == "everything" else None,
        wordnet=None if request.param == "nothing" else request.getfixturevalue("wordnet"),
    )


def listed(data, resource):
    return [(a, b) for name, a, b in tsv(data / "terms/lti-pairs.tsv") if name == resource]


@pytest.mark.parametrize(
    ("name", "pages", "redirects"),
    [
        ("jawiki-20250801-head", 234, 13),
        ("jawiki-2022-head-unclosed", 262, 14),
        ("jawiki-2006-head-unclosed", 66, 6),
        ("jawiki-2019-interrupted-download", 50, 2),
        ("jawiki-20220501-history-unclosed", 2, 0),
    ],
)
def test_real_dumps(data, name, pages, redirects):
    dump = data / f"jawiki/{name}.xml.bz2"
    report = kotolex.build(dump, allow_partial=True)
    assert (report.dumps[0].pages, report.dumps[0].partial) == (pages, "2025" not in name)
    text = html.unescape(
        bz2.BZ2Decompressor().decompress(dump.read_bytes()).decode(errors="ignore")
    )
    stated = set(
        re.findall(
            r'<title>(.*)</title>\s*<ns>0</ns>\s*<id>\d+</id>\s*<redirect title="([^:"]*)"', text
        )
    )
    found = rows(report.path, "SELECT source, target FROM redirects")
    assert len(found) == redirects and stated <= set(found)
    if "2025" in name:
        assert report.layers[1].kept["hierarchy"] >= 8000


def test_generated_rows_equal_the_truth(data, tmp_path):
    dump, truth = tmp_path / "d.bz2", tmp_path / "truth.tsv"
    subprocess.run(
        [sys.executable, ROOT / "benchmarks/large_dump.py", data, dump, "20", "--truth", truth],
        check=True,
    )
    found = rows(
        kotolex.build_redirects(dump).path, "SELECT source, target, fragment FROM redirects"
    )
    assert sorted(map("\t".join, found)) == sorted(truth.read_text(encoding="utf-8").splitlines())


def test_the_leads_lexicon(data, leads):
    aligner = Aligner(leads)
    assert aligner.match("ソ連", "ソビエト連邦").evidence[0].source == "redirects"
    assert aligner.match("哀愁の街に霧が降るのだ", "椎名誠").relation == "related"
    assert aligner.match("ソ連", "社会主義国家").relation == "narrower"
    wrong = "ルクセンブルク/ベルギー 同位体/この場合 ガラス/古称として 軍艦/戦争 自由/自由党"
    assert [pair for pair in wrong.split() if aligner.match(*pair.split("/"))] == []
    assert aligner.find("活動を支援する") == []
    pages = list(kotolex.read_pages(data / "jawiki/leads-20260501.xml.bz2"))
    ((defined, categories),) = rows(
        leads,
        "SELECT count(DISTINCT iif(strategy = 'definition', page, NULL)), total(strategy = "
        "'category') FROM hyponyms",
    )
    assert defined >= 0.75 * sum("。" in page.text for page in pages)
    assert categories >= 2 * sum("[[Category:" in page.text for page in pages)


def test_term_examples_and_antonyms(data, aligner):
    assert [
        (a, b)
        for a, b, expected in tsv(data / "terms/examples.tsv")
        if bool(aligner.match(a, b)) != (expected == "match")
    ] == []
    assert sum(bool(aligner.match(a, b)) for a, b, _ in tsv(data / "terms/juman-antonyms.tsv")) <= 3


def test_reported_faults_of_spelling(shared, aligner):
    with (shared / "faults/terms.tsv").open(encoding="utf-8") as lines:
        cases = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert [
        c for c in cases if bool(aligner.match(c["a"], c["b"])) != (c["expect"] == "match")
    ] == []


def test_the_first_sentence_is_that_of_the_whole_lead(data):
    with gzip.open(data / "jawiki/country-articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    for dump in data.glob("jawiki/jawiki-*.xml.bz2"):
        pages = kotolex.read_pages(dump, allow_partial=True)
        texts += [page.text for page in pages if page.namespace == 0 and not page.redirect]
    agreeing = [ours == whole for ours, whole in map(first_sentences, texts)]
    assert len(agreeing) > 400 and sum(agreeing) >= 0.995 * len(agreeing)


def test_companies_are_joined(data):
    left = tsv(data / "gold/companies.tsv")
    right = random.Random(0).sample(left, len(left))
    joined = Aligner().join([a for _, a, _ in left], [b for _, _, b in right])
    agree = [
        row[0] == right[found.index][0] for row, found in zip(left, joined, strict=True) if found
    ]
    assert agree.count(True) >= 0.99 * len(left) and agree.count(False) <= 0.002 * len(left)


def test_shimas_redirect_pairs_by_general_rules(data):
    assert sum(map(bool, Aligner().match_many(set(listed(data, "wikipedia_redirect"))))) >= 36


def test_shimas_wordnet_pairs(data, wordnet):
    index = WordNet(wordnet)
    assert (
        sum(
            not set(index.senses(a)).isdisjoint(index.senses(b))
            for a, b in listed(data, "wordnet_synonymy")
        )
        >= 150
    )
    assert (
        sum(
            (score or 0) > 0.9
            for score in index.wu_palmer_many(listed(data, "wordnet_relatedness"), "ws4j")
        )
        >= 35
    )
    aligner = Aligner(wordnet=wordnet)
    assert [aligner.match(*pair).relation for pair in (("買う", "購入する"), ("犬", "動物"))] == [
        "synonym",
        "narrower",
    ]


def test_entailment_examples(data, aligner):
    examples = read_dataset(data / "rte/examples.tsv")
    predictions = Recognizer(aligner=aligner).predict_many(examples)
    assert [
        e[:2]
        for e, p in zip(examples, predictions, strict=True)
        if p.entails != (e.label == "entailment")
    ] == []


@pytest.mark.parametrize(
    ("path", "pairs"),
    [
        ("kyoto/entail_evaluation_set.txt", 2472),
        ("jsick/train.tsv", 5000),
        ("jnli/valid-v1.3.json", 2434),
        ("jnli-neg/jnli-neg-train-v1.1.jsonl", 5494),
        ("janli/janli.tsv", 14400),
        ("jamp/train_all.tsv", 9950),
    ],
)
def test_real_entailment_sets(data, path, pairs):
    examples = read_dataset(data / "rte" / path)
    assert len(examples) == pairs and all(example.label for example in examples)


@pytest.mark.parametrize(
    "frame",
    [
        "彼は{}を知らない。",
        "すべての{}が消えた。",
        "{}の持ち込みは禁止だ。",
        "{}があれば報告する。",
    ],
)
def test_building_never_lets_a_wider_term_through(leads, wordnet, frame):
    bare, full = Recognizer(), Recognizer(aligner=Aligner(leads, wordnet=wordnet))
    index, rng = WordNet(wordnet), random.Random(0)
    stored = rows(leads, "SELECT hyponym, hypernym FROM hyponyms WHERE strategy = 'definition'")
    nouns = [w for w in rng.sample(sorted(index.words()), 600) if index.synsets(w, "n")]
    drawn = rng.sample(stored, 150) + [(w, up) for w in nouns for up in index.hypernyms(w)[:1]]
    kinds = [pair for pair in drawn if full.extractor.aligner.match(*pair).relation == "narrower"]
    pairs = [(frame.format(low), frame.format(high)) for low, high in kinds]
    assert len(pairs) > 200
    assert [p for p in pairs if full.predict(*p).entails and not bare.predict(*p).entails] == []


def test_every_jsem_problem_is_read_or_counted(data):
    examples = read_dataset(sorted(data.glob("rte/jsem/*.xml")))
    assert len(examples) + examples.left_out.total() == 3911


def test_sudachis_own_synonym_source(data):
    aligner = Aligner(sources=[], synonyms=data / "terms/sudachi-synonyms.txt")
    assert aligner.match("曖昧", "あやふや") and not aligner.match("イエロー", "イエローカード")


@pytest.mark.parametrize(("what", "query"), [("synonyms", "ソ連"), ("hyponyms", "社会主義国家")])
def test_every_term_of_a_real_export_builds_a_query(run, leads, tmp_path, what, query):
    rules = tmp_path / what
    sources = "spelling,redirects,aliases,hyponyms"
    run("export", what, "--format", "solr", "--db", leads, "--source", sources, "-o", rules)
    lines = rules.read_text(encoding="utf-8").splitlines()[1:]
    terms = {term for line in lines for term in line.partition(" => ")[0].split(", ")}
    assert "ソビエト" in "".join(lucene_tokens(rules, [query, *terms])[0])
