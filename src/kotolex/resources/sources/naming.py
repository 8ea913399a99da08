"""Choosing, among the titles that share a term's key, those that the term names."""

from typing import NamedTuple

from kotolex.resources.sources.signals import Evidence
from kotolex.resources.store.kinds import LEAD_ALIAS, NICKNAME, NO_TOPIC, PAGE_KINDS
from kotolex.resources.text.spelling import bare_title, case_matters, normalize
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import spelled_alike


class Name(NamedTuple):
    """A title, a redirect or an alias, with the page that it leads to."""

    title: str
    page: str
    kind: str

    @property
    def is_alias(self) -> bool:
        return self.kind in (LEAD_ALIAS, NICKNAME)

    def evidence(self) -> Evidence:
        if self.is_alias:
            return Evidence("aliases", f"the lead of {self.page} names {self.title}", self.page)
        if self.kind in PAGE_KINDS:
            return Evidence("redirects", f"the page {self.page}", self.page)
        return Evidence("redirects", f"{self.title} → {self.page} ({self.kind})", self.page)


class Naming(NamedTuple):
    """What Wikipedia holds under one term."""

    names: tuple[Name, ...] = ()
    """The pages that the term is known to lead to."""
    exact: Name | None = None
    """The title that the term spells exactly."""
    candidates: tuple[Name, ...] = ()
    """Every title with the term's key, including those too ambiguous to use."""


def choose(term: Term, candidates: tuple[Name, ...]) -> Naming:
    """An exact title wins; other spellings count only if they all lead to one page."""
    titles = [name for name in candidates if not name.is_alias]
    exact = _exact_title(term, titles)
    if exact and exact.kind not in NO_TOPIC:
        return Naming((exact,), exact, candidates)
    stated = [name for name in candidates if name.is_alias and normalize(name.title) == term.text]
    if exact:
        return Naming((exact, *stated), exact, candidates)
    if stated:
        senses = [name for name in titles if normalize(bare_title(name.title)) == term.text]
        return Naming((*stated, *senses), None, candidates)
    alike = spelled_so(term, candidates)
    if len({name.page for name in alike}) != 1:
        return Naming((), None, candidates)
    return Naming(tuple(name for name in alike if _may_stand_for(term, name)), None, candidates)


def spelled_so(term: Term, candidates: tuple[Name, ...]) -> list[Name]:
    """Return the titles that the term spells, with or without their qualifier."""
    if term.text != bare_title(term.text):
        return [name for name in candidates if spelled_alike(term, name.title)]
    return [name for name in candidates if spelled_alike(term, bare_title(name.title))]


def _may_stand_for(term: Term, name: Name) -> bool:
    """所有 is not 所有 (言語学), nor 北京 an asteroid, just because no other page has the name."""
    words = term.tokens
    if words[-1].pos[0] == "助詞" or (len(words) <= 2 and any(w.pos[1] == "数詞" for w in words)):
        return normalize(name.title) == term.text or term.text.endswith(")")
    if not all(word.known and word.pos[1:3] != ("固有名詞", "一般") for word in words):
        return True
    if name.title != bare_title(name.title):
        return term.text != bare_title(term.text)
    return len(words) > 1 or Term(name.title).norm == term.norm


def _exact_title(term: Term, titles: list[Name]) -> Name | None:
    for name in titles:
        if name.title == term.written:
            return name
    # MediaWiki stores iPhone as IPhone, but mW must not become MW.
    capitalised = term.text[0].upper() + term.text[1:]
    forms = {term.text} if case_matters(term.text, capitalised) else {term.text, capitalised}
    found = [name for name in titles if normalize(name.title) in forms]
    return found[0] if len({name.page for name in found}) == 1 else None
