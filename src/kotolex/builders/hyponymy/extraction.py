"""All the is-a pairs of one page."""

from collections.abc import Collection

from kotolex.builders.hyponymy import category
from kotolex.builders.hyponymy.definition import definitions
from kotolex.builders.hyponymy.hierarchy import hierarchy_pairs
from kotolex.builders.hyponymy.phrases import phrase
from kotolex.builders.hyponymy.scoring import Candidate, probability, weight
from kotolex.builders.wikitext.lead import Lead
from kotolex.builders.wikitext.markup import without_hidden

Pair = tuple[str, str, str, float, str]
"""Hyponym, hypernym, strategy, score, and the category behind it, which may prove hidden."""


def candidates(
    title: str,
    wikitext: str,
    lead: Lead | None,
    strategies: Collection[str],
    min_score: float = 0.0,
) -> list[Candidate]:
    """``lead`` is None for a list, which is no member of its own categories.

    Each strategy sees what the others found whether or not they are chosen, so that its scores
    stay the same.
    """
    wikitext = without_hidden(wikitext)
    found = []
    if lead is not None and ("definition" in strategies or "category" in strategies):
        names = category.category_names(wikitext)
        heads = {kind.head for name in names if (kind := category.class_of(name))}
        defined = list(definitions(title, lead, heads))
        if "definition" in strategies:
            found += defined
        if "category" in strategies:
            defined_as = [kind for candidate in defined if (kind := phrase(candidate[1]))]
            found += category.article_classes(title, names, defined_as)
    if "hierarchy" in strategies:
        found += hierarchy_pairs(title, wikitext, min_score)
    return found


def article_pairs(
    title: str, wikitext: str, lead: Lead | None, strategies: Collection[str], min_score: float
) -> list[Pair]:
    pairs = []
    last, base = None, 0.0
    for hyponym, hypernym, strategy, shared, own, source in candidates(
        title, wikitext, lead, strategies, min_score
    ):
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
