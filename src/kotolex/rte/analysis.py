"""One pair of sentences, with each analysis that a system may ask for made at most once."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from kotolex.resources.lazy import lazy
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.matching.alignment import Alignment, check_text
from kotolex.resources.store.cooccurrence import Cooccurrence

if TYPE_CHECKING:
    from kotolex.rte.papers.syntax import Tree

Features = dict[str, float]
"""A name is ``group`` or ``group: detail``. One with ``=`` is a word or the like, mostly absent."""
_PARSED_TOGETHER = 5000


class Pair:
    """A premise and a hypothesis, with their analyses."""

    trees: "tuple[Tree, Tree]"
    cooccurrence: Cooccurrence

    def __init__(self, premise: str, hypothesis: str, aligner: Aligner) -> None:
        check_text(premise, "the premise")
        check_text(hypothesis, "the hypothesis")
        self.texts, self.aligner = (premise, hypothesis), aligner

    @lazy
    def alignment(self) -> Alignment:
        return self.aligner.align(*self.texts)


def analyse(
    texts: Iterable[tuple[str, str]],
    aligner: Aligner,
    syntax: bool,
    cooccurrence: Cooccurrence | None,
) -> Iterator[Pair]:
    pairs = (Pair(premise, hypothesis, aligner) for premise, hypothesis in texts)
    while batch := list(islice(pairs, _PARSED_TOGETHER if syntax else 1)):
        if syntax:
            from kotolex.rte.papers.syntax import parse

            trees = parse(text for pair in batch for text in pair.texts)
            for pair in batch:
                pair.trees = trees[pair.texts[0]], trees[pair.texts[1]]
        for pair in batch:
            if cooccurrence:
                pair.cooccurrence = cooccurrence
            yield pair


def group_of(feature: str) -> str:
    return feature.partition(":")[0]
