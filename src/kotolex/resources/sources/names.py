"""Which Wikipedia page a term names: by title, by redirect, or by an alias in a lead."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby, product, starmap
from typing import NamedTuple, Self

from kotolex.resources.lazy import kept_with_term, remembered
from kotolex.resources.sources.base import Resources, Source
from kotolex.resources.sources.naming import Name, Naming, choose, spelled_so
from kotolex.resources.sources.signals import Claim, Evidence, Reference, Signal
from kotolex.resources.store.kinds import (
    ARTICLE,
    DISAMBIGUATION,
    LEAD_ALIAS,
    NICKNAME,
    NO_TOPIC,
    PAGE_KINDS,
    TRUSTED_KINDS,
)
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.text.spelling import HIRAGANA_WORD, bare_title, normalize, title_key
from kotolex.resources.text.term import Term

SEPARATE_ARTICLES = "separate articles"
ONE_OF_SEVERAL = "one of several"
_UNKNOWN = Naming()
_TITLES_TO_RANK = 5000
_FEW_KEYS = 30
_LAST_LETTER = "\U0010ffff"
_LEAST_LIKENESS = 60


class _Layer(NamedTuple):
    """Where a layer keeps its names: by key, and by page."""

    keyed_table: str
    keyed_columns: str
    paged_table: str
    paged_columns: str
    page_column: str


_ALIAS_COLUMNS = f"alias, page, iif(cue = '{NICKNAME}', cue, '{LEAD_ALIAS}')"
_LAYERS = {
    "redirects": _Layer(
        "titles", "title, page, kind", "redirects", "source, target, kind", "target"
    ),
    "aliases": _Layer("aliases", _ALIAS_COLUMNS, "aliases", _ALIAS_COLUMNS, "page"),
}


class WikiNames(Source):
    """ソ連 redirects to ソビエト連邦, whose lead also calls it ソ連邦."""

    name = "redirects"

    def __init__(self, lexicon: Lexicon, layers: list[str], trust: str) -> None:
        self._lexicon, self._layers = lexicon, [_LAYERS[name] for name in layers]
        self._has_titles = "redirects" in layers
        self.trusted = TRUSTED_KINDS[trust] | PAGE_KINDS | {LEAD_ALIAS}
        self._by_key = " UNION ALL ".join(
            f"SELECT {layer.keyed_columns} FROM {layer.keyed_table} WHERE key = ?1"
            for layer in self._layers
        )
        self._by_page = " UNION ALL ".join(
            f"SELECT {layer.paged_columns} FROM {layer.paged_table} WHERE {layer.page_column} = ?1"
            for layer in self._layers
        )
        keys_between = " UNION ALL ".join(
            f"SELECT key FROM {layer.keyed_table} WHERE key >= ?1 AND key < ?2"
            for layer in self._layers
        )
        self._keys_between = f"{keys_between} LIMIT ?3"

    @classmethod
    def open(cls, resources: Resources) -> Self:
        assert resources.lexicon
        layers = [name for name in _LAYERS if name in resources.names]
        return cls(resources.lexicon, layers, resources.redirects)

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if not (of_a := self.naming(a)).names or not (of_b := self.naming(b)).names:
            return
        both_ambiguous = _is_ambiguous(of_a.names) and _is_ambiguous(of_b.names)
        for x, y in product(of_a.names, of_b.names):
            if x.page == y.page:
                names = [name for name in dict.fromkeys((x, y)) if name.kind not in PAGE_KINDS]
                evidence = tuple(name.evidence() for name in names or [x])
                trusted = x.kind in self.trusted and y.kind in self.trusted and not both_ambiguous
                yield Signal(
                    Claim.SAME_PAGE if trusted else Claim.RELATED, evidence, (x.kind, y.kind)
                )
        if of_a.exact and of_b.exact and of_a.exact.page != of_b.exact.page:
            kinds = {of_a.exact.kind, of_b.exact.kind}
            if a.key == b.key or kinds.isdisjoint(NO_TOPIC):  # a disambiguation may list the other
                detail = f"{a.written} and {b.written} lead to different pages"
                facts = [SEPARATE_ARTICLES] if kinds == {ARTICLE} else []
                yield Signal(Claim.SEPARATE_PAGES, (Evidence("redirects", detail),), tuple(facts))

    def clues(self, term: Term) -> Iterable[str]:
        return [name.page for name in self.naming(term).names]

    def keys(self, term: Term) -> Iterator[str]:
        return (name.page for name in self.pages(term))

    def names(self, term: Term) -> Iterator[str]:
        for page in dict.fromkeys(name.page for name in self.naming(term).names):
            yield from (name.title for name in self.cluster(page))

    def vocabulary(self) -> Iterator[str]:
        """List the pages that have other names, which ``names`` then gives."""
        pages = (self._lexicon.distinct(x.paged_table, x.page_column) for x in self._layers)
        return (page for page, _ in groupby(heapq.merge(*pages)))

    def references(self, term: Term) -> Iterator[Reference]:
        naming = self.naming(term)
        if naming.exact and naming.exact.kind not in NO_TOPIC:
            names = [naming.exact]
        else:
            names = [
                name for name in spelled_so(term, naming.candidates) if name.kind not in NO_TOPIC
            ]
        # Running text is full of hiragana that happens to spell a title written in katakana.
        if HIRAGANA_WORD.fullmatch(term.text):
            names = [name for name in names if normalize(bare_title(name.title)) == term.text]
        several = len({name.page for name in names}) > 1 or (
            naming.exact is not None and naming.exact.kind == DISAMBIGUATION
        )
        for name in sorted(names, key=lambda name: name.kind not in PAGE_KINDS):
            if name.kind in self.trusted and (several or name in naming.names):
                yield Reference(name.page, ONE_OF_SEVERAL if several else _how(term, name))

    def starts_a_name(self, key: str) -> bool:
        nearby = self._few_keys(key[:2])
        if nearby is None:
            return bool(self._keys_starting(key, 1))
        return f"\n{key}" in nearby

    @remembered
    def _few_keys(self, start: str) -> str | None:
        """Return the keys that start so, each after a line break, unless there are many."""
        keys = self._keys_starting(start, _FEW_KEYS + 1)
        return None if len(keys) > _FEW_KEYS else "".join([f"\n{key}" for (key,) in keys])

    def _keys_starting(self, start: str, limit: int) -> list[tuple[str]]:
        return self._lexicon.rows(self._keys_between, (start, start + _LAST_LETTER, limit))

    @kept_with_term
    def naming(self, term: Term) -> Naming:
        key = title_key(term.text) if term.text[-1] == ")" else term.key
        rows = self._lexicon.rows(self._by_key, (key,))
        if not self._has_titles:
            sql = "SELECT page, page, ? FROM aliases WHERE page = ? LIMIT 1"
            rows += self._lexicon.rows(sql, (ARTICLE, term.written))
        return choose(term, tuple(starmap(Name, rows))) if rows else _UNKNOWN

    def pages(self, term: Term) -> list[Name]:
        """Return the pages that the term is trusted to name."""
        return [name for name in self.naming(term).names if name.kind in self.trusted]

    def cluster(self, page: str) -> list[Name]:
        """Return every name that leads to a page, trusted or not, its title first."""
        rows = self._lexicon.rows(self._by_page, (page,))
        return [Name(page, page, ARTICLE), *starmap(Name, rows)]

    def suggest(self, term: Term, limit: int) -> list[str]:
        """Rank titles that look like the term. These are guesses, never matches."""
        from rapidfuzz import fuzz, process

        sizes = {1, 2, 3, len(term.key) // 2 + 1, len(term.key) - 1}
        nearby: dict[str, str] = {}
        for layer, start in product(self._layers, {term.key[:size] for size in sizes}):
            sql = f"""SELECT key, {layer.keyed_columns} FROM {layer.keyed_table}
                WHERE key >= ? AND key < ? LIMIT {_TITLES_TO_RANK}"""
            rows = self._lexicon.rows(sql, (start, start + _LAST_LETTER))
            nearby.update((title, key) for key, title, _, _ in rows)
        titles = dict(sorted(nearby.items()))
        ranked = process.extract(
            term.key, titles, scorer=fuzz.ratio, limit=limit, score_cutoff=_LEAST_LIKENESS
        )
        return [title for _, _, title in ranked]


def _is_ambiguous(names: tuple[Name, ...]) -> bool:
    return len(names) > 1 and len({name.page for name in names if name.kind not in NO_TOPIC}) > 1


def _how(term: Term, name: Name) -> str:
    if name.title != bare_title(name.title):
        return f"qualified {name.kind}"
    return name.kind if normalize(name.title) == term.text else f"respelled {name.kind}"
