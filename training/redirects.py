"""Train the model that says from two titles whether a redirect is another name for its target.

python training/redirects.py
"""

import random
from itertools import pairwise
from string import ascii_uppercase

import linear
from labelled import common_pairs, redirect_pairs

from kotolex import Term
from kotolex.builders.redirects.features import letters_of, resemblance
from kotolex.builders.redirects.kinds import REDIRECT_MODEL, are_spellings
from kotolex.resources.text.spelling import bare_title, is_subsequence

PRECISION = 0.939
"""Among those that are not plain spellings. With them, a fifth of all, it comes to 95%."""
SIBLINGS, RANDOM_INITIALS, UNLIKE_WORDS, STRANGERS = 1500, 100, 120, 1500
SHARED_START = 2


def decoys(targets):
    """Return pairs that only look akin: two articles that start alike, and made-up initials.

    Most redirects are synonyms, so without these the model would accept any likeness at all.
    """
    rng, titles = random.Random(0), sorted(set(map(bare_title, targets)))
    siblings = [(a, b) for a, b in pairwise(titles) if a[:SHARED_START] == b[:SHARED_START]]
    japanese = [title for title in titles if not title.isascii()]
    return [tuple(rng.sample(pair, 2)) for pair in rng.sample(siblings, SIBLINGS)] + [
        ("".join(rng.sample(ascii_uppercase, rng.choice([3, 4]))), title)
        for title in rng.sample(japanese, RANDOM_INITIALS)
    ]


def unlike_words():
    """Return common words that differ although one looks like the other cut short."""
    different = [sorted((a, b), key=len) for a, b, label in common_pairs() if not label]
    alike = [(a, b) for a, b in different if len(a) > 1 and a not in b and is_subsequence(a, b)]
    return random.Random(0).sample(alike, UNLIKE_WORDS)


def strangers(real):
    """A work or a member may redirect to a title that it does not resemble at all."""
    rng = random.Random(0)
    return [(rng.choice(real)[0], rng.choice(real)[1]) for _ in range(STRANGERS)]


def main():
    real = [(a, b, label, True) for a, b, label in redirect_pairs()]
    wrong = decoys(target for _, target, _, _ in real) + unlike_words() + strangers(real)
    made = [(a, b, False, False) for a, b in wrong]
    examples = []
    for source, target, label, is_real in real + made:
        a, b = Term(bare_title(source)), Term(bare_title(target))
        if letters_of(a) and letters_of(b) and not are_spellings(a, b):
            examples.append((resemblance(a, b).features, label, target, is_real))
    rows, labels, groups, judged = zip(*examples, strict=True)
    linear.fit(REDIRECT_MODEL, rows, labels, groups, PRECISION, judged)


if __name__ == "__main__":
    main()
