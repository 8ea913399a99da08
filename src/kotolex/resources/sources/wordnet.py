"""What Japanese WordNet says about two terms.

Its synsets were translated from English, so 兄 and 弟 share one and 犬 is also a spy.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, Self

from kotolex.resources.lazy import kept_with_term
from kotolex.resources.learned import step
from kotolex.resources.sources.base import Resources, Taxonomy
from kotolex.resources.sources.signals import Claim, Evidence, Signal, Step
from kotolex.resources.text.opposites import differing_kanji
from kotolex.resources.text.term import Term
from kotolex.resources.wordnet.reader import WordNet

SHARED_SYNSET = "synset"
_SURELY_OPPOSED_WORDS = 3
_LIKELY_SENSES = 0.34
_POSSIBLE_SENSE = 0.08


class _Ancestor(NamedTuple):
    steps: int
    nearest_sense: int
    share: float
    """The share of the term's uses that are below it."""


class Synsets(Taxonomy):
    """買う shares a synset with 購入する, 犬 is below 動物, and 裕福 is opposed to 貧乏."""

    name = "wordnet"

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, self._graph, self._senses = wordnet, wordnet.taxonomy, wordnet.sense_shares

    def __reduce__(self) -> tuple[Any, ...]:
        return Synsets, (self._wordnet,)

    @classmethod
    def open(cls, resources: Resources) -> Self:
        assert resources.wordnet
        return cls(resources.wordnet)

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if not (of_a := self._senses(a)) or not (shared := of_a.keys() & self._senses(b).keys()):
            return
        most = max(len(of_a), len(self._senses(b)))
        example = self._wordnet.sense(min(shared)).id
        detail = f"share {len(shared)} of {most} senses, such as {example}"
        facts = partial(self._facts, a, b, shared)
        yield Signal(Claim.TIE, (Evidence(self.name, detail),), (SHARED_SYNSET,), dear_facts=facts)

    def _facts(self, a: Term, b: Term, shared: set[int]) -> Iterator[str]:
        senses = [self._senses(a), self._senses(b)]
        fewer, more = sorted(map(len, senses))
        least, most = sorted(sum(own[synset] for synset in shared) for own in senses)
        words_a, words_b = self._neighbours(a), self._neighbours(b)
        overlap = len(words_a & words_b) / len(words_a | words_b)
        size = min(self._graph.size[synset] for synset in shared)
        count = step(len(shared), 2, 3, 4, 6)
        yield f"senses shared={count}"
        yield f"fewer senses={step(fewer, 2, 3, 5, 9)}"
        yield f"more senses={step(more, 2, 3, 5, 9, 15)}"
        yield f"least share={step(least, 0.1, 0.2, 0.35, 0.5, 0.75, 0.99)},shared={min(count, 2)}"
        yield f"most share={step(most, 0.2, 0.35, 0.5, 0.75, 0.99)},shared={min(count, 2)}"
        yield f"synonyms in common={step(overlap, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)}"
        yield f"synset size={step(size, 3, 4, 6, 9, 14, 22, 35, 60)}"
        yield f"synset pos={chr(self._graph.pos[min(shared)])}"
        if self._opposition(a, b, 1):
            yield "opposed"

    @kept_with_term
    def _neighbours(self, term: Term) -> frozenset[str]:
        return frozenset(self.names(term))

    def clues(self, term: Term) -> Iterable[str]:
        return [self.name] if self._senses(term) else ()  # any two of its words have a score

    def keys(self, term: Term) -> Iterable[int]:
        return self._senses(term)

    def names(self, term: Term) -> Iterator[str]:
        for synset in self._senses(term):
            yield from self._wordnet.sense(synset).lemmas

    def vocabulary(self) -> Iterable[str]:
        return self._wordnet.words()

    def relations(self, a: Term, b: Term) -> Iterator[Signal]:
        if why := self._opposition(a, b, _SURELY_OPPOSED_WORDS):
            yield self.signal(Claim.OPPOSITE, why)
        elif (of_a := self._senses(a)) and (of_b := self._senses(b)):
            # Adjectives have no hypernyms; they hang in clusters of similar ones.
            if not of_b.keys().isdisjoint(self._wordnet.linked(of_a, "similar")):
                yield self.signal(Claim.RELATED, "similar adjectives")
            elif score := self._wordnet.closeness((a, b)):
                evidence = Evidence(self.name, f"Wu-Palmer {score:.2f}")
                yield Signal(Claim.SIMILAR, (evidence,), confidence=score)

    def _opposition(self, a: Term, b: Term, antonyms_that_differ_so: int) -> str | None:
        if (of_a := self._senses(a)) and (of_b := self._senses(b)):
            for own, other in ((of_a, of_b), (of_b, of_a)):
                antonyms = self._wordnet.linked(own.keys() - other.keys(), "antonym")
                if not other.keys().isdisjoint(antonyms):
                    return "antonyms"
        pair = differing_kanji(a, b)
        if pair and self._wordnet.opposed_kanji.get(pair, 0) >= antonyms_that_differ_so:
            return f"{pair[0]} and {pair[1]} set antonyms apart"
        return None

    def is_class(self, term: Term) -> bool:
        return not self._graph.with_children.isdisjoint(self._senses(term))

    def parents(self, term: Term) -> Iterator[Step]:
        for word in self._wordnet.hypernyms(term.base) if self._senses(term) else ():
            if found := self.narrower(term, Term(word)):
                yield found._replace(term=word)

    def children(self, term: Term, limit: int | None) -> Iterator[Step]:
        for word in self._wordnet.hyponyms(term.base) if self._senses(term) else ():
            if found := self.narrower(Term(word), term):
                yield found._replace(term=word)

    def senses(self, term: Term) -> Iterable[int]:
        return self._senses(term)

    def senses_above(self, term: Term) -> Iterable[int]:
        return self._ancestors(term)

    def narrower(self, a: Term, b: Term) -> Step | None:
        """Find a likely sense of ``b`` above a good part of the uses of ``a``."""
        ancestors, of_b = self._ancestors(a), self._senses(b)
        if ancestors.keys().isdisjoint(of_b):
            return None
        above = [
            (ancestors[synset].steps, synset)
            for synset in ancestors.keys() & of_b.keys()
            if of_b[synset] >= _POSSIBLE_SENSE
        ]
        if not above or not of_b.keys().isdisjoint(self._senses(a)):
            return None
        steps, top = min(above)
        between = self._between(ancestors[top].nearest_sense, top)
        chain = " → ".join([a.base, *(str(self._wordnet.sense(s)) for s in between), b.base])
        return Step(b.base, (Evidence(self.name, chain),), steps=steps)

    @kept_with_term
    def _ancestors(self, term: Term) -> dict[int, _Ancestor]:
        """Return the synsets that stand above enough of the term's uses."""
        nearest: dict[int, tuple[int, int]] = {}
        shares: dict[int, float] = {}
        for sense, share in self._senses(term).items():
            for ancestor, steps in self._graph.steps(sense).items():
                shares[ancestor] = shares.get(ancestor, 0.0) + share
                if ancestor not in nearest or (steps, sense) < nearest[ancestor]:
                    nearest[ancestor] = steps, sense
        return {
            ancestor: _Ancestor(*nearest[ancestor], share)
            for ancestor, share in shares.items()
            if share >= _LIKELY_SENSES
        }

    def _between(self, synset: int, top: int) -> Iterator[int]:
        steps = self._graph.steps
        while (left := steps(synset)[top]) > 1:
            synset = next(p for p in self._graph.parents(synset) if steps(p).get(top) == left - 1)
            yield synset
