"""Entailment pairs made by rule from the sentences of Wikipedia leads.

The public sets are image captions. These pairs show the model long written sentences, in which
one small change decides the label. The rules lean on a shallow parse, so some labels are wrong.
"""

import random
import re
from collections import defaultdict
from itertools import pairwise

from real_pages import lead_articles

from kotolex.resources.text.words import words_of
from kotolex.rte.datasets import Example
from kotolex.rte.default.clauses import chunks_of
from kotolex.rte.default.direction import GENERAL, WIDER, places_of

SENTENCE = re.compile(r"(?:^|(?<=。))[^。\n\[\]{}/|=:（）()「」『』]{22,75}。", re.MULTILINE)
SHORTEST_EXTRACT = 10
NEGATED = {
    "である。": "ではない。", "であった。": "ではなかった。",
    "した。": "しなかった。", "する。": "しない。",
    "いる。": "いない。", "いた。": "いなかった。", "れた。": "れなかった。", "れる。": "れない。",
    "なった。": "ならなかった。", "がある。": "がない。",
}  # fmt: skip
HEDGES = [
    "かもしれない。",
    "可能性がある。",
    "という噂がある。",
    "と主張する人もいる。",
    "かどうかは不明だ。",
]
PLANS = [
    "する予定だ。",
    "することを検討している。",
    "する方針だ。",
    "しようとした。",
    "を計画している。",
    "を目指している。",
]


class Sentence:
    def __init__(self, text):
        self.text, self.words = text, words_of(text)
        self.chunks = chunks_of(self.words)
        starts = [0, *(self.words[chunk.first].start for chunk in self.chunks[1:]), len(text)]
        self.pieces = [text[a:b] for a, b in pairwise(starts)]
        self.nouns = [
            word
            for word in self.words
            if word.tokens[0].pos[1] in ("固有名詞", "普通名詞")
            and word.is_nominal
            and word.end - word.start > 1
        ]

    def subtree(self, root):
        members = {root}
        for chunk in reversed(self.chunks):
            if chunk.head in members:
                members.add(chunk)
        return members

    def without(self, members):
        pieces = zip(self.chunks, self.pieces, strict=True)
        return "".join(piece for chunk, piece in pieces if chunk not in members)

    def written(self, word):
        return self.text[word.start : word.end]

    def replaced(self, word, new):
        return self.text[: word.start] + new + self.text[word.end :]


def shortened(sentence, rng):
    """Drop adjuncts and noun modifiers, which a plain statement entails."""
    optional = [
        chunk
        for chunk in sentence.chunks
        if chunk.head
        and (
            chunk.modifies_noun
            or chunk.case in ("で", "から")
            or (chunk.role == "" and chunk.case == "")
        )
    ]
    chosen = rng.sample(optional, min(len(optional), rng.randint(1, 3)))
    return sentence.without({member for chunk in chosen for member in sentence.subtree(chunk)})


def scrambled(sentence, rng):
    main = sentence.chunks[-1]
    movable = [
        chunk
        for chunk in sentence.chunks[1:]
        if chunk.head is main and chunk.case in ("を", "に", "で")
    ]
    if movable:
        members = sentence.subtree(rng.choice(movable))
        return sentence.without(set(sentence.chunks) - members) + sentence.without(members)
    return None


def negated(text):
    return next(
        (text.removesuffix(old) + new for old, new in NEGATED.items() if text.endswith(old)), None
    )


def other_number(text, rng):
    if found := list(re.finditer(r"(?<![\dA-Za-z.,])\d+(?=[年月日人個件回倍%万億])", text)):
        number = rng.choice(found)
        return (
            text[: number.start()] + str(int(number[0]) + rng.randint(1, 9)) + text[number.end() :]
        )
    return None


def swapped(sentence):
    roles = {
        chunk.case: sentence.words[chunk.last]
        for chunk in sentence.chunks
        if chunk.head is sentence.chunks[-1]
    }
    first, second = roles.get("が") or roles.get("は"), roles.get("を") or roles.get("に")
    if first in sentence.nouns and second in sentence.nouns and first.start < second.start:
        text = sentence.replaced(second, sentence.written(first))
        return text[: first.start] + sentence.written(second) + text[first.end :]
    return None


def pairs_from(sentence, nouns, rng):
    text = sentence.text
    short = Sentence(shortened(sentence, rng))
    if len(short.chunks) < 2:
        return
    yield text, short.text, "entailment"
    yield text, scrambled(short, rng), "entailment"
    if len(short.text) < len(text) - 4 and rng.random() < 0.4:
        yield short.text, text, "neutral"
    yield text, other_number(short.text, rng), "contradiction"
    yield text, swapped(short), "contradiction"
    if rng.random() < 0.3 and (opposite := negated(short.text)):
        yield text, opposite, "contradiction"
        yield rng.choice(
            [(negated(text), opposite, "neutral"), (negated(text), short.text, "contradiction")]
        )
    if short.nouns and rng.random() < 0.6:
        word = rng.choice(short.nouns)
        if (other := rng.choice(nouns[word.tokens[0].pos])) not in text:
            is_name = word.tokens[0].pos[1] == "固有名詞" and word is not short.words[0]
            yield text, short.replaced(word, other), "contradiction" if is_name else "neutral"
    if text.endswith("した。"):
        yield text.removesuffix("した。") + rng.choice(PLANS), short.text, "neutral"
    elif text.endswith(("た。", "る。")) and rng.random() < 0.15:
        yield text[:-1] + rng.choice(HEDGES), short.text, "neutral"


def generated_pairs(data, sentences=1500, seed=0):
    rng = random.Random(seed)
    texts = sorted({text for page in lead_articles(data) for text in SENTENCE.findall(page.text)})
    parsed = (Sentence(text) for text in rng.sample(texts, 4 * sentences))
    plain = [
        s for s in parsed if len(s.chunks) > 3 and not any(c.negated or c.hedged for c in s.chunks)
    ]
    nouns = defaultdict(list)
    for sentence in plain:
        for word in sentence.nouns:
            nouns[word.tokens[0].pos].append(sentence.written(word))
    return [
        Example(premise, hypothesis, label, question=sentence.text)
        for sentence in plain[:sentences]
        for premise, hypothesis, label in pairs_from(sentence, nouns, rng)
        if premise and hypothesis
    ]


def extracts(examples, seed=0):
    """A text entails each of its sentences, whole or cut short, unless another qualifies it."""
    rng = random.Random(seed)
    for premise in dict.fromkeys(example.premise for example in examples):
        if "ただし" in premise or premise.count("。") < 2:
            continue
        for text in re.findall("[^。]+。", premise):
            sentence = Sentence(text)
            is_plain = all(
                place.allows == WIDER or place.reason == GENERAL
                for place in places_of(text, sentence.words, sentence.chunks).values()
            )
            hypothesis = shortened(sentence, rng) if is_plain and rng.random() < 0.7 else text
            if len(hypothesis) > SHORTEST_EXTRACT:
                yield Example(premise, hypothesis, "entailment")
