"""Train the model that scores hyponymy candidates.

    python training/hyponymy.py DATA      (needs `kotolex build-wordnet` first)

It learns from the model-labelled pairs in labels/hyponymy-*.tsv and, with less weight, from pairs
that WordNet or a second strategy confirms. Pages that are held out are never read.
"""

import gzip
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from labelled import LABELS, table
from real_pages import full_articles, is_held_out, lead_articles, older_leads
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from kotolex import Aligner, Term
from kotolex.builders.hyponymy import category, hierarchy, phrases, scoring
from kotolex.builders.hyponymy.extraction import Article, candidates
from kotolex.builders.wikitext.lead import parse_lead
from kotolex.builders.wikitext.markup import without_hidden
from kotolex.builders.wikitext.opening import opening_of
from kotolex.builders.wikitext.page_kinds import page_kind
from kotolex.resources.choices import DEFAULT_MIN_SCORE, STRATEGIES
from kotolex.resources.store.kinds import DISAMBIGUATION
from kotolex.resources.text.morphology import tokenize

DISTANT_WEIGHT = 0.05
REGULARISATION = 1.0
ERROR_WEIGHT = {"hierarchy": 1.4, "category": 1.2, "definition": 1.0}
"""Wrong pairs count for more where there is yield to spare, since they come a list at a time."""
# Tried in order, so that the narrower kinds come first.
KINDS = {
    "person": "00007846", "organism": "00004475", "organization": "08008335", "group": "00031264",
    "structure": "04341686", "place": "00027167", "landform": "09287968", "water": "09225146",
    "food": "00021265", "substance": "00020827", "work": "03129123", "artifact": "00021939",
    "language": "06282651", "communication": "00033020", "discipline": "05996646",
    "cognition": "00023271", "act": "00030358", "event": "00029378", "time": "15113229",
    "state": "00024720", "attribute": "00024264", "measure": "00033615", "relation": "00031921",
    "process": "00029677",
}  # fmt: skip


def noun_kinds(aligner):
    """Give each single-word noun in WordNet the kind under which most of its uses fall."""
    wordnet = aligner.wordnet
    offsets = {offset: kind for kind, offset in KINDS.items()}
    kind_of = {}
    nouns = defaultdict(list)
    for word in wordnet.words():
        if len(word) > 8 or not word.isalnum() or word.isascii() or len(tokenize(word)) > 1:
            continue
        votes = Counter()
        for sense, weight in wordnet.sense_shares(Term(word)).items():
            above = wordnet.taxonomy.steps(sense).keys() - {wordnet.taxonomy.root}
            for synset in above - kind_of.keys():
                offset, pos = wordnet.sense(synset).id.split("-")[-2:]
                kind_of[synset] = offsets.get(offset) if pos == "n" else None
            found = {kind_of[synset] for synset in above}
            if kind := next((kind for kind in KINDS if kind in found), None):
                votes[kind] += weight
        if votes:
            nouns[votes.most_common(1)[0][0]].append(word)
    return nouns


def all_candidates(pages, model):
    scoring.model = lambda: model
    phrases.phrase.cache_clear()
    category.class_of.cache_clear()
    phrases.standing_alone.cache_clear()
    hierarchy._read_node.cache_clear()
    hierarchy._read_path.cache_clear()
    found = {}
    for page in pages:
        kind = page_kind(page)
        if kind != DISAMBIGUATION:
            lead = parse_lead(page.title, opening_of(page.escaped)) if kind == "article" else None
            article = Article(page.title, without_hidden(page.text), lead)
            for candidate in candidates([article], STRATEGIES)[0]:
                found.setdefault((page.title, *candidate[:3]), candidate)
    return found


def prepare(data, aligner):
    every = full_articles(data) + lead_articles(data) + older_leads(data)
    pages = [p for p in every if not is_held_out(p.title)]
    nouns = noun_kinds(aligner)
    kinds = {noun: kind for kind, words in nouns.items() for noun in words}
    first_pass = all_candidates(pages, scoring.Model({}, kinds, {}))
    heads = Counter(
        phrases.phrase(hypernym).head
        for _, _, hypernym, strategy in first_pass
        if strategy == "definition"
    )
    defining = {head: min(count.bit_length() - 1, 5) for head, count in heads.items() if count > 1}
    return nouns, defining, all_candidates(pages, scoring.Model({}, kinds, defining))


def confirmed(found, aligner):
    strategies = Counter((hyponym, hypernym, strategy) for _, hyponym, hypernym, strategy in found)
    agreeing = Counter(key[:2] for key in strategies)
    return [
        key
        for key in found
        if agreeing[key[1:3]] > 1 or aligner.match(key[1], key[2]).relation == "narrower"
    ]


def fit(strategy, found, labels, distant):
    keys = [key for key in labels if key[3] == strategy and key in found]
    extra = [key for key in distant if key[3] == strategy and key not in labels]
    vectorizer = DictVectorizer()
    x = vectorizer.fit_transform(
        [dict.fromkeys(found[k][3] + found[k][4], 1) for k in keys + extra]
    )
    y = np.array([labels[key] for key in keys] + [True] * len(extra))
    weight = np.array([1.0] * len(keys) + [DISTANT_WEIGHT] * len(extra))
    weight[~y] *= ERROR_WEIGHT[strategy]
    classifier = LogisticRegression(C=REGULARISATION, max_iter=2000)
    scores = np.zeros(len(y))
    for train, test in GroupKFold(10).split(x, y, [key[0] for key in keys + extra]):
        scores[test] = classifier.fit(x[train], y[train], weight[train]).predict_proba(x[test])[
            :, 1
        ]
    kept = scores[: len(keys)] >= DEFAULT_MIN_SCORE
    gold = y[: len(keys)]
    print(
        f"{strategy}: {len(keys)} labelled, {len(extra)} distant; cross-validated by page, "
        f"precision {gold[kept].mean():.3f}, recall {kept[gold].mean():.3f}"
    )
    classifier.fit(x, y, weight)
    weights = zip(vectorizer.feature_names_, classifier.coef_[0].round(3).tolist(), strict=True)
    bias = round(float(classifier.intercept_[0]), 3)
    return {"bias": bias, **{name: value for name, value in weights if abs(value) >= 0.01}}


def main(data):
    aligner = Aligner(sources=["wordnet"])
    nouns, defining, found = prepare(data, aligner)
    labels = {
        (*pair, strategy): label == "yes"
        for strategy in STRATEGIES
        for *pair, label in table(LABELS / f"hyponymy-{strategy}.tsv")
    }
    distant = confirmed(found, aligner)
    stored = {
        "format": 1,
        "weights": {strategy: fit(strategy, found, labels, distant) for strategy in STRATEGIES},
        "kinds": {kind: " ".join(words) for kind, words in nouns.items()},
        "defining": defining,
    }
    text = json.dumps(stored, ensure_ascii=False, sort_keys=True)
    Path(str(scoring.MODEL_FILE)).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
