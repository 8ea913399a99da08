"""Train the model that says whether a mention in running text is safe to rewrite.

python training/mentions.py      (needs names.xml.bz2 built)
"""

import linear
from labelled import LABELS, table

from kotolex import Aligner
from kotolex.resources.matching.mentions import MENTION_MODEL, in_context, resolve
from kotolex.resources.sources import READY_SOURCES

PRECISION = 0.89
"""The labels count a word at most four times, and the commonest rewrites are the safest."""


def main():
    examples = []
    matchers = Aligner().matcher, Aligner(sources=READY_SOURCES).matcher
    # The doubtful ones teach most, but only the others are a fair sample to set the threshold by.
    fair, doubtful = table(LABELS / "mentions.tsv"), table(LABELS / "mentions-doubtful.tsv")
    for number, (text, name, label, before, after) in enumerate(fair + doubtful):
        for matcher in matchers:
            found = resolve(matcher, text, matcher.sources)
            if label != "unknown" and found and found.features and found.candidates == (name,):
                features = in_context(found.features, before, after)
                is_judged = matcher is matchers[0] and number < len(fair)
                examples.append((features, label == "yes", number, is_judged))
    rows, labels, groups, judged = zip(*examples, strict=True)
    linear.fit(MENTION_MODEL, rows, labels, groups, PRECISION, judged, strength=1, least_examples=2)


if __name__ == "__main__":
    main()
