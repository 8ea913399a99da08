"""What WordNet can be trusted to say about two terms.

Its Japanese synsets were translated from English, so 兄 and 弟 share one and 犬 is also a spy.
"""

from collections.abc import Iterator, Sequence

from kotolex.resources.matching.match import Finding, finding
from kotolex.resources.text.opposites import differing_kanji
from kotolex.resources.text.spelling import KANJI, KATAKANA_WORD
from kotolex.resources.text.term import Term
from kotolex.resources.wordnet.reader import WordNet

NARROWER_SCORE = 0.75
STEP_DECAY = 0.93
_SURELY_OPPOSED_WORDS = 3
_LIKELY_SENSES = 0.34
_POSSIBLE_SENSE = 0.08


class WordNetRelations:
    def __init__(self, wordnet: WordNet, raw_synsets: bool, related_threshold: float) -> None:
        self.wordnet, self.raw_synsets, self.related_threshold = (
            wordnet,
            raw_synsets,
            related_threshold,
        )
        self.taxonomy = wordnet.taxonomy

    def senses(self, term: Term) -> dict[int, float]:
        """Return the term's synsets, each with an estimate of its share of the term's uses."""
        senses: dict[int, float] | None = term.found.get("wordnet")
        if senses is None:
            # Sense order says nothing, but the use of the English synset, shared out among its
            # Japanese words, says something.
            if not (synsets := self.wordnet.synsets_of(term)):
                senses = term.found["wordnet"] = {}
                return senses
            uses, size = self.taxonomy.uses, self.taxonomy.size
            weights = {s: ((uses[s] + 1) / size[s]) ** 0.5 for s in synsets}
            total = sum(weights.values())
            senses = term.found["wordnet"] = {s: weight / total for s, weight in weights.items()}
        return senses

    def shared(self, a: Term, b: Term, corroborated: bool = False) -> Finding | None:
        """Judge the shared synsets. ``corroborated``: another source ties the terms too."""
        if not (senses_a := self.senses(a)) or not (
            shared := senses_a.keys() & self.senses(b).keys()
        ):
            return None
        most = max(len(senses_a), len(self.senses(b)))
        share = len(shared) / most
        detail = (
            f"share {len(shared)} of {most} senses, such as {self.wordnet.sense(min(shared)).id}"
        )
        if self.raw_synsets:
            return finding("synonym", 0.8 + 0.1 * share, "wordnet", detail)
        if self._written_as_opposites(a, b, 1) or _differ_in_transitivity(a, b):
            return self.opposite(a, b) or finding("related", 0.5, "wordnet", detail)
        written_alike = not set(KANJI.findall(a.norm)).isdisjoint(b.norm)
        katakana = any(KATAKANA_WORD.fullmatch(term.text) for term in (a, b))
        many_senses = (len(shared) > 1 and share == 1 and (written_alike or katakana)) or (
            len(shared) > 2 and share >= (0.5 if written_alike else 1)
        )
        # Words that differ in one kanji alone often exist to mark a contrast that English lacks.
        contrasted = len(a.norm) > 1 and differing_kanji(a.norm, b.norm)
        if (
            corroborated
            or (a.reading == b.reading and (written_alike or katakana))
            or (many_senses and not contrasted)
        ) and not self._antonym(a, b):
            return finding("synonym", 0.8 + 0.1 * share, "wordnet", detail)
        return finding("related", 0.6 + 0.15 * share + 0.04 * written_alike, "wordnet", detail)

    def opposite(self, a: Term, b: Term) -> Finding | None:
        if self._antonym(a, b):
            return finding("opposite", 0.1, "wordnet", "antonyms")
        if pair := self._written_as_opposites(a, b, _SURELY_OPPOSED_WORDS):
            return finding(
                "opposite", 0.1, "wordnet", f"{pair[0]} and {pair[1]} set antonyms apart"
            )
        return None

    def _antonym(self, a: Term, b: Term) -> bool:
        if not (senses_a := self.senses(a)) or not (senses_b := self.senses(b)):
            return False
        return any(
            not to.keys().isdisjoint(self.wordnet.linked(source.keys() - to.keys(), "antonym"))
            for source, to in ((senses_a, senses_b), (senses_b, senses_a))
        )

    def _written_as_opposites(self, a: Term, b: Term, words: int) -> str | None:
        pair = differing_kanji(a.base, b.base)
        return pair if pair and self.wordnet.opposed_kanji.get(pair, 0) >= words else None

    def ancestors(self, term: Term) -> dict[int, tuple[float, int, int]]:
        """For each: the share of uses below it, the steps to the nearest sense, and that sense."""
        found: dict[int, tuple[float, int, int]] | None = term.found.get("ancestors")
        if found is None:
            found = {}
            for sense, weight in self.senses(term).items():
                for ancestor, steps in self.taxonomy.steps(sense).items():
                    share, *nearest = found.get(ancestor, (0.0, steps, sense))
                    found[ancestor] = (
                        share + weight,
                        *min((nearest[0], nearest[1]), (steps, sense)),
                    )
            term.found["ancestors"] = found
        return found

    def narrower(self, a: Term, b: Term) -> Finding | None:
        """Find a likely sense of ``b`` above a good part of the uses of ``a``."""
        if not (senses_b := self.senses(b)) or not self.senses(a):
            return None
        ancestors = self.ancestors(a)
        above = [
            (ancestors[s][1], s)
            for s in ancestors.keys() & senses_b.keys()
            if senses_b[s] >= _POSSIBLE_SENSE
            and ancestors[s][0] >= _LIKELY_SENSES
            and ancestors[s][1]
        ]
        if not above:
            return None
        steps, top = min(above)
        between = [str(self.wordnet.sense(s)) for s in self._between(ancestors[top][2], top)]
        chain = " → ".join([a.base, *between, b.base])
        return finding("narrower", NARROWER_SCORE * STEP_DECAY**steps, "wordnet", chain)

    def _between(self, synset: int, top: int) -> Iterator[int]:
        steps = self.taxonomy.steps
        while (left := steps(synset)[top]) > 1:
            synset = next(p for p in self.taxonomy.parents(synset) if steps(p).get(top) == left - 1)
            yield synset

    def nearness(self, a: Term, b: Term) -> Finding | None:
        """Return ``related`` for close words, and ``none`` with a graded score for the rest."""
        senses_a, senses_b = self.senses(a), self.senses(b)
        if not senses_a or not senses_b:
            return None
        # Adjectives have no hypernyms; they hang in clusters of similar ones.
        if not senses_b.keys().isdisjoint(self.wordnet.linked(senses_a, "similar")):
            return finding("related", 0.55, "wordnet", "similar adjectives")
        score = self.wu_palmer(list(senses_a), list(senses_b))
        if score > self.related_threshold:
            return finding("related", 0.55 * score, "wordnet", f"Wu-Palmer {score:.2f}")
        return Finding("none", 0.45 * score)

    def wu_palmer(self, a: Sequence[int], b: Sequence[int]) -> float:
        scored = self.taxonomy.wu_palmer(a, b, "wn")
        return scored[0] if scored else 0.0


def _differ_in_transitivity(a: Term, b: Term) -> bool:
    """始まる and 始める: the same kanji under other okurigana, read another way."""
    return (
        a.stem[-1].pos[0] == b.stem[-1].pos[0] == "動詞"
        and KANJI.findall(a.norm) == KANJI.findall(b.norm) != []
        and a.norm != b.norm
    )
