"""Train the model that says whether a mention in running text is safe to rewrite.

python training/mentions.py      (needs names.xml.bz2 built)
"""

from zlib import crc32

import linear
from labelled import LABELS, pairs, table

from kotolex import Aligner
from kotolex.resources.matching.mentions import (
    MENTION_MODEL,
    Neighbour,
    in_context,
    pair_feature,
    resolve,
)
from kotolex.resources.sources import READY_SOURCES

PRECISION = 0.905
"""The labels count a word at most four times, and the commonest rewrites are the safest."""
ONE_IN_THIS_MANY_IS_RARE = 4
"""Running text also has words with no label for their usual meaning, so some examples lose it."""


def main():
    examples = []
    usual = {
        pair_feature(text, name): f"usual meaning={label}"
        for text, name, label in pairs(LABELS / "usual-meanings.tsv")
    }
    matchers = Aligner().matcher, Aligner(sources=READY_SOURCES).matcher
    # The doubtful ones teach most, but only the others are a fair sample to set the threshold by.
    fair, doubtful = table(LABELS / "mentions.tsv"), table(LABELS / "mentions-doubtful.tsv")
    for number, (text, name, label, *sides) in enumerate(fair + doubtful):
        before, after = Neighbour(*sides[:2]), Neighbour(*sides[2:])
        for matcher in matchers:
            found = resolve(matcher, text, matcher.sources)
            if label != "unknown" and found and found.features and found.candidates == (name,):
                pair, *features = in_context(found.features, before, after)
                is_known = pair in usual and crc32(text.encode()) % ONE_IN_THIS_MANY_IS_RARE
                features += [usual[pair]] if is_known else []
                is_judged = matcher is matchers[0] and number < len(fair)
                examples.append((features, label == "yes", number, is_judged))
    rows, labels, groups, judged = zip(*examples, strict=True)
    linear.fit(
        MENTION_MODEL,
        rows,
        labels,
        groups,
        PRECISION,
        judged,
        strength=1,
        least_examples=3,
        weighed_as=usual.items(),
    )


if __name__ == "__main__":
    main()
