"""Draw the random samples that a labeller reads, without scores.

    python benchmarks/draw_samples.py DATA OUT_FOLDER      (needs `kotolex build-wordnet` first)

Hyponymy and aliases come from the quarter of the real pages that training never reads.
"""

import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "training"))
from real_pages import full_articles, is_held_out, lead_articles

from kotolex import Aligner
from kotolex.builders.hyponymy.layer import Findings
from kotolex.builders.wikitext.opening import opening_of
from kotolex.builders.wikitext.page_kinds import page_kind
from kotolex.resources.choices import DEFAULT_MIN_SCORE, STRATEGIES
from kotolex.resources.store.kinds import DISAMBIGUATION

SIZE = 200


def wikipedia_pools(pages):
    found = Findings()
    for page in pages:
        if (kind := page_kind(page)) != DISAMBIGUATION:
            opening = opening_of(page.escaped) if kind == "article" else None
            found.add_article(page, opening, STRATEGIES, DEFAULT_MIN_SCORE)
    pools = {name: {pair[:2] for pair in found.pairs if pair[2] == name} for name in STRATEGIES}
    return pools | {"aliases": {row[1:3] for row in found.aliases}}


def wordnet_pools(rng):
    """Return pairs that match with WordNet's word for it, and pairs that merely share a synset."""
    aligner = Aligner(sources=["spelling", "sudachi", "compound", "wordnet"])
    words = rng.sample(list(aligner.wordnet.words()), 20_000)
    sharing = [(a, rng.choice(others)) for a in words if (others := aligner.wordnet.synonyms(a))]
    every = {(a, b) for a in words for b in aligner.wordnet.synonyms(a)}
    matches = aligner.match_many(sorted(every))
    truthy = {(m.a, m.b) for m in matches if m and any(e.source == "wordnet" for e in m.evidence)}
    return {"wordnet-matches": truthy, "wordnet-synsets": set(sharing)}


def main(data, out):
    rng = random.Random(2027)
    pages = [page for page in full_articles(data) + lead_articles(data) if is_held_out(page.title)]
    for name, pool in (wikipedia_pools(pages) | wordnet_pools(rng)).items():
        sample = rng.sample(sorted(pool), min(SIZE, len(pool)))
        (out / f"{name}.tsv").write_text(
            "".join(f"{a}\t{b}\n" for a, b in sample), encoding="utf-8"
        )
        print(f"{name}: {len(sample)} of {len(pool):,}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
