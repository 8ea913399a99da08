"""Is-a pairs from Wikipedia."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from kotolex.resources.choices import STRATEGIES
from kotolex.resources.lazy import kept_with_term, remembered
from kotolex.resources.sources.base import Hierarchy, Resources
from kotolex.resources.sources.names import WikiNames
from kotolex.resources.sources.signals import Evidence, Step
from kotolex.resources.store.kinds import DISAMBIGUATION, LEAD_ALIAS, PAGE_KINDS
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.text.term import Term

_MAX_PARENTS = 30
_MAX_NAMES = 50
_COLUMNS = "hyponym, hypernym, strategy, score, page"
_COMPACT, _PLAIN = ("hyponyms_ranked", "thousandths"), ("hyponyms", "score")
"""Where the pairs are, and what orders them. An upgraded lexicon still has a plain table."""


class Pair(NamedTuple):
    """A row of the ``hyponyms`` table."""

    hyponym: str
    hypernym: str
    strategy: str
    score: float
    page: str


class WikiHyponyms(Hierarchy):
    """ソ連 is a 社会主義国家, by way of its redirect to ソビエト連邦."""

    name = "hyponyms"
    transitive = True

    def __init__(
        self, lexicon: Lexicon, names: WikiNames | None, strategies: tuple[str, ...]
    ) -> None:
        self._lexicon, self._names = lexicon, names
        sql = "SELECT 1 FROM sqlite_master WHERE type = 'view' AND name = 'hyponyms'"
        self._is_compact = bool(lexicon.rows(sql))
        left_out = [strategy for strategy in STRATEGIES if strategy not in strategies]
        self._only = " ".join(f"AND strategy != '{strategy}'" for strategy in left_out)

    @classmethod
    def open(cls, resources: Resources) -> Self:
        assert resources.lexicon
        names = [source for source in resources.opened.values() if isinstance(source, WikiNames)]
        return cls(resources.lexicon, names[0] if names else None, resources.strategies)

    def parents(self, term: Term) -> list[Step]:
        return [] if term.is_predicate else self._neighbours(term, "hyponym", _MAX_PARENTS)

    def children(self, term: Term, limit: int | None) -> list[Step]:
        return self._neighbours(term, "hypernym", limit)

    def is_class(self, term: Term) -> bool:
        pages = self._names.pages(term) if self._names else []
        forms = {term.text, *(name.page for name in pages[:1])}
        if term.entry:
            forms.add(term.norm)
        sql = f"SELECT 1 FROM hyponyms WHERE hypernym = ? {self._only} LIMIT 1"
        return any(self._lexicon.rows(sql, (form,)) for form in filter(self._may_hold, forms))

    def class_names(self, term: Term) -> Mapping[str, tuple[Evidence, ...]]:
        return self.spellings(term)

    @kept_with_term
    def spellings(self, term: Term) -> dict[str, tuple[Evidence, ...]]:
        """Return the strings under which pairs about a term may be stored, and why."""
        found: dict[str, tuple[Evidence, ...]] = {term.written: (), term.text: ()}
        if term.entry:
            found[term.norm] = ()
        pages = self._names.pages(term) if self._names else []
        if self._names and len({n.page for n in pages}) == 1 and pages[0].kind != DISAMBIGUATION:
            name = pages[0]
            why = () if name.kind in PAGE_KINDS else (name.evidence(),)
            found.setdefault(name.page, why)
            for other in self._names.cluster(name.page)[1:_MAX_NAMES]:
                if other.kind in self._names.trusted and other.kind != LEAD_ALIAS:
                    found.setdefault(other.title, (*why, other.evidence()))
        return found

    @remembered
    def _may_hold(self, spelling: str) -> bool:
        """Most spellings are in no pair, and this is the quickest way to learn so."""
        sql = "SELECT 1 FROM hyponym_terms WHERE term = ?"
        return not self._is_compact or bool(self._lexicon.rows(sql, (spelling,)))

    def pairs(self, column: str, term: str, limit: int | None = None) -> list[Pair]:
        """Return the best pairs that have ``term`` as their ``hyponym`` or their ``hypernym``."""
        # A class can have 100,000 members, so they are taken as the index gives them, best first.
        table, rank = _COMPACT if self._is_compact else _PLAIN
        sql = f"""SELECT {_COLUMNS} FROM {table} WHERE {column} = ? {self._only}
            ORDER BY {rank} DESC LIMIT ?"""
        rows = self._lexicon.rows(sql, (term, -1 if limit is None else limit))
        return [Pair(*row) for row in rows]

    def classes(self) -> Iterator[str]:
        return self._lexicon.distinct("hyponyms", "hypernym")

    def _neighbours(self, term: Term, column: str, limit: int | None) -> list[Step]:
        spellings = self.spellings(term)
        most_rows = None if limit is None else limit * len(STRATEGIES)
        found = [
            (pair, why)
            for spelling, why in spellings.items()
            if self._may_hold(spelling)
            for pair in self.pairs(column, spelling, most_rows)
        ]
        if not found:
            return []
        best: dict[str, Step] = {}
        for pair, why in sorted(found, key=lambda item: -item[0].score):
            other = pair.hypernym if column == "hyponym" else pair.hyponym
            if other not in best and other not in spellings:
                detail = f"{pair.hyponym} → {pair.hypernym} ({pair.strategy})"
                best[other] = Step(
                    other, (*why, Evidence(self.name, detail, pair.page)), pair.score
                )
        return list(best.values())[:limit]
