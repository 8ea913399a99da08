"""Measure the lexical resources against the labelled samples and the public sets.

python benchmarks/quality.py DATA WORK_FOLDER      (needs `kotolex build-wordnet` first)
"""

import csv
import random
import sys
from pathlib import Path

import peers
from measuring import row
from scipy.stats import binomtest, spearmanr

import kotolex
from kotolex import Aligner
from kotolex.builders.redirects.kinds import redirect_kind
from kotolex.resources.sources.names import AKIN_KINDS

SAMPLES = Path(__file__).parent / "samples"
RULES = ["spelling", "sudachi", "compound"]


def table(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def sample(name):
    return [(a, b, label == "yes") for a, b, label in table(SAMPLES / f"{name}.tsv")]


def share(name, outcomes):
    outcomes = list(map(bool, outcomes))
    low, high = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    row(
        name,
        f"{sum(outcomes) / len(outcomes):.1%}",
        f"{sum(outcomes):,} of {len(outcomes):,}",
        f"{low:.1%} to {high:.1%}",
    )


def precision_and_recall(name, matches):
    judged = [(bool(matches(a, b)), true) for a, b, true in sample(name)]
    share(f"{name}: precision", (true for matched, true in judged if matched))
    share(f"{name}: true synonyms kept", (matched for matched, true in judged if true))


def wikipedia(data, work):
    leads, rules = data / "jawiki/leads-20260501.xml.bz2", Aligner(sources=RULES)
    aligner = Aligner(
        kotolex.build(leads, work / "leads.db", replace=True).path, sources=[*RULES, "redirects"]
    )
    precision_and_recall("redirects-leads", aligner.match)
    for name in ("redirects-juman-development", "redirects-juman-test"):
        precision_and_recall(
            name, lambda a, b: redirect_kind(a, b) in AKIN_KINDS or rules.match(a, b)
        )
    for name in ("hierarchy", "category", "definition", "aliases"):
        share(f"{name}: precision", (true for _, _, true in sample(name)))
    pages, count = list(kotolex.read_pages(leads)), aligner.lexicon.rows
    defined = {page for (page,) in count("SELECT page FROM hyponyms WHERE strategy = 'definition'")}
    share(
        "leads with a sentence that get a definition",
        (page.title in defined for page in pages if "。" in page.text),
    )
    ((pairs,),) = count("SELECT count(*) FROM hyponyms WHERE strategy = 'category'")
    row(
        "category pairs for each lead with categories",
        pairs / sum("[[Category:" in page.text for page in pages),
        "",
        "",
    )
    head = kotolex.build(
        data / "jawiki/jawiki-20250801-head.xml.bz2", work / "head.db", replace=True
    )
    row("hierarchy pairs in the 2025 head", f"{head.layers[1].kept['hierarchy']:,}", "", "")


def rules(data, aligner, name):
    listed = {
        (a, b)
        for resource, a, b in table(data / "terms/lti-pairs.tsv")
        if resource == "wikipedia_redirect"
    }
    share(f"{name}: Shima et al.'s redirect pairs matched", aligner.match_many(listed))
    share(
        f"{name}: JUMAN antonyms matched",
        aligner.match_many(r[:2] for r in table(data / "terms/juman-antonyms.tsv")),
    )
    variants = [r[:2] for r in table(data / "terms/juman-variants.tsv") if r[3] == "kanji_or_mixed"]
    share(f"{name}: JUMAN spellings with kanji matched", aligner.match_many(variants))


def wordnet(data, work, aligner):
    index, listed = aligner.wordnet, table(data / "terms/lti-pairs.tsv")
    share("wordnet-matches: precision", (true for _, _, true in sample("wordnet-matches")))
    share("shared synset: true synonyms", (true for _, _, true in sample("wordnet-synsets")))
    share(
        "shared synset: true synonyms kept",
        (aligner.match(a, b) for a, b, true in sample("wordnet-synsets") if true),
    )
    share(
        "Shima et al.'s synonyms that share a synset",
        (
            set(index.senses(a)) & set(index.senses(b))
            for r, a, b in listed
            if r == "wordnet_synonymy"
        ),
    )
    share(
        "Shima et al.'s related pairs over 0.9, WS4J",
        (
            (index.wu_palmer(a, b, "ws4j") or 0) > 0.9
            for r, a, b in listed
            if r == "wordnet_relatedness"
        ),
    )
    for path in sorted(data.glob("terms/jwsd/*.csv")):
        with path.open(encoding="utf-8") as lines:
            rated = [(r[0], r[1], float(r[2])) for r in list(csv.reader(lines))[1:]]
        plain, ours = (
            spearmanr(
                [score(a, b) or 0 for a, b, _ in rated], [rating for _, _, rating in rated]
            ).statistic
            for score in (index.wu_palmer, lambda a, b: aligner.match(a, b).score)
        )
        row(
            f"JWSD {path.stem.removeprefix('score_')}: Spearman of Match.score",
            f"{ours:.3f}",
            f"Wu-Palmer: {plain:.3f}",
            "",
        )
    rng, words, oracle = random.Random(0), list(index.words()), peers.wn_wu_palmer(data, work)
    pools = [[word for word in words if index.synsets(word, pos)] for pos in "nv"]
    pairs = [rng.sample(pool, 2) for pool in pools for _ in range(1000)]
    share(
        "wu_palmer equal to wn's",
        (abs(index.wu_palmer(a, b) - oracle(a, b)) < 1e-9 for a, b in pairs),
    )


def main(data, work):
    work.mkdir(parents=True, exist_ok=True)
    row("measure", "result", "count", "95% interval")
    row(*["---"] * 4)
    with_wordnet = Aligner(sources=[*RULES, "wordnet"])
    rules(data, Aligner(sources=RULES), "nothing built")
    rules(data, with_wordnet, "with WordNet")
    wikipedia(data, work)
    wordnet(data, work, with_wordnet)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
