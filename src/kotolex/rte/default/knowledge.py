"""What WordNet's glosses and graph add about words that found no link."""

from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.text.spelling import KANJI
from kotolex.resources.text.term import Term
from kotolex.rte.analysis import Features
from kotolex.rte.default.sides import Side

_MOST_WORDS = 12
_MOST_SENSES = 8


def knowledge(aligner: Aligner, premise: Side, hypothesis: Side) -> Features:
    relations = aligner.comparison.wordnet
    new = [j for j in hypothesis.gaps if hypothesis.kinds[j] not in ("light words", "numbers")][
        :_MOST_WORDS
    ]
    if not relations or not new:
        return {}
    given = [
        _term(aligner, premise, i) for i, kind in enumerate(premise.kinds) if kind != "light words"
    ][: 3 * _MOST_WORDS]
    glosses = " ".join(_glosses(aligner, term) for term in given)
    features = dict.fromkeys(("defined", "defining", "gloss kanji", "known"), 0.0)
    nearness = []
    for j in new:
        term = _term(aligner, hypothesis, j)
        senses, own = list(relations.senses(term)), _glosses(aligner, term)
        features["known"] += bool(senses)
        features["defining"] += _stem(term) in glosses
        features["defined"] += any(_stem(other) in own for other in given)
        features["gloss kanji"] += sum(k in glosses for k in hypothesis.kanji[j]) / (
            len(hypothesis.kanji[j]) or 1
        )
        nearness.append(
            max(
                (relations.wu_palmer(senses, list(relations.senses(other))) for other in given),
                default=0.0,
            )
            if senses
            else 0.0
        )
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
    return aligner.term(side.text[word.start : word.end], word.tokens).plain


def _stem(term: Term) -> str:
    return (
        term.base[:-1]
        if term.is_predicate and term.base[-1] < "ァ" and KANJI.search(term.base)
        else term.base
    )


def _glosses(aligner: Aligner, term: Term) -> str:
    if "glosses" not in term.found and (relations := aligner.comparison.wordnet):
        senses = relations.senses(term)
        likeliest = map(
            relations.wordnet.sense, sorted(senses, key=lambda s: -senses[s])[:_MOST_SENSES]
        )
        term.found["glosses"] = " ".join(
            f"{sense.gloss} {' '.join(sense.lemmas)}" for sense in likeliest
        )
    return str(term.found["glosses"])
