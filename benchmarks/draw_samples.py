"""Draw the random samples that a labeller reads, without scores.

    python benchmarks/draw_samples.py DATA OUT_FOLDER [SEED]

It needs `kotolex build-wordnet`, and names.xml.bz2 built. Whatever comes from pages comes from the
quarter that training never reads, and no pair has a training label.
"""

import random
import sys
import unicodedata
from collections import Counter
from pathlib import Path

from products import (
    STRATEGIES,
    exported_pairs,
    extracted,
    held_out_pages,
    pages_with_aliases,
    running_text,
)
from training_data import LABELS, SAMPLES, common_pairs, table

from kotolex import Aligner
from kotolex.resources.choices import DEFAULT_MIN_SCORE
from kotolex.resources.sources.heads import Heads
from kotolex.resources.sources.reviewed import Reviewed

SIZE, LARGE, REJECTED, FROM_ONE_PAGE = 200, 300, 60, 5
DICTIONARIES = {"wordnet", "sudachi", "reviewed"}


def spread(rng, pages_by_pair, size):
    """Take few from any one page, since its pairs are right or wrong together."""
    taken, sample = Counter(), []
    for pair in rng.sample(sorted(pages_by_pair), len(pages_by_pair)):
        taken[pages_by_pair[pair]] += 1
        if taken[pages_by_pair[pair]] <= FROM_ONE_PAGE:
            sample.append(pair)
    return sample[:size]


def wikipedia_samples(data, rng):
    """Some rejected candidates go in too, so that a looser product would lose precision."""
    pages = held_out_pages(data)
    kept, every = extracted(pages, DEFAULT_MIN_SCORE), extracted(pages, 0)
    for name in STRATEGIES:
        rejected = {pair: page for pair, page in every[name].items() if pair not in kept[name]}
        yield name, spread(rng, kept[name], SIZE) + spread(rng, rejected, REJECTED)
    aliases = extracted(pages_with_aliases(data), DEFAULT_MIN_SCORE)["aliases"]
    yield "aliases", spread(rng, aliases, SIZE)


def fresh_redirects(data, rng):
    files = [*LABELS.glob("redirects-*.tsv"), *SAMPLES.glob("redirects-juman-*.tsv")]
    seen = {row[0] for path in files for row in table(path)}
    lines = unicodedata.normalize("NFKC", (data / "jawiki/juman-redirects.tsv").read_text("utf-8"))
    pairs = [tuple(line.split("\t")[:2]) for line in lines.splitlines()[1:]]
    return rng.sample([(a, b) for a, b in pairs if a not in seen and a != b], 2 * LARGE)


def dictionary_matches(aligner, rng):
    """Return synonyms on the word of WordNet, of Sudachi's groups, or of the verdicts on them."""
    sources = [source for source in aligner.matcher.sources if source.name in DICTIONARIES]
    words = sorted({word for source in sources for word in source.vocabulary()})
    matches = (m for word in rng.sample(words, 20_000) for m in aligner.lookup(word))
    return rng.sample(
        [
            (m.a, m.b)
            for m in matches
            if m.relation == "synonym" and m.evidence[0].source in DICTIONARIES
        ],
        LARGE,
    )


def parents(aligner, kind, words, rng):
    steps = {
        (w, s.term) for w in words for s in aligner.source(kind).parents(aligner.matcher.term(w))
    }
    return rng.sample(sorted(steps), SIZE)


def rewrites(aligner, text, rng):
    found = [m for m in aligner.find(text) if m.canonical not in (None, m.text)]
    for mention in rng.sample(found, 3 * SIZE):
        before, after = (
            text[mention.start - 25 : mention.start],
            text[mention.end : mention.end + 20],
        )
        context = before.rpartition("\n")[2] + f"【{mention.text}】" + after.partition("\n")[0]
        yield mention.text, mention.canonical, mention.start, context


def corpus_rules(text, rng):
    return rng.sample(sorted(exported_pairs(text)), SIZE)


def main(data, out, seed):
    rng, aligner, text = random.Random(seed), Aligner(), running_text(data)
    nouns = sorted({word for a, b, _ in common_pairs() for word in (a, b)})
    samples = dict(wikipedia_samples(data, rng)) | {
        "redirects-fresh": fresh_redirects(data, rng),
        "dictionary-matches": dictionary_matches(aligner, rng),
        "heads": parents(aligner, Heads, {m.text for m in aligner.find(text)}, rng),
        "classes": parents(aligner, Reviewed, nouns, rng),
        "rewrites": list(rewrites(aligner, text, rng)),
        "corpus-rules": corpus_rules(text, rng),
    }
    for name, sample in samples.items():
        rng.shuffle(sample)
        lines = ["\t".join(map(str, row)) + "\n" for row in sample]
        (out / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 0)
