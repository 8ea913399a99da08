"""Chains of is-a pairs from Wikipedia, through redirects and on into WordNet."""

from collections.abc import Callable
from typing import NamedTuple

from kotolex.resources.matching.match import Evidence, Finding
from kotolex.resources.sources.names import LEAD_ALIAS, PAGE_KINDS, WikiNames
from kotolex.resources.sources.wordnet import NARROWER_SCORE, WordNetRelations
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.text.term import Term

MAX_CHAIN = 3
"""Category links drift and loop, so a chain is short and its score decays."""
DECAY = 0.85
MIN_CHAIN_SCORE = 0.45
_MAX_BRANCHES = 30
_MAX_NAMES = 50


class Kin(NamedTuple):
    """A broader or narrower term, with the chain that leads to it."""

    term: str
    score: float
    evidence: tuple[Evidence, ...]
    via: str | None = None
    """The term before it in the chain, if it is not a direct neighbour."""

    def to_dict(self) -> dict[str, object]:
        return {
            **self._asdict(),
            "score": round(self.score, 4),
            "evidence": [item._asdict() for item in self.evidence],
        }


class WikiHyponymy:
    def __init__(
        self,
        lexicon: Lexicon,
        names: WikiNames | None,
        wordnet: WordNetRelations | None,
        term: Callable[[str], Term],
        strategies: tuple[str, ...] = (),
    ) -> None:
        self.lexicon, self.names, self.wordnet, self.term = lexicon, names, wordnet, term
        self.strategies = strategies
        self._only = f"AND strategy IN ({', '.join(map(repr, strategies))})" if strategies else ""

    def spellings(self, term: Term) -> dict[str, tuple[Evidence, ...]]:
        """Return the strings under which pairs about a term may be stored, and why."""
        found: dict[str, tuple[Evidence, ...]] | None = term.found.get("spellings")
        if found is None:
            found = dict.fromkeys((term.written, term.text), ())
            if term.entry and term.norm != term.text:
                found[term.norm] = ()
            pages = self.names.pages(term) if self.names else []
            if (
                self.names
                and len({name.page for name in pages}) == 1
                and pages[0].kind != "disambiguation page"
            ):
                name = pages[0]
                why = () if name.kind in PAGE_KINDS else (name.evidence(),)
                found.setdefault(name.page, why)
                for other in self.names.cluster(name.page)[1:_MAX_NAMES]:
                    if other.kind in self.names.trusted and other.kind != LEAD_ALIAS:
                        found.setdefault(other.title, (*why, other.evidence()))
            term.found["spellings"] = found
        return found

    def neighbours(self, term: Term, up: bool, limit: int | None) -> list[Kin]:
        own, other = ("hyponym", "hypernym") if up else ("hypernym", "hyponym")
        # A class can have 100,000 members, so they are taken as the index gives them, best first.
        sql = f"""SELECT {other}, hyponym, hypernym, strategy, score, page FROM hyponyms
            WHERE {own} = ? {self._only} ORDER BY score DESC LIMIT ?"""
        spellings, best = self.spellings(term), {}
        rows = [
            (row, why)
            for spelling, why in spellings.items()
            for row in self.lexicon.rows(sql, (spelling, -1 if limit is None else 3 * limit))
        ]
        for (found, hyponym, hypernym, strategy, score, page), why in sorted(
            rows, key=lambda item: -item[0][4]
        ):
            if found not in best and found not in spellings:
                step = Evidence("hyponyms", f"{hyponym} → {hypernym} ({strategy})", page)
                best[found] = Kin(found, score, (*why, step))
        return list(best.values())[:limit]

    def hypernyms(self, term: Term) -> dict[str, Kin]:
        found: dict[str, Kin] | None = term.found.get("hypernyms")
        if found is None:
            level = self._parents(term)
            found = {kin.term: kin for kin in level}
            for _ in range(MAX_CHAIN - 1):
                above = [
                    Kin(parent.term, score, kin.evidence + parent.evidence, kin.term)
                    for kin in level
                    for parent in self._parents(self.term(kin.term))
                    if (score := kin.score * parent.score * DECAY) >= MIN_CHAIN_SCORE
                ]
                level = []
                for kin in sorted(above, key=lambda kin: -kin.score):
                    if (
                        len(level) < _MAX_BRANCHES
                        and kin.term not in found
                        and kin.term not in self.spellings(term)
                    ):
                        found[kin.term] = kin
                        level.append(kin)
            term.found["hypernyms"] = found
        return found

    def _parents(self, term: Term) -> list[Kin]:
        parents: list[Kin] | None = term.found.get("parents")
        if parents is None:
            parents = term.found["parents"] = self.neighbours(term, up=True, limit=_MAX_BRANCHES)
        return parents

    def _is_class(self, term: Term) -> bool:
        """Most terms are above nothing, and one probe shows it where a climb takes dozens."""
        if "class" not in term.found:
            pages = self.names.pages(term) if self.names else []
            forms = {
                term.text,
                term.entry.norm if term.entry else term.text,
                *(name.page for name in pages[:1]),
            }
            sql = "SELECT 1 FROM hyponyms WHERE hypernym = ? LIMIT 1"
            term.found["class"] = any(self.lexicon.rows(sql, (form,)) for form in forms)
        return bool(term.found["class"])

    def narrower(self, a: Term, b: Term) -> Finding | None:
        wordnet = self.wordnet if self.wordnet and self.wordnet.senses(b) else None
        if not (wordnet or self._is_class(b)) or a.is_predicate or b.is_predicate:
            return None
        above = self.hypernyms(a)
        for spelling, why in self.spellings(b).items() if above else ():
            if kin := above.get(spelling):
                return Finding("narrower", NARROWER_SCORE * kin.score, kin.evidence + why)
        for kin in above.values() if wordnet else ():
            # Entering WordNet from far up a chain would compound two kinds of drift.
            if (
                wordnet
                and (kin.via is None or kin.via.endswith(kin.term))
                and (rest := wordnet.narrower(self.term(kin.term), b))
            ):
                return Finding(
                    "narrower", kin.score * DECAY * rest.score, kin.evidence + rest.evidence
                )
        return None
