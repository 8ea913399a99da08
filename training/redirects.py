"""Train the model that says from two titles whether a redirect is another name for its target.

python training/redirects.py
"""

import linear
from labelled import LABELS, pairs

from kotolex import Term
from kotolex.builders.redirects.features import letters_of, resemblance
from kotolex.builders.redirects.kinds import REDIRECT_MODEL, are_spellings
from kotolex.resources.text.spelling import bare_title

PRECISION = 0.943
"""Among those that are not plain spellings. With them, a fifth of all, it comes to 95%."""


def main():
    examples = []
    for source, target, label in pairs(LABELS / "redirects.tsv"):
        a, b = Term(bare_title(source)), Term(bare_title(target))
        if letters_of(a) and letters_of(b) and not are_spellings(a, b):
            examples.append((resemblance(a, b).features, label, target))
    linear.fit(REDIRECT_MODEL, *zip(*examples, strict=True), PRECISION)


if __name__ == "__main__":
    main()
