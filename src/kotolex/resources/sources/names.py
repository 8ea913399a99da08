"""Which Wikipedia page a term names: by title, by redirect, or by an alias in a lead."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import Literal

from kotolex.resources.matching.match import Evidence, Finding
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.text.spelling import bare_title, case_matters, normalize, title_key
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import spelled_alike

RedirectTrust = Literal["evidence", "related", "all"]
PAGE_KINDS = frozenset({"article", "list page", "disambiguation page"})
_AKIN_SCORES = {
    "spelling": 0.98, "reading": 0.96, "alias": 0.95, "abbreviation": 0.94, "dictionary": 0.93,
    "transliteration": 0.92, "renaming": 0.88,
}  # fmt: skip
AKIN_KINDS = frozenset(_AKIN_SCORES)
TRUSTED_KINDS: dict[str, frozenset[str]] = {
    "evidence": AKIN_KINDS,
    "related": AKIN_KINDS | {"related"},
    "all": AKIN_KINDS | {"related", "section", "list", "disambiguation"},
}
LEAD_ALIAS = "lead alias"
_SCORES = {**_AKIN_SCORES, **dict.fromkeys(PAGE_KINDS, 1.0), LEAD_ALIAS: 0.9}
_UNVOUCHED_SCORE = 0.8
NO_TOPIC = ("disambiguation page", "disambiguation")


@dataclass(slots=True)
class Name:
    title: str
    page: str
    kind: str

    @property
    def score(self) -> float:
        """How sure it is that the name stands for the page, once it is trusted."""
        return _SCORES.get(self.kind, _UNVOUCHED_SCORE)

    def evidence(self) -> Evidence:
        if self.kind == LEAD_ALIAS:
            return Evidence("aliases", f"the lead of {self.page} names {self.title}", self.page)
        if self.kind in PAGE_KINDS:
            return Evidence("redirects", f"the page {self.page}", self.page)
        return Evidence("redirects", f"{self.title} → {self.page} ({self.kind})", self.page)


@dataclass(slots=True)
class Naming:
    names: tuple[Name, ...] = ()
    """The pages that the term is known to lead to."""
    exact: Name | None = None
    """The title that the term spells exactly."""
    candidates: tuple[Name, ...] = ()
    """Every title with the term's key, including those too ambiguous to use."""


_UNKNOWN = Naming()


class WikiNames:
    def __init__(
        self, lexicon: Lexicon, redirects: bool, aliases: bool, trust: RedirectTrust
    ) -> None:
        self.lexicon, self.has_redirects, self.has_aliases = lexicon, redirects, aliases
        self.trusted = TRUSTED_KINDS[trust] | PAGE_KINDS | {LEAD_ALIAS}
        self._titles_missing = aliases and not redirects
        self._all = " UNION ALL ".join(
            ["SELECT key, title, page, kind FROM titles"] * redirects
            + [f"SELECT key, alias AS title, page, '{LEAD_ALIAS}' AS kind FROM aliases"] * aliases
        )
        tables = ["titles"] * redirects + ["aliases"] * aliases
        self._next_keys = "SELECT " + ", ".join(
            f"(SELECT min(key) FROM {table} WHERE key >= ?1)" for table in tables
        )
        self._by_key = " UNION ALL ".join(
            ["SELECT title, page, kind FROM titles WHERE key = ?1"] * redirects
            + [f"SELECT alias, page, '{LEAD_ALIAS}' FROM aliases WHERE key = ?1"] * aliases
        )

    def naming(self, term: Term) -> Naming:
        naming: Naming | None = term.found.get("wikipedia")
        if naming is None:
            key = title_key(term.text) if term.text[-1] == ")" else term.key
            rows = self.lexicon.rows(self._by_key, (key,))
            if self._titles_missing:
                sql = "SELECT page, page, 'article' FROM aliases WHERE page = ? LIMIT 1"
                rows += self.lexicon.rows(sql, (term.written,))
            naming = term.found["wikipedia"] = _choose(term, rows) if rows else _UNKNOWN
        return naming

    def pages(self, term: Term) -> list[Name]:
        """Return the pages that the term is trusted to name."""
        return [name for name in self.naming(term).names if name.kind in self.trusted]

    def compare(self, a: Term, b: Term) -> Finding | None:
        if not (names_a := self.naming(a).names) or not (names_b := self.naming(b).names):
            return None
        best = None
        for x in names_a:
            for y in names_b:
                if x.page != y.page:
                    continue
                if x.kind in PAGE_KINDS or y.kind in PAGE_KINDS or x == y:
                    evidence: tuple[Evidence, ...] = (
                        (y if x.kind in PAGE_KINDS else x).evidence(),
                    )
                else:
                    evidence = x.evidence(), y.evidence()
                both_ambiguous = (
                    len(names_a) > 1 and _is_ambiguous(names_a) and _is_ambiguous(names_b)
                )
                if x.kind in self.trusted and y.kind in self.trusted and not both_ambiguous:
                    respelled = {x.kind, y.kind} <= PAGE_KINDS | {"spelling"} and x.kind != y.kind
                    return Finding(
                        "variant" if respelled else "synonym", min(x.score, y.score, 0.98), evidence
                    )
                best = best or Finding("related", 0.55, evidence)
        return best

    def separate(self, a: Term, b: Term, articles_only: bool = False) -> bool:
        """Tell whether both terms are titles, and of different pages."""
        x = self.naming(a).exact
        y = x and self.naming(b).exact
        if not x or not y or x.page == y.page:
            return False
        if articles_only:
            return x.kind == y.kind == "article"
        # A disambiguation page may well list the other.
        return a.key == b.key or not (x.kind in NO_TOPIC or y.kind in NO_TOPIC)

    def cluster(self, page: str) -> list[Name]:
        """Return every name that leads to a page, trusted or not, its title first."""
        queries = [
            "SELECT source, target, kind FROM redirects WHERE target = ?1"
        ] * self.has_redirects
        queries += [
            f"SELECT alias, page, '{LEAD_ALIAS}' FROM aliases WHERE page = ?1"
        ] * self.has_aliases
        rows = self.lexicon.rows(" UNION ALL ".join(queries), (page,))
        return [Name(page, page, "article"), *starmap(Name, rows)]

    def keys_from(self, key: str) -> list[str]:
        """Return each table's first key at or after ``key``, which shows if a name starts so."""
        return [found for found in self.lexicon.rows(self._next_keys, (key,))[0] if found]

    def all_names(self) -> Iterator[tuple[Name, bool]]:
        """Yield the trusted names page by page, each with whether it names other pages too."""
        others = (
            f"SELECT 1 FROM ({self._all}) AS other WHERE other.key = name.key AND other.page != "
            "name.page"
        )
        sql = f"""SELECT title, page, kind, EXISTS ({others}), kind = '{LEAD_ALIAS}' AND EXISTS (
                {others} AND other.title = name.title
                AND other.kind NOT IN {(*NO_TOPIC, LEAD_ALIAS)})
            FROM ({self._all}) AS name WHERE kind IN {tuple(self.trusted)} ORDER BY page, title"""
        for title, page, kind, ambiguous, is_another_title in self.lexicon.stream(sql):
            if not is_another_title:
                yield Name(title, page, kind), bool(ambiguous)

    def suggest(self, term: Term, limit: int = 5) -> list[str]:
        """Rank titles that look like the term. These are guesses, never matches."""
        from rapidfuzz import fuzz, process

        nearby: dict[str, str] = {}
        for start in {
            term.key[:size] for size in (1, 2, 3, len(term.key) // 2 + 1, len(term.key) - 1)
        }:
            sql = f"SELECT * FROM ({self._all}) WHERE key >= ? AND key < ? LIMIT 5000"
            rows = self.lexicon.rows(sql, (start, start + "\U0010ffff"))
            nearby.update((title, key) for key, title, _, _ in rows)
        ranked = process.extract(
            term.key, dict(sorted(nearby.items())), scorer=fuzz.ratio, limit=limit, score_cutoff=60
        )
        return [title for _, _, title in ranked]


def _is_ambiguous(names: tuple[Name, ...]) -> bool:
    return len({name.page for name in names if name.kind not in NO_TOPIC}) > 1


def _choose(term: Term, rows: list[tuple[str, str, str]]) -> Naming:
    """An exact title wins; other spellings count only if they all lead to one page."""
    candidates = tuple(starmap(Name, rows))
    if (
        len(candidates) == 1
        and (only := candidates[0]).title == term.written
        and only.kind != LEAD_ALIAS
    ):
        return Naming(candidates, only, candidates)
    titles = [name for name in candidates if name.kind != LEAD_ALIAS]
    exact = _exact_title(term, titles)
    if exact and exact.kind not in NO_TOPIC and len(titles) == len(candidates):
        return Naming((exact,), exact, candidates)
    stated = [n for n in candidates if n.kind == LEAD_ALIAS and normalize(n.title) == term.text]
    if exact:
        if exact.kind not in NO_TOPIC:
            return Naming((exact,), exact, candidates)
        return Naming((exact, *stated), exact, candidates)
    if stated:
        senses = [name for name in titles if normalize(bare_title(name.title)) == term.text]
        return Naming((*stated, *senses), None, candidates)
    if term.text != bare_title(term.text):
        alike = [name for name in titles if spelled_alike(term, name.title)]
    else:
        alike = [name for name in candidates if spelled_alike(term, bare_title(name.title))]
    return Naming(tuple(alike) if len({n.page for n in alike}) == 1 else (), None, candidates)


def _exact_title(term: Term, titles: list[Name]) -> Name | None:
    for name in titles:
        if name.title == term.written:
            return name
    # MediaWiki stores iPhone as IPhone, but mW must not become MW.
    capitalised = term.text[0].upper() + term.text[1:]
    forms = {term.text} if case_matters(term.text, capitalised) else {term.text, capitalised}
    found = [name for name in titles if normalize(name.title) in forms]
    return found[0] if len({name.page for name in found}) == 1 else None
