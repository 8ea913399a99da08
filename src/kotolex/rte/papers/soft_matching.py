"""Shima et al. §3.1: Basic Elements, and the soft matching of their words."""

from functools import lru_cache
from typing import NamedTuple

from kotolex.resources.text.morphology import tokenize
from kotolex.resources.text.spelling import KANJI
from kotolex.rte.papers.syntax import Tree

THRESHOLD = 0.4


class BasicElement(NamedTuple):
    """A head, its modifier, and the particle between them."""

    head: str
    modifier: str
    relation: str


def basic_elements(tree: Tree) -> list[BasicElement]:
    return [
        BasicElement(tree[chunk.head].content, chunk.content, chunk.particle or chunk.content)
        for chunk in tree
        if chunk.head is not None
    ]


def character_score(t1: str, t2: str) -> float:
    return sum(letter in t1 for letter in t2) / len(t2) if t2 else 0.0


def kanji_score(t1: str, t2: str) -> float:
    return character_score(t1, "".join(KANJI.findall(t2)))


def heuristic_score(t1: str, t2: str) -> float:
    kanji = KANJI.findall(t2)
    all_but_one = len(kanji) > 1 and sum(letter not in t1 for letter in kanji) <= 1
    return float(not kanji or all_but_one or _reading(t1) == _reading(t2))


@lru_cache(maxsize=50_000)
def _reading(text: str) -> str:
    return "".join(token.reading for token in tokenize(text))


def soft_match(t1: str, t2: str) -> bool:
    """The paper leaves open how the three methods combine. Two of the three must agree."""
    return (
        t1 == t2
        or sum(
            method(t1, t2) >= THRESHOLD
            for method in (character_score, kanji_score, heuristic_score)
        )
        >= 2
    )


def be_overlap(t1: Tree, t2: Tree) -> float:
    """Return the share of the hypothesis's elements that the text has."""
    have, need = basic_elements(t1), basic_elements(t2)
    if not need:  # a single bunsetsu has no edge
        return float(any(soft_match(a.content, b.content) for a in t1 for b in t2))
    return sum(any(_same_element(a, b) for a in have) for b in need) / len(need)


def _same_element(a: BasicElement, b: BasicElement) -> bool:
    same_relation = a.relation == b.relation or (
        a.relation == a.modifier and b.relation == b.modifier
    )
    return same_relation and soft_match(a.head, b.head) and soft_match(a.modifier, b.modifier)
