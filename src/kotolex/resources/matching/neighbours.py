"""Listing what stands beside, above and below one term."""

from collections.abc import Callable, Iterable, Iterator

from kotolex.resources.matching.comparison import Comparison
from kotolex.resources.matching.match import Match
from kotolex.resources.sources.hyponyms import DECAY, Kin
from kotolex.resources.sources.names import LEAD_ALIAS
from kotolex.resources.text.spelling import normalize
from kotolex.resources.text.term import Term


class Neighbours:
    """The sources propose, and ``compare`` decides, so that a list never contradicts ``match``."""

    def __init__(self, comparison: Comparison, term: Callable[[str], Term]) -> None:
        self.comparison, self.term = comparison, term

    def names(self, term: Term) -> list[Match]:
        matches = [
            Match(term.written, name, *self.comparison.compare(term, self.term(name)))
            for name in dict.fromkeys(self.candidates(term))
            if normalize(name) not in ("", term.text)
        ]
        return sorted((m for m in matches if m.relation != "none"), key=lambda m: (not m, -m.score))

    def candidates(self, term: Term) -> Iterator[str]:
        sources = self.comparison
        if sources.synonyms:
            for number, _ in sources.synonyms.memberships(term):
                yield from (member.term for member in sources.synonyms.groups[number].members)
        if sources.names:
            for page in dict.fromkeys(name.page for name in sources.names.naming(term).names):
                cluster = sources.names.cluster(page)
                yield from (
                    name.title for name in sorted(cluster, key=lambda name: name.kind == LEAD_ALIAS)
                )
        if sources.sudachi and not term.ending:
            yield term.norm
        if sources.wordnet:
            for synset in sources.wordnet.senses(term):
                yield from sources.wordnet.wordnet.sense(synset).lemmas

    def hypernyms(self, term: Term) -> list[Kin]:
        hyponymy = self.comparison.hyponymy
        found = list(hyponymy.hypernyms(term).values()) if hyponymy else []
        direct = [kin for kin in found if kin.via is None]
        found += self._wordnet_kin(term, up=True)
        for kin in direct:
            found += [
                Kin(
                    above.term,
                    kin.score * above.score * DECAY,
                    kin.evidence + above.evidence,
                    kin.term,
                )
                for above in self._wordnet_kin(self.term(kin.term), up=True)
            ]
        return self._allowed(term, found)

    def hyponyms(self, term: Term, limit: int | None) -> list[Kin]:
        hyponymy = self.comparison.hyponymy
        found = hyponymy.neighbours(term, up=False, limit=limit) if hyponymy else []
        return self._allowed(term, [*found, *self._wordnet_kin(term, up=False)])[:limit]

    def _wordnet_kin(self, term: Term, up: bool) -> Iterator[Kin]:
        if not (relations := self.comparison.wordnet) or not relations.senses(term):
            return
        words = relations.wordnet.hypernyms if up else relations.wordnet.hyponyms
        for word in words(term.base):
            found = self.comparison.compare(term, self.term(word))
            if found.relation == ("narrower" if up else "broader"):
                yield Kin(word, found.score, found.evidence)

    def _allowed(self, term: Term, found: Iterable[Kin]) -> list[Kin]:
        never, best = self.comparison.never, {}
        for kin in sorted(found, key=lambda kin: -kin.score):
            if (
                kin.term not in best
                and kin.term != term.text
                and not (never and never.joining(term, self.term(kin.term)))
            ):
                best[kin.term] = kin
        return list(best.values())
