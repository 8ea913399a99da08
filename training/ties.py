"""Train the model that says whether a shared synset or a Sudachi group means synonymy.

    python training/ties.py      (needs `kotolex build-wordnet`, and names.xml.bz2 built)

Each pair is seen with nothing built and with everything, so that the model is right either way.
"""

import random

import linear
from labelled import LABELS, common_pairs, pairs

from kotolex import Aligner, Claim
from kotolex.resources.matching.policy import tie_facts
from kotolex.resources.matching.ties import TIE_MODEL, tie_features
from kotolex.resources.sources import READY_SOURCES, SOURCES
from kotolex.resources.text.variants import same_word

PRECISION = 0.95
COMMON_PAIRS_SEEN = 6000
"""The reviewed source answers for common words, so rare ones matter more here."""


def main():
    rare, alike = pairs(LABELS / "rare-pairs.tsv"), pairs(LABELS / "alike-pairs.tsv")
    clipped = pairs(LABELS / "clipped-pairs.tsv")
    common = random.Random(0).sample(common_pairs(), COMMON_PAIRS_SEEN)
    examples = []
    for sources in (READY_SOURCES, SOURCES):
        matcher = Aligner(sources=[name for name in sources if name != "reviewed"]).matcher
        for labelled in (rare, alike, common, clipped[::4]):
            for a, b, label in labelled:
                x, y = (matcher.term(text).plain for text in sorted((a, b)))
                signals = matcher.signals(x, y, as_parts=True)
                if Claim.TIE in signals and not same_word(x, y):
                    features = tie_features(x, y, tie_facts(signals))
                    examples.append(
                        (features, label, a + b, labelled is rare and sources is SOURCES)
                    )
    rows, labels, groups, judged = zip(*examples, strict=True)
    linear.fit(TIE_MODEL, rows, labels, groups, PRECISION, judged)


if __name__ == "__main__":
    main()
