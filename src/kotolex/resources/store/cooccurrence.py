"""Pointwise mutual information from the cooccurrence layer."""

from functools import lru_cache
from math import log

from kotolex.resources.errors import StoreError
from kotolex.resources.store.lexicon import Lexicon

WINDOW = 7
COUNTED_POS = frozenset({"名詞", "動詞", "形容詞", "形状詞"})


class Cooccurrence:
    """Words are Sudachi's normalised forms."""

    def __init__(self, lexicon: Lexicon | None, add_one: bool = False) -> None:
        """``add_one`` smooths as the models of format 1 were trained."""
        if lexicon is None or "cooccurrence" not in lexicon.layers:
            raise StoreError(
                "no co-occurrence counts are built; run `kotolex build-cooccurrence DUMP`"
            )
        self.lexicon = lexicon
        self.layer = lexicon.layers["cooccurrence"]
        totals = self.layer["summary"]["kept"]
        self._add_one = add_one
        self._total = max(totals["words"] + (totals["distinct words"] if add_one else 0), 2)
        self.count = lru_cache(maxsize=50_000)(self._count)

    def _count(self, word: str) -> int:
        rows = self.lexicon.rows("SELECT count FROM word_counts WHERE word = ?", (word,))
        return rows[0][0] if rows else 0

    def together(self, a: str, b: str) -> int:
        if a == b:
            return self.count(a)
        rows = self.lexicon.rows(
            "SELECT count FROM pair_counts WHERE first = ? AND second = ?", sorted((a, b))
        )
        return rows[0][0] if rows else 0

    def pmi(self, a: str, b: str) -> float:
        """Return positive PMI, discounted for rare words as Pantel and Lin (2002) do.

        Adding one to every count would give two unseen words the highest score of all.
        """
        joint = self.together(a, b)
        if self._add_one:
            alone = (self.count(a) + 1) * (self.count(b) + 1)
            return max(0.0, log((joint + 1) * self._total / alone))
        if a == b:  # a word goes with itself, however rare it is in a small corpus
            return self.highest_pmi
        if not joint:
            return 0.0
        counts = max(self.count(a), 1), max(self.count(b), 1)
        discount = joint / (joint + 1) * min(counts) / (min(counts) + 1)
        return discount * max(0.0, log(joint * self._total / (counts[0] * counts[1])))

    @property
    def highest_pmi(self) -> float:
        return log(self._total)
