"""What WordNet's glosses and graph add about words that found no link."""

from functools import lru_cache

from kotolex.resources.lazy import REMEMBERED_TERMS
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.text.spelling import KANJI
from kotolex.resources.text.term import Term
from kotolex.resources.wordnet.reader import WordNet
from kotolex.rte.analysis import Features
from kotolex.rte.default.sides import Side

_MOST_WORDS = 12
_MOST_SENSES = 8


def knowledge(aligner: Aligner, premise: Side, hypothesis: Side) -> Features:
    wordnet = aligner.wordnet
    new = [j for j in hypothesis.gaps if hypothesis.kinds[j] not in ("light words", "numbers")][
        :_MOST_WORDS
    ]
    if not wordnet or not new:
        return {}
    given = [
        _term(aligner, premise, i) for i, kind in enumerate(premise.kinds) if kind != "light words"
    ][: 3 * _MOST_WORDS]
    glosses = " ".join(_glosses(wordnet, term) for term in given)
    features = dict.fromkeys(("defined", "defining", "gloss kanji", "known"), 0.0)
    nearness = []
    for j in new:
        term = _term(aligner, hypothesis, j)
        senses, own = list(wordnet.sense_shares(term)), _glosses(wordnet, term)
        features["known"] += bool(senses)
        features["defining"] += _stem(term) in glosses
        features["defined"] += any(_stem(other) in own for other in given)
        features["gloss kanji"] += sum(k in glosses for k in hypothesis.kanji[j]) / (
            len(hypothesis.kanji[j]) or 1
        )
        nearness.append(max((_wu_palmer(wordnet, term, other) for other in given), default=0.0))
    return {
        "knowledge: share of new words in WordNet": features["known"] / len(new),
        "knowledge: new words in the premise's glosses": features["defining"] / len(new),
        "knowledge: new words whose gloss names the premise's": features["defined"] / len(new),
        "knowledge: new kanji in the premise's glosses": features["gloss kanji"] / len(new),
        "knowledge: mean Wu-Palmer of new words": sum(nearness) / len(new),
        "knowledge: least Wu-Palmer of new words": min(nearness),
    }


def _term(aligner: Aligner, side: Side, index: int) -> Term:
    word = side.words[index]
    return aligner.matcher.term_in_context(side.text[word.start : word.end], word.tokens).plain


def _stem(term: Term) -> str:
    return (
        term.base[:-1]
        if term.is_predicate and term.base[-1] < "ァ" and KANJI.search(term.base)
        else term.base
    )


@lru_cache(REMEMBERED_TERMS)
def _glosses(wordnet: WordNet, term: Term) -> str:
    shares = wordnet.sense_shares(term)
    likeliest = map(wordnet.sense, sorted(shares, key=lambda s: -shares[s])[:_MOST_SENSES])
    return " ".join(f"{sense.gloss} {' '.join(sense.lemmas)}" for sense in likeliest)


def _wu_palmer(wordnet: WordNet, a: Term, b: Term) -> float:
    return wordnet.closeness((a, b) if a.written <= b.written else (b, a)) or 0.0
