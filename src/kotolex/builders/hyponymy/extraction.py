"""All the is-a pairs of one page."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from kotolex.builders.hyponymy import category
from kotolex.builders.hyponymy.definition import definitions
from kotolex.builders.hyponymy.hierarchy import hierarchy_pairs
from kotolex.builders.hyponymy.phrases import phrase
from kotolex.builders.hyponymy.scoring import Candidate, score
from kotolex.builders.lead import Lead
from kotolex.builders.wikitext import without_hidden


class Pair(NamedTuple):
    hyponym: str
    hypernym: str
    strategy: str
    score: float
    page: str
    category: str = ""
    """The category that the pair rests on, since it may later turn out to be hidden."""


def candidates(
    title: str, wikitext: str, lead: Lead | None, strategies: Collection[str]
) -> Iterator[tuple[str, Candidate]]:
    """``lead`` is None for a list, which is no member of its own categories.

    Each strategy sees what the others found whether or not they are chosen, so that its scores
    stay the same.
    """
    wikitext = without_hidden(wikitext)
    if lead is not None and ("definition" in strategies or "category" in strategies):
        names = category.category_names(wikitext)
        heads = {found.head for name in names if (found := category.class_of(name))}
        defined = list(definitions(title, lead, heads))
        if "definition" in strategies:
            yield from (("", candidate) for candidate in defined)
        if "category" in strategies:
            defined_as = [found for candidate in defined if (found := phrase(candidate.hypernym))]
            yield from category.article_classes(title, names, defined_as)
    if "hierarchy" in strategies:
        yield from (("", candidate) for candidate in hierarchy_pairs(title, wikitext))


def article_pairs(
    title: str, wikitext: str, lead: Lead | None, strategies: Collection[str]
) -> Iterator[Pair]:
    for source, candidate in candidates(title, wikitext, lead, strategies):
        hyponym, hypernym, strategy, _, _ = candidate
        yield Pair(hyponym, hypernym, strategy, value := score(candidate), title, source)
        if (
            source
            and (found := category.class_of(source))
            and (head := category.head_class(found))
            and head != hyponym
        ):
            yield Pair(hyponym, head, strategy, value, title, source)
            yield Pair(hypernym, head, strategy, value, title, source)


def category_pairs(title: str, name: str, wikitext: str) -> Iterator[Pair]:
    """Link a category page to its parents."""
    if not (child := category.class_of(name)):
        return
    parents = category.category_names(without_hidden(wikitext))
    for source, candidate in category.article_classes(child.text, parents, []):
        parent = category.class_of(source)
        agree = parent and category.heads_agree(child, parent)
        value = (
            category.HEADS_AGREE_SCORE
            if agree
            else round(score(candidate) * category.HEADS_DIFFER_CEILING, 3)
        )
        yield Pair(child.text, candidate.hypernym, "category", value, title, source)
