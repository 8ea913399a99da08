"""One pair of sentences, with each analysis that a system may ask for made at most once."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from kotolex.resources.lazy import lazy
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.matching.alignment import Alignment, check_text
from kotolex.resources.store.cooccurrence import Cooccurrence
from kotolex.resources.text.words import Span
from kotolex.rte.excerpts import relevant_sentences, restored, tidied

if TYPE_CHECKING:
    from kotolex.rte.papers.syntax import Tree

Features = dict[str, float]
"""A name is ``group`` or ``group: detail``. One with ``=`` is a word or the like, mostly absent."""
PARSED_TOGETHER = 5000


class Pair:
    """A premise and a hypothesis, with their analyses."""

    trees: "tuple[Tree, Tree]"
    cooccurrence: Cooccurrence

    def __init__(
        self, premise: str, hypothesis: str, aligner: Aligner, whole_premise: bool
    ) -> None:
        check_text(premise, "the premise")
        check_text(hypothesis, "the hypothesis")
        self._premise, self._hypothesis = tidied(premise), tidied(hypothesis)
        self.texts, self.aligner = (self._premise.text, self._hypothesis.text), aligner
        if not whole_premise:
            self._premise = relevant_sentences(aligner.matcher, self._premise, self.texts[1])
        self.support: list[Span] = []
        """The clauses of the premise's excerpt that the hypothesis was judged against."""
        self.follows: dict[int, bool] = {}
        """Whether each is-a link, by its number, runs the way that its context allows."""

    @lazy
    def excerpt_alignment(self) -> Alignment:
        return self.aligner.align(self._premise.text, self._hypothesis.text)

    def alignment(self) -> Alignment:
        """Return the alignment in the texts as they were given."""
        return restored(self.excerpt_alignment, self._premise, self._hypothesis)

    def supporting_spans(self) -> list[Span]:
        return list(map(self._premise.restore, self.support))


def analyse(
    texts: Iterable[tuple[str, str]],
    aligner: Aligner,
    syntax: bool,
    cooccurrence: Cooccurrence | None,
    whole_premise: bool,
) -> Iterator[Pair]:
    pairs = (Pair(premise, hypothesis, aligner, whole_premise) for premise, hypothesis in texts)
    while batch := list(islice(pairs, PARSED_TOGETHER if syntax else 1)):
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
