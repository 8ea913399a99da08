"""All the is-a pairs of a batch of pages.

Each step goes over the whole batch before the next begins, which keeps its code and its tables in
the processor's caches.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from kotolex.builders.hyponymy import category
from kotolex.builders.hyponymy.definition import definitions
from kotolex.builders.hyponymy.hierarchy import hierarchy_pairs
from kotolex.builders.hyponymy.phrases import phrase
from kotolex.builders.hyponymy.scoring import Candidate, probability, weight
from kotolex.builders.wikitext.lead import Lead
from kotolex.builders.wikitext.markup import without_hidden

Pair = tuple[str, str, str, float, str]
"""Hyponym, hypernym, strategy, score, and the category behind it, which may prove hidden."""


class Article(NamedTuple):
    """A page to take pairs from."""

    title: str
    wikitext: str
    """Without what ``without_hidden`` drops."""
    lead: Lead | None
    """None for a list, which is no member of its own categories."""


def candidates(
    articles: Sequence[Article], strategies: Collection[str], min_score: float = 0.0
) -> list[list[Candidate]]:
    """Return each article's candidates.

    Each strategy sees what the others found whether or not they are chosen, so that its scores
    stay the same.
    """
    found: list[list[Candidate]] = [[] for _ in articles]
    if "definition" in strategies or "category" in strategies:
        categories = [category.category_names(text) if lead else [] for _, text, lead in articles]
        defined = list(map(_definitions, articles, categories))
        for article, own, names, stated in zip(articles, found, categories, defined, strict=True):
            if "definition" in strategies:
                own += stated
            if names and "category" in strategies:
                defined_as = [kind for candidate in stated if (kind := phrase(candidate[1]))]
                own += category.article_classes(article.title, names, defined_as)
    if "hierarchy" in strategies:
        for (title, wikitext, _), own in zip(articles, found, strict=True):
            own += hierarchy_pairs(title, wikitext, min_score)
    return found


def _definitions(article: Article, categories: list[str]) -> list[Candidate]:
    if not article.lead or not article.lead.predicate:
        return []
    heads = {kind.head for name in categories if (kind := category.class_of(name))}
    return list(definitions(article.title, article.lead, heads))


def scored_pairs(found: list[Candidate], min_score: float) -> list[Pair]:
    """Score one article's candidates, and add the heads of the categories that pass."""
    pairs = []
    last, base = None, 0.0
    for hyponym, hypernym, strategy, shared, own, source in found:
        if shared is not last or strategy != "hierarchy":
            last, base = shared, weight(strategy, ("bias", *shared))
        value = probability(base + weight(strategy, own))
        pairs.append((hyponym, hypernym, strategy, value, source))
        if (
            source
            and value >= min_score
            and (head := category.head_class(source))
            and head != hyponym
        ):
            pairs += (
                (hyponym, head, strategy, value, source),
                (hypernym, head, strategy, value, source),
            )
    return pairs


def category_pairs(name: str, wikitext: str, min_score: float) -> list[Pair]:
    """Link a category page to its parents."""
    parents = category.category_names(without_hidden(wikitext))
    if (
        min_score > category.HEADS_DIFFER_CEILING
    ):  # heads that agree end alike, so the rest can go unread
        parents = [
            parent
            for parent in parents
            if category.class_name(parent)[-1:] == category.class_name(name)[-1:]
        ]
    if not parents or not (child := category.class_of(name)):
        return []
    pairs = []
    for _, hypernym, strategy, shared, own, source in category.article_classes(
        child.text, parents, []
    ):
        parent = category.class_of(source)
        if parent and category.heads_agree(child, parent):
            value = category.HEADS_AGREE_SCORE
        else:
            value = round(
                probability(weight(strategy, ("bias", *shared, *own)))
                * category.HEADS_DIFFER_CEILING,
                3,
            )
        pairs.append((child.text, hypernym, strategy, value, source))
    return pairs
