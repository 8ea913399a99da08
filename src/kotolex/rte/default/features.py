"""What the bundled recognizer sees of a pair."""

import re
from collections import Counter
from collections.abc import Iterator

from rapidfuzz.distance import LCSseq

from kotolex.resources.matching.match import EQUIVALENT
from kotolex.resources.sources.signals import Evidence
from kotolex.resources.text.opposites import OPPOSED_KANJI
from kotolex.rte.analysis import Features, Pair
from kotolex.rte.default import meaning
from kotolex.rte.default.clauses import OBJECT, SUBJECT
from kotolex.rte.default.conflicts import conflicts, is_a_links, restrictions
from kotolex.rte.default.direction import NARROWER, WIDER
from kotolex.rte.default.knowledge import knowledge
from kotolex.rte.default.sides import (
    IS_A,
    LIGHT,
    Side,
    effective_relation,
    link_place,
    runs_the_right_way,
    sides_of,
)
from kotolex.rte.default.styles import style_features
from kotolex.rte.default.support import attachment, support, supporting_clauses

_MOST_SUBSTITUTES = 9


def default_features(pair: Pair) -> Features:
    alignment = pair.excerpt_alignment
    premise, hypothesis = sides_of(alignment)
    clauses = supporting_clauses(premise, hypothesis)
    pair.support = list(dict.fromkeys(given.span(premise) for given, _ in clauses))
    _note_directions(pair, premise, hypothesis)
    features: Features = {"links: with WordNet": float(pair.aligner.wordnet is not None)}
    counts = Counter[str]()
    counts.update(is_a_links(alignment.links, premise, hypothesis))
    counts.update(support(premise, hypothesis, clauses))
    for link in alignment.links:
        relation = effective_relation(link, premise, hypothesis)
        counts[f"links: {relation}"] += 1
        if relation not in EQUIVALENT and hypothesis.chunk_of[link.words[1][-1]].head is None:
            counts[f"links: {relation} in the main predicate"] += 1
    features.update(_support("unsupported", hypothesis, premise))
    features.update(_support("dropped", premise, hypothesis))
    features.update(_overlap(premise, hypothesis) | knowledge(pair.aligner, premise, hypothesis))
    for source in (
        _substitutions,
        attachment,
        restrictions,
        conflicts,
        meaning.negation,
        meaning.implied_negation,
        meaning.modality,
        meaning.roles,
        meaning.numbers,
        meaning.quantifiers,
        meaning.grammar,
    ):
        counts.update(source(premise, hypothesis))
    features.update(
        (name, 1.0 if "=" in name else float(min(count, 4))) for name, count in counts.items()
    )
    features.update(dict.fromkeys(_shape(features), 1.0))
    return features | style_features(premise.text, hypothesis.text)


def _note_directions(pair: Pair, premise: Side, hypothesis: Side) -> None:
    for number, link in enumerate(pair.excerpt_alignment.links):
        if link.stems.relation in IS_A:
            pair.follows[number] = runs_the_right_way(link, premise, hypothesis)
            if (place := link_place(link, premise, hypothesis)).allows != WIDER:
                allowed = "only a narrower" if place.allows == NARROWER else "no other"
                detail = f"under {place.reason}, {allowed} term follows"
                link.evidence += (Evidence("direction", detail),)


def _shape(features: Features) -> Iterator[str]:
    """Cross the counts that matter together, which a linear model cannot do for itself."""
    negation = "".join(
        str(int(f"negation: in the {side}" in features)) for side in ("premise", "hypothesis")
    )
    new, dropped = (
        int(min(features[f"{group}: words"], 3)) for group in ("unsupported", "dropped")
    )
    yield f"negation: with new and dropped words={negation},{new},{dropped}"
    for name in (
        "links: opposite",
        "links: narrower",
        "links: broader",
        "links: related",
        "substitution: opposed kanji",
    ):
        if name in features:
            yield f"{name} with negation and new words={negation},{new}"
    style = "".join(
        str(int(f"grammar: {kind} premise" in features)) for kind in ("polite", "progressive")
    )
    yield f"grammar: style with new and dropped words={style},{negation},{new},{dropped}"
    yield from (
        f"{name} in style={style}"
        for name, value in features.items()
        if value
        and name.startswith(
            ("substitution", "roles", "links", "unsupported: wholly", "unsupported: main")
        )
        and "=" not in name
    )
    yield from [
        f"{name} with negation and new words=,{min(new, 2)}"
        for name in features
        if name.startswith(("attachment", "support", "numbers", "roles", "modality"))
        and "=" not in name
    ]
    if new == 1:
        yield from [
            name.replace(": word=", ": only word=")
            for name in features
            if name.startswith("unsupported: word=")
        ]


def plain_name(feature: str) -> str:
    """Name a crossed feature as a reader would, so that its weight joins its parent's."""
    if "with new and dropped words=" in feature:
        return "the mix of new words, dropped words and negation"
    parent = re.sub(" (?:in style|with negation and new words)=.*", "", feature)
    return parent.replace(": only word=", ": word=")


def _support(group: str, side: Side, other: Side) -> Features:
    features = Counter[str]()
    missing = []
    for index in side.gaps:
        norm, kind, relation = side.norms[index], side.kinds[index], side.relations[index]
        features[f"{group}: word={norm}"] = 1
        if kind == LIGHT:
            features[f"{group}: light words"] += 1
            continue
        letters = side.kanji[index]
        if norm in other.joined or norm in other.text:
            lack = 0.0
            features[f"{group}: parts of longer words"] += 1
        else:
            lack = (
                1 - sum(letter in other.joined for letter in letters) / len(letters)
                if letters
                else 1.0
            )
            features[f"{group}: {kind}"] += 1
            if lack == 1 and relation == "none":
                features[f"{group}: wholly new {kind}"] += 1
        if lack:
            features.update(
                f"{group}: kanji={letter}" for letter in letters if letter not in other.joined
            )
        missing.append(lack if relation in ("none", "opposite") else lack / 2)
        chunk = side.chunk_of[index]
        place = (
            "main predicate"
            if chunk.head is None
            else "subject"
            if chunk.role == SUBJECT
            else "object"
            if chunk.role == OBJECT
            else "noun modifier"
            if chunk.role == "の"
            else "other role"
        )
        features[f"{group}: {place if index == chunk.last else 'inside a compound'}"] += 1
    content = sum(kind != LIGHT for kind in side.kinds) or 1
    return {
        **{name: float(min(count, 6)) for name, count in features.items()},
        f"{group}: words": min(len(missing), 12),
        f"{group}: share of words": len(missing) / content,
        f"{group}: new meaning": min(sum(missing), 10),
        f"{group}: share of new meaning": sum(missing) / content,
        f"{group}: newest word": max(missing, default=0.0),
    }


def _overlap(premise: Side, hypothesis: Side) -> Features:
    features: Features = {}
    for name, a, b in (
        ("letters", premise.text, hypothesis.text),
        ("words", premise.joined, hypothesis.joined),
    ):
        for size in (1, 2):
            have, need = (
                {text[i : i + size] for i in range(len(text) - size + 1)} for text in (a, b)
            )
            shared = len(have & need)
            features[f"overlap: {size}-grams of the hypothesis's {name}"] = shared / (
                len(need) or 1
            )
            features[f"overlap: {size}-grams of the premise's {name}"] = shared / (len(have) or 1)
        features[f"overlap: {name} in order"] = LCSseq.similarity(a, b) / (len(b) or 1)
    features["overlap: words in the hypothesis"] = min(len(hypothesis.words), 15)
    features["overlap: words in the premise"] = min(len(premise.words), 20)
    features["overlap: length ratio"] = min(
        (len(hypothesis.joined) + 1) / (len(premise.joined) + 1), 3
    )
    return features


def _substitutions(premise: Side, hypothesis: Side) -> Iterator[str]:
    """Find a new word that stands where the premise had another."""
    few = len(premise.gaps) * len(hypothesis.gaps) <= _MOST_SUBSTITUTES
    for j in hypothesis.gaps[:30]:
        b = hypothesis.chunk_of[j]
        for i in premise.gaps[:60]:
            a = premise.chunk_of[i]
            same_place = (
                a in hypothesis.partners[b]
                or (a.head is b.head is None)
                or (
                    a.head is not None
                    and b.head is not None
                    and a.role == b.role
                    and a.head in hypothesis.partners[b.head]
                )
            ) and (i == a.last) == (j == b.last)
            letters = {
                min(x, y) + max(x, y)
                for x in premise.kanji[i]
                for y in hypothesis.kanji[j]
                if x != y
            }
            if not letters.isdisjoint(OPPOSED_KANJI):
                yield (
                    "substitution: opposed kanji"
                    if same_place
                    else "substitution: opposed kanji elsewhere"
                )
            if same_place and len(letters) <= _MOST_SUBSTITUTES:
                yield from (f"substitution: kanji={pair}" for pair in letters)
            if few or same_place:
                yield f"substitution: words={premise.norms[i]}→{hypothesis.norms[j]}"
            if same_place and premise.kinds[i] == hypothesis.kinds[j]:
                x, y = premise.norms[i], hypothesis.norms[j]
                how = (
                    "by its part"
                    if y in x
                    else "by a longer word"
                    if x in y
                    else "alike"
                    if x[-1] == y[-1] or x[0] == y[0]
                    else "unlike"
                )
                yield f"substitution: {hypothesis.kinds[j]}"
                yield f"substitution: {how}"
