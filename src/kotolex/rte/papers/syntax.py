"""Bunsetsu dependency trees from GiNZA, parsed once each."""

import os
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from kotolex.resources.errors import KotolexError

_BATCH = 100
_SENTENCES_WORTH_A_POOL = 1000
_CACHED_TREES = 200_000


class Morpheme(NamedTuple):
    """One of GiNZA's tokens."""

    surface: str
    lemma: str
    tag: str


class Chunk(NamedTuple):
    """A bunsetsu."""

    morphemes: tuple[Morpheme, ...]
    head: int | None
    """The number of the chunk that it depends on."""

    @property
    def content(self) -> str:
        return "".join(
            m.surface
            for m in self.morphemes[: self._content_end]
            if not m.tag.startswith("補助記号")
        )

    @property
    def particle(self) -> str:
        return "".join(
            m.surface for m in self.morphemes[self._content_end :] if m.tag.startswith("助詞")
        )

    @property
    def _content_end(self) -> int:
        end = len(self.morphemes)
        while end > 1 and self.morphemes[end - 1].tag.startswith(("助詞", "補助記号", "空白")):
            end -= 1
        return end


Tree = tuple[Chunk, ...]
_trees: dict[str, Tree] = {}


def require_parser(system: str) -> None:
    if not find_spec("ja_ginza"):
        raise KotolexError(
            f"the {system} system needs the GiNZA parser: install kotolex with its syntax extra "
            '(`pip install ".[syntax]"` in the checkout), or `pip install ginza ja-ginza`'
        )


def parse(sentences: Iterable[str]) -> dict[str, Tree]:
    wanted = dict.fromkeys(sentences)
    if len(_trees) > _CACHED_TREES:
        _trees.clear()
    # Sentences of one length go together, so that a batch holds little padding.
    new = sorted((sentence for sentence in wanted if sentence not in _trees), key=len)
    batches = [new[start : start + _BATCH] for start in range(0, len(new), _BATCH)]
    if len(new) >= _SENTENCES_WORTH_A_POOL and (os.cpu_count() or 1) > 1:
        with ProcessPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            parsed = list(pool.map(_parse_batch, batches))
    else:
        parsed = list(map(_parse_batch, batches))
    for batch, trees in zip(batches, parsed, strict=True):
        _trees.update(zip(batch, trees, strict=True))
    return {sentence: _trees[sentence] for sentence in wanted}


@cache
def _parser() -> Any:
    import spacy

    return spacy.load("ja_ginza", exclude=["ner"])


def _parse_batch(sentences: list[str]) -> list[Tree]:
    from threadpoolctl import threadpool_limits

    parser = _parser()
    with threadpool_limits(1):  # the matrices are too small for threads to pay
        return [_tree(document) for document in parser.pipe(sentences, batch_size=_BATCH)]


def _tree(document: Any) -> Tree:
    import ginza

    starts = [
        i for i, label in enumerate(ginza.bunsetu_bi_labels(document)) if label == "B" or not i
    ]
    spans = [document[a:b] for a, b in zip(starts, [*starts[1:], len(document)], strict=True)]
    number = {token.i: index for index, span in enumerate(spans) for token in span}
    return tuple(
        Chunk(
            tuple(Morpheme(token.text, token.lemma_, token.tag_) for token in span),
            None if number[span.root.head.i] == index else number[span.root.head.i],
        )
        for index, span in enumerate(spans)
    )
