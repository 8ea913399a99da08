"""Run the product on the labelled samples and the public sets.

python benchmarks/quality.py DATA WORK_FOLDER      (needs `kotolex build-wordnet` first)
"""

import csv
import random
import sys
from pathlib import Path

import peers
from measuring import row, share
from products import exported_pairs, extracted, pages_with_aliases, running_text
from scipy.stats import spearmanr
from training_data import SAMPLES, common_pairs, pairs, table

import kotolex
from kotolex import Aligner
from kotolex.builders.redirects.kinds import redirect_kind
from kotolex.resources.choices import DEFAULT_MIN_SCORE
from kotolex.resources.sources import READY_SOURCES
from kotolex.resources.store.kinds import AKIN_KINDS


def precision_and_recall(name, accepts):
    judged = [(bool(accepts(a, b)), true) for a, b, true in pairs(SAMPLES / f"{name}.tsv")]
    share(f"{name}: right", (true for accepted, true in judged if accepted))
    share(f"{name}: true ones kept", (accepted for accepted, true in judged if true))


def redirects():
    aligner = Aligner(sources=READY_SOURCES)
    precision_and_recall(
        "redirects-fresh", lambda a, b: redirect_kind(a, b) in AKIN_KINDS or aligner.match(a, b)
    )


def extraction(data):
    for name, found in extracted(pages_with_aliases(data), DEFAULT_MIN_SCORE).items():
        precision_and_recall(name, lambda a, b, found=found: (a, b) in found)


def dictionaries(aligner):
    precision_and_recall("dictionary-matches", aligner.match)
    for name in ("heads", "classes"):
        precision_and_recall(name, lambda a, b: aligner.match(a, b).entails)
    first = {frozenset((a, b)): label for a, b, label in common_pairs()}
    again = pairs(SAMPLES / "common-pairs-again.tsv")
    share("pairs labelled twice: agree", (first[frozenset(p[:2])] == p[2] for p in again))


def texts(data, aligner):
    text = running_text(data)
    made = {(mention.start, mention.canonical) for mention in aligner.find(text)}
    labels = [
        (means, fits)
        for _, name, means, fits, start, _ in table(SAMPLES / "rewrites.tsv")
        if (int(start), name) in made
    ]
    share("rewrites: mean the same", (means == "yes" for means, _ in labels))
    share("rewrites: fit the sentence too", (fits == "yes" for _, fits in labels))
    exported = exported_pairs(text)
    precision_and_recall("corpus-rules", lambda a, b: (a, b) in exported)


def wordnet(data, work, aligner):
    index, listed = aligner.wordnet, table(data / "terms/lti-pairs.tsv")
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
    drawn = [rng.sample(pool, 2) for pool in pools for _ in range(1000)]
    share(
        "wu_palmer equal to wn's",
        (abs(index.wu_palmer(a, b) - oracle(a, b)) < 1e-9 for a, b in drawn),
    )


def main(data, work):
    work.mkdir(parents=True, exist_ok=True)
    db = kotolex.build(data / "jawiki/names.xml.bz2", work / "names.db", replace=True).path
    row("measure", "result", "count", "95% interval")
    row(*["---"] * 4)
    redirects()
    extraction(data)
    dictionaries(Aligner(db))
    texts(data, Aligner(db))
    wordnet(data, work, Aligner(sources=[*READY_SOURCES, "wordnet"]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
